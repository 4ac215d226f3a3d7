package optim

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/random"
)

func TestASemidefiniteSolutionIsTheShortestOfTheLeastSquares(t *testing.T) {
	const size = 70
	chance := random.New(1, 0)
	normal := func(count int) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = chance.Normal()
		}
		return values
	}
	for _, rank := range []int{1, 2, 35, size - 1, size} {
		var hessian mat.SymDense
		hessian.SymOuterK(1, mat.NewDense(size, rank, normal(size*rank)))
		var svd mat.SVD
		var want mat.VecDense
		gradient, got := normal(size), make([]float64, size)
		svd.Factorize(&hessian, mat.SVDFull)
		svd.SolveVecTo(&want, mat.NewVecDense(size, gradient), rank)
		if !solveSemidefinite(got, &hessian, gradient) || floats.Distance(got, want.RawVector().Data, 2) > 1e-8*want.Norm(2) {
			t.Errorf("rank %d: got %v, want %v", rank, got, want.RawVector().Data)
		}
	}
}

func TestASaddleIsNotTakenForSemidefinite(t *testing.T) {
	for _, cells := range [][]float64{{1, 0, 0, -1}, {0, 1, 1, 0}, {1, 2, 2, 1}, {-1, 0, 0, -1}} {
		if solveSemidefinite(make([]float64, 2), mat.NewSymDense(2, cells), []float64{1, 1}) {
			t.Errorf("%v was solved", cells)
		}
	}
	if d := []float64{7, 7}; !solveSemidefinite(d, mat.NewSymDense(2, nil), []float64{1, 1}) || d[0] != 0 || d[1] != 0 {
		t.Errorf("level ground gives the step %v", d)
	}
}
