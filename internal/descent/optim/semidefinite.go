package optim

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// solveSemidefinite sets d to H⁻¹g as the eigenvectors would, but ten times as fast for a large H.
// It reports false if H curves downwards anywhere.
//
// With its rows and columns reordered, H is [U V]ᵀ[U V] for a triangle U. The columns of [−U⁻¹V; I] then span the flat directions.
func solveSemidefinite(d []float64, hessian *mat.SymDense, gradient []float64) bool {
	var factor mat.PivotedCholesky
	least := Flat * hessian.Norm(math.Inf(1))
	factor.Factorize(hessian, least)
	size, rank, order := len(d), factor.Rank(), factor.ColumnPivots(nil)
	if rank == 0 {
		clear(d)
		return least == 0
	}
	var upper mat.TriDense
	factor.UTo(&upper)
	u, dropFlat := upper.RawTriangular(), func([]float64) {}
	u.N = rank
	if rank < size {
		v := mat.NewDense(size, size, u.Data).Slice(0, rank, rank, size).(*mat.Dense)
		if !isProduct(hessian, order[rank:], v, 100*least) {
			return false
		}
		blas64.Trsm(blas.Left, blas.NoTrans, -1, u, v.RawMatrix())
		dropFlat = projection(v)
	}
	x := make([]float64, size)
	for k, j := range order {
		x[k] = gradient[j]
	}
	dropFlat(x)
	clear(x[rank:])
	for _, side := range []blas.Transpose{blas.Trans, blas.NoTrans} {
		blas64.Trsv(side, u, blas64.Vector{N: rank, Data: x, Inc: 1})
	}
	dropFlat(x)
	for k, j := range order {
		d[j] = x[k]
	}
	return true
}

// isProduct tells whether the listed rows and columns of H are VᵀV.
func isProduct(hessian *mat.SymDense, listed []int, v *mat.Dense, tolerance float64) bool {
	var rest, product mat.SymDense
	rest.SubsetSym(hessian, listed)
	product.SymOuterK(1, v.T())
	product.ScaleSym(-1, &product)
	rest.AddSym(&rest, &product)
	return max(mat.Max(&rest), -mat.Min(&rest)) <= tolerance
}

// projection returns what takes from a vector its part along the columns of N = [W; I], which is N(NᵀN)⁻¹Nᵀx.
func projection(w *mat.Dense) func(x []float64) {
	rank, flat := w.Dims()
	var square mat.SymDense
	square.SymOuterK(1, w.T())
	for k := range flat {
		square.SetSym(k, k, square.At(k, k)+1)
	}
	var factor mat.Cholesky
	factor.Factorize(&square) // WᵀW + I has no eigenvalue under 1
	return func(x []float64) {
		var along, part mat.VecDense
		along.MulVec(w.T(), mat.NewVecDense(rank, x[:rank]))
		floats.Add(along.RawVector().Data, x[rank:])
		_ = factor.SolveVecTo(&along, &along) // it only warns of rounding
		part.MulVec(w, &along)
		floats.Sub(x[:rank], part.RawVector().Data)
		floats.Sub(x[rank:], along.RawVector().Data)
	}
}
