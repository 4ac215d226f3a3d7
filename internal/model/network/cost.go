package network

import (
	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
)

// These methods implement model.Problem.

func (n *Network) Bytes() int {
	rows := n.Train.Len() + n.Validation.Len() + n.Test.Len()
	return 3000 + 8*(len(n.Terms)+2)*(rows+20)
}

// Operations counts in the units of a linear model, whose rows take far longer for each parameter than a block does.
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
	return model.StepCost(n, m, batch, batch-spared)
}

// solving counts the arithmetic of finding the Hessian, and of dividing by it.
func (n *Network) solving(m *descent.Method) int {
	if size := n.Size(); m.Optimizer.Stride == optim.Curved {
		return size*n.Rows()*(size/4+20*n.Classes) + 6*size*size*size
	}
	return 0
}

// costOf estimates the nanoseconds of a pass forward over so many rows, and back if asked.
func (n *Network) costOf(rows int, back bool) float64 {
	perRow := 0.05*float64(n.Size()) + n.Loss.RowCost + 6*float64(n.Classes)
	for _, size := range n.Sizes[1:n.Depth()] {
		perRow += 0.8 * float64(size)
	}
	if back {
		perRow += 0.1 * float64(n.Size())
	}
	return perRow * float64(padded(rows))
}
