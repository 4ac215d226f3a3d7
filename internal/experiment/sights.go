package experiment

import (
	"slices"

	"downhill/internal/descent"
)

// Sights are the pictures of why an optimiser works, which the see setting asks for.
var Sights = []string{"step", "curvature", "basins", "alpha-beta", "range"}

// Offers tells whether one of the Sights means anything for the experiment.
func (e *Experiment) Offers(sight string) bool {
	switch sight {
	case "step":
		return hasAxes(e)
	case "curvature":
		const mostCost = 5e7 // it is paid at every step on show
		_, isCurved := e.Problem.(descent.Curved)
		return hasAxes(e) && isCurved && (e.Fitted == nil || e.Model.Loss.Curvature != nil) && e.CurvatureCost() < mostCost
	case "basins":
		return hasAxes(e) && e.Problem.Size() == 2 && (!e.Problem.Shape().Convex || e.Problem.Best() != nil)
	case "alpha-beta":
		return e.Method.Optimizer.Uses("beta")
	}
	return true
}

// Sees tells whether the link asks for one of the Sights, and can have it.
func (e *Experiment) Sees(sight string) bool {
	return slices.Contains(e.Display.See, sight) && e.Offers(sight)
}

// CurvatureCost estimates the nanoseconds that the Hessian and its eigenvalues take.
func (e *Experiment) CurvatureCost() float64 {
	size := float64(e.Problem.Size())
	return size*size*(float64(e.Problem.Rows())/4+size) + e.Problem.Cost()
}

// BetaStops counts the stops of β's slider, which goes from 0 by hundredths.
const BetaStops = 100
