package network

import (
	"downhill/internal/descent"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// These methods implement model.Problem.

func (n *Network) Bytes() int {
	rows := n.Train.Len() + n.Validation.Len() + n.Test.Len()
	return 3000 + 8*(len(n.Terms)+2)*(rows+20)
}

func (n *Network) Operations(m *descent.Method) int {
	rows := n.Rows() * model.Passes(n, m)
	if m.Batch < n.Rows() {
		rows += m.Batch
	}
	return rows*(n.Size()+20) + n.solving(m)
}

func (n *Network) Cost() float64 {
	return n.costOf(n.Rows(), true) + n.costOf(n.Validation.Len(), false)
}

func (n *Network) StepCost(m *descent.Method) float64 {
	if m.Batch >= n.Rows() {
		return model.StepCost(n, m, n.Cost(), float64(n.solving(m)))
	}
	// The pass over all rows is then only forward.
	batch, spared := n.costOf(m.Batch, true), n.costOf(n.Rows(), true)-n.costOf(n.Rows(), false)
	return model.StepCost(n, m, batch, batch+n.DealingCost(m)-spared)
}

// solving counts the arithmetic of finding the Hessian, and of dividing by it.
func (n *Network) solving(m *descent.Method) int {
	if size := n.Size(); m.Optimizer.UsesHessian {
		return size*n.Rows()*(size/4+20*n.Classes) + 2*size*size*size
	}
	return 0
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
