package descent

import (
	"cmp"
	"math"
	"testing"
)

const (
	rosenbrock = "(1-x)^2+100*(y-x^2)^2"
	doubleWell = "(x^2-1)^2+0.3*x+y^2"
)

// randomTable makes correlated, uncentred features and a noisy target, or overlapping classes.
func randomTable(seed uint32, rows, features int, loss *Loss) (x [][]float64, y []float64) {
	random, x := NewRandom(seed, 0), make([][]float64, features)
	for range rows {
		shared, target := 0.4*random.Normal(), 1.5*random.Normal()
		for j := range x {
			value := 0.3 + shared + random.Normal()
			x[j], target = append(x[j], value), target+value/float64(j+1)
		}
		if loss == Log {
			target = 0.5 + math.Copysign(0.5, target)
		}
		y = append(y, target)
	}
	return x, y
}

// regress fills in what the model leaves blank.
func regress(t testing.TB, x [][]float64, y []float64, m Model) *Regression {
	t.Helper()
	m.Loss, m.Degree, m.Scaling, m.Split = cmp.Or(m.Loss, Squared), max(1, m.Degree), cmp.Or(m.Scaling, Unscaled), cmp.Or(m.Split, AllTraining)
	r, err := NewRegression(t.Context(), x, y, m)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func surface(t testing.TB, text string) *Surface {
	t.Helper()
	formula, err := ParseFormula(text)
	if err != nil {
		t.Fatal(err)
	}
	return NewSurface(formula, Box{{-3, 3}, {-3, 3}})
}

// plain is full-batch descent from zero.
func plain(p Problem, alpha float64, steps int) *Method {
	return &Method{Optimizer: Plain, Alpha: alpha, Beta: 0.9, Schedule: Constant, Decay: 0.99, Batch: p.Rows(), Steps: steps}
}

func descend(t testing.TB, p Problem, m *Method) *Run {
	t.Helper()
	run, err := Descend(t.Context(), p, m)
	if err != nil {
		t.Fatal(err)
	}
	return run
}
