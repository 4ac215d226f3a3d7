package tune

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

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

var gridSides = []int{8, 12, 16, 24, 32, 48, 64, 96, 128}

// gridPlan says which run each cell of a grid stands for.
type gridPlan struct {
	from *experiment.Experiment
	// timed asks for the step at which each run arrives.
	timed bool
	most  int
	// axes gives the values for a grid of a side, and set puts a cell's into a method.
	axes func(side int) (across, up []float64)
	set  func(m *descent.Method, across, up float64)
	// rows is how many rows can be stepped as one vector.
	rows func(side int) int

	survey *diagnose.Survey
}

// draw makes the finest grid that is affordable, or a quick glimpse of it.
func (p *gridPlan) draw(ctx context.Context, glimpse bool) (grid *Grid, err error) {
	e, least := p.from, gridSides[0]
	usual, each := e.JudgedCost(), e.JudgedCost()
	if p.survey = diagnose.NewSurvey(e.Problem, &e.Method, p.timed); p.survey != nil {
		usual, each = p.survey.Costs()
	}
	if usual*float64(least*least) > mostGridCost {
		return nil, i18n.Refuse("steps", "maps.refuse.slow")
	}
	// Most runs are let go early, and only trying some tells how early.
	if p.survey != nil && p.side(each, pictureCost) < p.most {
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
		if grid, _, err = p.fill(ctx, side, min(each, usual)); err != nil {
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

// fill runs every cell, a few rows in each turn, and tells what one cost on average.
func (p *gridPlan) fill(ctx context.Context, side int, each float64) (*Grid, float64, error) {
	g := &Grid{Fates: make([]diagnose.Fate, side*side)}
	g.Across, g.Up = p.axes(side)
	costs, rows := make([]float64, side), p.rows(side)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2)
	for row := 0; row < side && ctx.Err() == nil; row += rows {
		group.Go(func() error {
			up := g.Up[row:min(row+rows, side)]
			fates := g.Fates[row*side:][:len(up)*side]
			if p.survey == nil {
				return p.judgeEach(ctx, fates, g.Across, up)
			}
			return p.from.Bench.Work(ctx, "steps", each*float64(len(fates)), func(ctx context.Context) error {
				m, entries := p.from.Method, make([]descent.Entry, len(fates))
				for i := range entries {
					p.set(&m, g.Across[i%side], up[i/side])
					entries[i] = descent.Entry{Start: m.Start, Alpha: m.Alpha}
				}
				found, cost := p.survey.Fates(ctx, &m, entries)
				copy(fates, found)
				costs[row] = cost
				return nil
			})
		})
	}
	stopped := ctx.Err()
	if err := group.Wait(); err != nil {
		return nil, 0, err
	}
	total := 0.0
	for _, cost := range costs {
		total += cost
	}
	return g, total / float64(side*side), stopped
}

func (p *gridPlan) judgeEach(ctx context.Context, fates []diagnose.Fate, across, up []float64) (err error) {
	for i := range fates {
		one := *p.from
		p.set(&one.Method, across[i%len(across)], up[i/len(across)])
		fates[i], err = try(ctx, &one, diagnose.Judge, func(o *experiment.Outcome) diagnose.Fate { return o.Judgement.Fate() })
		if refusal, ok := errors.AsType[*i18n.Refusal](err); ok && refusal.Field == "start" {
			fates[i].Kind = diagnose.NoStart
		} else if err != nil {
			return err
		}
	}
	return nil
}
