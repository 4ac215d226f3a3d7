package network

import (
	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// These methods implement model.Problem.

func (n *Network) Bytes() int {
	rows := n.Train.Len() + n.Validation.Len() + n.Test.Len()
	return 3000 + 8*(len(n.Terms)+2)*(rows+20)
}

func (n *Network) Operations(m *descent.Method) int {
	const inNanosecond = 4
	if m.Optimizer.UsesHessian {
		return int(inNanosecond * n.StepCost(m))
	}
	rows := n.Rows() * model.Passes(n, m)
	if m.Batch < n.Rows() {
		rows += m.Batch
	}
	return rows * (n.Size() + 20)
}

func (n *Network) Cost() float64 {
	return n.costOf(n.Rows(), true) + n.costOf(n.Validation.Len(), false)
}

func (n *Network) StepCost(m *descent.Method) float64 {
	if m.Optimizer.UsesHessian {
		return n.Cost() + n.hessianCost() + optim.InvertingCost(n.Size())
	}
	if m.Batch >= n.Rows() {
		return model.StepCost(n, m, n.Cost(), 0)
	}
	// The pass over all rows is then only forward.
	batch, spared := n.costOf(m.Batch, true), n.costOf(n.Rows(), true)-n.costOf(n.Rows(), false)
	return model.StepCost(n, m, batch, batch+n.DealingCost(m)-spared)
}

// hessianCost is that of softmaxHessian, since Newton's method takes no other network.
func (n *Network) hessianCost() float64 {
	width := n.perUnit(1)
	perPair := float64(padded(n.Rows()))*(kernel.ProductCost(width, width)+0.2*float64(width)) + 10*float64(width*width) + 1000
	return n.costOf(n.Rows(), false) + float64(n.pairs())*perPair
}

// costOf estimates the nanoseconds of a pass forward over so many rows, and back if asked.
func (n *Network) costOf(rows int, back bool) float64 {
	perRow, perBlock := 0.3*float64(n.Sizes[0])+n.Loss.RowCost+4*float64(n.Classes), 0.0
	for layer := 1; layer <= n.Depth(); layer++ {
		passes := 1.0
		if back {
			passes = float64(min(3, layer+1)) // no δ goes back to the inputs
		}
		perRow += passes * kernel.ProductCost(n.Sizes[layer], n.perUnit(layer))
		perBlock += 15 * passes
		if layer < n.Depth() && n.Activation.Saturates {
			perRow += kernel.SquashCost() * float64(n.Sizes[layer])
		}
	}
	return perRow*float64(padded(rows)) + perBlock*float64((rows+blockRows-1)/blockRows)
}
