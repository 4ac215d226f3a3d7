package optim

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/expr"
	"downhill/internal/kernel"
)

// Newton heads for the level point of the parabola that fits here, be that a minimum, a saddle or a hilltop.
var Newton = register(11, &Optimizer{
	Name: "newton",
	Direct: func(d []float64, s *Step) {
		s.inverse.apply(d, s.Hessian(s.Params), s.Gradient)
		s.Evaluations = len(d)
	},
	Direction:   expr.MustParse("d"),
	Stride:      Measured,
	UsesHessian: true,
	Usual:       1,
	Stability:   func(float64) float64 { return 2 },
})

// Flat is the share of the steepest curvature below which rounding drowns one, and Newton takes it for none.
const Flat = 1e-14

// Up to fewParams, finding the eigenvectors takes a few milliseconds. Only a softmax, which is convex, has more.
const fewParams = 200

// InvertingCost estimates the nanoseconds of dividing by a convex problem's Hessian.
func InvertingCost(size int) float64 {
	n := float64(size)
	if size > fewParams {
		return 0.15*n*n*n + 30*n*n
	}
	return n*n*n + 100*n*n
}

// inverse is the pseudo-inverse of the matrix last seen.
type inverse struct {
	of      *mat.SymDense
	values  []float64
	vectors mat.Dense
}

// apply sets d to H⁻¹g, leaving out the directions in which H is flat.
func (v *inverse) apply(d []float64, hessian *mat.SymDense, gradient []float64) {
	if hessian != v.of {
		isFinite := kernel.AllFinite(hessian.RawSymmetric().Data)
		if isFinite && len(d) > fewParams && solveSemidefinite(d, hessian, gradient) {
			return
		}
		var eigen mat.EigenSym
		if !isFinite || !eigen.Factorize(hessian, true) {
			d[0] = math.NaN() // which ends the run
			return
		}
		v.of, v.values = hessian, eigen.Values(v.values)
		eigen.VectorsTo(&v.vectors)
	}
	clear(d)
	direction, least := make([]float64, len(d)), Flat*kernel.Largest(v.values)
	for k, curvature := range v.values {
		if mat.Col(direction, k, &v.vectors); math.Abs(curvature) > least {
			floats.AddScaled(d, floats.Dot(direction, gradient)/curvature, direction)
		}
	}
}
