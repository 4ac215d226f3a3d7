package experiment

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Fix holds settings to replace. An empty value removes one.
type Fix map[string]string

func (f Fix) and(more Fix) Fix {
	both := Fix{}
	maps.Copy(both, f)
	maps.Copy(both, more)
	return both
}

// Fix finds the smallest change that cures the run, and has run it. It is nil where none is needed or found.
func (o *Outcome) Fix(ctx context.Context) (Fix, error) {
	if o.Verdict.Cured() || o.Surface != nil && o.Problem.Best() == nil {
		return nil, nil
	}
	search := &fixSearch{from: o.Experiment, budget: min(maxCost, max(3e9, 6*o.Cost()))}
	// These keep the user's rate, so they come first; what follows is the same for every rate.
	for _, change := range o.rateKeepingFixes() {
		if cured, err := search.try(ctx, change); err != nil || cured != nil && cured.Verdict.Cured() {
			return change, err
		}
	}
	key := o.ProblemKey + Encode(Within(o.Changed(Fix{"alpha": ""}), MethodScope))
	fix, err := o.lab.fixes.Get(ctx, key, func() (Fix, error) { return search.widen(ctx) })
	if alpha, ok := number.Parse(fix["alpha"]); ok && alpha == o.Method.Alpha {
		fix = maps.Clone(fix)
		delete(fix, "alpha")
	}
	return fix, err
}

func (o *Outcome) rateKeepingFixes() (fixes []Fix) {
	if o.Run.StoppedByRule() {
		fixes = append(fixes, o.withoutStops())
	}
	if o.Verdict == descent.Trapped {
		fixes = append(fixes, o.betterStart())
	}
	return fixes
}

// fixSearch tries ever larger changes within a budget of work.
type fixSearch struct {
	from          *Experiment
	budget, spent float64
	tried         []Fix
}

// widen adds one remedy after another until some rate cures the run, then takes back those that were not needed.
func (s *fixSearch) widen(ctx context.Context) (Fix, error) {
	change := Fix{}
	remedies := s.from.remedies()
	for i, remedy := range remedies {
		change = s.from.differing(change.and(remedy))
		fix, err := s.climb(ctx, change)
		if fix != nil && err == nil {
			return s.prune(ctx, fix, remedies[:i], remedy)
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// prune drops each setting of the earlier remedies that the cure can do without.
func (s *fixSearch) prune(ctx context.Context, fix Fix, earlier []Fix, decisive Fix) (Fix, error) {
	for _, remedy := range slices.Backward(earlier) {
		for _, name := range slices.Sorted(maps.Keys(remedy)) {
			_, present := fix[name]
			if _, needed := decisive[name]; needed || !present {
				continue
			}
			change := maps.Clone(fix)
			delete(change, name)
			delete(change, "alpha")
			if smaller, err := s.climb(ctx, change); err != nil {
				return nil, err
			} else if smaller != nil {
				fix = smaller
			}
		}
	}
	return fix, nil
}

// climb looks for a rate that cures the run after the change.
func (s *fixSearch) climb(ctx context.Context, change Fix) (Fix, error) {
	if slices.ContainsFunc(s.tried, func(other Fix) bool { return maps.Equal(other, change) }) {
		return nil, nil
	}
	s.tried = append(s.tried, change)
	changed, err := s.from.With(ctx, change)
	// The rate alone gets a try even in a flat valley, where that is cheap: the start may lie on its floor.
	if err != nil || changed.tooFlat() && (len(change) > 0 || changed.Cost() > mediumCost) {
		return nil, unlessRefused(err)
	}
	for _, rate := range changed.ratesToTry() {
		fix := change.and(Fix{"alpha": number.Exact(rate)})
		o, err := s.run(ctx, changed.WithAlpha(rate))
		if o == nil {
			return nil, err
		}
		if o.Verdict.Cured() {
			return s.fewerSteps(ctx, fix, o)
		}
		if o.crawls() {
			break
		}
	}
	return nil, nil
}

// fewerSteps asks for no more steps than the cure needs, with some to spare.
func (s *fixSearch) fewerSteps(ctx context.Context, fix Fix, cured *Outcome) (Fix, error) {
	enough := int(number.Round(1.6*float64(cured.Arrived)+10, 1))
	if fix["steps"] == "" || enough >= cured.Method.Steps || enough <= s.from.Method.Steps {
		return fix, nil
	}
	shorter := fix.and(Fix{"steps": strconv.Itoa(enough)})
	if o, err := s.try(ctx, shorter); err != nil || o != nil && o.Verdict.Cured() {
		return shorter, err
	}
	return fix, nil
}

// try runs a fix. Its outcome is nil if the fix is refused or the budget is spent.
func (s *fixSearch) try(ctx context.Context, fix Fix) (*Outcome, error) {
	e, err := s.from.With(ctx, fix)
	if err != nil {
		return nil, unlessRefused(err)
	}
	return s.run(ctx, e)
}

// run queues a long search of light runs as it would one medium run, so that searches cannot crowd out sliders.
func (s *fixSearch) run(ctx context.Context, e *Experiment) (*Outcome, error) {
	if s.spent+e.Cost() > s.budget {
		return nil, nil
	}
	s.spent += e.Cost()
	o, err := e.judge(Rationed(ctx, e.lab, max(e.Cost(), min(s.spent, mediumCost)), func() (*descent.Run, error) {
		return descent.Descend(ctx, e.Problem, &e.Method)
	}))
	return o, unlessRefused(err)
}

func unlessRefused(err error) error {
	if _, refused := errors.AsType[*i18n.Refusal](err); refused {
		return nil
	}
	return err
}
