package network

import (
	"slices"

	"downhill/internal/kernel"
	"downhill/internal/model/linear"
	"downhill/internal/random"
)

// This file asks a network for its answers, and implements model.Fitted.

// Probe returns a function that gives every unit's output on the rows, by layer, unit and row, as Trace.A does for one row.
// Each result is valid until the next call.
func (n *Network) Probe(rows linear.Rows) func(params []float64) [][][]float64 {
	b, outputs := n.newBlock(rows.Len()), [][][]float64{rows.Inputs()}
	for _, size := range n.Sizes[1:] {
		outputs = append(outputs, slices.Collect(slices.Chunk(make([]float64, size*rows.Len()), rows.Len())))
	}
	return func(params []float64) [][][]float64 {
		for first := range b.each(whole(rows), params) {
			if scores := b.outputs(n.Depth()); n.Classes > 0 {
				kernel.Softmax(scores, b.y, b.room)
			} else if n.Loss.Classifies() {
				kernel.Sigmoid(scores)
			}
			for layer := 1; layer <= n.Depth(); layer++ {
				for unit, values := range outputs[layer] {
					copy(values[first:], b.outputs(layer).Row(unit))
				}
			}
		}
		return outputs
	}
}

// Scorer returns a function that gives the rows' mean loss without the L2 penalty and, for classes, the share that are right.
func (n *Network) Scorer(rows linear.Rows) func(params []float64) (loss, accuracy float64) {
	b := n.newBlock(rows.Len())
	return func(params []float64) (float64, float64) {
		sum, right := 0.0, 0
		for range b.each(whole(rows), params) {
			sum += b.measure()
			for i := 0; i < len(b.y) && n.Loss.Classifies(); i++ {
				if b.class(i) == int(b.y[i]) {
					right++
				}
			}
		}
		return sum / float64(rows.Len()), float64(right) / float64(rows.Len())
	}
}

// LossOn is the mean loss on any rows, without the L2 penalty.
func (n *Network) LossOn(rows linear.Rows, params []float64) float64 {
	return n.meanOver(rows, 0)(params, nil)
}

func (n *Network) TestLoss(params []float64) float64 { return n.LossOn(n.Test, params) }

func (n *Network) Accuracy(params []float64) float64 {
	_, accuracy := n.Scorer(n.Train)(params)
	return accuracy
}

// Predictor gives the first output's score.
func (n *Network) Predictor(x [][]float64) func(params []float64, point int) float64 {
	rows, b := n.Points(x), n.newBlock(1)
	return func(params []float64, point int) float64 {
		b.load(&stretch{Rows: rows}, point, 1)
		b.forward(params)
		return b.outputs(n.Depth()).Cells[0]
	}
}

// Coefficients folds the scaling into the first layer, which gives the same network on the data's own units.
func (n *Network) Coefficients(params []float64) []float64 {
	own := slices.Clone(params)
	for unit := range slices.Chunk(n.of(1, own), n.perUnit(1)) {
		copy(unit, n.Features.Coefficients(unit))
	}
	return own
}

// Sketch uses an even sample of a large table, lifted to agree with the true loss at the anchor.
func (n *Network) Sketch(anchor []float64) (_ func(params []float64) float64, sampled int) {
	const limit = 512
	exact := n.Objective()
	if n.Rows() <= limit {
		return func(params []float64) float64 { return exact(params, nil) }, 0
	}
	sample := n.meanOver(n.Train.Pick(random.Sample(n.Rows(), limit)), n.L2)
	lift := exact(anchor, nil) - sample(anchor, nil)
	return func(params []float64) float64 { return sample(params, nil) + lift }, limit
}

// Reach is 1, since an activation bends over about that distance, unless the weight takes an input of another size.
func (n *Network) Reach(j int) float64 {
	if layer, _, input := n.Place(j); layer == 1 && input != Bias && n.Deviations[n.Biases+input] > 0 {
		return 1 / n.Deviations[n.Biases+input]
	}
	return 1
}
