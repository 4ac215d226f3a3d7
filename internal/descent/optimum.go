package descent

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// solve finds the exact minimiser without descent, or the rows that rule one out.
func (r *Regression) solve(ctx context.Context, c *centred) {
	along := r.basis.leastSquares
	switch r.Loss {
	case Log:
		along, r.separable = r.basis.round(ctx, r.Train, r.L2).minimiseLogLoss(ctx)
	case Absolute, Huber:
		along = r.basis.round(ctx, r.Train, r.L2).minimiseRobustLoss(ctx, along, r.Loss.Bend, r.Unit)
	}
	if along == nil {
		return
	}
	params := r.basis.nearest(r.basis.params(along), make([]float64, r.Size()))
	for j, value := range params {
		// What is left of an exact 0 after rounding would be shown as 3×10⁻¹⁷.
		if math.Abs(value)*math.Hypot(c.means[j], c.deviations[j]) < 1e-13*r.Unit {
			params[j] = 0
		}
	}
	r.best = &Minimum{params, r.Objective()(params, nil)}
	if r.Loss == Log {
		r.spectrum = r.logCurvature(ctx, params)
	}
}

// curvature is the spectrum of bend·XᵀX/n plus the penalty.
func (r *Regression) curvature(columns [][]float64, bend float64) *Spectrum {
	if bend == 0 {
		bend = 1 // a corner has no curvature; the squared loss's still tells the valley's shape
	}
	height := len(columns[0])
	root := mat.NewDense(height+r.Size(), r.Size(), nil)
	for j, column := range columns {
		for i, value := range column {
			root.Set(i, j, value*math.Sqrt(bend/float64(r.Rows())))
		}
		if j > 0 {
			root.Set(height+j, j, math.Sqrt(r.L2))
		}
	}
	return spectrumOfRoot(root, len(r.basis.axes))
}

// logCurvature weighs each row by p(1 − p).
func (r *Regression) logCurvature(ctx context.Context, params []float64) *Spectrum {
	weighted := newRows(r.Rows(), r.Size())
	weights := weighted.Y
	r.Train.scores(weights, params, 0)
	for i, z := range weights {
		weights[i] = 0.5 / math.Cosh(z/2)
	}
	for j, column := range r.Train.Columns {
		floats.MulTo(weighted.Columns[j], column, weights)
	}
	if spectrum := r.curvature(compress(ctx, weighted.Columns, make([]float64, r.Size())), 1); spectrum != nil {
		return spectrum
	}
	return r.bound
}
