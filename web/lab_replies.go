package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/scene"
	"downhill/internal/tune"
	"downhill/internal/views"
)

// routeLab adds the lab's pages, and the routes that serve its own script, which may change with it.
func (s *server) routeLab(router chi.Router) {
	router.Get("/", s.page(s.labPage))
	router.Get("/embed", s.page(s.embedPage))
	router.Get("/lab/scene", s.shared(sceneReply(scene.New)))
	router.Get("/lab/frames", s.shared(framesReply))
	router.Get("/lab/steps", s.shared(stepsReply))
	router.Get("/lab/sweep", s.shared(drawnBy(scene.NewSweep)))
	router.Get("/lab/three-rates", s.shared(drawnBy(scene.ThreeRates)))
	router.Get("/lab/advice", s.shared(drawnBy(scene.NewAdvice)))
	router.Get("/lab/range", s.shared(drawnBy(scene.NewRangeTest)))
	router.Get("/lab/race", s.shared(drawnBy(scene.Race)))
	router.Get("/lab/basins", s.shared(gridReply(scene.NewBasins)))
	router.Get("/lab/alpha-beta", s.shared(gridReply(scene.NewAlphaBeta)))
	router.Get("/lab/network/surface", s.shared(drawnBy(scene.NewPathMap)))
	for _, name := range scene.Histories {
		router.Get("/lab/network/"+name, s.shared(historyReply(name)))
	}
	router.Get("/lab/model", s.shared(modelReply))
	router.Get("/lab/thumbnail", s.api(given(s.open, s.thumbnail)))
	router.Get("/lab/qr", s.json(qrCode))
}

// sceneReply is a scene with the parts of the page that change with it.
func sceneReply(build func(context.Context, *i18n.Lang, *experiment.Experiment) (*scene.Scene, error)) labReply {
	return func(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
		built, err := build(r.Context(), l, e)
		if err != nil {
			return nil, err
		}
		regions, err := views.Lab{Lang: l, Experiment: e, Scene: built}.Regions(r.Context())
		return map[string]any{"scene": built, "regions": regions}, err
	}
}

// framesReply runs the batch of a slider's stops that begins at "stop" or "beta_stop", or else the link's own rate.
func framesReply(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
	if r.URL.Query().Has("beta_stop") {
		return betaFrames(r, l, e)
	}
	rates := []float64{e.Method.Alpha}
	if r.URL.Query().Has("stop") {
		first, err := index(r, "stop", tune.SliderStops-1)
		if err != nil {
			return nil, err
		}
		rates = tune.NewSlider(e).Rates[first:min(first+scene.BatchSize(e), tune.SliderStops)]
	}
	return scene.Frames(r.Context(), l, e, rates)
}

func betaFrames(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (frames []*scene.Frame, err error) {
	first, err := index(r, "beta_stop", experiment.BetaStops-1)
	if err != nil {
		return nil, err
	}
	for stop := first; stop < min(first+scene.BatchSize(e), experiment.BetaStops); stop++ {
		other, err := e.With(r.Context(), experiment.Changes{"beta": number.Exact(float64(stop) / experiment.BetaStops)})
		if err != nil {
			return nil, err
		}
		frame, err := scene.Frames(r.Context(), l, other, []float64{e.Method.Alpha})
		if err != nil {
			return nil, err
		}
		frames = append(frames, frame...)
	}
	return frames, nil
}

func stepsReply(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
	run, err := index(r, "run", len(e.Display.Pins))
	if err != nil {
		return nil, err
	}
	return scene.Steps(r.Context(), l, e, run)
}

// historyReply is one of a network's charts by step.
func historyReply(name string) labReply {
	return func(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
		run, runErr := index(r, "run", len(e.Display.Pins))
		until, untilErr := index(r, "until", experiment.MaxSteps)
		if err := cmp.Or(runErr, untilErr); err != nil {
			return nil, err
		}
		return scene.NewHistory(r.Context(), l, e, name, run, until)
	}
}

// gridReply is a picture of many runs. With "glimpse" it comes coarse and soon.
func gridReply[T any](draw func(context.Context, *i18n.Lang, *experiment.Experiment, bool) (T, error)) labReply {
	return func(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
		return draw(r.Context(), l, e, r.URL.Query().Has("glimpse"))
	}
}

func index(r *http.Request, name string, last int) (int, error) {
	i, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil || i < 0 || i > last {
		return 0, i18n.Refuse(name, "refuse.whole", "Low", 0, "High", last)
	}
	return i, nil
}
