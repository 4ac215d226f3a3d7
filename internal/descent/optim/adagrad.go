package optim

import (
	"math"

	"downhill/internal/expr"
)

// AdaGrad slows each parameter by its whole past.
var AdaGrad = register(5, &Optimizer{
	Name: "adagrad",
	Direct: func(d []float64, s *Step) {
		squares := s.State[0]
		for j, g := range s.Gradient {
			squares[j] += g * g
			d[j] = g / (math.Sqrt(squares[j]) + 1e-10)
		}
	},
	Equations: []Equation{squares.gets("squares + g*g")},
	Direction: expr.MustParse("g / (sqrt(squares) + epsilon)"),
	Epsilon:   1e-10,
	Stride:    Shrinking,
	Steadiness: func(s *Step, _ int) func(j int) float64 {
		return func(j int) float64 { return 2 * math.Sqrt(s.State[0][j]) }
	},
})
