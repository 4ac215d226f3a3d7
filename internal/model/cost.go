package model

import (
	"math"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
)

// StepCost estimates the nanoseconds of a step, keeping and judging it included. Gradient is the cost of
// one on the step's rows, and extra that of whatever the problem does besides its Objective.
func StepCost(p Problem, m *descent.Method, gradient, extra float64) float64 {
	if m.InTurn {
		extra += float64(p.Size()-1) * gradient
	}
	return float64(Passes(p, m))*p.Cost() + extra + 10*float64(p.Size()) + 40
}

// Passes is about how many times a step goes over the rows. At the minimum, rounding keeps a line search halving for long.
func Passes(p Problem, m *descent.Method) int {
	switch {
	case m.Optimizer.Searches:
		return optim.MostHalvings / 3
	case m.Optimizer.UsesHessian && !(p.Shape().Convex && math.IsInf(p.Shape().FarCurvature, 1)):
		return 3 + p.Size()/2
	}
	return 1
}
