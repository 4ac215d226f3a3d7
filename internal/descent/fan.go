package descent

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
