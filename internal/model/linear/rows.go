package linear

import (
	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/kernel"
)

// From this many cells, a second core saves more time than it costs.
const twoCoreCells = 60_000

// Rows is a table by columns. Columns[j] multiplies parameter j.
type Rows struct {
	Columns [][]float64
	Y       []float64
	// intercepts is 1 if the first column is the intercept's, and otherwise 0.
	intercepts int
}

func newRows(n, size, intercepts int) Rows {
	cells := make([]float64, n*(size+1))
	rows := Rows{Y: cells[n*size:], intercepts: intercepts}
	for j := range size {
		rows.Columns = append(rows.Columns, cells[j*n:(j+1)*n:(j+1)*n])
	}
	return rows
}

// Len counts the rows.
func (r Rows) Len() int { return len(r.Y) }

// Inputs are the columns besides the intercept's.
func (r Rows) Inputs() [][]float64 { return r.Columns[r.intercepts:] }

// Score is z for row i.
func (r Rows) Score(i int, params []float64) float64 { return kernel.Score(r.Columns, i, params) }

// Pick copies the given rows.
func (r Rows) Pick(indices []int) Rows {
	picked := newRows(len(indices), len(r.Columns), r.intercepts)
	r.pickInto(picked, indices)
	return picked
}

func (r Rows) pickInto(picked Rows, indices []int) {
	for j, column := range r.Columns {
		gather(picked.Columns[j], column, indices)
	}
	gather(picked.Y, r.Y, indices)
}

func gather(to, from []float64, indices []int) {
	for k, i := range indices {
		to[k] = from[i]
	}
}

func (r Rows) scores(z, params []float64, from int) { kernel.Scores(z, r.Columns, params, from) }

// total sums the loss and its gradient over rows from…to−1.
func (r Rows) total(l *loss.Loss, params, gradient, scratch []float64, from, to int) (sum float64) {
	clear(gradient)
	for ; from < to; from += kernel.BlockRows {
		end := min(from+kernel.BlockRows, to)
		z := scratch[:end-from]
		r.scores(z, params, from)
		sum += l.Slopes(z, r.Y[from:end])
		for j := range gradient {
			gradient[j] += kernel.Dot(z, r.Columns[j][from:end])
		}
	}
	return sum
}

// Mean returns the objective on these rows, which it reads afresh at each call.
func (r Rows) Mean(l *loss.Loss, l2 float64) descent.Objective { return r.meanOver(r.Len(), l, l2) }

// meanOver returns the objective (Σℓ)/count + (l2/2)·Σw² on these rows.
func (r Rows) meanOver(count int, l *loss.Loss, l2 float64) descent.Objective {
	total := kernel.SumOver(r.Len(), r.Len()*len(r.Columns) >= twoCoreCells, func(from, to int) descent.Objective {
		scratch := make([]float64, min(to-from, kernel.BlockRows))
		return func(params, gradient []float64) float64 { return r.total(l, params, gradient, scratch, from, to) }
	})
	return func(params, gradient []float64) float64 {
		return r.average(total(params, gradient), count, l2, params, gradient)
	}
}

// average turns sums over count rows into means, and adds the L2 penalty, which spares the intercept.
func (r Rows) average(sum float64, count int, l2 float64, params, gradient []float64) float64 {
	for j := range gradient {
		gradient[j] /= float64(count)
	}
	mean := sum / float64(count)
	if l2 > 0 {
		for _, weight := range params[r.intercepts:] {
			mean += l2 * weight * weight / 2 // in this order a tiny λ keeps the square from overflowing
		}
		if gradient != nil {
			floats.AddScaled(gradient[r.intercepts:], l2, params[r.intercepts:])
		}
	}
	return mean
}
