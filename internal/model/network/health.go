package network

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/model"
	"downhill/internal/random"
)

// Examine implements model.Layered.
func (n *Network) Examine(start, later []float64) model.Health {
	const sample = 64
	var traces []*Trace
	for _, row := range random.Sample(n.Rows(), min(sample, n.Rows())) {
		traces = append(traces, n.Trace(later, n.Train, row))
	}
	health := model.Health{Signal: n.signal(traces)}
	dead, deadAtStart := n.DeadUnits(later), n.DeadUnits(start)
	for layer := 1; layer < n.Depth(); layer++ {
		health.Layers = append(health.Layers, model.LayerHealth{
			Units: n.Sizes[layer], Alike: n.mostAlike(layer, start, later), Dead: dead[layer], DeadAtStart: deadAtStart[layer],
			Flat: n.flatShare(layer, traces),
		})
	}
	return health
}

// TargetSize implements model.Layered.
func (n *Network) TargetSize() float64 {
	if n.Loss.Classifies() {
		return 0
	}
	return floats.Norm(n.Train.Y, 2) / math.Sqrt(float64(n.Rows()))
}

// mostAlike counts the largest group of twins in a layer. Units that pass on their outputs differently are none,
// since they get different gradients.
func (n *Network) mostAlike(layer int, start, later []float64) (most int) {
	incoming := func(params []float64, unit int) []float64 {
		return n.of(layer, params)[unit*n.perUnit(layer):][:n.perUnit(layer)]
	}
	areTwins := func(a, b int) bool {
		for next := range n.Sizes[layer+1] {
			if start[n.Index(layer+1, next, a)] != start[n.Index(layer+1, next, b)] {
				return false
			}
		}
		return floats.Equal(incoming(start, a), incoming(start, b)) && floats.EqualApprox(incoming(later, a), incoming(later, b), 1e-6)
	}
	for a := range n.Sizes[layer] {
		group := 1
		for b := range a {
			if areTwins(a, b) {
				group++
				most = max(most, group)
			}
		}
	}
	return most
}

// DeadUnits counts, by layer, the units that are off on every training row. It goes through a large table
// piece by piece, until each unit has been seen on.
func (n *Network) DeadUnits(params []float64) []int {
	const piece = 2048
	dead := make([]int, n.Depth())
	if n.Activation.Saturates {
		return dead
	}
	copy(dead[1:], n.Sizes[1:])
	isOn := make([][MaxUnits]bool, n.Depth())
	for rows := range slices.Chunk(random.Sequence(n.Rows()), piece) {
		outputs := n.Probe(n.Train.Pick(rows))(params)
		for layer := 1; layer < n.Depth(); layer++ {
			for unit, values := range outputs[layer] {
				if !isOn[layer][unit] && slices.Max(values) > 0 {
					isOn[layer][unit], dead[layer] = true, dead[layer]-1
				}
			}
		}
		if slices.Max(dead) == 0 {
			break
		}
	}
	return dead
}

// signal compares the δs of the first layer with those of the output. It is 1 where there is no error.
func (n *Network) signal(traces []*Trace) float64 {
	var first, last float64
	for _, t := range traces {
		first, last = math.Hypot(first, floats.Norm(t.Delta[1], 2)), math.Hypot(last, floats.Norm(t.Delta[n.Depth()], 2))
	}
	if last == 0 {
		return 1
	}
	return first / last
}

// flatShare counts a slope as flat under a twentieth of the activation's steepest.
func (n *Network) flatShare(layer int, traces []*Trace) float64 {
	flat, least := 0, n.Activation.Slope(n.Activation.Value(0))/20
	for _, t := range traces {
		flat += floats.Count(func(a float64) bool { return n.Activation.Slope(a) < least }, t.A[layer])
	}
	return float64(flat) / float64(len(traces)*n.Sizes[layer])
}

// errsAlike reports whether a row's error goes with that of its nearest neighbour, by more than chance often would.
func (n *Network) errsAlike(params []float64) bool {
	const sample = 200
	var places, errs [][]float64
	for _, row := range random.Sample(n.Rows(), min(sample, n.Rows())) {
		t := n.Trace(params, n.Train, row)
		place := slices.Clone(t.A[0])
		for i, spread := range n.Deviations[n.Biases:] {
			place[i] /= cmp.Or(spread, 1)
		}
		places, errs = append(places, place), append(errs, t.Delta[n.Depth()])
	}
	var together, all float64
	for i, place := range places {
		nearest, least := i, math.Inf(1)
		for k, other := range places {
			if distance := floats.Distance(place, other, 1); k != i && distance < least {
				nearest, least = k, distance
			}
		}
		together, all = together+floats.Dot(errs[i], errs[nearest]), all+floats.Dot(errs[i], errs[i])
	}
	return together > all*min(0.5, 3/math.Sqrt(float64(len(places))))
}
