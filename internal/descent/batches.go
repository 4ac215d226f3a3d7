package descent

// batches deals the training rows to the steps.
type batches struct {
	problem *Regression
	method  *Method
	order   []int
	dealt   int   // the pass that order belongs to
	current []int // the rows of the batch last asked for
	picked  Rows
	scratch []float64
	mean    Objective
}

func newBatches(r *Regression, m *Method) *batches {
	b := &batches{problem: r, method: m, order: Sequence(r.Rows()), dealt: -1}
	if m.Batch >= r.Rows() {
		b.mean = r.Train.meanOver(r.Rows(), r.Loss, r.L2)
		return b
	}
	b.picked, b.scratch = newRows(m.Batch, r.Size()), make([]float64, min(m.Batch, blockRows))
	b.mean = func(params, gradient []float64) float64 {
		sum := b.picked.total(r.Loss, params, gradient, b.scratch, 0, len(b.current))
		return average(sum, len(b.current), r.L2, params, gradient)
	}
	return b
}

// at returns the mean loss over the batch of the step that leaves step k.
func (b *batches) at(k int) Objective {
	pass, n := b.method.Pass(b.problem), b.problem.Rows()
	if pass == 1 {
		return b.mean
	}
	if b.method.Shuffle && b.dealt != k/pass {
		b.dealt = k / pass
		b.order = NewRandom(b.method.Seed, FirstPassStream+b.dealt).Permutation(n)
	}
	from := k % pass * b.method.Batch
	b.current = b.order[from:min(from+b.method.Batch, n)]
	b.problem.Train.pickInto(b.picked, b.current)
	return b.mean
}
