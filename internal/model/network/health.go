package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/model"
	"downhill/internal/random"
)

// Examine implements model.Layered.
func (n *Network) Examine(start, later []float64) model.Health {
	health := model.Health{Signal: n.signal(later)}
	dead, deadAtStart := n.deadUnits(later), n.deadUnits(start)
	for layer := 1; layer < n.Depth(); layer++ {
		health.Layers = append(health.Layers, model.LayerHealth{
			Units: n.Sizes[layer], Alike: n.mostAlike(layer, start, later), Dead: dead[layer], DeadAtStart: deadAtStart[layer],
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

// deadUnits counts, by layer, the units that are off on every training row. It goes through a large table
// piece by piece, until each unit has been seen on.
func (n *Network) deadUnits(params []float64) []int {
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

// signal compares the δs of the first layer with those of the output, over a sample of rows. It is 1 where there is no error.
func (n *Network) signal(params []float64) float64 {
	const sample = 64
	var first, last float64
	for _, row := range random.Sample(n.Rows(), min(sample, n.Rows())) {
		deltas := n.Trace(params, n.Train, row).Delta
		first, last = math.Hypot(first, floats.Norm(deltas[1], 2)), math.Hypot(last, floats.Norm(deltas[n.Depth()], 2))
	}
	if last == 0 {
		return 1
	}
	return first / last
}
