package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"downhill/internal/cache"
	"downhill/internal/check"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/scene"
	"downhill/internal/views"
)

// player shows and judges the screens of any lesson, at any address.
type player struct {
	server *server
	blanks *cache.Cache[lesson.Blanks]
	// drawn holds screens with students' own numbers, less their texts.
	drawn *cache.Cache[lesson.Screen]
}

func (s *server) newPlayer() *player {
	return &player{
		server: s,
		blanks: cache.New(3<<20, func(blanks lesson.Blanks) int { return 64 * len(blanks) }),
		drawn:  cache.New(4<<20, func(s lesson.Screen) int { return 1024 + len(s.Lab) + len(s.Goal.Solution) + len(s.Goal.Work.Output) }),
	}
}

// personal is lesson.Screen.Personal, worked out once for each student.
func (pl *player) personal(ctx context.Context, screen *lesson.Screen, seed uint32) (*lesson.Screen, error) {
	if screen.Goal == nil {
		return screen, nil
	}
	drawn, err := pl.drawn.Get(ctx, fmt.Sprint(screen.Fingerprint(), "/", seed), func() (lesson.Screen, error) {
		own, err := screen.Personal(ctx, pl.server.lab, seed)
		if err != nil {
			return lesson.Screen{}, err
		}
		return lesson.Screen{Lab: own.Lab, Free: own.Free, Goal: own.Goal}, nil
	})
	own := *screen
	own.Lab, own.Free, own.Goal = drawn.Lab, drawn.Free, drawn.Goal
	return &own, err
}

// show writes a screen's page, which posts its attempts to its own address.
func (pl *player) show(w http.ResponseWriter, r *http.Request, play views.Play) error {
	link, err := experiment.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return err
	}
	p, status := pl.server.newPage(r, "site.lessons"), http.StatusOK
	p.Title = play.Texts.Say(p.Lang, "title", nil)
	p.Script, p.Charts, p.Styles = "lesson/main", true, slices.Concat(views.LabStyles, []string{"lesson"}, play.Styles)
	view, err := pl.open(r.Context(), p.Lang, play, link)
	if refusal, ok := errors.AsType[*i18n.Refusal](err); ok {
		view, err = pl.open(r.Context(), p.Lang, play, nil)
		status, view.Lab.Refused = http.StatusBadRequest, &views.Refused{Field: refusal.Field, Value: link.Get(refusal.Field), Error: p.Say(refusal.Message)}
	}
	if err != nil {
		return err
	}
	return writePage(w, r, status, views.ScreenPage(p, view))
}

func (pl *player) open(ctx context.Context, lang *i18n.Lang, play views.Play, link url.Values) (view views.Screen, err error) {
	view = views.Screen{Lang: lang, Play: play}
	query := play.Settings(link)
	if play.Question != nil {
		// A prediction is about the screen's own run, whatever was tried after it.
		view.Unveiled = lesson.Apply(play.Opening(), url.Values{"present": link["present"], "lang": link["lang"]}.Encode())
		query = lesson.BeforeAnswer(view.Unveiled)
	}
	if play.RunIsTheAnswer() {
		view.Lab, err = pl.openAtStart(ctx, lang, query)
	} else {
		view.Lab, err = pl.server.openLab(ctx, lang, query)
	}
	if err != nil {
		return view, err
	}
	view.Blanks, err = pl.blanksOf(ctx, play.Screen)
	return view, err
}

// openAtStart opens a lab whose scene holds nothing of its runs but where they start.
func (pl *player) openAtStart(ctx context.Context, lang *i18n.Lang, query url.Values) (lab views.Lab, err error) {
	lab.Lang = lang
	if lab.Experiment, err = pl.server.lab.Open(ctx, query); err != nil {
		return lab, err
	}
	unrun, err := pl.server.lab.Open(ctx, lesson.WithoutSteps(query))
	if err != nil {
		return lab, err
	}
	lab.Scene, err = scene.NewAtStart(ctx, lang, unrun)
	return lab, err
}

func (pl *player) blanksOf(ctx context.Context, screen *lesson.Screen) (lesson.Blanks, error) {
	return pl.blanks.Get(ctx, screen.Fingerprint(), func() (lesson.Blanks, error) { return screen.Blanks(ctx, pl.server.lab) })
}

// feedback is the right answer and the explanation.
func (pl *player) feedback(ctx context.Context, lang *i18n.Lang, screen *lesson.Screen) (*lesson.Feedback, error) {
	blanks, err := pl.blanksOf(ctx, screen)
	if err != nil {
		return nil, err
	}
	return screen.Feedback(lang, blanks), nil
}

// judge reports on a choice or on work towards a goal, with the feedback that it has earned.
func (pl *player) judge(ctx context.Context, lang *i18n.Lang, screen *lesson.Screen, link url.Values, attempt lesson.Attempt) (*lesson.Report, error) {
	report, err := screen.Judge(ctx, pl.server.lab, lang, link, attempt)
	if err == nil && (report.Met || attempt.Choice != "") {
		report.Feedback, err = pl.feedback(ctx, lang, screen)
	}
	return report, err
}

// answer judges the attempt in a request, and keeps nothing.
func (pl *player) answer(w http.ResponseWriter, r *http.Request, screen *lesson.Screen) (any, error) {
	link, attempt, err := readAttempt(w, r)
	if err != nil {
		return nil, err
	}
	return pl.judge(r.Context(), languageOf(r), screen, link, attempt)
}

// readAttempt reads what a screen's page posts.
func readAttempt(w http.ResponseWriter, r *http.Request) (link url.Values, attempt lesson.Attempt, err error) {
	// Escaping can double the size of an output that is within its own limit.
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, 2*check.MaxBytes)).Decode(&attempt) != nil {
		return nil, attempt, i18n.Refuse("", "course.refuse.attempt", "Limit", check.MaxBytes>>20)
	}
	link, err = experiment.ParseQuery(r.URL.RawQuery)
	return link, attempt, err
}
