// Package linear is linear, polynomial and logistic regression, with their exact solvers.
package linear

import (
	"context"
	"math"

	"downhill/internal/descent"
	"downhill/internal/model"
)

// Regression is a model on a table.
type Regression struct {
	Design
	// Unit is a typical change of the score: the target's deviation, or 1 for a logistic model.
	Unit float64

	train, validation Rows // as few rows as give the same loss
	basis             *basis
	best              *descent.Point
	bestCoefficients  []float64
	bound, spectrum   *model.Spectrum
	separable         []int // the rows that some boundary gets right, with none wrong
}

// New prepares a table, given as one slice per feature, and finds its exact optimum.
func New(ctx context.Context, x [][]float64, y []float64, m Model) (*Regression, error) {
	r, err := newUnsolved(ctx, x, y, m)
	if err != nil {
		return nil, err
	}
	r.solve(ctx, x)
	r.fit.Separable = len(r.separable)
	if heldOut := r.HeldOut(); heldOut != nil && r.best != nil {
		r.fit.BestValidation = heldOut(r.best.Params, nil)
	}
	return r, ctx.Err()
}

func newUnsolved(ctx context.Context, x [][]float64, y []float64, m Model) (*Regression, error) {
	fit := model.Fit{Loss: m.Loss, Sets: m.Split.Deal(len(y), m.Seed), Straight: m.Degree == 1, Scaled: m.Scaling != Unscaled}
	r := &Regression{Design: Design{Model: m, fit: fit}}
	if err := r.buildRows(x, y); err != nil {
		return nil, err
	}
	centred := centre(ctx, r.Train)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.Means, r.Deviations = centred.means, centred.deviations
	r.Unit, r.Baseline = r.unitAndBaseline(centred)
	r.train, r.validation = r.Train, r.Validation
	if r.shrinks(r.Train) {
		r.train = centred.equivalentRows()
	}
	if r.shrinks(r.Validation) {
		r.validation = centre(ctx, r.Validation).equivalentRows()
	}
	if r.basis = newBasis(centred, r.L2, r.roundingNoise()); len(r.basis.axes) == 0 {
		return nil, ErrAllZero
	}
	r.bound = r.curvature(centred.equivalentRows().Columns, r.Loss.MostCurvature)
	r.spectrum = r.bound
	r.fit.Condition, r.fit.Standardised = r.bound.Condition(), r.basis.condition
	r.fit.Collinear, r.fit.Guess, r.fit.BestValidation = len(r.basis.idle) > 0, r.guessLoss(), r.Baseline
	return r, nil
}

// shrinks leaves small tables as they are, so that their numbers match a calculation by hand.
func (r *Regression) shrinks(rows Rows) bool {
	return r.Loss.IsQuadratic() && rows.Len() > max(12, r.Size()+1)
}

// roundingNoise is how far rounding alone can keep two copies of a column apart, relative to their spread.
func (r *Regression) roundingNoise() float64 {
	noise := 1e-13
	for j, deviation := range r.Deviations {
		if deviation > 0 {
			noise = max(noise, 1e-15*math.Abs(r.ownMean(j))/r.Spread[j]/deviation)
		}
	}
	return min(noise, 1e-3)
}
