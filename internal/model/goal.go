package model

import (
	"math"

	"downhill/internal/descent"
)

// CloseEnough is the share of each value within which a run is there.
const CloseEnough = 0.01

// Ending is what a slope leads to.
type Ending int

// The endings.
const (
	Unknown   Ending = iota
	Hollow           // a minimum
	Ledge            // a level point beyond which the ground falls again
	Levelling        // a floor that the loss nears for ever
	Bottomless
	Edge // a pole, or the edge of the domain
)

// Goal is where the ground under a run leads, with how near to it counts as there.
type Goal struct {
	// Point is a resting point only in a Hollow. Elsewhere it is as far as the slope was followed.
	descent.Point
	Ending Ending
	// Lower is a lower point elsewhere, if one is known.
	Lower  *descent.Point
	Saddle bool
	// Steepest is the largest curvature at a resting point, or NaN where that is not known.
	Steepest float64

	Tolerance     []float64
	LossTolerance float64
	// SameLoss is the excess below which a point is a minimiser in its own right.
	// Only losses with flat stretches set it.
	SameLoss float64
	// Scaled features mix every weight into the intercept in the data's own units. It misses its value by
	// the dot product of OwnIntercept with the parameters' misses, in tolerances.
	OwnIntercept []float64
	// Separated takes the place of nearness where classes can be separated.
	Separated func(params []float64, loss float64) (miss float64)
}

// NewGoal allows each parameter 1% of its value, or of its floor where the value is nearer to zero.
func NewGoal(at descent.Point, floors []float64, lossFloor float64) *Goal {
	g := &Goal{Point: at, Ending: Hollow, Steepest: math.NaN(), LossTolerance: CloseEnough*math.Abs(at.Loss) + lossFloor, SameLoss: math.Inf(-1)}
	for j, value := range at.Params {
		g.Tolerance = append(g.Tolerance, CloseEnough*max(math.Abs(value), floors[j]))
	}
	return g
}

// Miss is how many tolerances a point lies from the goal. Up to 1, it is there.
func (g *Goal) Miss(params []float64, loss float64) float64 {
	switch {
	case g.Separated != nil:
		return g.Separated(params, loss)
	case g.Ending != Hollow:
		return math.Inf(1)
	case loss-g.Loss <= g.SameLoss:
		return 0
	}
	_, worst := g.Furthest(params)
	return max(worst, g.OwnInterceptMiss(params), (loss-g.Loss)/g.LossTolerance)
}

// Reached reports whether a point is there.
func (g *Goal) Reached(params []float64, loss float64) bool { return g.Within(1, params, loss) }

// Within reports whether Miss is at most a share. For most goals it takes a third of the time.
func (g *Goal) Within(share float64, params []float64, loss float64) bool {
	if g.Ending != Hollow || g.OwnIntercept != nil || loss-g.Loss <= g.SameLoss {
		return g.Miss(params, loss) <= share
	}
	for j, value := range params {
		if math.Abs(value-g.Params[j]) > share*g.Tolerance[j] {
			return false
		}
	}
	return loss-g.Loss <= share*g.LossTolerance
}

// Furthest is the parameter that misses the goal by the most tolerances.
func (g *Goal) Furthest(params []float64) (index int, miss float64) {
	for j, value := range params {
		if gap := math.Abs(value - g.Params[j]); gap > miss*g.Tolerance[j] {
			index, miss = j, gap/g.Tolerance[j]
		}
	}
	return index, miss
}

// OwnInterceptMiss is Miss for the intercept in the data's own units.
func (g *Goal) OwnInterceptMiss(params []float64) (miss float64) {
	for j, share := range g.OwnIntercept {
		miss += share * (params[j] - g.Params[j])
	}
	return math.Abs(miss)
}
