// Package scene gathers what the lab's page draws. A Scene is sent once, a Frame for each rate, and a Step for each step.
// static/js/chart/replies.d.ts is generated from these types.
package scene

import (
	"context"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/insight"
	"downhill/internal/number"
	"downhill/internal/ration"
)

// Frame is one run.
type Frame struct {
	Alpha   float64          `json:"alpha"`
	Label   string           `json:"label"`
	Tag     string           `json:"tag"`
	Heading string           `json:"heading"`
	Verdict diagnose.Verdict `json:"verdict"`
	// Zone is the kind of stretch that the slider shows for this run.
	Zone     string   `json:"zone"`
	Sentence string   `json:"sentence"`
	Remarks  []string `json:"remarks"`
	// Fixable tells that a fix is worth asking for.
	Fixable bool `json:"fixable"`
	// Checkable tells that "Check my code" can judge a program against this run.
	Checkable bool `json:"checkable"`
	// Summary is the run's row of the comparison: verdict, steps, the evaluations that they took, and final loss.
	Summary []string       `json:"summary"`
	Effort  string         `json:"effort,omitempty"`
	Last    int            `json:"last"`
	Path    chart.Path     `json:"path"`
	Weights *chart.Weights `json:"weights,omitempty"`
	Rates   *insight.Rates `json:"rates,omitzero"`
	Marks   []Mark         `json:"marks"`
	// Uphill is the gradient at the start.
	Uphill chart.Series `json:"uphill"`
	Step   Step         `json:"step"`
}

// Mark is a step pointed out on the loss curve.
type Mark struct {
	Step  int     `json:"step"`
	Loss  float64 `json:"loss"`
	Label string  `json:"label"`
	// NeedsEnd is true of a mark that only the whole run can place.
	NeedsEnd bool `json:"needsEnd,omitempty"`
}

// Frames runs the experiment at each rate.
func Frames(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, rates []float64) ([]*Frame, error) {
	page, err := newPageRuns(ctx, l, e)
	if err != nil {
		return nil, err
	}
	drawer := page.drawerOf(ctx, 0)
	frames := make([]*Frame, len(rates))
	for i, rate := range rates {
		if frames[i], err = drawer.frame(ctx, e.WithAlpha(rate)); err != nil {
			return nil, err
		}
	}
	return frames, nil
}

func (d *runDrawer) frame(ctx context.Context, e *experiment.Experiment) (*Frame, error) {
	ctx, end := ration.Scope(ctx) // a page's runs need not all be in memory at once
	defer end()
	o, err := e.Run(ctx)
	if err != nil {
		return nil, err
	}
	first, err := o.Replay(ctx, 0, 0)
	if err != nil {
		return nil, err
	}
	shown, err := d.steps(ctx, o, o.At(), o.At())
	if err != nil {
		return nil, err
	}
	l, run, axes := d.lang, o.Run, e.Display.Axes
	steps := run.Steps()
	if o.Verdict == diagnose.Converged {
		steps = o.Arrived
	}
	uphill, findings := first[0].Gradient, o.Findings(ctx)
	f := &Frame{
		Alpha: e.Method.Alpha, Verdict: o.Verdict, Zone: o.Zone(), Fixable: o.Fixable(), Checkable: e.Network == nil,
		Sentence: explain.Sentence(l, o, findings), Remarks: explain.Remarks(l, o, findings),
		Summary: []string{explain.Word(l, o), number.ShowDigits(float64(steps), 6), number.ShowDigits(float64(run.Evaluations(steps)), 6), number.Show(run.Losses[run.Steps()])},
		Last:    run.Steps(), Path: chart.NewPath(run, chart.MapAxes(e)), Marks: marksOf(l, o),
		Uphill: chart.Series{uphill[axes[0]], uphill[axes[1]]},
		Step:   shown[0], Rates: insight.RatesOf(run),
	}
	if e.Display.Hides("zones") { // the full words name the limit and the cure
		f.Sentence, f.Remarks = l.T("lab.bare_verdict", "Verdict", f.Summary[0], "Step", steps, "Loss", run.Losses[steps]), []string{}
	}
	d.name(f, d.index, e)
	if hasWeightsChart(e) && d.isOnSlider() {
		f.Weights = chart.NewWeights(run, axes)
	}
	if e.Display.Search {
		f.Effort = l.T("search.descent", "Count", run.Evaluations(steps)+1, "Loss", run.Losses[steps])
	}
	return f, nil
}

// hasWeightsChart leaves the weights to the map where that shows them all, and to the diagram where there is one.
func hasWeightsChart(e *experiment.Experiment) bool { return e.Problem.Size() > 2 && !HasDiagram(e) }

func marksOf(l *i18n.Lang, o *experiment.Outcome) []Mark {
	marks := []Mark{}
	for _, firing := range o.Run.Firings {
		label := l.T("chart.rule_fires", "Step", firing.Step, "Rule", i18n.M("stop."+string(firing.Rule.Name)), "Threshold", firing.Threshold)
		marks = append(marks, Mark{firing.Step, o.Run.Losses[firing.Step], label, false})
	}
	if last := o.Run.Steps(); o.MarkStops && o.Run.Stopped == descent.OutOfSteps {
		marks = append(marks, Mark{last, o.Run.Losses[last], l.T("stop.steps"), false})
	}
	for _, phase := range o.Method.Earlier {
		if phase.Until <= o.Run.Steps() {
			marks = append(marks, Mark{phase.Until, o.Run.Losses[phase.Until], "α → " + number.Show(o.Method.BaseRate(phase.Until)), false})
		}
	}
	if o.Run.Validation != nil {
		best := o.Run.BestValidation()
		marks = append(marks, Mark{best, o.Run.Validation[best], l.T("chart.best_validation", "Step", best), true})
	}
	return marks
}
