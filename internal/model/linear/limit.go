package linear

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// Steepest implements model.Problem.
func (r *Regression) Steepest(m *descent.Method) (float64, model.LimitKind) {
	switch plain := m.Optimizer.IsPlain(); {
	case r.Loss.MostCurvature == 0, m.Batch < r.Rows() && !plain:
	case m.Batch < r.Rows():
		return r.Loss.MostCurvature*r.longestBatch(m) + r.L2, model.Guaranteed
	case m.Optimizer.UsesHessian && r.bound.Condition() > 0.01/optim.Flat: // it cannot see the flattest direction
	case m.InTurn: // each move lowers the loss; beyond that the others may still make up for one that does not
		return r.bound.SteepestAxis(), model.Guaranteed
	case r.Loss.IsQuadratic():
		return r.bound.Steepest(), model.Exact
	case plain:
		return r.bound.Steepest(), model.Guaranteed
	case r.Loss.Solver == loss.Newton && r.best != nil:
		return r.spectrum.Steepest(), model.Local
	}
	return 0, ""
}

// longestBatch bounds the curvature of any batch by the mean of |x|² over its rows.
func (r *Regression) longestBatch(m *descent.Method) (longest float64) {
	lengths := make([]float64, r.Rows())
	for _, column := range r.Train.Columns {
		for i, value := range column {
			lengths[i] += value * value
		}
	}
	if m.Shuffle {
		return floats.Max(lengths)
	}
	for batch := range slices.Chunk(lengths, m.Batch) {
		longest = max(longest, floats.Sum(batch)/float64(len(batch)))
	}
	return longest
}

// UsualRate implements model.Problem.
func (r *Regression) UsualRate(m *descent.Method) float64 {
	switch {
	case m.Optimizer.Searches: // it is only where the search begins
		return 200 / r.bound.Steepest()
	case !m.IsProportional(): // α is then about the length of a step
		if r.best != nil && kernel.Largest(r.best.Params) > 0 {
			return kernel.Largest(r.best.Params)
		}
		return r.Unit
	case r.Loss.MostCurvature == 0:
		return r.Unit / r.bound.Steepest()
	}
	return 2 / r.bound.Steepest()
}
