package descent

import "downhill/internal/random"

// batches deals the training rows to the steps.
type batches struct {
	method  *Method
	on      func(rows []int) Objective
	pass    int
	order   []int
	dealt   int   // the pass that order belongs to
	current []int // the rows of the batch last asked for, or nil for all of them
}

// newBatches returns nil where every step uses the problem's own Objective.
func newBatches(p Problem, m *Method) *batches {
	if batched, ok := p.(Batched); ok {
		if on := batched.OnRows(m); on != nil {
			return &batches{method: m, on: on, pass: m.Pass(p), order: random.Sequence(p.Rows()), dealt: -1}
		}
	}
	return nil
}

// at returns the mean loss over the batch of the step that leaves step k.
func (b *batches) at(k int) Objective {
	if b.pass == 1 {
		return b.on(nil)
	}
	if b.method.Shuffle && b.dealt != k/b.pass {
		b.dealt = k / b.pass
		b.order = random.New(b.method.Seed, random.FirstPassStream+b.dealt).Permutation(len(b.order))
	}
	from := k % b.pass * b.method.Batch
	b.current = b.order[from:min(from+b.method.Batch, len(b.order))]
	return b.on(b.current)
}

// Fan gives, at one point, the gradient over all rows and those of other batches of the same pass as the step that leaves step k.
// It takes at most so many batches, evenly spread over the pass.
func Fan(p Problem, m *Method, k int, params []float64, most int) (whole []float64, others [][]float64) {
	whole = make([]float64, len(params))
	p.Objective()(params, whole)
	batches := newBatches(p, m)
	count := min(most+1, batches.pass)
	for i := 1; i < count; i++ {
		gradient := make([]float64, len(params))
		batches.at(k-k%batches.pass+(k+i*batches.pass/count)%batches.pass)(params, gradient)
		others = append(others, gradient)
	}
	return whole, others
}
