package scene

import (
	"context"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/insight"
)

// Step is one exact step of a run.
type Step struct {
	At int `json:"at"`
	// Here is the two parameters on show and the loss; Next is the same a step later, unless this is the last.
	Here     chart.Series `json:"here"`
	Next     chart.Series `json:"next,omitempty"`
	Gradient chart.Series `json:"gradient"`
	Model    chart.Model  `json:"model"`
	// The rest is for the run on the slider only.
	Worked
	// First comes with the last step, whose own numbers have nearly stopped changing. It is worked where no step is chosen.
	First    *Worked          `json:"first,omitzero"`
	Wiring   *Wiring          `json:"wiring,omitzero"`
	Accuracy string           `json:"accuracy,omitempty"`
	Equation string           `json:"equation,omitempty"`
	Strayed  string           `json:"strayed,omitempty"`
	HeldOut  string           `json:"heldOut,omitempty"`
	Cut      chart.Series     `json:"cut,omitempty"`
	Insight  *insight.Insight `json:"insight,omitzero"`
}

// Worked is a move in numbers.
type Worked struct {
	// Values fill the blanks of the sheet.
	Values []string `json:"values,omitempty"`
	// Batch lists the data chart's points that the move uses, where that is not all of them.
	Batch []int `json:"batch,omitzero"`
	Flow  *Flow `json:"flow,omitzero"`
}

// cutPoints is how finely the slice view's curves are drawn.
const cutPoints = 81

// Steps gives the block of steps around the one on show, for run i of the page: 0, or a pin's number.
func Steps(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, i int) ([]Step, error) {
	page, err := newPageRuns(ctx, l, e)
	if err != nil {
		return nil, err
	}
	o, err := page.runs[i].Run(ctx)
	if err != nil {
		return nil, err
	}
	from := o.At() / descent.ReplayBlock * descent.ReplayBlock
	return page.drawerOf(ctx, i).steps(ctx, o, from, min(from+descent.ReplayBlock-1, o.Run.Steps()))
}

func (d *runDrawer) steps(ctx context.Context, o *experiment.Outcome, from, to int) ([]Step, error) {
	run, axes := o.Run, o.Display.Axes
	// The last step has no move of its own to work through, so it shows the move that led to it.
	lastMove := max(0, run.Steps()-1)
	first := min(from, lastMove)
	moves, err := o.Replay(ctx, first, to)
	if err != nil {
		return nil, err
	}
	var sheet *explain.Sheet
	if d.isOnSlider() {
		sheet = explain.NewSheet(d.lang, o.Experiment)
	}
	var steps []Step
	for at := from; at <= to; at++ {
		if err := ctx.Err(); err != nil { // a step's accuracy takes a pass over all rows
			return nil, err
		}
		move := moves[at-first]
		step := Step{
			At:       at,
			Here:     chart.Series{move.Before[axes[0]], move.Before[axes[1]], move.LossBefore},
			Gradient: chart.Series{move.Gradient[axes[0]], move.Gradient[axes[1]]},
		}
		if at < run.Steps() {
			step.Next = chart.Series{move.After[axes[0]], move.After[axes[1]], move.LossAfter}
		}
		if d.paint != nil {
			step.Model = d.paint(move.Before)
		}
		if d.isOnSlider() {
			step.Worked = d.work(sheet, &moves[min(at, lastMove)-first], o)
			d.annotate(&step, o)
			if step.Insight, err = insight.At(ctx, d.lang, o, &move); err != nil {
				return nil, err
			}
		}
		steps = append(steps, step)
	}
	if d.isOnSlider() && to == run.Steps() && lastMove > 0 {
		if moves, err = o.Replay(ctx, 0, 0); err != nil {
			return nil, err
		}
		steps[len(steps)-1].First = new(d.work(sheet, &moves[0], o))
	}
	return steps, nil
}

func (d *runDrawer) work(sheet *explain.Sheet, move *descent.Move, o *experiment.Outcome) Worked {
	worked := Worked{Values: sheet.Values(move), Flow: d.flow(o.Experiment, move)}
	if move.Batch != nil {
		worked.Batch = d.fit.Among(move.Batch, o.Fitted.Fit().Sets[0])
	}
	return worked
}

func (d *runDrawer) annotate(step *Step, o *experiment.Outcome) {
	params := o.Run.Params(step.At)
	if d.slicePlane != nil {
		step.Cut = d.slicePlane.Cut(params, cutPoints)
	}
	if d.fit == nil {
		return
	}
	step.Equation = d.equation(params)
	if d.tiles != nil {
		step.Wiring = &Wiring{params, d.tiles.Draw(params), d.tiles.Off(params)}
	}
	if o.Classifies() {
		step.Accuracy = explain.Accuracy(d.lang, o.Experiment, params)
	}
	if furthest, strayed := d.fit.Strayed(step.Model); strayed {
		step.Strayed = d.lang.T("chart.strayed", "Value", furthest)
	}
	if o.Run.Validation != nil {
		step.HeldOut = d.lang.T("chart.validation_loss", "Loss", o.Run.Validation[step.At])
	}
	if loss, shown := o.TestLoss(step.At); shown {
		step.HeldOut += " " + d.lang.T("chart.test_loss", "Loss", loss)
	}
}
