package network

import (
	"downhill/internal/descent"
	"downhill/internal/kernel"
	"downhill/internal/model/linear"
)

// These methods implement descent.Problem, Batched and Validated.

// From this many rows × parameters, a second core saves more time than it costs.
const twoCoreCells = 120_000

func (n *Network) Objective() descent.Objective { return n.meanOver(n.Train, n.L2) }

func (n *Network) HeldOut() descent.Objective {
	if n.Validation.Len() == 0 {
		return nil
	}
	return n.meanOver(n.Validation, 0)
}

func (n *Network) OnRows(m *descent.Method) func(rows []int) descent.Objective {
	if m.Batch >= n.Rows() {
		return nil
	}
	b, batch := n.newBlock(m.Batch), stretch{Rows: n.Train}
	mean := func(params, gradient []float64) float64 {
		return n.average(b.total(batch, params, gradient), batch.to, n.L2, params, gradient)
	}
	return func(rows []int) descent.Objective {
		batch.picked, batch.to = rows, len(rows)
		return mean
	}
}

// meanOver returns the objective (Σℓ)/rows + (l2/2)·Σw².
func (n *Network) meanOver(rows linear.Rows, l2 float64) descent.Objective {
	total := kernel.SumOver(rows.Len(), n.takesTwoCores(rows.Len()), func(from, to int) descent.Objective {
		b := n.newBlock(to - from)
		return func(params, gradient []float64) float64 {
			return b.total(stretch{Rows: rows, from: from, to: to}, params, gradient)
		}
	})
	return func(params, gradient []float64) float64 {
		return n.average(total(params, gradient), rows.Len(), l2, params, gradient)
	}
}

func (n *Network) takesTwoCores(rows int) bool { return rows*n.Size() >= twoCoreCells }

// average turns sums over count rows into means, and adds the L2 penalty, which spares every bias.
func (n *Network) average(sum float64, count int, l2 float64, params, gradient []float64) float64 {
	for j := range gradient {
		gradient[j] /= float64(count)
	}
	mean := sum / float64(count)
	for layer := 1; layer <= n.Depth() && l2 > 0; layer++ {
		from, to := n.Span(layer)
		for unit := from; unit < to; unit += n.perUnit(layer) {
			for j, end := unit+n.Biases, unit+n.perUnit(layer); j < end; j++ {
				if mean += l2 * params[j] * params[j] / 2; gradient != nil {
					gradient[j] += l2 * params[j]
				}
			}
		}
	}
	return mean
}
