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
	measures := s.measuresOf(&g)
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
	if g.pacing = g.usualPacing(); g.isPath() { // it has been tried as numbered
		return nil
	}
	return s.freed(g)
}

// spareNumbers counts the printed numbers beyond those that some start could always meet.
func (g *guess) spareNumbers(size int) int {
	if g.lacksIntercept {
		size--
	}
	return len(g.points)*len(g.points[0].Values) - size
}

// freed gives the guess a start that is to be found.
func (s *search) freed(g guess) (guesses []guess) {
	needed := 2
	if g.footing != guessed && !g.isUnstated() && g.last().hasSixDigits() {
		needed = 1
	}
	if g.isStepwise() || s.size > mostUnknowns || g.spareNumbers(s.size) < needed {
		return nil
	}
	leads := []int{0}
	if g.remembers() {
		leads = g.leads()
	}
	measures := s.measuresOf(&g)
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
	if g.shows != Losses || g.measure.Running || s.regression == nil || g.loss != s.regression.Loss {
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

// withRunningLoss is for a loop over the rows that adds up the loss as it goes.
func (s *search) withRunningLoss(g guess) []guess {
	if g.shows != Losses || g.batch == 0 || g.remembers() || len(g.points) < fewPoints/2 {
		return nil
	}
	g.measure.Running = true
	return append(s.asNumbered(g), s.fromAnyStart(g)...)
}

// maySkip tells that the lines may skip passes without numbering them. With so much freedom, a rare program could fit a few by chance.
func (g *guess) maySkip() bool {
	if g.counts != nil || len(g.points) < 2 || g.bugs > 1 || g.length > 3 {
		return false
	}
	return len(g.points) > 2 || !g.isUnstated() && (g.bugs == 0 || g.isStepwise() && g.last().hasSixDigits())
}

// atAnySpacing deduces from the lines how much was done between them.
func (s *search) atAnySpacing(g guess) (guesses []guess) {
	switch guesses = afterEachRow(g); {
	case !g.maySkip():
	case g.isStepwise():
		for _, g.every = range s.likelyGaps(&g) {
			guesses = append(guesses, g)
		}
	default:
		guesses = s.located(g)
		for _, g.every = range s.usualGaps() {
			if g.every > farthestLocated || len(g.points) < 3 {
				guesses = append(guesses, s.fromLikelyStarts(g)...)
			}
		}
	}
	return guesses
}

// spacedFromAnyStart is for the commonest programs, where neither the start nor the spacing is known.
func (s *search) spacedFromAnyStart(g guess) (guesses []guess) {
	if len(g.points) > 2 && g.maySkip() && (g.length == 0 || g.isPath() && g.remembers() || s.canLeap(g.program) && g.length <= 2 && g.kept == 0) {
		for _, g.every = range s.usualGaps() {
			if g.every <= farthestLocated || s.canLeap(g.program) {
				guesses = append(guesses, s.freed(g)...)
			}
		}
	}
	return guesses
}

// usualGaps are round, or the number of rows, by which a gap mimics a sum.
func (s *search) usualGaps() []int {
	return []int{10, 100, 2, 5, 20, 25, 50, 200, 500, 1000, s.problem.Rows()}
}

// farthestLocated is the most passes before the first line, and between two, that are looked through.
const farthestLocated = 100

// located looks for the first two lines along the run from a likely start. It is for lines without numbers that begin midway or skip passes.
func (s *search) located(g guess) (guesses []guess) {
	if len(g.points) < 3 || !g.showsItsStart() {
		return nil
	}
	s.expectMany(g.program)
	measures, seen := s.measuresFor(g.trace, g.program), make(extent, len(g.points[0].Values))
	seen.include(g.points[0].Values)
	seen.include(g.points[1].Values)
	for _, g.start = range s.starts {
		leads, last := slices.Repeat([]int{-1}, len(measures)), farthestLocated
		s.state = s.begin(g.program, g.start, s.state)
		for pass := 0; pass <= last && !s.spent(); pass++ {
			values, loss := s.state[s.size-len(seen):s.size], 0.0
			if g.shows == Losses {
				loss = s.lossAt(g.program, s.state[:s.size], false)
			}
			for k, measure := range measures {
				if g.measure = measure; g.shows == Losses {
					values = s.measured(&g, loss, s.state[:s.size])
				}
				if leads[k] < 0 && s.agrees(&g, &g.points[0], values, seen, pass) {
					leads[k], last = pass, pass+farthestLocated
				} else if leads[k] >= 0 && s.agrees(&g, &g.points[1], values, seen, pass) {
					g.lead, g.every = leads[k], pass-leads[k]
					guesses, last = append(guesses, g), pass
				}
			}
			s.advance(g.program, s.state, 1)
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
