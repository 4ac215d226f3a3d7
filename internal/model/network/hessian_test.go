package network_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/descent/loss"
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
