package descent

import "downhill/internal/number"

// stepper takes one step after another.
type stepper struct {
	method    *Method
	objective Objective
	batches   *batches // nil where the objective's own gradient serves

	step   int
	params []float64
	memory Memory
	loss   float64   // at params, over all rows
	slope  []float64 // the objective's gradient at params

	// What the last step used.
	gradient, direction []float64
	fresh               []float64
}

// newStepper stands at the given step, from which it goes on exactly as the run did.
func newStepper(p Problem, m *Method, step int, params, memory []float64) *stepper {
	vector := func(values []float64) []float64 {
		v := make([]float64, p.Size())
		copy(v, values)
		return v
	}
	s := &stepper{
		method: m, objective: p.Objective(), step: step, params: vector(params),
		memory:   Memory{vector(memory), vector(memory[len(memory)/2:])},
		gradient: vector(nil), direction: vector(nil), fresh: vector(nil),
	}
	if p.Cost() > worthRecalling {
		s.objective = recalling(s.objective)
	}
	if r, ok := p.(*Regression); ok && m.needsRows(p) {
		s.batches = newBatches(r, m)
	} else {
		s.slope = vector(nil)
	}
	s.loss = s.objective(s.params, s.slope)
	return s
}

// advance is gradient descent: find the gradient, move against it, measure the loss.
func (s *stepper) advance() {
	alpha := s.method.Rate(s.step)
	gradientAt := s.objective
	if s.batches != nil {
		gradientAt = s.batches.at(s.step)
		gradientAt(s.params, s.gradient)
	} else {
		copy(s.gradient, s.slope)
	}
	s.step++
	s.method.Optimizer.direct(s.direction, s.gradient, s.memory, s.method.Beta, s.step)
	for j := range s.params {
		if s.method.InTurn && j > 0 { // the parameters before this one have moved already
			gradientAt(s.params, s.fresh)
			s.gradient[j], s.direction[j] = s.fresh[j], s.fresh[j]
		}
		s.params[j] -= alpha * s.direction[j]
	}
	s.loss = s.objective(s.params, s.slope)
}

func (s *stepper) finite() bool {
	return number.Finite(s.loss) && allFinite(s.params) && allFinite(s.slope) && allFinite(s.memory.Squares)
}
