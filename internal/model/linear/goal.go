package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// Goal implements model.Problem.
func (r *Regression) Goal(params []float64) *model.Goal {
	floors := make([]float64, r.Size())
	for j := range floors {
		floors[j] = model.CloseEnough * r.Reach(j)
	}
	if r.best == nil {
		g := model.NewGoal(descent.Point{Params: slices.Clone(params), Loss: r.fit.Lowest}, floors, 1e-3*r.Baseline)
		g.Ending, g.Separated = model.Levelling, r.separation(g.LossTolerance)
		return g
	}
	g := model.NewGoal(descent.Point{Params: r.basis.nearest(r.best.Params, params), Loss: r.best.Loss}, floors, 1e-3*r.Baseline)
	if r.Loss.Solver == loss.InteriorPoint { // these have flat stretches
		g.SameLoss = 1e-12 * r.Baseline
	} else {
		g.Steepest = r.spectrum.Steepest()
	}
	if r.fit.Scaled && !r.NoIntercept {
		g.OwnIntercept = floats.DivTo(make([]float64, r.Size()), r.Shift, r.Spread)
		g.OwnIntercept[0] = -1
		floats.Scale(1/(model.CloseEnough*max(math.Abs(r.Coefficients(g.Params)[0]), floors[0])), g.OwnIntercept)
	}
	return g
}

// separation measures a run on separable classes. It is there when every row that can be separated is,
// and the rest are fitted about as well as they can be.
func (r *Regression) separation(lossTolerance float64) func([]float64, float64) float64 {
	wrongRow := math.Ln2 / float64(r.Rows()) // the least that one adds to the loss
	separates := r.separates()
	return func(params []float64, loss float64) float64 {
		miss := (loss - r.fit.Lowest) / wrongRow
		switch {
		case miss < 1:
			return miss
		case loss-r.fit.Lowest <= float64(len(r.separable))*wrongRow+lossTolerance && separates(params):
			return 1
		}
		return 1 + miss
	}
}

// separates tests whether parameters get every separable row right. Looking at every row at every step would cost
// as much as the run did, so it tries first the row that was wrong last, and the last boundary that was right.
func (r *Regression) separates() func(params []float64) bool {
	longest := 0.0 // no row is longer, so a move of d changes no score by more than longest·d
	for _, column := range r.Train.Columns {
		longest = math.Hypot(longest, kernel.Largest(column))
	}
	suspect, right, leeway := 0, make([]float64, r.Size()), 0.0
	return func(params []float64) bool {
		// Scaling a boundary's parameters moves no row across it.
		scaled := floats.ScaleTo(make([]float64, len(params)), floats.Norm(right, 2)/floats.Norm(params, 2), params)
		if floats.Distance(scaled, right, 2) < leeway {
			return true
		}
		least := math.Inf(1)
		for k := range r.separable {
			place := (suspect + k) % len(r.separable)
			row := r.separable[place]
			if least = min(least, (2*r.Train.Y[row]-1)*r.Train.Score(row, params)); !(least > 0) {
				suspect = place
				return false
			}
		}
		right, leeway = slices.Clone(params), least/longest
		return true
	}
}
