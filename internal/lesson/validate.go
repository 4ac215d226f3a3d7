package lesson

import (
	"cmp"
	"context"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/number"
	"downhill/internal/ration"
)

// A screen has up to MaxChoices choices, and up to maxListed entries in any other list.
const (
	MaxChoices = 8
	maxListed  = 20
)

// maxSeconds limits the estimated time of all the runs that validation makes.
const maxSeconds = 30

var namePattern = regexp.MustCompile(`^[a-z0-9-]{1,60}$`)

// Validate makes every run that the lesson speaks of, and gives its first fault as a *Fault.
// All that takes no run is checked first, so a file past a limit is refused quickly.
func (l *Lesson) Validate(ctx context.Context, bench *lab.Lab) error {
	if err := cmp.Or(l.checkLength(), l.locate(-1, l.checkHead())); err != nil {
		return err
	}
	var names []string
	cost := 0.0
	for _, check := range []func(s *Screen) error{
		func(s *Screen) error {
			names = append(names, s.Name)
			return cmp.Or(at("name", checkNames(names...)), s.checkForm(l.Texts.languages()))
		},
		func(s *Screen) error { return s.checkCost(ctx, bench, &cost) },
		func(s *Screen) error { return s.checkRuns(ctx, bench) },
	} {
		for i, s := range l.Screens {
			if err := check(s); err != nil {
				return l.locate(i, err)
			}
		}
	}
	return nil
}

// CheckSizes is the part of Validate that makes an unfinished lesson safe to run: no list or figure is too long.
func (l *Lesson) CheckSizes() error {
	for i, s := range l.Screens {
		err := s.checkLists()
		for name, f := range s.Figures {
			if f.Digits < 0 || f.Digits > 17 {
				err = at("figures."+name, refuse("lesson.figure", name))
			}
		}
		if err != nil {
			return l.locate(i, err)
		}
	}
	return nil
}

func (l *Lesson) checkLength() error {
	if len(l.Screens) <= MaxScreens {
		return nil
	}
	return l.locate(MaxScreens, i18n.Refuse("", "lesson.too_long", "Limit", MaxScreens))
}

func (l *Lesson) checkHead() error {
	return cmp.Or(
		at("name", checkNames(l.Name)), require(len(l.Screens) > 0, "lesson.missing", "screen"),
		l.Texts.check(l.Texts.languages(), []string{"title"}, []string{"summary"}, nil),
	)
}

func checkNames(names ...string) (err error) {
	for i, name := range names {
		err = cmp.Or(err, require(namePattern.MatchString(name) && !slices.Contains(names[:i], name), "lesson.name", name))
	}
	return err
}

// checkForm checks what takes no run. Each check relies on those before it.
func (s *Screen) checkForm(languages []string) error {
	for _, check := range []func() error{s.checkLists, s.checkTask, s.checkSettings} {
		if err := check(); err != nil {
			return err
		}
	}
	required, optional := s.textKeys()
	return s.Texts.check(languages, required, optional, s.blankNames())
}

func (s *Screen) checkLists() error {
	goal, question := cmp.Or(s.Goal, &Goal{}), cmp.Or(s.Question, &Question{})
	return cmp.Or(
		atMost("question.choices", len(question.Choices), MaxChoices), atMost("goal.needs", len(goal.Needs), maxListed),
		atMost("goal.sealed", len(goal.Sealed), maxListed), atMost("readout", len(s.Readout), maxListed), atMost("pins", len(s.Pins), maxListed),
		atMost("goal.vary", len(goal.Vary), len(variations)),
		atMost("preset", len(s.Presets), maxListed), atMost("figures", len(s.Figures), maxListed), atMost("free", len(s.Free), len(experiment.Settings)),
	)
}

func (s *Screen) checkTask() (err error) {
	if (s.Question == nil) == (s.Goal == nil) {
		return i18n.Refuse("", "lesson.task")
	}
	if q := s.Question; q != nil {
		return cmp.Or(
			at("question", cmp.Or(checkNames(q.Choices...), require(len(q.Choices) > 1 && slices.Contains(q.Choices, q.Right), "lesson.choices", ""))),
			at("tool", require(s.Tool == "" || s.Tool == Dials || s.Tool == Outlier, "lesson.tool", string(s.Tool))),
		)
	}
	for i, n := range s.Goal.Needs {
		isBounded := (n.Most == nil) != (n.Least == nil) && number.Finite(n.bound())
		isWhole := isBounded && (measures[n.Of].word == nil || n.bound() == math.Trunc(n.bound()))
		err = cmp.Or(err, at("goal.needs."+strconv.Itoa(i), require(isWhole, "lesson.bound", n.Of)))
	}
	for _, name := range s.Goal.Vary {
		err = cmp.Or(err, at("goal.vary", require(variations[name] != nil, "lesson.unknown", name)))
	}
	return cmp.Or(err, at("goal", require(len(s.Goal.Needs) > 0, "lesson.missing", "needs")))
}

// keyedQuery is a query in the file, with its key.
type keyedQuery struct{ key, query string }

// changes lists each run of the screen as changes to its opening one.
func (s *Screen) changes() []keyedQuery {
	list := []keyedQuery{{"lab", ""}}
	for _, pin := range s.Pins {
		list = append(list, keyedQuery{"pins", pin})
	}
	for i, preset := range s.Presets {
		list = append(list, keyedQuery{"preset." + strconv.Itoa(i), preset.Set})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Figures)) {
		list = append(list, keyedQuery{"figures." + name, s.Figures[name].With})
	}
	if s.Goal != nil {
		list = append(list, keyedQuery{"goal.solution", s.Goal.Solution})
	}
	return list
}

// checkSettings finds misspelt settings, which the lab would pass over as it does in a link.
func (s *Screen) checkSettings() (err error) {
	for _, given := range append(s.changes(), keyedQuery{"lab", s.Lab}, keyedQuery{"free", strings.Join(s.Free, "&")}) {
		query, malformed := url.ParseQuery(given.query)
		err = cmp.Or(err, at(given.key, require(malformed == nil, "lesson.unknown", given.query)))
		for _, name := range slices.Sorted(maps.Keys(query)) {
			err = cmp.Or(err, at(given.key, require(experiment.FindSetting(name) != nil, "lesson.unknown", name)))
		}
	}
	var presets []string
	for _, preset := range s.Presets {
		presets = append(presets, preset.Name)
	}
	return cmp.Or(err, at("preset", checkNames(presets...)))
}

// checkCost opens each of the screen's runs, and adds its cost in nanoseconds to the total.
func (s *Screen) checkCost(ctx context.Context, bench *lab.Lab, total *float64) error {
	for _, given := range s.changes() {
		scope, end := ration.Scope(ctx)
		e, err := bench.Open(scope, Apply(s.Opening(), given.query))
		if err == nil {
			if *total += e.Cost(); *total > maxSeconds*1e9 {
				err = i18n.Refuse("", "lesson.too_slow", "Limit", maxSeconds)
			}
		}
		if end(); err != nil {
			return at(given.key, err)
		}
	}
	return nil
}

// Meets tells whether changes and work meet the screen's goal.
func (s *Screen) Meets(ctx context.Context, bench *lab.Lab, changes string, work Attempt) (bool, error) {
	ctx, end := ration.Scope(ctx)
	defer end()
	work.Final, work.Choice = true, ""
	report, err := s.Judge(ctx, bench, i18n.English, Apply(s.Opening(), changes), work)
	return err == nil && report.Met, err
}

// checkRuns tries the screen as it opens, with each preset and with its solution, and measures its figures.
func (s *Screen) checkRuns(ctx context.Context, bench *lab.Lab) error {
	met, err := s.Meets(ctx, bench, "", Attempt{})
	if err = cmp.Or(err, at("goal.needs", require(!met, "lesson.met", ""))); err != nil {
		return err
	}
	for i, preset := range s.Presets {
		_, refused := s.Meets(ctx, bench, preset.Set, Attempt{})
		link := Apply(s.Opening(), preset.Set)
		isJudgedAsDrawn := s.Settings(link).Encode() == link.Encode()
		err = cmp.Or(err, at("preset."+strconv.Itoa(i), cmp.Or(refused, require(isJudgedAsDrawn, "lesson.preset", preset.Set))))
	}
	err = cmp.Or(err, at("readout", checkLabels(s.Readout...)))
	if s.Goal != nil {
		met, refused := s.Meets(ctx, bench, s.Goal.Solution, s.Goal.Work)
		err = cmp.Or(err, at("goal.solution", cmp.Or(refused, require(met, "lesson.unsolved", ""))), at("goal.sealed", checkLabels(s.Goal.Sealed...)))
		for i, need := range s.Goal.Needs {
			isWordable := isWorded(withUnit(measures[need.Of].worded(need.bound(), 0), need.Unit))
			err = cmp.Or(err, at("goal.needs."+strconv.Itoa(i), cmp.Or(checkLabels(need.Of), require(isWordable, "lesson.figure", need.Of))))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Figures)) {
		f := s.Figures[name]
		value, refused := s.Value(ctx, bench, f)
		isFit := refused == nil && number.Finite(value) && f.Digits >= 0 && f.Digits <= 17 && isWorded(f.worded(value))
		err = cmp.Or(err, at("figures."+name, cmp.Or(refused, require(isFit, "lesson.figure", name))))
	}
	return err
}

func checkLabels(names ...string) (err error) {
	for _, name := range names {
		err = cmp.Or(err, require(isWorded(i18n.M("measure."+name)), "lesson.no_label", name))
	}
	return err
}

func isWorded(value any) bool {
	return !strings.Contains(i18n.English.T("course.value", "Value", value), i18n.Missing)
}
