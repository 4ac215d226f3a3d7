package kernel

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/random"
)

// inEachForm runs a test on the plain loops, and on each size of register that this processor has.
func inEachForm(t *testing.T, test func(t *testing.T)) {
	defer func(wide, wider bool) { isWide, isWider = wide, wider }(isWide, isWider)
	if isWider {
		t.Run("wider", test)
	}
	if isWider = false; isWide {
		t.Run("wide", test)
	}
	isWide = false
	t.Run("plain", test)
}

func randomMatrix(chance *random.Source, height, width int) Matrix {
	m := Matrix{make([]float64, height*width), height, width}
	for i := range m.Cells {
		m.Cells[i] = chance.Normal()
	}
	return m
}

func (m Matrix) dense() *mat.Dense { return mat.NewDense(m.Height, m.Width, m.Cells) }

// oneRow pads the values to a whole number of Lanes.
func oneRow(values ...float64) Matrix {
	cells := append(slices.Clone(values), make([]float64, Lanes-len(values)%Lanes)...)
	return Matrix{cells, 1, len(cells)}
}

func TestProductsAgreeWithGonumInEveryShape(t *testing.T) {
	inEachForm(t, func(t *testing.T) {
		chance := random.New(1, 0)
		for shape := range 17 * 18 {
			units, inputs, width := 1+shape%17, 1+shape/17, Lanes*(1+shape%5)
			w, in, out := randomMatrix(chance, units, inputs), randomMatrix(chance, inputs, width), randomMatrix(chance, units, width)
			var forward, back, dots mat.Dense

			Product(out, Weights{w.Cells, inputs, 1}, in)
			if forward.Mul(w.dense(), in.dense()); !mat.EqualApprox(out.dense(), &forward, 1e-13) {
				t.Fatalf("%d×%d: w·in is wrong", units, inputs)
			}
			Product(in, Weights{w.Cells, 1, inputs}, out)
			if back.Mul(w.dense().T(), out.dense()); !mat.EqualApprox(in.dense(), &back, 1e-13) {
				t.Fatalf("%d×%d: wᵀ·out is wrong", units, inputs)
			}
			dots.Mul(out.dense(), in.dense().T())
			dots.Add(&dots, w.dense())
			if AddDots(w.Cells, out, in); !mat.EqualApprox(w.dense(), &dots, 1e-11) {
				t.Fatalf("%d×%d: w + out·inᵀ is wrong", units, inputs)
			}
		}
	})
}

func TestActivationsAreRightToTheLastDigits(t *testing.T) {
	z := slices.Concat(floats.Span(make([]float64, 20_001), -699, 699), floats.Span(make([]float64, 20_001), -3, 3), floats.LogSpan(make([]float64, 999), 1e-300, 1),
		[]float64{0, -1e-20, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()})
	inEachForm(t, func(t *testing.T) {
		for name, c := range map[string]struct {
			fast     func(Matrix)
			textbook func(float64) float64
		}{
			"tanh":    {Tanh, math.Tanh},
			"sigmoid": {Sigmoid, func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }},
			"ReLU":    {ReLU, func(z float64) float64 { return max(0, z) }},
		} {
			m := oneRow(z...)
			c.fast(m)
			for i, value := range z {
				got, want := m.Cells[i], c.textbook(value)
				if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 8e-16*math.Abs(want)+1e-304 {
					t.Fatalf("%s(%v) = %v, want %v", name, value, got, want)
				}
			}
		}
	})
}

func TestSlopesMultiplyEachDelta(t *testing.T) {
	inEachForm(t, func(t *testing.T) {
		a, twos := oneRow(0, 0.25, 0.5, 1, 0, 0, 0, 0, 0.75), slices.Repeat([]float64{2}, 9)
		tanh, sigmoid, relu := oneRow(twos...), oneRow(twos...), oneRow(twos...)
		TimesHump(tanh, a, -1)
		TimesHump(sigmoid, a, 0)
		TimesStep(relu, a)
		for i, a := range a.Cells[:len(twos)] {
			if tanh.Cells[i] != 2*(1-a*a) || sigmoid.Cells[i] != 2*a*(1-a) || relu.Cells[i] != 2*Sign(a) {
				t.Errorf("at %v: %v, %v and %v", a, tanh.Cells[i], sigmoid.Cells[i], relu.Cells[i])
			}
		}
	})
}

func TestSoftmaxAgreesWithLogSumExp(t *testing.T) { inEachForm(t, softmaxAgreesWithLogSumExp) }

func softmaxAgreesWithLogSumExp(t *testing.T) {
	for _, size := range []float64{0, 1, 30, 1e300} {
		z, y, want := randomMatrix(random.New(1, 0), 16, BlockRows), make([]float64, BlockRows), 0.0
		floats.Scale(size, z.Cells)
		scores := mat.DenseCopyOf(z.dense())
		for i := range y {
			y[i] = float64(i % z.Height)
		}
		got := Softmax(z, y, make([]float64, 2*len(y)))
		for i, class := range y {
			point := mat.Col(nil, i, scores)
			logTotal := floats.LogSumExp(point)
			want += logTotal - point[int(class)]
			for k, score := range point {
				if chance := math.Exp(score - logTotal); !(math.Abs(z.Row(k)[i]-chance) < 1e-13) {
					t.Fatalf("scores of size %v: a chance is %v, want %v", size, z.Row(k)[i], chance)
				}
			}
		}
		if !(math.Abs(got/want-1) < 1e-13) {
			t.Errorf("scores of size %v: the loss is %v, want %v", size, got, want)
		}
	}
}

func TestSoftmaxKeepsTheDigitsOfATinyLoss(t *testing.T) {
	inEachForm(t, func(t *testing.T) {
		for _, lead := range []float64{50, 600, 1000} {
			z := Matrix{make([]float64, 2*Lanes), 2, Lanes}
			z.Row(1)[0] = lead
			if got, want := Softmax(z, []float64{1}, []float64{7, 7}), math.Exp(-lead); !(math.Abs(got-want) <= 1e-13*want) {
				t.Errorf("the loss is %v, want %v", got, want)
			}
		}
	})
}
