package chart

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
)

// Plane is the part of a loss surface on show: a window on two parameters, with the others held at the anchor.
type Plane struct {
	Axes   []int
	Window model.Box
	// Equal asks for the same scale on both axes, so that a round bowl looks round.
	Equal bool
	// Anchor is the minimum if AtMinimum, and otherwise the end of a reference run.
	Anchor    []float64
	AtMinimum bool
	// Sampled counts the rows behind the picture, where they are not all of them.
	Sampled int

	problem model.Problem
	loss    func(params []float64) float64
	// grid, unless it is 0, is the number of points along a side of the bands.
	grid int
}

// NewPlane frames the experiment's surface. It does not depend on α, so the map holds still while the slider moves.
// Other starts are those of the pinned runs that share the surface.
func NewPlane(ctx context.Context, e *experiment.Experiment, otherStarts ...[]float64) *Plane {
	p := &Plane{Axes: e.Display.Axes, problem: e.Problem}
	// With many parameters and a valley this long, no run gets near the minimum, and a slice through it would show none.
	if best := e.Problem.Best(); best != nil && (e.Problem.Size() <= 2 || e.Problem.Spectrum().Condition() < 1e6) {
		p.Anchor, p.AtMinimum = best.Params, true
	} else {
		p.Anchor = referenceEnd(ctx, e)
	}
	starts := append([][]float64{e.Method.Start}, otherStarts...)
	objective := e.Problem.Objective()
	p.loss = func(params []float64) float64 { return objective(params, nil) }
	if e.Fitted != nil {
		p.loss, p.Sampled = e.Fitted.Sketch(p.Anchor)
		p.frameValley(e.Fitted, starts)
	} else if hilly, ok := e.Problem.(model.Hilly); ok {
		p.Window = model.Box{hilly.Region()[p.Axes[0]], hilly.Region()[p.Axes[1]]}
		for _, start := range starts {
			p.include(start, 0.05)
		}
		if p.AtMinimum {
			p.include(p.Anchor, 0.3)
		}
	}
	if e.Display.Window != nil {
		p.Window = *e.Display.Window
	}
	if p.Equal = p.span(0) < 4*p.span(1) && p.span(1) < 4*p.span(0) && e.Problem.Size() > 1; p.Equal && e.Display.Window == nil {
		p.widen(0, p.span(1))
		p.widen(1, 0.8*p.span(0))
	}
	return p
}

func referenceEnd(ctx context.Context, e *experiment.Experiment) []float64 {
	if e.Fitted == nil {
		return e.Method.Start
	}
	reference := descent.Method{Optimizer: optim.Plain, Schedule: optim.Constant, Batch: e.Problem.Rows(), Start: make([]float64, e.Problem.Size())}
	reference.Alpha = diagnose.TypicalRate(e.Problem, &reference) / 2
	reference.Steps = max(5, min(300, int(5e6/e.Problem.Cost())))
	end, err := descent.End(ctx, e.Problem, &reference)
	if err != nil {
		return reference.Start
	}
	return end.Params
}

// frameValley takes in the starts, the anchor, and the far wall of the valley, where a bouncing run lands.
func (p *Plane) frameValley(r model.Fitted, starts [][]float64) {
	for k, j := range p.Axes {
		p.Window[k] = [2]float64{p.Anchor[j], p.Anchor[j]}
	}
	steepest := p.problem.Spectrum().Directions[0]
	for _, start := range starts {
		miss := floats.SubTo(make([]float64, len(start)), start, p.Anchor)
		p.include(start, 0)
		p.include(floats.AddScaledTo(make([]float64, len(start)), p.Anchor, -0.4, miss), 0)
		if p.AtMinimum {
			p.include(floats.AddScaledTo(make([]float64, len(start)), start, -2*floats.Dot(miss, steepest), steepest), 0)
		}
	}
	// Neither side may be a sliver next to the other, in terms of what it does to the predictions.
	reaches := max(p.span(0)/r.Reach(p.Axes[0]), p.span(1)/r.Reach(p.Axes[1]))
	least := min(0.3*reaches, 0.5)
	if !p.AtMinimum || reaches < 1e-3 {
		least = 3
	}
	for k, j := range p.Axes {
		p.widen(k, max(least*r.Reach(j), 1e-6*math.Abs(p.Anchor[j])))
		p.widen(k, 1.45*p.span(k))
	}
}

func (p *Plane) span(k int) float64 { return p.Window[k][1] - p.Window[k][0] }

func (p *Plane) include(params []float64, margin float64) {
	for k, j := range p.Axes {
		value := max(-model.MagnitudeLimit, min(model.MagnitudeLimit, params[j]))
		if value < p.Window[k][0] || value > p.Window[k][1] {
			room := margin * max(value-p.Window[k][0], p.Window[k][1]-value)
			p.Window[k] = [2]float64{min(p.Window[k][0], value-room), max(p.Window[k][1], value+room)}
		}
	}
}

func (p *Plane) widen(k int, span float64) {
	extra := max(0, span-p.span(k)) / 2
	p.Window[k] = [2]float64{p.Window[k][0] - extra, p.Window[k][1] + extra}
}

// place moves params to a point given in shares of the window.
func (p *Plane) place(params []float64, x, y float64) []float64 {
	params[p.Axes[1]] = p.Window[1][0] + y*p.span(1)
	params[p.Axes[0]] = p.Window[0][0] + x*p.span(0)
	return params
}

// Cut is the loss at count points along the first axis, with the other parameters as in through.
func (p *Plane) Cut(through []float64, count int) Series {
	params, cut := slices.Clone(through), make(Series, count)
	for i := range cut {
		params[p.Axes[0]] = p.Window[0][0] + float64(i)/float64(count-1)*p.span(0)
		if cut[i] = p.loss(params); !number.Finite(cut[i]) {
			cut[i] = math.MaxFloat64 // which the page leaves as a gap
		}
	}
	return cut
}

// Arrows samples the gradient across the window, as x, y and the two slopes of each arrow.
// They are differences of the picture's own loss, whose cost is bounded however large the table is.
func (p *Plane) Arrows() (arrows Series) {
	const count, gap = 11, 1e-4
	params := slices.Clone(p.Anchor)
	at := func(x, y float64) float64 { return p.loss(p.place(params, x, y)) }
	for i := range count * count {
		x, y := (float64(i%count)+0.5)/count, (float64(i/count)+0.5)/count
		across, up := (at(x+gap, y)-at(x-gap, y))/(2*gap*p.span(0)), (at(x, y+gap)-at(x, y-gap))/(2*gap*p.span(1))
		if p.place(params, x, y); number.Finite(across + up) {
			arrows = append(arrows, params[p.Axes[0]], params[p.Axes[1]], across, up)
		}
	}
	return arrows
}
