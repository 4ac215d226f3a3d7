package optim

import (
	"gonum.org/v1/gonum/floats"

	"downhill/internal/expr"
)

// MostHalvings bounds a line search.
const MostHalvings = 50

// LineSearch halves α until the loss falls by at least half of what the slope promises.
var LineSearch = register(12, &Optimizer{
	Name: "line-search",
	Direct: func(d []float64, s *Step) {
		trial, promise := d, floats.Dot(s.Gradient, s.Gradient)
		for s.Evaluations = 0; s.Evaluations < MostHalvings; s.Rate /= 2 {
			s.Evaluations++
			if s.Objective(floats.AddScaledTo(trial, s.Params, -s.Rate, s.Gradient), nil) <= s.Loss-s.Rate*promise/2 {
				break
			}
		}
		copy(d, s.Gradient)
	},
	Direction: expr.MustParse("g"),
	Stride:    Measured,
	Searches:  true,
})
