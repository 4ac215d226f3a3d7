package linear

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/kernel"
)

// Hessian implements descent.Curved: the mean of ∂²ℓ/∂z²·x·xᵀ over the rows, plus the penalty's.
func (r *Regression) Hessian() func(params []float64) *mat.SymDense {
	rows := r.train
	weighted, hessian := make([]float64, rows.Len()), (*mat.SymDense)(nil)
	return func(params []float64) *mat.SymDense {
		if hessian != nil && r.Loss.IsQuadratic() {
			return hessian
		}
		hessian = mat.NewSymDense(r.Size(), nil)
		curvatures := r.rowCurvatures(rows, params)
		for i, column := range rows.Columns {
			floats.MulTo(weighted, column, curvatures)
			for j := i; j < r.Size(); j++ {
				hessian.SetSym(i, j, floats.Dot(weighted, rows.Columns[j])/float64(r.Rows()))
			}
			if !r.IsBias(i) {
				hessian.SetSym(i, i, hessian.At(i, i)+r.L2)
			}
		}
		return hessian
	}
}

// rowCurvatures is ∂²ℓ/∂z² for each row.
func (r *Regression) rowCurvatures(rows Rows, params []float64) []float64 {
	values := make([]float64, rows.Len())
	if r.Loss.Curvature == nil { // it is straight between its corners
		return values
	}
	rows.scores(values, params, 0)
	from := 0
	for block := range slices.Chunk(values, kernel.BlockRows) {
		r.Loss.Slopes(block, rows.Y[from:])
		from += len(block)
	}
	for i, slope := range values {
		values[i] = r.Loss.Curvature(slope)
	}
	return values
}

// IsBias implements descent.Biased.
func (r *Regression) IsBias(j int) bool { return j < r.Intercepts() }
