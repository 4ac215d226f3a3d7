package expr

import (
	"math"
	"math/rand/v2"
	"testing"
)

func anyFormula(chance *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[chance.IntN(len(choices))] }
	switch chance.IntN(min(5, 2*depth+1)) {
	case 0:
		return pick("x", "y", "x", "y", "2", "0.25", "3", "0.1", "0", "1")
	case 1:
		return pick("-", "sin", "exp", "log", "sqrt", "abs", "tanh") + "(" + anyFormula(chance, depth-1) + ")"
	case 2:
		return "(" + anyFormula(chance, depth-1) + ")^" + pick("2", "3", "4", "0.5", "y")
	}
	return "(" + anyFormula(chance, depth-1) + pick("+", "-", "*", "/") + anyFormula(chance, depth-1) + ")"
}

func TestVectorsGiveTheDigitsOfEachPointAlone(t *testing.T) {
	chance, compared := rand.New(rand.NewPCG(1, 2)), 0
	xs, ys := []float64{0, 0.3, 0.3, -1.7, 1, 0.9, -0.01, 2}, []float64{0, 0, 1.1, 0.7, 1, -1.3, 0.4, 2}
	for range 3000 {
		f, err := ParseFormula("x*y+" + anyFormula(chance, 4))
		if err != nil {
			t.Fatal(err)
		}
		columns := [][]float64{xs, ys, make([]float64, Lanes), make([]float64, Lanes), make([]float64, Lanes)}
		v := NewVectors([]string{"x", "y", "f", "dx", "dy"}, []Assignment{{"dx", f.Slopes[0]}, {"dy", f.Slopes[1]}, {"f", f.Root}}, Lanes, f.IsTotal())
		v.Bind(columns)
		v.Run()
		for i := range xs {
			want := make([]float64, 3)
			want[0] = f.Evaluate([]float64{xs[i], ys[i]}, want[1:])
			got := []float64{columns[2][i], columns[3][i], columns[4][i]}
			// A run ends where any of them has no value, whichever that is.
			if isLost := !(math.Abs(want[0]+want[1]+want[2]) < 1e300); isLost && !(math.Abs(got[0]+got[1]+got[2]) < 1e300) {
				continue
			}
			if compared++; [3]float64(got) != [3]float64(want) {
				t.Errorf("%s at %v, %v: %v, want %v", f.Text, xs[i], ys[i], got, want)
			}
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d points had values", compared)
	}
}
