package check

import (
	"math"
	"slices"
)

// Where the lines hide part of a program's state, as losses do, the program is run from its start.

// replay runs the guess from a start, and hands over what it would print at each point until visit returns false.
func (m *imitator) replay(g *guess, start []float64, visit func(i int, values []float64) bool) {
	m.runUp(g.program, start, g.passes(0))
	for i := range g.points {
		if i > 0 {
			m.advance(g.program, m.state, g.passes(i))
		}
		if !visit(i, m.printed(g, m.state[:m.size])) {
			return
		}
	}
}

// milestone is a program's state so many passes after a start.
type milestone struct {
	program      *program
	start, state []float64
	passes       int
}

// runUp leaves in m.state the state after so many passes. The guesses for one program differ by
// a pass or by how they print, so a long run is made once and kept a pass short of its end.
func (m *imitator) runUp(p *program, start []float64, passes int) {
	const long = 4
	last := &m.milestone
	if passes < long || m.canLeap(p) {
		m.state = m.begin(p, start, m.state)
		m.advance(p, m.state, passes)
		return
	}
	if last.program != p || last.passes > passes || !slices.Equal(last.start, start) {
		*last = milestone{p, append(last.start[:0], start...), m.begin(p, start, last.state), passes - 1}
		if m.advance(p, last.state, last.passes); m.spent() {
			last.program = nil
		}
	}
	m.state = append(m.state[:0], last.state...)
	m.advance(p, m.state, passes-last.passes)
}

// printed is what the guess prints at some parameters. It holds until the next call.
func (m *imitator) printed(g *guess, params []float64) []float64 {
	switch g.shows {
	case Losses:
		if g.measure.Running {
			return m.measured(g, m.runningLoss(g.program, params), params)
		}
		return m.measured(g, m.lossAt(g.program, params, false), params)
	case Weights:
		return params[1:]
	}
	return params
}

// measured is a loss without its penalty, as the guess prints it.
func (m *imitator) measured(g *guess, loss float64, params []float64) []float64 {
	if g.measure.withPenalty {
		loss += penalise(g.l2, g.spared, params, nil)
	}
	m.oneLoss[0] = g.measure.print(loss)
	return m.oneLoss[:]
}

// shoot counts the points that a run from the guess's start accounts for.
func (m *imitator) shoot(g *guess) (count int) {
	if g.free {
		return m.findStart(g)
	}
	passes, seen := 0, make(extent, len(g.points[0].Values))
	var beside *shadow
	// excuse is the further error that a run with a sigmoid may have. Only lines that agreed without it show that the run is this one.
	excuse := func(values []float64) (further float64) {
		if g.shows == Losses {
			further = m.logError(g, m.state[:m.size])
		}
		if count < 2 || !m.mayBeChaotic(g.program) {
			return further
		} else if beside == nil {
			beside = m.newShadow(g, g.start, g.noise)
		}
		return further + m.wobble(beside, passes, values)
	}
	isExcused := func(point *Point, values []float64) bool {
		miss := distance(values, point.Values)
		return m.hasSigmoid(g.program) && miss < lostShare*largest(values) &&
			miss <= largest(point.radius)+m.leeway(g, point, seen, len(values)-1, passes)+excuse(values)
	}
	m.replay(g, g.start, func(i int, values []float64) bool {
		passes += g.passes(i)
		if seen.include(g.points[i].Values); !m.agrees(g, &g.points[i], values, seen, passes) && !isExcused(&g.points[i], values) {
			return false
		}
		count++
		return !m.spent()
	})
	return count
}

// agrees tells that values may have been printed as the point, so many passes after the start.
func (m *imitator) agrees(g *guess, point *Point, values []float64, seen extent, passes int) bool {
	for j, value := range point.Values {
		if !(math.Abs(values[j]-value) <= point.radius[j]+m.leeway(g, point, seen, j, passes)) {
			return false
		}
	}
	return true
}
