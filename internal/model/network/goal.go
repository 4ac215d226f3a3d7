package network

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/model"
)

// These methods implement model.Problem. A network claims no optimum, and no limit on the rate.

func (n *Network) Best() *descent.Point { return nil }

func (n *Network) Spectrum() *model.Spectrum { return nil }

func (n *Network) Steepest(*descent.Method) (float64, model.LimitKind) { return 0, "" }

func (n *Network) Goal(params []float64) *model.Goal {
	g := model.NewGoal(descent.Point{Params: slices.Clone(params)}, slices.Repeat([]float64{1}, n.Size()), 1e-3*n.Baseline)
	g.Ending = model.Unknown
	return g
}

func (n *Network) Shape() model.Shape {
	if n.IsDeep() {
		return model.Shape{FarCurvature: math.Inf(1), Baseline: n.Baseline}
	}
	return model.Shape{Convex: true, FarCurvature: n.L2, Baseline: n.Baseline}
}

// UsualRate takes the curvature to be about that of a linear model on the same inputs: the sum over its directions,
// of which only a few count where there are many.
func (n *Network) UsualRate(m *descent.Method) float64 {
	meanSquare := floats.Dot(n.Means, n.Means) + floats.Dot(n.Deviations, n.Deviations)
	rate := 1 / min(cmp.Or(n.Loss.MostCurvature, 1)*meanSquare+n.L2, 3*cmp.Or(n.Stiffest, math.Inf(1)))
	switch {
	case m.Optimizer.Searches: // it is only where the search begins
		return 100 * rate
	case !m.IsProportional(): // α is then about the length of a step
		return 0.3
	case m.Optimizer.Uses("beta"): // a velocity adds up earlier gradients
		return rate * math.Sqrt(1-m.Beta)
	}
	return rate
}
