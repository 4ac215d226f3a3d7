package check

import (
	"cmp"
	"context"
	"sync"

	"downhill/internal/model"
)

// imitator takes the steps that a program would take.
//
// A program's state is its parameters, followed by what it remembers, if anything: a gradient, or what is left of α.
type imitator struct {
	*workshop
	scorer
	ctx     context.Context
	problem model.Problem
	size    int
	alpha   float64
	// budget is the estimated nanoseconds of work left. Once it is spent, or ctx has ended, no steps are taken.
	budget float64
	// lossAtZero is the loss with every parameter at 0, which tells the size of the targets.
	lossAtZero float64
	lowestLoss func() float64

	// leaps are those of the program that last leapt, by their number of passes.
	leaper *program
	leaps  map[int]affine
	// milestone is of the last long run that could not leap.
	milestone milestone

	gradient, sum, state, running, room []float64
	oneLoss                             [1]float64
}

func newImitator(ctx context.Context, problem model.Problem, alpha, budget float64) *imitator {
	size := problem.Size()
	m := &imitator{
		workshop: newWorkshop(problem), ctx: ctx, problem: problem, size: size, alpha: alpha, budget: budget,
		leaps: map[int]affine{}, gradient: make([]float64, size), sum: make([]float64, size),
	}
	if m.scorer = m.newScorer(); m.regression != nil {
		m.lossAtZero = m.lossAt(m.plain, make([]float64, size), false)
		m.lowestLoss = sync.OnceValue(m.findLowestLoss)
	}
	return m
}

func (m *imitator) spent() bool { return m.budget < 0 || m.ctx.Err() != nil }

// lossAt is the mean loss as the program works it out.
func (m *imitator) lossAt(p *program, params []float64, withPenalty bool) float64 {
	m.budget -= 2 * m.cost(p, 0, m.problem.Rows())
	value := m.meanLoss(p, params)
	if withPenalty {
		value += penalise(p.l2, p.spared, params, nil)
	}
	return value
}

// runningLoss is the mean loss over the pass that begins at params, each row's being taken just before the update that it is part of.
func (m *imitator) runningLoss(p *program, params []float64) (mean float64) {
	n := m.problem.Rows()
	size := cmp.Or(p.batch, n)
	m.budget -= m.cost(p, 0, n)
	m.running = m.begin(p, params, m.running)
	for first := 0; first < n; first += size {
		end, own := min(first+size, n), m.inOwnUnits(p, m.running[:m.size])
		for i := first; i < end; i++ {
			mean += p.loss.Value(m.table.Train.Score(i, own), m.target(p, i)) / float64(n)
		}
		m.update(p, m.running, batch{first, end, end - first}, p.keptInPass)
	}
	return mean
}

// batch is the rows from first up to end, whose sum is divided by count.
type batch struct{ first, end, count int }

func (m *imitator) wholeOf(p *program) batch { return batch{p.first, p.end, m.problem.Rows()} }

// slopeAt leaves in m.gradient what the program takes for the gradient.
func (m *imitator) slopeAt(p *program, params []float64, rows batch) {
	m.budget -= m.cost(p, rows.first, rows.end)
	if m.meanSlope(p, params, rows.first, rows.end, rows.count, m.gradient); p.route != nil {
		p.route(m.gradient)
	}
	if penalise(p.l2, p.spared, params, m.gradient); p.alter != nil {
		p.alter(m.gradient)
	}
}

// begin gives the program's state at a start, in the room of an old state.
func (m *imitator) begin(p *program, start, state []float64) []float64 {
	state = append(state[:0], start...)
	if p.lacksIntercept {
		state[0] = 0
	}
	if !p.remembers() {
		return state
	}
	if p.decay > 0 {
		return append(state, 1)
	}
	if clear(m.gradient); p.stale {
		m.slopeAt(p, state, m.wholeOf(p))
	}
	return append(state, m.gradient...)
}

// advance makes so many of the program's passes.
func (m *imitator) advance(p *program, state []float64, passes int) {
	if passes > 0 && m.canLeap(p) && (passes > len(state) || m.leaper == p) {
		m.leap(p, len(state), passes).apply(state)
		return
	}
	for i := 0; i < passes && !m.spent(); i++ {
		m.pass(p, state)
	}
}

func (m *imitator) pass(p *program, state []float64) {
	if p.batch == 0 {
		m.update(p, state, m.wholeOf(p), p.kept)
	}
	for i := 0; p.batch > 0 && i < m.problem.Rows() && m.budget >= 0; i += p.batch {
		m.updateFromRow(p, state, i)
	}
	if p.decay > 0 {
		state[m.size] *= p.decay
	}
}

func (m *imitator) updateFromRow(p *program, state []float64, i int) {
	kept, end := p.keptInPass, min(i+p.batch, m.problem.Rows())
	if i == 0 {
		kept = p.kept
	}
	m.update(p, state, batch{i, end, end - i}, kept)
}

// update moves each parameter once. Kept is the share of the last gradient that is still in the sum.
func (m *imitator) update(p *program, state []float64, rows batch, kept float64) {
	params, sum, alpha := state[:m.size], m.sum, m.alpha*p.pace
	if p.decay > 0 {
		alpha *= state[m.size]
	} else if p.remembers() {
		sum = state[m.size:]
	}
	for _, turn := range p.turns {
		if m.budget -= 10; m.budget < 0 {
			return
		}
		if !p.stale {
			m.slopeAt(p, params, rows)
		}
		for j := turn[0]; j < turn[1]; j++ {
			switch {
			case p.stale:
			case kept == 0:
				sum[j] = m.gradient[j]
			default:
				sum[j] = kept*sum[j] + m.gradient[j]
			}
			params[j] -= alpha * p.factors[j] * sum[j]
		}
	}
}
