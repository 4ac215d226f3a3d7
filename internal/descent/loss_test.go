package descent

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
)

// textbook gives each loss as it is usually written.
var textbook = map[*Loss]func(z, y float64) float64{
	Squared:  func(z, y float64) float64 { return (z - y) * (z - y) / 2 },
	Absolute: func(z, y float64) float64 { return math.Abs(z - y) },
	Huber: func(z, y float64) float64 {
		if math.Abs(z-y) <= 1 {
			return (z - y) * (z - y) / 2
		}
		return math.Abs(z-y) - 0.5
	},
	Log: func(z, y float64) float64 { return -y*math.Log(1/(1+math.Exp(-z))) - (1-y)*math.Log(1/(1+math.Exp(z))) },
}

func checkGradient(t *testing.T, objective Objective, at []float64) {
	t.Helper()
	got := make([]float64, len(at))
	objective(at, got)
	want := fd.Gradient(nil, func(p []float64) float64 { return objective(p, nil) }, at, &fd.Settings{Formula: fd.Central, Step: 1e-7})
	if !floats.EqualApprox(got, want, 1e-5) {
		t.Errorf("the gradient at %v is %v, but differences give %v", at, got, want)
	}
}

// The sizes reach the plain loops, the vector kernels, several blocks and both cores.
func TestLossesAndGradientsMatchTheTextbook(t *testing.T) {
	for _, loss := range Losses {
		for _, rows := range []int{1, fewRows - 1, fewRows + 1, 2*blockRows + 3, twoCoreCells/3 + 1} {
			t.Run(fmt.Sprint(loss.Name, rows), func(t *testing.T) {
				x, y := randomTable(1, rows, 2, loss)
				objective, at := regress(t, x, y, Model{Loss: loss, L2: 0.3}).Objective(), []float64{0.4, -0.7, 1.1}
				want := 0.15 * (at[1]*at[1] + at[2]*at[2])
				for i := range y {
					want += textbook[loss](at[0]+at[1]*x[0][i]+at[2]*x[1][i], y[i]) / float64(rows)
				}
				if got := objective(at, nil); !scalar.EqualWithinRel(got, want, 1e-12) {
					t.Errorf("loss %v, want %v", got, want)
				}
				checkGradient(t, objective, at)
			})
		}
	}
}

func TestLossesAtTheirExtremes(t *testing.T) {
	for _, c := range []struct {
		loss              *Loss
		z, y, want, slope float64
	}{
		{Log, 1e300, 0, 1e300, 1}, {Log, -1e300, 1, 1e300, -1}, {Log, 1e300, 1, 0, 0}, {Log, 0, 1, math.Ln2, -0.5},
		{Log, 100, 1, math.Exp(-100), -math.Exp(-100)}, {Absolute, 2, 2, 0, 0}, {Huber, -1e300, 0, 1e300, -1},
	} {
		if got, slope := c.loss.Row(c.z, c.y); !scalar.EqualWithinRel(got, c.want, 1e-13) || !scalar.EqualWithinRel(slope, c.slope, 1e-13) {
			t.Errorf("%s at z = %v, y = %v: loss %v, slope %v", c.loss.Name, c.z, c.y, got, slope)
		}
	}
}

func TestFadeAgreesWithExp(t *testing.T) {
	z := floats.Span(make([]float64, 100_003), -707, 707)
	e := make([]float64, len(z))
	fade(e, z)
	for i, value := range z {
		if want := math.Exp(-math.Abs(value)); math.Abs(e[i]/want-1) > 4e-16*(2+math.Abs(value)) {
			t.Fatalf("at %v: %v, want %v", value, e[i], want)
		}
	}
}

func TestTermsAreOrderedByDegree(t *testing.T) {
	if got := fmt.Sprint(Terms(2, 2)); got != "[[] [0] [1] [0 0] [0 1] [1 1]]" {
		t.Error(got)
	}
	if len(Terms(4, 5)) != 126 || CountTerms(4, 5) != 126 {
		t.Errorf("%d listed, %v counted", len(Terms(4, 5)), CountTerms(4, 5))
	}
}

func TestScalingIsFittedOnTrainingRowsOnly(t *testing.T) {
	x, y := randomTable(1, 50, 1, Squared)
	p := regress(t, x, y, Model{Scaling: MinMax, Split: Split{20, 40, 40}, Seed: 3})
	if column := p.Train.Columns[1]; len(column) != 10 || floats.Min(column) != 0 || floats.Max(column) != 1 {
		t.Errorf("the training column is %v", column)
	}
	if all := slices.Sorted(slices.Values(slices.Concat(p.Sets[:]...))); !slices.Equal(all, Sequence(50)) {
		t.Errorf("the sets are %v", p.Sets)
	}
	params := []float64{0.3, -2}
	own, row := p.Coefficients(params), p.Sets[2][0]
	if got, want := own[0]+own[1]*x[0][row], p.Test.Score(0, params); math.Abs(got-want) > 1e-12 {
		t.Errorf("the coefficients predict %v, the parameters %v", got, want)
	}
}

func TestSketchAgreesWithTheLossAtItsAnchor(t *testing.T) {
	x, y := randomTable(1, 3000, 1, Log)
	p := regress(t, x, y, Model{Loss: Log})
	sketch, rows := p.Sketch(p.Best().Params, 200)
	slope := fd.Gradient(nil, sketch, p.Best().Params, &fd.Settings{Formula: fd.Central})
	if rows != 200 || math.Abs(sketch(p.Best().Params)-p.Best().Loss) > 1e-12 || largest(slope) > 1e-8 {
		t.Errorf("%d rows, loss %v, slope %v", rows, sketch(p.Best().Params), slope)
	}
}
