package optim

import (
	"math"

	"downhill/internal/expr"
)

// AdaDelta is RMSProp whose steps also follow the length of the recent ones.
var AdaDelta = register(7, &Optimizer{
	Name: "adadelta",
	Direct: func(d []float64, s *Step) {
		squares, moves := s.State[0], s.State[1]
		for j, g := range s.Gradient {
			squares[j] = s.Beta2*squares[j] + (1-s.Beta2)*g*g
			d[j] = math.Sqrt(moves[j]+1e-6) / math.Sqrt(squares[j]+1e-6) * g
			moves[j] = s.Beta2*moves[j] + (1-s.Beta2)*d[j]*d[j]
		}
	},
	Equations: []Equation{
		squares.gets("beta2*squares + (1 - beta2)*g*g"),
		Variable{Name: "delta", Letter: "d", Meaning: "direction", Passing: true}.gets("sqrt(moves + epsilon) / sqrt(squares + epsilon) * g"),
		Variable{Name: "moves", Letter: "q", Meaning: "moves"}.gets("beta2*moves + (1 - beta2)*delta*delta"),
	},
	Direction: expr.MustParse("delta"),
	Epsilon:   1e-6,
	Beta2:     0.9,
	Usual:     100,
	Stride:    Rescaled,
	Compounds: true,
})
