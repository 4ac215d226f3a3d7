package network_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/modeltest"
	"downhill/internal/model/network"
)

func TestTheHessianAgreesWithDifferencesOfTheGradient(t *testing.T) {
	forEveryKind(t, 7, func(t *testing.T, n *network.Network, params []float64) {
		objective, want := n.Objective(), mat.NewDense(n.Size(), n.Size(), nil)
		fd.Jacobian(want, func(gradient, at []float64) { objective(at, gradient) }, params, &fd.JacobianSettings{Formula: fd.Central, Step: 1e-7})
		if got := n.Hessian()(params); !mat.EqualApprox(got, want, 1e-6) {
			t.Errorf("got %v, want %v", got, mat.Formatted(want))
		}
	})
}

// Such a step takes the quick ways to the Hessian, over several blocks of rows, and to its inverse.
func TestNewtonsStepOnALargeSoftmaxIsThePseudoInverses(t *testing.T) {
	for _, c := range []struct {
		rows int
		l2   float64
	}{{450, 0}, {450, 0.1}, {30, 0}} {
		n := build(t, c.rows, 50, linear.Model{Loss: loss.Log, Scaling: linear.Standard, L2: c.l2}, network.Plan{Classes: 4})
		m := modeltest.Plain(n, 1, 1)
		m.Optimizer, m.Start = optim.Newton, anywhere(n, 1)
		size, times := n.Size(), n.HessianTimes()
		hessian, gradient := mat.NewDense(size, size, nil), make([]float64, size)
		for j := range size {
			axis := make([]float64, size)
			axis[j] = 1
			times(hessian.RawRowView(j), m.Start, axis)
		}
		n.Objective()(m.Start, gradient)
		var svd mat.SVD
		var want mat.VecDense
		svd.Factorize(hessian, mat.SVDThin)
		svd.SolveVecTo(&want, mat.NewVecDense(size, gradient), svd.Rank(1e-12))
		got := floats.SubTo(make([]float64, size), m.Start, modeltest.Descend(t, n, m).Last())
		if miss := floats.Distance(got, want.RawVector().Data, 2); !(miss < 1e-8*want.Norm(2)) {
			t.Errorf("%+v: the step misses by %v of %v", c, miss, want.Norm(2))
		}
	}
}

func wantSharpness(t *testing.T, gauge *model.Gauge, n *network.Network, params []float64) {
	t.Helper()
	var eigen mat.EigenSym
	eigen.Factorize(n.Hessian()(params), false)
	if got, want := gauge.Sharpness(t.Context(), params), eigen.Values(nil)[n.Size()-1]; !(math.Abs(got-want) <= 0.002*math.Abs(want)+1e-14) {
		t.Errorf("the sharpness is %v, want %v", got, want)
	}
}

func TestSharpnessIsTheLargestEigenvalue(t *testing.T) {
	forEveryKind(t, 20, func(t *testing.T, n *network.Network, params []float64) {
		wantSharpness(t, model.NewGauge(n), n, params)
	})
	n := build(t, 2001, 3, linear.Model{}, network.Plan{Hidden: []int{16}}) // in many blocks, on two cores
	wantSharpness(t, model.NewGauge(n), n, anywhere(n, 1))
}

// At the edge of stability several eigenvalues crowd at 2/α and take turns to lead.
func TestAWarmStartFollowsTheLeadAtTheEdgeOfStability(t *testing.T) {
	for _, activation := range network.Activations {
		n := build(t, 40, 2, linear.Model{Loss: loss.Log}, network.Plan{Hidden: []int{6, 5}, Activation: activation})
		m := modeltest.Plain(n, 1.5, 1500)
		m.Start = model.RandomStart(n, 1, 1)
		run, gauge := modeltest.Descend(t, n, m), model.NewGauge(n)
		for step := 0; step <= run.Steps(); step += 25 {
			wantSharpness(t, gauge, n, run.Params(step))
		}
	}
}
