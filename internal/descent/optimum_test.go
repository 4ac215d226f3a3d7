package descent

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
)

// exactPolynomial solves the normal equations in fractions, with no rounding at all.
func exactPolynomial(x, y []float64, degree int) []float64 {
	size := degree + 1
	system := make([][]big.Rat, size)
	for j := range system {
		system[j] = make([]big.Rat, size+1)
	}
	for i := range x {
		row := []*big.Rat{big.NewRat(1, 1)}
		for range degree {
			row = append(row, new(big.Rat).Mul(row[len(row)-1], new(big.Rat).SetFloat64(x[i])))
		}
		for k, value := range append(row, new(big.Rat).SetFloat64(y[i])) {
			for j := range system {
				system[j][k].Add(&system[j][k], new(big.Rat).Mul(row[j], value))
			}
		}
	}
	for pivot := range system {
		for j := range system {
			factor := new(big.Rat).Quo(&system[j][pivot], &system[pivot][pivot])
			for k := pivot; k <= size && j != pivot; k++ {
				system[j][k].Sub(&system[j][k], new(big.Rat).Mul(factor, &system[pivot][k]))
			}
		}
	}
	solution := make([]float64, size)
	for j := range solution {
		solution[j], _ = new(big.Rat).Quo(&system[j][size], &system[j][j]).Float64()
	}
	return solution
}

func TestIllConditionedPolynomialsKeepTheirDigits(t *testing.T) {
	for _, c := range []struct {
		low, high, noise float64
		degree           int
	}{{0, 20, 1e7, 5}, {-8.8, -3.1, 0.01, 10}, {1990, 2020, 1, 4}, {1e-12, 9e-12, 1, 3}, {1e12, 9e12, 1, 3}} {
		random, x, y := NewRandom(1, 0), floats.Span(make([]float64, 30), c.low, c.high), make([]float64, 30)
		for i := range y {
			y[i] = math.Sin(float64(i)/5) + c.noise*random.Normal()
		}
		want := exactPolynomial(x, y, c.degree)
		for _, scaling := range Scalings {
			got := regress(t, [][]float64{x}, y, Model{Degree: c.degree, Scaling: scaling}).BestCoefficients()
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return scalar.EqualWithinRel(a, b, 1e-11) }) {
				t.Errorf("%+v, %s: got %v, want %v", c, scaling.Name, got, want)
			}
		}
	}
}

// Every loss is convex, so a point with nothing lower around it is the minimum.
func TestNothingNearTheOptimumIsLower(t *testing.T) {
	for seed := range uint32(120) {
		loss, random := Losses[seed%4], NewRandom(seed, 1)
		x, y := randomTable(seed, 24+int(seed), 1+int(seed%3), loss)
		switch seed % 5 {
		case 0:
			x[0] = filled(len(y), 0.1)
		case 1:
			x = append(x, x[0])
		}
		p := regress(t, x, y, Model{Loss: loss, L2: []float64{0, 0.2}[seed/60], Scaling: Scalings[seed%7%3]})
		if p.Collinear() != (seed%5 < 2 && p.L2 == 0) {
			t.Errorf("seed %d: collinear is %v", seed, p.Collinear())
		}
		objective := p.Objective()
		for try := range 300 {
			near := slices.Clone(p.Best().Params)
			for j := range near {
				near[j] += random.Normal() * math.Pow(10, -float64(try%7))
			}
			if loss := objective(near, nil); loss < p.Best().Loss-1e-12 {
				t.Fatalf("seed %d: %v has the loss %v, below %v", seed, near, loss, p.Best())
			}
		}
	}
}

func TestKnownOptima(t *testing.T) {
	for name, c := range map[string]struct {
		x       [][]float64
		y, want []float64
		model   Model
		loss    float64
	}{
		"the median line":       {[][]float64{{1, 2, 4}}, []float64{2, 3, 2}, []float64{2, 0}, Model{Loss: Absolute}, 1. / 3},
		"one row":               {[][]float64{{2}}, []float64{5}, []float64{1, 2}, Model{}, 0},
		"twins share a weight":  {[][]float64{{1, 2, 3}, {1, 2, 3}}, []float64{3, 5, 7}, []float64{1, 1, 1}, Model{}, 0},
		"a constant column":     {[][]float64{{4, 4}}, []float64{1, 3}, []float64{2, 0}, Model{Scaling: Standard}, 0.5},
		"through the origin":    {[][]float64{{0.1, 0.2, 0.7}}, []float64{0.3, 0.6, 2.1}, []float64{0, 3}, Model{Scaling: Standard}, 0},
		"an exact robust fit":   {[][]float64{{0.1, 0.2, 0.7}}, []float64{1.3, 1.6, 3.1}, []float64{1, 3}, Model{Loss: Huber}, 0},
		"odds of 1:2, then 2:1": {[][]float64{{0, 0, 0, 1, 1, 1}}, []float64{0, 0, 1, 0, 1, 1}, []float64{-math.Ln2, 2 * math.Ln2}, Model{Loss: Log}, math.Log(3) - 2*math.Ln2/3},
	} {
		p := regress(t, c.x, c.y, c.model)
		same := func(got, want float64) bool { return math.Abs(got-want) <= 1e-12*math.Abs(want) } // so a 0 must be exact
		if !slices.EqualFunc(p.BestCoefficients(), c.want, same) || !same(p.Best().Loss, c.loss) {
			t.Errorf("%s: %v with the loss %v", name, p.BestCoefficients(), p.Best().Loss)
		}
	}
}

func TestSeparableClassesHaveNoOptimum(t *testing.T) {
	for name, c := range map[string]struct {
		x, y      []float64
		l2        float64
		separable bool
	}{
		"apart":            {[]float64{1, 2, 3, 4}, []float64{0, 0, 1, 1}, 0, true},
		"touching":         {[]float64{1, 2, 2, 3}, []float64{0, 0, 1, 1}, 0, true},
		"barely crossing":  {[]float64{1, 2.0001, 2, 3}, []float64{0, 0, 1, 1}, 0, false},
		"held by L2":       {[]float64{1, 2, 3, 4}, []float64{0, 0, 1, 1}, 0.1, false},
		"one class":        {[]float64{1, 2}, []float64{1, 1}, 0, true},
		"one class and L2": {[]float64{1, 2}, []float64{0, 0}, 0.1, true},
	} {
		for _, unit := range []float64{1e-12, 1, 1e12} {
			t.Run(fmt.Sprint(name, unit), func(t *testing.T) {
				p := regress(t, [][]float64{floats.ScaleTo(slices.Clone(c.x), unit, c.x)}, c.y, Model{Loss: Log, L2: c.l2})
				if p.Separable() != c.separable || (p.Best() == nil) != c.separable {
					t.Errorf("separable is %v, and the best %v", p.Separable(), p.Best())
				}
			})
		}
	}
}

func TestOneRareCategoryOfOneClassRulesOutAnOptimum(t *testing.T) {
	x, y := randomTable(1, 20_000, 2, Log)
	rare := make([]float64, len(y))
	rare[slices.Index(y, 1)] = 1
	if p := regress(t, append(x, rare), y, Model{Loss: Log}); len(p.separable) != 1 || p.Best() != nil {
		t.Errorf("%d rows are separable, and the best is %v", len(p.separable), p.Best())
	}
}
