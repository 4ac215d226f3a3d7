package descent

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// ReplayBlock is the least number of steps between checkpoints.
const ReplayBlock = 16

// A run keeps every step's parameters while they are at most mostWhole numbers. A longer one keeps its first
// openingSteps, and then a few steps of each of so many blocks that they hold about mostWhole numbers again.
const mostWhole, openingSteps, keptOfBlock = 1_000_000, 2048, 4

// history holds a run's parameters, in memory that does not grow with steps × parameters.
// Each block of steps begins at a checkpoint, from which the steps that were let go can be replayed.
type history struct {
	size, block int
	// The steps before opening are all kept. Later lists the others.
	opening int
	later   []int
	params  []float64
	// states holds the optimiser's state at each checkpoint.
	states    []float64
	stateSize int
	// replayed holds the whole of the block that begins at replayedFrom.
	replayed     []float64
	replayedFrom int
}

func planHistory(p Problem, m *Method) (h history, steps, checkpoints int) {
	h = history{size: p.Size(), block: ReplayBlock, opening: m.Steps + 1, stateSize: p.Size() * len(m.Optimizer.Remembered())}
	if steps = m.Steps + 1; steps*h.size > mostWhole {
		h.block *= 1 + keptOfBlock*m.Steps*h.size/mostWhole/ReplayBlock
		h.opening = (openingSteps/h.block + 1) * h.block
		steps = h.opening + keptOfBlock*(m.Steps/h.block) + h.block
	}
	return h, steps, m.Steps/h.block + 1
}

func newHistory(p Problem, m *Method) history {
	h, steps, checkpoints := planHistory(p, m)
	h.params, h.states = make([]float64, 0, steps*h.size), make([]float64, 0, checkpoints*h.stateSize)
	return h
}

// keep adds the stepper's step.
func (h *history) keep(s *Stepper, losses []float64) {
	if s.Number%h.block == 0 {
		h.states = append(h.states, s.state...)
		if s.Number > h.opening {
			h.thin(losses[s.Number-h.block : s.Number])
		}
	}
	if h.params = append(h.params, s.Params...); s.Number >= h.opening {
		h.later = append(h.later, s.Number)
	}
}

// thin lets go of most of the last block. The first two steps show a zigzag, and the extremes of the loss its envelope.
func (h *history) thin(losses []float64) {
	first := len(h.later) - h.block
	chosen := slices.Compact(slices.Sorted(slices.Values([]int{0, 1, floats.MinIdx(losses), floats.MaxIdx(losses)})))
	for k, i := range chosen {
		h.later[first+k] = h.later[first+i]
		copy(h.at(h.opening+first+k), h.at(h.opening+first+i))
	}
	h.later, h.params = h.later[:first+len(chosen)], h.params[:(h.opening+first+len(chosen))*h.size]
}

// trim gives back the room of steps never taken, where the copy is small beside it.
func (r *Run) trim() {
	if r.Steps() < r.Method.Steps/16 {
		r.Losses, r.params, r.states = slices.Clone(r.Losses), slices.Clone(r.params), slices.Clone(r.states)
	}
}

func (h *history) at(i int) []float64 { return h.params[i*h.size : (i+1)*h.size : (i+1)*h.size] }

// Params are the parameters at a step. The caller must not change them.
func (r *Run) Params(step int) []float64 {
	if step < r.opening {
		return r.at(step)
	}
	return r.laterParams(step)
}

func (r *Run) laterParams(step int) []float64 {
	if i, isKept := slices.BinarySearch(r.later, step); isKept {
		return r.at(r.opening + i)
	}
	if from := step - step%r.block; r.replayed == nil || r.replayedFrom != from {
		r.replayed, r.replayedFrom = make([]float64, 0, r.block*r.size), from
		for s := r.From(from); s.Number < from+r.block; s.Advance() {
			r.replayed = append(r.replayed, s.Params...)
		}
	}
	return r.replayed[step%r.block*r.size:][:r.size:r.size]
}

// NextKept is the first step from the given one on whose Params need no replay. The last step is always kept.
func (r *Run) NextKept(step int) int {
	if step < r.opening || step > r.Steps() {
		return step
	}
	i, _ := slices.BinarySearch(r.later, step)
	return r.later[i]
}

// RunBytes bounds the memory of a run of the method.
func RunBytes(p Problem, m *Method) int64 {
	h, steps, checkpoints := planHistory(p, m)
	numbers := 5*(m.Steps+1) + (steps+h.block)*h.size + checkpoints*h.stateSize
	if m.Batch < p.Rows() { // a batch, and the order of the rows in two passes
		batch := m.Batch * (h.size + 1)
		if table, ok := p.(interface{ Bytes() int }); ok { // a network has far more parameters than columns
			batch = min(batch, table.Bytes()/8)
		}
		numbers += batch + 2*p.Rows()
	}
	if m.Optimizer.UsesHessian { // it, and the matrices that invert it
		numbers += 5 * h.size * h.size
	}
	return 8 * int64(numbers)
}

// Bytes is the memory that the run holds, apart from its Problem.
func (r *Run) Bytes() int {
	return 8 * (cap(r.params) + cap(r.later) + cap(r.spent) + cap(r.states) + cap(r.Losses) + cap(r.Validation))
}
