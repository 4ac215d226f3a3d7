package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/model/linear"
)

// Trace is one row's way forward through the network, and its error's way back. Each list is by layer, then by unit.
// The row's loss changes with a weight by Delta[layer][unit]·A[layer−1][input], and with a bias by Delta[layer][unit].
type Trace struct {
	// Z is a unit's sum, and A its output. A[0] holds the inputs, and the last layer's are the prediction or the chances.
	Z, A [][]float64
	// Delta is ∂ℓ/∂z.
	Delta [][]float64
	// Loss is ℓ, the loss of this row alone.
	Loss float64
}

// Trace is backpropagation for row i, as in a textbook.
func (n *Network) Trace(params []float64, rows linear.Rows, i int) *Trace {
	t := &Trace{}
	for _, size := range n.Sizes {
		t.Z, t.A, t.Delta = append(t.Z, make([]float64, size)), append(t.A, make([]float64, size)), append(t.Delta, make([]float64, size))
	}
	for input, column := range rows.Inputs() {
		t.A[0][input] = column[i]
	}
	n.forward(t, params)
	n.measure(t, rows.Y[i])
	n.backward(t, params)
	return t
}

// forward: each unit weighs the outputs of the layer before it, and a hidden one bends the sum.
func (n *Network) forward(t *Trace, params []float64) {
	for layer := 1; layer <= n.Depth(); layer++ {
		for unit := range n.Sizes[layer] {
			z, weights := n.Unit(params, layer, unit)
			for input, w := range weights {
				z += w * t.A[layer-1][input]
			}
			t.Z[layer][unit] = z
			if layer < n.Depth() {
				t.A[layer][unit] = n.Activation.Value(z)
			}
		}
	}
}

// measure turns the last layer's sums into an answer, and holds it against the target.
func (n *Network) measure(t *Trace, y float64) {
	z, answer, delta := t.Z[n.Depth()], t.A[n.Depth()], t.Delta[n.Depth()]
	if n.Classes == 0 {
		answer[0] = n.Loss.Predict(z[0])
		t.Loss, delta[0] = n.Loss.Row(z[0], y)
		return
	}
	highest := slices.Max(z) // taking it from every score changes no chance, and keeps eᶻ from overflowing
	for class := range z {
		answer[class] = math.Exp(z[class] - highest)
	}
	total := floats.Sum(answer)
	for class := range z {
		answer[class] /= total
		delta[class] = answer[class]
	}
	delta[int(y)]--
	t.Loss = highest - z[int(y)] + math.Log(total) // −log of the right class's chance
}

// backward is the chain rule: a unit's δ is the δs of the units that it feeds, times its weights to them, times its own slope.
func (n *Network) backward(t *Trace, params []float64) {
	for layer := n.Depth() - 1; layer >= 1; layer-- {
		for unit := range n.Sizes[layer] {
			blame := 0.0
			for next, delta := range t.Delta[layer+1] {
				blame += delta * params[n.Index(layer+1, next, unit)]
			}
			t.Delta[layer][unit] = blame * n.Activation.Slope(t.A[layer][unit])
		}
	}
}
