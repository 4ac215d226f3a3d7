package linear

import (
	"math"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// PreparationCost estimates the nanoseconds that New takes.
func PreparationCost(rows, size int, l *loss.Loss) float64 {
	n, d := float64(rows), float64(size)
	perRow, newtonRound := 0.2*d*d+5*d, 0.1*d*d+3*d
	switch l.Solver {
	case loss.Newton:
		perRow += 8 * (newtonRound + 12)
	case loss.InteriorPoint:
		perRow += 7 * math.Log(n+1) * (newtonRound + 45)
	}
	return n*perRow + 5*d*d*d + 7000
}

// PreparationBytes bounds the memory that New takes while it works, its result included.
func PreparationBytes(rows, size int, l *loss.Loss) int64 {
	perRow := size + 4
	if !l.IsQuadratic() { // the solvers copy the table, and keep several numbers for each row
		perRow += size + 16
	}
	return 8 * int64(rows*perRow+size*(20*size+min(rows, kernel.BlockRows)))
}

// Bytes implements model.Problem.
func (r *Regression) Bytes() int {
	rows, size := r.Train.Len()+r.Validation.Len()+r.Test.Len(), r.Size()
	return 3000 + 8*(rows*(size+2)+cap(r.separable)+5*size*size+40*size)
}

// Operations implements model.Problem.
func (r *Regression) Operations(m *descent.Method) int {
	rows := r.train.Len()
	if r.needsRows(m) {
		rows += m.Batch
	}
	return rows*(r.Size()+20)*model.Passes(r, m) + r.solving(m)
}

// Cost implements model.Problem.
func (r *Regression) Cost() float64 { return r.costOf(r.train.Len() + r.validation.Len()) }

// StepCost implements model.Problem.
func (r *Regression) StepCost(m *descent.Method) float64 {
	if r.needsRows(m) {
		return model.StepCost(r, m, r.costOf(m.Batch), r.costOf(m.Batch)+r.DealingCost(m))
	}
	return model.StepCost(r, m, r.Cost(), float64(r.solving(m)))
}

// solving counts the arithmetic of dividing by the Hessian, which a quadratic loss factorises only once.
func (r *Regression) solving(m *descent.Method) int {
	switch size := r.Size(); {
	case !m.Optimizer.UsesHessian:
		return 0
	case r.Loss.IsQuadratic():
		return 4 * size * size
	default:
		return 2000 + 6*size*size*size
	}
}

func (r *Regression) costOf(rows int) float64 {
	size, perColumn := float64(r.Size()), 6.0
	if rows >= kernel.FewRows { // each column is a call of a vector kernel
		perColumn = 10
	}
	return float64(rows)*(0.18*size*memoryWait(rows*r.Size())+r.Loss.RowCost) + perColumn*size
}

// memoryWait is how many times slower a pass over so many cells is, as they outgrow the processor's cache.
func memoryWait(cells int) float64 {
	const fitting, outgrown, slowest = 2e6, 4e6, 3.4
	return 1 + (slowest-1)*max(0, min(1, (float64(cells)-fitting)/(outgrown-fitting)))
}

// DealingCost estimates the nanoseconds that copying out a batch takes.
func (d *Design) DealingCost(m *descent.Method) float64 {
	perRow := 0.5 * float64(len(d.Terms)+1)
	switch {
	case m.Batch >= d.Train.Len():
		return 0
	case m.Shuffle && d.Train.Len()*len(d.Terms) > 500_000: // the rows are not in the processor's cache
		perRow = 5*perRow + 15
	case m.Shuffle:
		perRow += 6
	}
	return perRow * float64(m.Batch)
}
