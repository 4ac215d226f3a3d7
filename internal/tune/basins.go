package tune

import (
	"context"
	"math"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// BasinSide counts the starts along each side of a full basin map.
const BasinSide = 128

// HasBasins tells whether a point of the map is a whole start, and there can be a minimum to reach from it.
func HasBasins(e *experiment.Experiment) bool {
	_, isHilly := e.Problem.(model.Hilly)
	return e.Problem.Size() == 2 && e.Display.Axes[0] != e.Display.Axes[1] && (isHilly || e.Problem.Best() != nil)
}

// NewBasins runs the experiment from the middle of each cell of a window on the map.
func NewBasins(ctx context.Context, e *experiment.Experiment, window model.Box, glimpse bool) (*Grid, error) {
	if !HasBasins(e) {
		return nil, i18n.Refuse("see", "maps.refuse.no_basins")
	}
	const flock = 256 // runs whose working stays in the processor's cache
	plan := &gridPlan{
		from: e, most: BasinSide,
		axes: func(side int) (across, up []float64) { return middles(window[0], side), middles(window[1], side) },
		set: func(m *descent.Method, across, up float64) {
			m.Start = make([]float64, 2)
			m.Start[e.Display.Axes[0]], m.Start[e.Display.Axes[1]] = across, up
		},
		rows: func(side int) int { return min(flock/side, side/2) },
	}
	return plan.draw(ctx, glimpse)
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
