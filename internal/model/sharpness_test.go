package model_test

import (
	"math"
	"testing"

	"downhill/internal/descent/loss"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/modeltest"
)

func TestSharpnessIsTheLargestEigenvalueEvenWhereAnotherIsLargerInSize(t *testing.T) {
	for formula, want := range map[string]float64{
		"3*x^2": 6, "x^2-50*y^2": 2, "-x^2-3*y^2": -2, "x*y": 1, "x+y": 0, "x^2+y^2": 2, "-y^2+x": 0, "1e200*(x^2+3*y^2)": 6e200, "1e-200*(x^2+3*y^2)": 6e-200,
	} {
		s := modeltest.Surface(t, formula)
		got := model.NewGauge(s).Sharpness(t.Context(), make([]float64, s.Size()))
		if !(math.Abs(got-want) <= 1e-9*math.Abs(want) || want == 0 && math.Abs(got) < 1e-14) {
			t.Errorf("%s: %v, want %v", formula, got, want)
		}
	}
}

func TestSharpnessNoticesWhenAnotherDirectionOvertakes(t *testing.T) {
	gauge := model.NewGauge(modeltest.Surface(t, "x^2+y^4"))
	for _, c := range [][2]float64{{0, 2}, {1, 12}, {0.1, 2}} {
		if got := gauge.Sharpness(t.Context(), []float64{0, c[0]}); math.Abs(got-c[1]) > 1e-9 {
			t.Errorf("at y = %v: %v, want %v", c[0], got, c[1])
		}
	}
}

func TestAnInfiniteHessianHasNoSharpness(t *testing.T) {
	if got := model.NewGauge(modeltest.Surface(t, "x^1.5")).Sharpness(t.Context(), []float64{0}); !math.IsNaN(got) {
		t.Errorf("got %v", got)
	}
}

func TestARegressionIsAsSharpAtItsOptimumAsItsSpectrumSays(t *testing.T) {
	for _, scoring := range []*loss.Loss{loss.Squared, loss.Log, loss.Absolute} {
		x, y := modeltest.RandomTable(1, 300, 30, scoring)
		r := modeltest.Regress(t, x, y, linear.Model{Loss: scoring, L2: 0.01})
		want := r.Spectrum().Steepest()
		if scoring == loss.Absolute { // only the penalty is curved
			want = r.L2
		}
		if got := model.NewGauge(r).Sharpness(t.Context(), r.Best().Params); !(math.Abs(got/want-1) < 1e-4) {
			t.Errorf("%s: %v, want %v", scoring.Name, got, want)
		}
	}
}
