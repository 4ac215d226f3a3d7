package check

import (
	"math"
	"slices"

	"downhill/internal/number"
)

// proposer completes a guess that has only its reading and its program, in each way worth trying.
type proposer func(bare guess) []guess

// usualPacing goes by the step numbers, or takes a line for a pass.
func (t *trace) usualPacing() pacing {
	if t.counts != nil {
		return pacing{}
	}
	return pacing{every: 1}
}

// leads are the passes that may come before the first point: counted from 0 or from 1, and printed before the step or after it.
func (g *guess) leads() []int {
	switch {
	case g.counts == nil && len(g.points) == 1:
		return nil
	case g.counts == nil:
		return slices.Compact([]int{0, 1, g.every})
	case g.counts[0] == 0:
		return []int{0, 1}
	}
	return []int{g.counts[0], g.counts[0] - 1, g.counts[0] + 1}
}

func (s *search) asNumbered(g guess) []guess {
	const longestLead = 1000
	switch g.pacing = g.usualPacing(); {
	case g.isStepwise():
		return []guess{g}
	case g.isPath() && s.size <= mostUnknowns: // the first line gives the start away
		var guesses []guess
		for _, lead := range g.leads() {
			if g.free, g.lead = true, lead; lead <= longestLead {
				guesses = append(guesses, g)
			}
		}
		return guesses
	}
	return s.fromLikelyStarts(g)
}

func (s *search) fromLikelyStarts(g guess) (guesses []guess) {
	if len(g.points) > 1 && !g.showsItsStart() {
		return nil
	}
	measures := s.measuresFor(g.trace, g.program)
	for _, g.start = range s.starts {
		for _, g.lead = range g.leads() {
			for _, g.measure = range measures {
				guesses = append(guesses, g)
			}
		}
	}
	return guesses
}

// showsItsStart tells that the first values have too many digits to agree with a start by chance.
func (t *trace) showsItsStart() bool {
	const sharp = 2000
	return slices.ContainsFunc(t.points[:2], func(p Point) bool { return largest(p.Values) > sharp*largest(p.radius) })
}

func (s *search) fromAnyStart(g guess) []guess {
	g.pacing = g.usualPacing()
	return s.freed(g)
}

// couldShowStart tells that the lines are more than any start would fit.
func (s *search) couldShowStart(t *trace) bool {
	return len(t.points)*len(t.points[0].Values) >= s.size+2
}

// freed gives the guess a start that is to be found.
func (s *search) freed(g guess) (guesses []guess) {
	if g.isPath() || s.size > mostUnknowns || !s.couldShowStart(g.trace) {
		return nil
	}
	leads := []int{0}
	if g.remembers() {
		leads = g.leads()
	}
	measures := s.measuresFor(g.trace, g.program)
	if g.nearby { // another measure would need another start
		measures = slices.DeleteFunc(measures, func(m Measure) bool { return m.factor != g.measure.factor })
	}
	g.free = true
	for _, g.measure = range measures {
		for _, g.lead = range leads {
			if !s.isBelowLowest(&g) {
				guesses = append(guesses, g)
			}
		}
	}
	return guesses
}

// isBelowLowest tells that a loss is one that no parameters give.
func (s *search) isBelowLowest(g *guess) bool {
	if g.shows != Losses || s.regression == nil || g.loss != s.regression.Loss {
		return false
	}
	lowest := 0.99 * g.measure.print(s.lowestLoss())
	return slices.ContainsFunc(g.points, func(p Point) bool { return p.Values[0]+p.radius[0] < lowest })
}

// afterEachRow is for a print inside the loop over the rows, with or without the start before it.
func afterEachRow(g guess) []guess {
	if !g.isStepwise() || !g.has(PerRow) || !g.consecutive() {
		return nil
	}
	g.pacing = pacing{every: 1, afterRows: true}
	later := g
	later.firstRow = 1
	return []guess{g, later}
}

// everyFewPasses is for lines that skip passes and do not number them.
func (s *search) everyFewPasses(g guess) (guesses []guess) {
	// With so much freedom a few points could agree with a slip by chance.
	if g.counts != nil || len(g.points) < 2 || len(g.differences) > 2 || g.bugs > 0 && (len(g.points) < 3 || !g.isStepwise()) {
		return nil
	}
	if g.isStepwise() {
		for _, g.every = range s.likelyGaps(&g) {
			guesses = append(guesses, g)
		}
		return guesses
	}
	for _, g.every = range []int{2, 5, 10, 20, 25, 50, 100, 200, 500, 1000} {
		if guesses = append(guesses, s.fromLikelyStarts(g)...); s.canLeap(g.program) && len(g.differences) <= 1 {
			guesses = append(guesses, s.freed(g)...)
		}
	}
	return guesses
}

// likelyGaps finds the number of passes that brings the first point nearest to the second, and those around it.
func (m *imitator) likelyGaps(g *guess) (gaps []int) {
	const mostUnprinted = 1000
	first, second := g.points[0], g.points[1]
	reach := 4 * (distance(first.Values, second.Values) + largest(first.radius) + largest(second.radius))
	params, nearest, best, beyond := slices.Clone(first.Values), math.Inf(1), 0, 0
	before, lastStep := make([]float64, len(params)), 0.0
	m.expectMany(g.program)
	for passes := 1; passes <= mostUnprinted && !m.spent(); passes++ {
		copy(before, params)
		m.advance(g.program, params, 1)
		d, step := distance(params, second.Values), distance(params, before)
		if d < nearest {
			nearest, best = d, passes
		}
		if beyond++; d <= reach {
			beyond = 0
		}
		goneBy := beyond == 2 // a zigzag is out of reach on every other pass
		if tooSlow := step <= lastStep && 2*step*float64(mostUnprinted-passes) < d; goneBy || tooSlow {
			break
		}
		lastStep = step
	}
	for _, every := range []int{best, best - 1, best + 1, int(number.Round(float64(best), 1))} {
		if every > 1 && !slices.Contains(gaps, every) {
			gaps = append(gaps, every)
		}
	}
	return gaps
}
