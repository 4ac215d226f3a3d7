// Package quick makes questions of any run in the lab, judges a class's answers, and gathers them into one picture.
package quick

import (
	"context"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/chart"
	"downhill/internal/classroom"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
	"downhill/internal/scene"
)

// maxRunCost keeps a thousand students' runs within a minute of one core.
const maxRunCost = 50e6

// otherFate is the choice for any verdict that has none of its own.
const otherFate = "else"

// Ask makes a question about the run on the slider.
func Ask(ctx context.Context, kind classroom.Ask, e *experiment.Experiment) (q classroom.Question, err error) {
	if e.Method.Steps == 0 {
		return q, i18n.Refuse("steps", "class.refuse.no_steps")
	}
	if e.Network != nil && (kind == classroom.Tap || kind == classroom.Start) {
		return q, i18n.Refuse("kind", "plane.no_question")
	}
	panel := panelOf(kind, e)
	query := e.Changed(experiment.Changes{"pin": "", "beat": "", "large": panel, "simple": "", "present": "", "lang": "", "search": "", "at": "0"})
	if e.Display.View == "3d" {
		query.Del("view")
	}
	if panel == "curve" {
		query.Set("loss_axis", "linear") // from the starting loss down to 0, which frames every run that learns
	}
	if !e.Display.Shows(panel) {
		query.Del("show")
	}
	switch kind {
	case classroom.Fate:
		q, err = askFate(ctx, e, query)
	case classroom.Tap:
		q, err = askTap(ctx, e, query)
	case classroom.Alpha, classroom.Start:
		if e.JudgedCost() > maxRunCost {
			return q, i18n.Refuse("steps", "class.refuse.costly")
		}
		if kind == classroom.Alpha {
			query.Del("alpha_until")
			query.Del("see") // they show the teacher's α
		}
		q.Truth = &classroom.Truth{Link: crowded(query)}
	default:
		return q, i18n.Refuse("kind", "class.refuse.kind")
	}
	q.Kind, q.Link, q.Steps, q.OfNetwork = kind, veiled(query), e.Method.Steps, e.Network != nil
	return q, err
}

// panelOf is the picture that goes with a question. A network has no map until it has run, so a class's runs meet on its loss chart.
func panelOf(kind classroom.Ask, e *experiment.Experiment) string {
	switch {
	case e.Network == nil:
		return "surface"
	case kind == classroom.Alpha:
		return "curve"
	}
	return "fit"
}

// IsAbout tells whether a lab link shows the question's run on the same map, at whatever step.
func IsAbout(q *classroom.Question, query url.Values) bool {
	asked, _ := experiment.ParseQuery(strings.TrimPrefix(q.Link, "?"))
	run := func(query url.Values) string {
		return experiment.Within(query, experiment.SourceScope, experiment.ModelScope, experiment.MethodScope).Encode()
	}
	return run(asked) == run(query) && asked.Get("axes") == query.Get("axes") && asked.Get("view") == query.Get("view")
}

func link(query url.Values) string { return "?" + experiment.Encode(query) }

// veiled is the link with the future hidden.
func veiled(query url.Values) string { return link(hiding(query, "future")) }

// crowded also leaves out the gradient, whose arrow would cover the class's marks.
func crowded(query url.Values) string { return link(hiding(query, "future", "gradient")) }

// hiding hides spoilers on top of those that the teacher hides, apart from the future. The start cannot be dragged.
func hiding(query url.Values, spoilers ...string) url.Values {
	hidden := slices.DeleteFunc(strings.Split(query.Get("hide"), ","), func(name string) bool { return name == "" || name == "future" })
	hidden = slices.Concat(hidden, spoilers, []string{"drag"})
	slices.Sort(hidden)
	changed := maps.Clone(query)
	changed.Set("hide", strings.Join(slices.Compact(hidden), ","))
	return changed
}

// askFate offers choices that depend on the kind of problem alone, or they would give the answer away.
func askFate(ctx context.Context, e *experiment.Experiment, query url.Values) (q classroom.Question, err error) {
	o, err := e.Run(ctx)
	if err != nil {
		return q, err
	}
	if o.Verdict == diagnose.Undecided {
		return q, i18n.Refuse("steps", "training.no_answer")
	}
	q.Choices = []string{string(diagnose.Converged), string(diagnose.Slow), string(diagnose.Oscillating), string(diagnose.Diverged)}
	if _, isHilly := e.Problem.(model.Hilly); isHilly || e.IsDeep() && !e.InBatches() {
		q.Choices = append(q.Choices, string(diagnose.Trapped))
	} else if e.InBatches() {
		q.Choices = append(q.Choices, string(diagnose.Noisy))
	}
	q.Choices = append(q.Choices, otherFate)

	shown := hiding(query)
	shown.Del("at")
	if !scene.HasDiagram(e) { // a network's panels would not fit beside the question
		shown.Del("large")
	}
	q.Truth = &classroom.Truth{Link: link(shown), Choice: otherFate}
	if slices.Contains(q.Choices, string(o.Verdict)) {
		q.Truth.Choice = string(o.Verdict)
	}
	return q, nil
}

// askTap asks about the step after the one on show, or about the first if the run is shown finished.
func askTap(ctx context.Context, e *experiment.Experiment, query url.Values) (q classroom.Question, err error) {
	o, err := e.Run(ctx)
	if err != nil {
		return q, err
	}
	if o.Run.Steps() == 0 {
		return q, i18n.Refuse("steps", "class.refuse.no_steps")
	}
	at, axes := o.At()%o.Run.Steps(), e.Display.Axes
	here := []float64{o.Run.Params(at)[axes[0]], o.Run.Params(at)[axes[1]]}
	landing := []float64{o.Run.Params(at + 1)[axes[0]], o.Run.Params(at + 1)[axes[1]]}
	usual := chart.NewPlane(ctx, e).Window
	window, fits := takeIn(usual, here, landing)
	if !fits {
		return q, i18n.Refuse("alpha", "class.refuse.far_step")
	}
	if window != usual {
		query.Set("window", number.ExactList([]float64{window[0][0], window[0][1], window[1][0], window[1][1]}))
	}

	// Near is a sixth of the step's length on the map, but no less than a fingertip.
	spans := []float64{window[0][1] - window[0][0], window[1][1] - window[1][0]}
	if e.Display.View == "slice" {
		landing = landing[:1]
	}
	var length float64
	for k := range landing {
		length = math.Hypot(length, (landing[k]-here[k])/spans[k])
	}
	q.Truth = &classroom.Truth{Landing: landing}
	for k := range landing {
		q.Truth.Near = append(q.Truth.Near, spans[k]*max(0.03, length/6))
	}
	query.Set("at", strconv.Itoa(at+1))
	q.Truth.Link = crowded(query)
	query.Set("at", strconv.Itoa(at))
	return q, nil
}

// takeIn doubles a window about its middle until it holds the points, which tells little of where they are.
func takeIn(window model.Box, points ...[]float64) (_ model.Box, fits bool) {
	const mostDoublings = 10
	for range mostDoublings {
		if !slices.ContainsFunc(points, func(p []float64) bool {
			return !(p[0] >= window[0][0] && p[0] <= window[0][1] && p[1] >= window[1][0] && p[1] <= window[1][1])
		}) {
			return window, true
		}
		for k, edges := range window {
			half := (edges[1] - edges[0]) / 2
			window[k] = [2]float64{edges[0] - half, edges[1] + half}
		}
	}
	return window, false
}
