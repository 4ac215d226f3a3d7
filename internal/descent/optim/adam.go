package optim

import (
	"math"

	"downhill/internal/expr"
)

// Adam averages the gradient and its square, and makes good their start at 0.
var Adam = register(8, &Optimizer{
	Name: "adam",
	Direct: func(d []float64, s *Step) {
		mean, squares := s.State[0], s.State[1]
		meanShare, squareShare := 1-math.Pow(s.Beta, float64(s.Number)), 1-math.Pow(s.Beta2, float64(s.Number))
		for j, g := range s.Gradient {
			mean[j] = s.Beta*mean[j] + (1-s.Beta)*g
			squares[j] = s.Beta2*squares[j] + (1-s.Beta2)*g*g
			d[j] = mean[j] / meanShare / (math.Sqrt(squares[j]/squareShare) + 1e-8)
		}
	},
	Equations: []Equation{
		mean.gets("beta*mean + (1 - beta)*g"),
		squares.gets("beta2*squares + (1 - beta2)*g*g"),
		Variable{Name: "mean_hat", Letter: "m^", Meaning: "corrected", Passing: true}.gets("mean / (1 - beta^step)"),
		Variable{Name: "squares_hat", Letter: "s^", Meaning: "corrected", Passing: true}.gets("squares / (1 - beta2^step)"),
	},
	Direction: expr.MustParse("mean_hat / (sqrt(squares_hat) + epsilon)"),
	Epsilon:   1e-8,
	Beta2:     0.999,
	Stride:    Rescaled,
	// Near a minimum it is momentum, at a rate that grows as the squares fade.
	Steadiness: func(s *Step, until int) func(j int) float64 {
		faded := math.Pow(s.Beta2, float64(until-s.Number)) / (1 - math.Pow(s.Beta2, float64(until)))
		limit := Momentum.Stability(s.Beta) / (1 - s.Beta) * (1 - math.Pow(s.Beta, float64(s.Number)))
		return func(j int) float64 { return limit * math.Sqrt(faded*s.State[1][j]) }
	},
})
