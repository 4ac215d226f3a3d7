package tune

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// Grid is the fates of runs that differ in two settings.
type Grid struct {
	// Across and Up are the values of the two settings, in rising order.
	Across, Up []float64
	// Fates go row by row, from the first of Up.
	Fates []diagnose.Fate
	// Finest is the number of cells along a side that the full picture has, and Coarsened tells that cost holds it down.
	Finest    int
	Coarsened bool
}

// A first look and a full picture may cost about this many nanoseconds. One that would cost more than
// the last with the fewest cells is refused.
const glimpseCost, pictureCost, mostGridCost = 80e6, 1.6e9, 5e9

const workers = 2

var gridSides = []int{8, 12, 16, 24, 32, 48, 64, 96, 128}

// gridPlan says which run each cell of a grid stands for.
type gridPlan struct {
	from *experiment.Experiment
	// timed asks for the step at which each run arrives.
	timed bool
	most  int
	// axes gives the values for a grid of a side, and set gives a cell's to its run.
	axes func(side int) (across, up []float64)
	set  func(run *descent.Entry, across, up float64)

	survey *diagnose.Survey
}

// draw makes the finest grid that is affordable, or a quick glimpse of it.
func (p *gridPlan) draw(ctx context.Context, glimpse bool) (grid *Grid, err error) {
	e, least := p.from, gridSides[0]
	usual := e.JudgedCost()
	if p.survey = diagnose.NewSurvey(e.Problem, &e.Method, p.timed); p.survey != nil {
		usual = float64(e.Method.Steps+1) * p.survey.StepCost()
	}
	if usual*float64(least*least) > mostGridCost {
		return nil, i18n.Refuse("steps", "maps.refuse.slow")
	}
	each := usual
	// Some runs are let go early and others followed far. Where that could matter, trying a few tells how many.
	if p.survey != nil && p.side(p.survey.MostCost(&e.Method), pictureCost) < p.most {
		if grid, each, err = p.fill(ctx, least, usual); err != nil {
			return nil, err
		}
	}
	finest := p.side(each, pictureCost)
	side := finest
	if glimpse {
		side = min(p.side(each, glimpseCost), p.most/4)
	}
	if grid == nil || side > least {
		if grid, _, err = p.fill(ctx, side, each); err != nil {
			return nil, err
		}
	}
	grid.Finest, grid.Coarsened = finest, finest < p.most
	return grid, nil
}

func (p *gridPlan) side(each, budget float64) int {
	found := gridSides[0]
	for _, side := range gridSides {
		if side <= p.most && each*float64(side*side) <= budget {
			found = side
		}
	}
	return found
}

// A turn in the server's queue takes about so many nanoseconds, and so many runs at most.
const turnCost, turnRuns = 20e6, 2048

// fill runs every cell, and tells what one cost on average. A turn takes every few rows, so that turns are about as long.
func (p *gridPlan) fill(ctx context.Context, side int, each float64) (*Grid, float64, error) {
	g := &Grid{Fates: make([]diagnose.Fate, side*side)}
	g.Across, g.Up = p.axes(side)
	turns := min(side, max(workers, side*side/turnRuns, int(each*float64(side*side)/turnCost)))
	costs, m := make([]float64, turns), &p.from.Method
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for turn := 0; turn < turns && working.Err() == nil; turn++ {
		group.Go(func() (err error) {
			runs := make([]descent.Entry, 0, (side/turns+1)*side)
			for row := turn; row < side; row += turns {
				for _, across := range g.Across {
					runs = append(runs, descent.Entry{Start: m.Start, Alpha: m.Alpha, Beta: m.Beta})
					p.set(&runs[len(runs)-1], across, g.Up[row])
				}
			}
			fates := slices.Repeat([]diagnose.Fate{{Kind: diagnose.Unclear}}, len(runs))
			costs[turn], err = p.tell(working, fates, runs, each)
			for row := turn; row < side; row += turns {
				fates = fates[copy(g.Fates[row*side:][:side], fates):]
			}
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, 0, err
	}
	return g, floats.Sum(costs) / float64(side*side), nil
}

// tell surveys the runs together, and then judges those that are still unclear as any other run.
func (p *gridPlan) tell(ctx context.Context, fates []diagnose.Fate, runs []descent.Entry, each float64) (cost float64, err error) {
	one := *p.from
	if p.survey != nil {
		err = one.Bench.Work(ctx, "steps", each*float64(len(runs)), func(ctx context.Context) error {
			cost = p.survey.Fates(ctx, &one.Method, runs, fates)
			return ctx.Err()
		})
	}
	for i := 0; i < len(runs) && err == nil; i++ {
		if fates[i].Kind == diagnose.Unclear {
			one.Method.Start, one.Method.Alpha, one.Method.Beta = runs[i].Start, runs[i].Alpha, runs[i].Beta
			fates[i], err = judgeCell(ctx, one)
			cost += one.JudgedCost()
		}
	}
	return cost, err
}

func judgeCell(ctx context.Context, e experiment.Experiment) (diagnose.Fate, error) {
	fate, err := try(ctx, &e, diagnose.Judge, func(o *experiment.Outcome) diagnose.Fate { return o.Fate() })
	if refusal, ok := errors.AsType[*i18n.Refusal](err); ok && refusal.Field == "start" {
		return diagnose.Fate{Kind: diagnose.NoStart}, nil
	}
	return fate, err
}
