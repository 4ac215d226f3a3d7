package scene

import (
	"context"
	"slices"

	"downhill/internal/chart"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// History is one run on a chart by step. It takes work of its own, so the page asks for it only while it is seen.
type History struct {
	Option chart.Option `json:"option"`
	// Name is what the lines measure.
	Name  string `json:"name"`
	Steps []int  `json:"steps"`
	Lines []Line `json:"lines"`
}

// Line has a value for each step of a History.
type Line struct {
	// Kind is training, validation, layer, sharpness or limit.
	Kind   string      `json:"kind"`
	Label  string      `json:"label"`
	Values chart.Brief `json:"values"`
}

// Histories are the charts by step of a network, by the names of their panels.
var Histories = []string{"accuracies", "gradients", "sharpness"}

func historiesOf(e *experiment.Experiment) []string {
	return slices.DeleteFunc(slices.Clone(Histories), func(name string) bool { return !hasHistory(e, name) })
}

func hasHistory(e *experiment.Experiment, name string) bool {
	return e.Fitted != nil && (name != "accuracies" || e.Classifies()) && (name != "gradients" || !e.Display.Hides("gradient"))
}

// firstHistory prefers the sharpness where its limit tells which rates can work.
func firstHistory(e *experiment.Experiment) string {
	switch {
	case e.Classifies():
		return "accuracies"
	case SharpnessLimit(e) != "" || !hasHistory(e, "gradients"):
		return "sharpness"
	}
	return "gradients"
}

// A measure gives one value for each of its lines, at any step.
type measure struct {
	name  string
	lines []Line
	cost  float64
	at    func(ctx context.Context, step int) []float64
}

// NewHistory measures run i of the page, 0 or a pin's number, at some of its steps up to the one given.
func NewHistory(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, name string, i, until int) (*History, error) {
	page, err := newPageRuns(ctx, l, e)
	if err != nil {
		return nil, err
	}
	h := &History{Steps: []int{}, Lines: []Line{}}
	if !hasHistory(page.runs[i], name) {
		return h, nil
	}
	o, err := page.runs[i].Run(ctx)
	if err != nil {
		return nil, err
	}
	m := map[string]func(*i18n.Lang, *experiment.Outcome) measure{"accuracies": accuracies, "gradients": gradients, "sharpness": sharpness}[name](l, o)
	const budget = 150e6
	for _, step := range chart.SampleSteps(o.Run, o.Run.Steps(), int(max(12, min(120, budget/m.cost)))) {
		if step <= until {
			h.Steps = append(h.Steps, step)
		}
	}
	h.Option, h.Name, h.Lines = chart.Axes(l.T("chart.step"), m.name), m.name, m.lines
	return h, e.Bench.Work(ctx, "features", m.cost*float64(len(h.Steps)), func(ctx context.Context) error {
		for k := 0; k < len(h.Steps) && ctx.Err() == nil; k++ {
			for j, value := range m.at(ctx, h.Steps[k]) {
				h.Lines[j].Values = append(h.Lines[j].Values, value)
			}
		}
		return ctx.Err()
	})
}

func accuracies(l *i18n.Lang, o *experiment.Outcome) measure {
	n := o.AsNetwork()
	m := measure{name: l.T("history.right"), cost: o.Problem.Cost(), lines: []Line{{Kind: "training", Label: l.T("script.training")}}}
	scorers := []func([]float64) (float64, float64){n.Scorer(n.Train)}
	if o.Run.Validation != nil {
		m.lines, scorers = append(m.lines, Line{Kind: "validation", Label: l.T("script.validation")}), append(scorers, n.Scorer(n.Validation))
	}
	m.at = func(_ context.Context, step int) (percents []float64) {
		for _, score := range scorers {
			_, share := score(o.Run.Params(step))
			percents = append(percents, 100*share)
		}
		return percents
	}
	return m
}

func gradients(l *i18n.Lang, o *experiment.Outcome) measure {
	n, objective, gradient := o.AsNetwork(), o.Problem.Objective(), make([]float64, o.Problem.Size())
	m := measure{name: l.T("history.length"), cost: o.Problem.Cost()}
	for layer := 1; layer < n.Depth(); layer++ {
		m.lines = append(m.lines, Line{Kind: "layer", Label: l.T("history.layer", "Layer", layer)})
	}
	m.lines = append(m.lines, Line{Kind: "layer", Label: l.T("history.output")})
	m.at = func(_ context.Context, step int) []float64 {
		objective(o.Run.Params(step), gradient)
		return n.Lengths(gradient)
	}
	return m
}

func sharpness(l *i18n.Lang, o *experiment.Outcome) measure {
	gauge, limit := model.NewGauge(o.Problem), SharpnessLimit(o.Experiment)
	m := measure{name: l.T("history.sharpness"), cost: model.SharpnessCost(o.Problem), lines: []Line{{Kind: "sharpness", Label: l.T("history.sharpness")}}}
	if limit != "" {
		m.lines = append(m.lines, Line{Kind: "limit", Label: limit})
	}
	m.at = func(ctx context.Context, step int) []float64 {
		// No step leaves the last one, and a schedule may have no rate there.
		rate := o.Method.Rate(min(step, max(0, o.Method.Steps-1)))
		values := []float64{number.Round(gauge.Sharpness(ctx, o.Run.Params(step)), 3)}
		if limit != "" {
			values = append(values, o.Method.Stability()/rate)
		}
		return values
	}
	return m
}

// SharpnessLimit writes the sharpness above which the method is unstable, such as "2/α", or is empty if it has none.
// A batch meets another curvature than that of all rows, and clipped steps do not grow.
func SharpnessLimit(e *experiment.Experiment) string {
	if m := &e.Method; m.Optimizer.Stride != optim.Proportional || m.InTurn || m.Clip > 0 || e.InBatches() {
		return ""
	}
	return number.Show(e.Method.Stability()) + "/α"
}
