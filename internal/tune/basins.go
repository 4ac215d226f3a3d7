package tune

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
	"downhill/internal/random"
)

// BasinSide counts the starts along each side of a full basin map.
const BasinSide = 128

// Basins is a Grid of starts, with the places where their runs rest.
type Basins struct {
	*Grid
	// Places begin with the minima known beforehand, in an order that does not depend on the method. Some may have no cell.
	Places []Place
	// Place numbers each cell's, or is −1.
	Place []int
}

// Place is where runs rest: a minimum, a whole valley floor of them, or a saddle.
type Place struct {
	descent.Point
	Saddle, Lowest bool
	Cells          int
}

// NewBasins runs the experiment from the middle of each cell of a window on the map. The experiment must offer basins.
func NewBasins(ctx context.Context, e *experiment.Experiment, window model.Box, glimpse bool) (*Basins, error) {
	plan := &gridPlan{
		from: e, most: BasinSide,
		axes: func(side int) (across, up []float64) { return middles(window[0], side), middles(window[1], side) },
		set: func(run *descent.Entry, across, up float64) {
			run.Start = make([]float64, 2)
			run.Start[e.Display.Axes[0]], run.Start[e.Display.Axes[1]] = across, up
		},
	}
	grid, err := plan.draw(ctx, glimpse)
	if err != nil {
		return nil, err
	}
	b := &Basins{Grid: grid, Place: make([]int, len(grid.Fates))}
	b.findPlaces(e.Problem)
	b.joinValleys(e.Problem)
	return b, nil
}

// isLowest tells whether a run that rests has converged, rather than being trapped.
func isLowest(p model.Problem, fate diagnose.Fate) bool {
	hilly, isHilly := p.(model.Hilly)
	return !fate.Saddle && !fate.Stuck && (!isHilly || fate.Target == nil || hilly.IsLowest(fate.Target.Loss))
}

func (b *Basins) findPlaces(p model.Problem) {
	hilly, isHilly := p.(model.Hilly)
	numbers := map[[2]float64]int{}
	placeOf := func(fate diagnose.Fate) int {
		var key [2]float64
		if isHilly { // otherwise all minima lie on one floor
			key = [2]float64{math.Round(1e3 * fate.Target.Params[0]), math.Round(1e3 * fate.Target.Params[1])}
		}
		place, found := numbers[key]
		if !found {
			place, numbers[key] = len(b.Places), len(b.Places)
			b.Places = append(b.Places, Place{Point: *fate.Target, Saddle: fate.Saddle, Lowest: isLowest(p, fate)})
		}
		return place
	}
	for i := 0; isHilly && i < len(hilly.Minima()); i++ {
		placeOf(diagnose.Fate{Target: &hilly.Minima()[i]})
	}
	for i, fate := range b.Fates {
		switch {
		case fate.Target == nil:
			b.Place[i] = -1
		case i > 0 && fate.Target == b.Fates[i-1].Target:
			b.Place[i] = b.Place[i-1]
		default:
			b.Place[i] = placeOf(fate)
		}
	}
}

// joinValleys takes the places of neighbouring starts for one where they are near, and no ridge lies between them.
// Otherwise the floor of (x − y)² would have a colour for every few starts. It then counts the cells.
func (b *Basins) joinValleys(p model.Problem) {
	side, objective, joined := len(b.Across), p.Objective(), random.Sequence(len(b.Places))
	first := func(place int) int {
		for joined[place] != place {
			place, joined[place] = joined[place], joined[joined[place]]
		}
		return place
	}
	near := 0.05 + 4*(b.Across[1]-b.Across[0]+b.Up[1]-b.Up[0])
	for i, here := range b.Place {
		for _, k := range []int{i - 1, i - side} {
			if k < 0 || here < 0 || b.Place[k] < 0 || first(here) == first(b.Place[k]) {
				continue
			}
			one, other := b.Places[here], b.Places[b.Place[k]]
			gap := floats.Distance(one.Params, other.Params, 2)
			between := []float64{(one.Params[0] + other.Params[0]) / 2, (one.Params[1] + other.Params[1]) / 2}
			if gap < near && one.Saddle == other.Saddle && math.Abs(objective(between, nil)-one.Loss)+math.Abs(other.Loss-one.Loss) <= 1e-9+1e-2*gap {
				low, high := min(first(here), first(b.Place[k])), max(first(here), first(b.Place[k]))
				joined[high] = low
			}
		}
	}
	for i, place := range b.Place {
		if place >= 0 {
			b.Place[i] = first(place)
			b.Places[b.Place[i]].Cells++
		}
	}
}

// middles are those of equal cells, with few enough digits to be written in a link.
func middles(span [2]float64, count int) (values []float64) {
	width := (span[1] - span[0]) / float64(count)
	grain := math.Pow(10, math.Floor(math.Log10(width/5)))
	for i := range count {
		values = append(values, number.Round(math.Round((span[0]+(float64(i)+0.5)*width)/grain)*grain, 15)+0) // adding 0 turns −0 into 0
	}
	return values
}
