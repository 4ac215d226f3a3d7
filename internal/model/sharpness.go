package model

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	routines "gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/descent"
	"downhill/internal/kernel"
	"downhill/internal/random"
)

// Bent is a problem that can multiply by its Hessian without writing it out.
type Bent interface {
	HessianTimes() func(product, params, direction []float64)
}

// Gauge measures sharpness, the Hessian's largest eigenvalue, by Lanczos's method. One goroutine uses it at a time.
type Gauge struct {
	hessianAt func(params []float64) (times func(product, direction []float64))
	chance    *random.Source
	// Direction is the sharpest one at the point last measured. The next search starts near it.
	Direction []float64
}

// NewGauge takes a problem that is Bent or descent.Curved, as every one is.
func NewGauge(p Problem) *Gauge {
	g := &Gauge{chance: random.New(0, 0), Direction: make([]float64, p.Size())}
	if bent, ok := p.(Bent); ok {
		times := bent.HessianTimes()
		g.hessianAt = func(params []float64) func(_, _ []float64) {
			return func(product, direction []float64) { times(product, params, direction) }
		}
		return g
	}
	hessian := p.(descent.Curved).Hessian()
	g.hessianAt = func(params []float64) func(_, _ []float64) {
		matrix, size := hessian(params), len(params)
		return func(product, direction []float64) {
			mat.NewVecDense(size, product).MulVec(matrix, mat.NewVecDense(size, direction))
		}
	}
	return g
}

// SharpnessCost estimates the nanoseconds of one measurement.
func SharpnessCost(p Problem) float64 {
	const rounds, passesInRound, overhead = 9, 2.5, 25e3
	size := float64(p.Size())
	if _, ok := p.(Bent); ok {
		return rounds*(passesInRound*p.Cost()+10*size) + overhead
	}
	return (3+size/2)*p.Cost() + rounds*size*size + min(overhead, 1000*size)
}

// Sharpness is NaN where the Hessian is not finite, or once the context has ended.
func (g *Gauge) Sharpness(ctx context.Context, params []float64) float64 {
	// The search ends once H·v is within this share of λ·v. That is far finer than the answer need be, because
	// a looser one can end at the second largest eigenvalue before the largest has shown itself.
	const tolerance, mostRounds = 1e-4, 200
	times, last := g.hessianAt(params), min(len(params), mostRounds)
	// In the basis, H is a matrix with only a diagonal and the entries beside it.
	basis := [][]float64{g.start()}
	var diagonal, beside []float64
	for round := 1; ctx.Err() == nil; round++ {
		next := make([]float64, len(params))
		times(next, basis[round-1])
		length := floats.Norm(next, 2)
		diagonal = append(diagonal, kernel.Dot(next, basis[round-1]))
		if !kernel.AllFinite([]float64{length, diagonal[round-1]}) {
			break
		}
		left := orthogonalise(next, basis)
		if isSpent := round == last || left <= 1e-12*length; isSpent || round >= 6 && round%(2+round/16) == 0 {
			value, weights := largestEigen(diagonal, beside)
			if isSpent || left*math.Abs(weights[round-1]) <= tolerance*math.Abs(value) {
				clear(g.Direction)
				for k, weight := range weights {
					f64.AddScaled(g.Direction, weight, basis[k])
				}
				return value
			}
		}
		for j := range next {
			next[j] /= left
		}
		basis, beside = append(basis, next), append(beside, left)
	}
	return math.NaN()
}

// start adds a random direction to the last sharpest one, which another may have overtaken.
func (g *Gauge) start() []float64 {
	start := make([]float64, len(g.Direction))
	for j := range start {
		start[j] = math.Copysign(g.chance.Between(0.5, 1), g.chance.Between(-1, 1))
	}
	floats.Scale(0.5/floats.Norm(start, 2), start)
	floats.Add(start, g.Direction)
	floats.Scale(1/floats.Norm(start, 2), start)
	return start
}

// orthogonalise takes from v all that lies along the basis, and returns the length of what is left.
func orthogonalise(v []float64, basis [][]float64) float64 {
	for range 2 { // Gram–Schmidt needs a second round to be orthogonal to the last digit
		for _, other := range basis {
			f64.AddScaled(v, -kernel.Dot(v, other), other)
		}
	}
	return floats.Norm(v, 2)
}

// largestEigen is the largest eigenvalue of a symmetric tridiagonal matrix, and its eigenvector.
func largestEigen(diagonal, beside []float64) (value float64, vector []float64) {
	size := len(diagonal)
	values, vectors := slices.Clone(diagonal), make([]float64, size*size)
	// It converges for any finite matrix.
	routines.Implementation{}.Dsteqr(lapack.EVTridiag, size, values, slices.Clone(beside), vectors, size, make([]float64, 2*size))
	return values[size-1], mat.Col(nil, size-1, mat.NewDense(size, size, vectors))
}
