package descent

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent/optim"
	"downhill/internal/kernel"
	"downhill/internal/number"
)

// Stepper takes one step after another.
type Stepper struct {
	Method *Method
	// Step.Number counts the steps taken, and Step.Gradient is the one that the last of them used.
	optim.Step

	problem   Problem
	objective Objective
	slope     []float64 // the objective's gradient at Params
	batches   *batches  // nil where that gradient serves
	unclipped []float64 // the last step's gradient, kept only where there is a Clip
	direction []float64
	state     []float64 // the optimiser's vectors, end to end
}

// Advance is gradient descent: find the gradient, move against it, and measure the loss.
func (s *Stepper) Advance() {
	s.Rate = s.Method.Rate(s.Number)
	if s.batches != nil {
		s.Objective = s.batches.at(s.Number)
		s.Objective(s.Params, s.Gradient)
	} else {
		copy(s.Gradient, s.slope)
	}
	if s.Method.Clip > 0 {
		s.clip()
	}
	s.Number++
	s.Method.Optimizer.Direct(s.direction, &s.Step)
	if s.Method.InTurn {
		s.moveInTurn()
	} else {
		for j, d := range s.direction {
			s.Params[j] -= s.Rate * d // θ ← θ − α·d
		}
	}
	s.Loss = s.objective(s.Params, s.slope)
}

func (s *Stepper) clip() {
	s.unclipped = append(s.unclipped[:0], s.Gradient...)
	if length := floats.Norm(s.Gradient, 2); length > s.Method.Clip {
		floats.Scale(s.Method.Clip/length, s.Gradient)
	}
}

// moveInTurn finds each parameter's gradient only after those before it have moved.
func (s *Stepper) moveInTurn() {
	for j := range s.Params {
		if j > 0 {
			s.Objective(s.Params, s.direction)
			s.Gradient[j] = s.direction[j]
		}
		s.Params[j] -= s.Rate * s.Gradient[j]
	}
	copy(s.direction, s.Gradient)
}

// Ended tells why the run cannot stand where the last step has put it, given the loss before that. It is empty if it can.
func (s *Stepper) Ended(lossBefore float64) Reason {
	isHeld := kernel.AllFinite(s.Params) && kernel.AllFinite(s.state)
	if isHeld && number.Finite(s.Loss) && kernel.AllFinite(s.slope) {
		return ""
	}
	if partial, ok := s.problem.(Partial); ok && isHeld && partial.IsUndefined(s.Params, lossBefore) {
		return LeftDomain
	}
	return Overflow
}

// newStepper stands at the given step, from which it goes on exactly as the run did.
func newStepper(p Problem, m *Method, step int, params, state []float64) *Stepper {
	size := p.Size()
	s := &Stepper{
		Method: m, problem: p, objective: p.Objective(), batches: newBatches(p, m),
		direction: make([]float64, size), state: make([]float64, size*len(m.Optimizer.Remembered())),
	}
	s.Step = optim.Step{Params: make([]float64, size), Gradient: make([]float64, size), Beta: m.Beta, Beta2: m.Beta2, Number: step, Objective: s.objective}
	for j := 0; j < size && m.Optimizer.Uses("weight_decay"); j++ {
		s.WeightDecay = append(s.WeightDecay, m.DecayOf(p, j))
	}
	if curved, ok := p.(Curved); ok && m.Optimizer.UsesHessian {
		s.Hessian = curved.Hessian()
	}
	copy(s.Params, params)
	copy(s.state, state)
	s.State = slices.Collect(slices.Chunk(s.state, size))
	if s.batches == nil {
		s.slope = make([]float64, size)
	}
	s.Loss = s.objective(s.Params, s.slope)
	return s
}
