package network

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/descent"
	"downhill/internal/model"
	"downhill/internal/random"
)

// easedNetwork is a network with other parameters, in which its inputs and its target are standardised and
// a sigmoid is as steep and as centred as tanh. Each point of it stands for one of the network itself.
type easedNetwork struct {
	Layout
	network *Network
	batch   int
	layers  []easing
}

// easing makes a unit's sum offset + gain·(b + Σ w·(input − centre)/spread).
type easing struct {
	centres, spreads []float64
	gain, offset     float64
}

func (n *Network) eased() *easedNetwork {
	e := &easedNetwork{Layout: n.Layout, network: n, batch: min(n.Rows(), max(32, batchCells/n.Size()))}
	centre, spread, steepness := 0.0, 1.0, 1.0
	if n.IsDeep() && n.Activation.Saturates {
		centre = n.Activation.Value(0)
		spread = 1 - centre
		steepness = n.Activation.Slope(centre) / spread
	}
	for _, inputs := range n.Sizes[:n.Depth()] {
		e.layers = append(e.layers, easing{slices.Repeat([]float64{centre}, inputs), slices.Repeat([]float64{spread}, inputs), 1 / steepness, 0})
	}
	first, last := &e.layers[0], &e.layers[n.Depth()-1]
	first.centres, first.spreads = n.Means[n.Biases:], slices.Clone(n.Deviations[n.Biases:])
	for i, spread := range first.spreads {
		first.spreads[i] = cmp.Or(spread, 1)
	}
	if last.gain = 1; !n.Loss.Classifies() {
		if last.offset, last.gain = stat.PopMeanStdDev(n.Train.Y, nil); n.Biases == 0 {
			last.gain = math.Hypot(last.offset, last.gain)
		}
	}
	return e
}

// start has biases, so that the units bend at different places.
func (e *easedNetwork) start(seed uint32) []float64 {
	chance, start := random.New(seed, random.StartStream), make([]float64, e.Size())
	for j, param := range e.network.Params() {
		if start[j] = chance.Between(param.Random[0], param.Random[1]); param.Role == model.Intercept {
			start[j] = chance.Between(-0.1, 0.5)
		}
	}
	return start
}

// own fills params with the network's own parameters for an eased point.
func (e *easedNetwork) own(eased, params []float64) []float64 {
	copy(params, eased)
	for k, layer := range e.layers {
		for unit := range slices.Chunk(e.of(k+1, params), e.perUnit(k+1)) {
			floats.Scale(layer.gain, unit)
			floats.Div(unit[e.Biases:], layer.spreads)
			if e.Biases == 1 {
				unit[0] += layer.offset - floats.Dot(unit[1:], layer.centres)
			}
		}
	}
	return params
}

// Objective takes a new random batch at each call, where the table is too large for a step.
// The gradient is relative to the baseline, so that Adam's ε means the same for a target of any size.
func (e *easedNetwork) Objective() descent.Objective {
	objective, onRows := e.network.Objective(), e.network.OnRows(&descent.Method{Batch: e.batch})
	params, rows, chance := make([]float64, e.Size()), make([]int, e.batch), random.New(1, random.StartStream)
	return func(eased, gradient []float64) float64 {
		if onRows != nil {
			for i := range rows {
				rows[i] = int(chance.Next() % uint64(e.network.Rows()))
			}
			objective = onRows(rows)
		}
		loss := objective(e.own(eased, params), gradient)
		for k, layer := range e.layers {
			for unit := range slices.Chunk(e.of(k+1, gradient), e.perUnit(k+1)) {
				if e.Biases == 1 {
					floats.AddScaled(unit[1:], -unit[0], layer.centres)
				}
				floats.Div(unit[e.Biases:], layer.spreads)
				floats.Scale(layer.gain/e.network.Baseline, unit)
			}
		}
		return loss
	}
}

// Rows is 0, since the Objective picks its own.
func (e *easedNetwork) Rows() int { return 0 }
