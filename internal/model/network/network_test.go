package network_test

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/modeltest"
	"downhill/internal/model/network"
	"downhill/internal/random"
)

// build makes a network on a random table, and fills in what the model leaves blank.
func build(t testing.TB, rows, features int, m linear.Model, p network.Plan) *network.Network {
	t.Helper()
	m.Loss, m.Degree, m.Scaling, m.Split = cmp.Or(m.Loss, loss.Squared), max(1, m.Degree), cmp.Or(m.Scaling, linear.Unscaled), cmp.Or(m.Split, linear.AllTraining)
	x, y := modeltest.RandomTable(1, rows, features, m.Loss)
	for i := 0; i < rows && p.Classes > 0; i++ {
		y[i] = float64(int(3*math.Abs(x[0][i])) % p.Classes)
	}
	p.Activation = cmp.Or(p.Activation, network.Tanh)
	n, err := network.New(t.Context(), x, y, m, p)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// anywhere has biases too, so that no ReLU stands on its corner.
func anywhere(n *network.Network, seed uint32) []float64 {
	params, chance := model.RandomStart(n, seed, 1), random.New(seed, 1)
	for j := range params {
		params[j] += 0.2 * chance.Normal()
	}
	return params
}

// forEveryKind tries every activation, depth and loss, with and without biases and a penalty.
func forEveryKind(t *testing.T, rows int, test func(t *testing.T, n *network.Network, params []float64)) {
	widths, count := []int{5, 3, 4, 1, 2, 3}, uint32(0)
	for _, activation := range network.Activations {
		for depth := range network.MaxLayers + 1 {
			for k, scoring := range append(slices.Clone(loss.All), loss.Log) {
				plan := network.Plan{Hidden: widths[:depth], Activation: activation}
				if k == len(loss.All) {
					plan.Classes = 2 + depth
				}
				count++
				m := linear.Model{Loss: scoring, L2: 0.1 * float64(count%2), NoIntercept: count%3 == 0}
				t.Run(fmt.Sprint(activation.Name, plan.Hidden, scoring.Name, plan.Classes), func(t *testing.T) {
					n := build(t, rows, 2, m, plan)
					test(t, n, anywhere(n, count))
				})
			}
		}
	}
}

// byTraces is the objective on the listed rows, one row at a time.
func byTraces(n *network.Network, rows []int) descent.Objective {
	return func(params, gradient []float64) (mean float64) {
		clear(gradient)
		for _, i := range rows {
			trace := n.Trace(params, n.Train, i)
			mean += trace.Loss / float64(len(rows))
			for j := range gradient {
				layer, unit, input := n.Place(j)
				slope := trace.Delta[layer][unit]
				if input != network.Bias {
					slope *= trace.A[layer-1][input]
				}
				gradient[j] += slope / float64(len(rows))
			}
		}
		for j, w := range params {
			if !n.IsBias(j) {
				if mean += n.L2 * w * w / 2; gradient != nil {
					gradient[j] += n.L2 * w
				}
			}
		}
		return mean
	}
}

func wantSame(t *testing.T, fast, textbook descent.Objective, params []float64) {
	t.Helper()
	got, want := make([]float64, len(params)+1), make([]float64, len(params)+1)
	got[0], want[0] = fast(params, got[1:]), textbook(params, want[1:])
	if !floats.EqualApprox(got, want, 1e-12) || fast(params, nil) != got[0] {
		t.Errorf("the loss and its gradient are %v, want %v", got, want)
	}
}

func TestGradientsAgreeWithDifferences(t *testing.T) {
	forEveryKind(t, 7, func(t *testing.T, n *network.Network, params []float64) {
		modeltest.CheckGradient(t, n.Objective(), params)
	})
}

func TestBlocksAgreeWithTheTextbook(t *testing.T) {
	forEveryKind(t, 141, func(t *testing.T, n *network.Network, params []float64) {
		wantSame(t, n.Objective(), byTraces(n, random.Sequence(n.Rows())), params)
		on := n.OnRows(&descent.Method{Batch: 9})
		for _, batch := range [][]int{{140, 3, 77, 5, 6, 1, 0, 99, 100}, {8}} {
			wantSame(t, on(batch), byTraces(n, batch), params)
		}
	})
}

func TestAnswersAgreeWithTheTextbook(t *testing.T) {
	forEveryKind(t, 141, func(t *testing.T, n *network.Network, params []float64) {
		outputs, predict, mean, right := n.Probe(n.Train)(params), n.Predictor(n.Train.Inputs()), 0.0, 0.0
		for i, y := range n.Train.Y {
			trace := n.Trace(params, n.Train, i)
			for layer, units := range trace.A {
				for unit, want := range units {
					if got := outputs[layer][unit][i]; !(math.Abs(got-want) < 1e-12) {
						t.Fatalf("row %d, layer %d, unit %d gives %v, want %v", i, layer, unit, got, want)
					}
				}
			}
			scores := trace.Z[n.Depth()]
			if got := predict(params, i); !(math.Abs(got-scores[0]) < 1e-12) {
				t.Fatalf("row %d scores %v, want %v", i, got, scores[0])
			}
			if n.Classes == 0 {
				scores = []float64{0, scores[0]}
			}
			if mean += trace.Loss / 141; n.Loss.Classifies() && floats.MaxIdx(scores) == int(y) {
				right++
			}
		}
		if got, accuracy := n.Scorer(n.Train)(params); !(math.Abs(got-mean) < 1e-12) || accuracy != right/141 {
			t.Errorf("the loss is %v and the accuracy %v, want %v and %v", got, accuracy, mean, right/141)
		}
	})
}

func TestTwoCoresChangeNoDigit(t *testing.T) {
	n := build(t, 1001, 10, linear.Model{Loss: loss.Log}, network.Plan{Hidden: []int{16, 16}})
	wantSame(t, n.Objective(), byTraces(n, random.Sequence(n.Rows())), anywhere(n, 1))
	m := modeltest.Plain(n, 3, 40)
	m.Start = anywhere(n, 1)
	withHelp := modeltest.Descend(t, n, m)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if alone := modeltest.Descend(t, n, m); !slices.Equal(alone.Last(), withHelp.Last()) || !slices.Equal(alone.Losses, withHelp.Losses) {
		t.Error("one core ends elsewhere than two")
	}
}

func TestAReplayInShuffledBatchesIsExact(t *testing.T) {
	n := build(t, 200, 2, linear.Model{}, network.Plan{Hidden: []int{8, 8}})
	m := modeltest.Plain(n, 0.1, 100)
	m.Optimizer, m.Beta2, m.Batch, m.Shuffle, m.Start = optim.Adam, 0.999, 130, true, anywhere(n, 1)
	run := modeltest.Descend(t, n, m)
	if again := run.From(91); !slices.Equal(again.Params, run.Params(91)) || again.Loss != run.Losses[91] {
		t.Error("the replay ends elsewhere")
	}
}

func TestWithNoHiddenLayerItIsTheLinearModel(t *testing.T) {
	for _, scoring := range loss.All {
		x, y := modeltest.RandomTable(1, 50, 2, scoring)
		r := modeltest.Regress(t, x, y, linear.Model{Loss: scoring, Degree: 2, Scaling: linear.Standard, L2: 0.3, Split: linear.Split{60, 20, 20}})
		n := network.On(&r.Design, network.Plan{})
		params := anywhere(n, 1)
		wantSame(t, n.Objective(), r.Objective(), params)
		wantSame(t, n.HeldOut(), r.HeldOut(), params)
		if got, want := n.TestLoss(params), r.TestLoss(params); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: the test loss is %v, want %v", scoring.Name, got, want)
		}
	}
}

func TestCoefficientsAreTheSameNetworkInTheDataUnits(t *testing.T) {
	for _, noIntercept := range []bool{false, true} {
		plan := network.Plan{Hidden: []int{3, 2}}
		raw := build(t, 20, 2, linear.Model{Degree: 2, NoIntercept: noIntercept}, plan)
		scaled := build(t, 20, 2, linear.Model{Degree: 2, NoIntercept: noIntercept, Scaling: linear.Standard}, plan)
		params := anywhere(scaled, 1)
		if got, want := raw.LossOn(raw.Train, scaled.Coefficients(params)), scaled.LossOn(scaled.Train, params); math.Abs(got-want) > 1e-12 {
			t.Errorf("the loss is %v, want %v", got, want)
		}
	}
}

func TestParametersGoLayerByLayerAndUnitByUnit(t *testing.T) {
	const b = network.Bias
	for biases, places := range [][][3]int{
		{{1, 0, 0}, {1, 1, 0}, {2, 0, 0}, {2, 0, 1}},
		{{1, 0, b}, {1, 0, 0}, {1, 1, b}, {1, 1, 0}, {2, 0, b}, {2, 0, 0}, {2, 0, 1}},
	} {
		layout := network.Plan{Hidden: []int{2}}.Layout(1, biases)
		for j, want := range places {
			if layer, unit, input := layout.Place(j); [3]int{layer, unit, input} != want || layout.Index(layer, unit, input) != j || layout.Size() != len(places) {
				t.Errorf("parameter %d of %d is at %d, %d, %d, want %v", j, layout.Size(), layer, unit, input, want)
			}
		}
	}
	if got := (network.Plan{Hidden: []int{1}}).Layout(1, 1).Lengths([]float64{3, 4, 0, -2}); !floats.EqualApprox(got, []float64{5, 2}, 1e-15) {
		t.Errorf("the lengths by layer are %v, want 5 and 2", got)
	}
}

func TestRandomStartsHaveTheVarianceOfGlorotOrHe(t *testing.T) {
	for activation, want := range map[*network.Activation]float64{network.Tanh: 2. / (50 + 16), network.Sigmoid: 2. / (50 + 16), network.ReLU: 2. / 50} {
		n := build(t, 5, 50, linear.Model{}, network.Plan{Hidden: []int{16}, Activation: activation})
		start, all := model.RandomStart(n, 1, 3), []float64(nil)
		for unit := range 16 {
			bias, weights := n.Unit(start, 1, unit)
			if all = append(all, weights...); bias != 0 {
				t.Errorf("%s: a bias starts at %v", activation.Name, bias)
			}
		}
		if got := stat.Variance(all, nil); math.Abs(got/(9*want)-1) > 0.1 {
			t.Errorf("%s: the variance is %v, want %v", activation.Name, got, 9*want)
		}
	}
}

func TestSoftmaxGuessesTheClassShares(t *testing.T) {
	n, err := network.New(t.Context(), [][]float64{{1, 2, 3, 4}}, []float64{0, 0, 1, 3},
		linear.Model{Loss: loss.Log, Degree: 1, Scaling: linear.Unscaled, Split: linear.AllTraining}, network.Plan{Classes: 4})
	if err != nil || math.Abs(n.Fit().Guess-1.5*math.Ln2) > 1e-15 {
		t.Errorf("guessing loses %v (%v), want 1.5·ln 2", n.Fit().Guess, err)
	}
}
