package check

import (
	"math"
	"slices"
)

// A logistic run at too large an α does not overflow. It bounces, and may blow up the last digit of its arithmetic
// until two correct programs print different numbers. How fast is measured with a second run that is slightly off.

// lostShare is the share of a value by which arithmetic may move it before it tells nothing.
const lostShare = 0.02

// shadow is a run whose steps are off by a small share.
type shadow struct {
	*guess
	state  []float64
	passes int
	// apart is the furthest that it has been seen from the run itself.
	apart float64
}

func (m *imitator) newShadow(g *guess, start []float64, share float64) *shadow {
	turn := 0.0
	shaken := g.changed(func(p *program) {
		p.alter = func(gradient []float64) {
			if g.alter != nil {
				g.alter(gradient)
			}
			for j := range gradient { // unevenly, or the errors of a run that goes to and fro would cancel
				turn++
				gradient[j] *= 1 + share*math.Sin(turn*turn)
			}
		}
	})
	return &shadow{guess: shaken, state: m.begin(shaken.program, start, nil)}
}

// mayBeChaotic is false where every pass is the same linear map, which blows up the values as fast as their errors.
func (m *imitator) mayBeChaotic(p *program) bool { return m.hasSigmoid(p) && !p.isAffine() }

// wobble is how far arithmetic may have moved the values that the run prints after so many passes.
func (m *imitator) wobble(s *shadow, passes int, values []float64) float64 {
	values = slices.Clone(values)
	m.advance(s.program, s.state, passes-s.passes)
	s.passes, s.apart = passes, max(s.apart, distance(values, m.printed(s.guess, s.state[:m.size])))
	return margin * s.apart
}

// logError is what rounding does to a loss that takes log(1 − p), as nearly everybody's does, where p is close to 1.
func (m *imitator) logError(g *guess, params []float64) (mean float64) {
	train, own := m.regression.Train, m.inOwnUnits(g.program, params)
	m.budget -= m.cost(g.program, 0, train.Len())
	for i := range train.Len() {
		mean += (1 - m.target(g.program, i)) * math.Exp(min(train.Score(i, own), -math.Log(g.noise*storing))) / float64(train.Len())
	}
	return g.measure.print(2 * g.noise * storing * mean)
}

// isLostBy tells that correct arithmetic could print almost anything at point i.
func (m *imitator) isLostBy(g *guess, i int) (lost bool) {
	if !m.mayBeChaotic(g.program) {
		return false
	}
	isLost := func(s *shadow, passes int, values []float64) bool {
		most := lostShare * largest(values)
		return most < m.wobble(s, passes, values) && !m.spent()
	}
	if g.isStepwise() {
		from := g.points[i-1]
		share := max(g.noise, largest(from.radius)/max(largest(from.Values), 1))
		return g.passes(i) > 1 && share < lostShare/1000 && isLost(m.newShadow(g, from.Values, share), g.passes(i), m.predict(g, i, from.Values))
	}
	passes, beside := 0, m.newShadow(g, g.start, g.noise)
	m.replay(g, g.start, func(k int, values []float64) bool {
		passes += g.passes(k)
		lost = isLost(beside, passes, values)
		return !lost && k < i
	})
	return lost
}
