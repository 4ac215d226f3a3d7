package web

import (
	"net/http"
	"strconv"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/scene"
	"downhill/internal/tune"
	"downhill/internal/views"
)

// These routes serve the lab's own script, and may change with it.

func sceneReply(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
	built, err := scene.New(r.Context(), l, e)
	if err != nil {
		return nil, err
	}
	regions, err := views.Lab{Lang: l, Experiment: e, Scene: built}.Regions(r.Context())
	return map[string]any{"scene": built, "regions": regions}, err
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

func index(r *http.Request, name string, last int) (int, error) {
	i, err := strconv.Atoi(r.URL.Query().Get(name))
	if err != nil || i < 0 || i > last {
		return 0, i18n.Refuse(name, "refuse.whole", "Low", 0, "High", last)
	}
	return i, nil
}
