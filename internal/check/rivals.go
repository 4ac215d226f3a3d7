package check

import (
	"math"
	"slices"
)

// weigh sorts the other guesses into ties and rivals of the first, and says what they leave certain.
func (s *search) weigh(guesses []*guess) *Result {
	best := guesses[0]
	result := &Result{Outcome: Differs, Differences: best.differences}
	unsure := false
	for _, g := range guesses[1:] {
		listed := func(known []Difference) bool { return slices.Equal(known, g.differences) }
		asFew := len(g.differences) == len(best.differences)
		switch {
		case listed(best.differences) || slices.ContainsFunc(result.Ties, listed) || slices.ContainsFunc(result.Rivals, listed):
		case s.alike(best, g):
			if asFew || len(best.differences) == 0 && !g.has(InTurn) {
				result.Ties = append(result.Ties, g.differences)
			}
		default:
			result.Rivals = append(result.Rivals, g.differences)
			// Lines that do not even show how long the steps are cannot be called correct.
			otherPace := g.has(Sign) || g.pacing == best.pacing && (g.has(Sum) || g.has(Doubled) || g.has(PerRow))
			unsure = unsure || asFew || len(best.differences) == 0 && otherPace
		}
	}
	switch {
	case len(best.differences) == 0 && !unsure:
		result.Outcome = Correct
	case len(best.differences) == 0 && s.atMinimum(best.points[len(best.points)-1]):
		result.Outcome, result.Rivals = Arrived, nil
	case unsure:
		result.Rivals = slices.DeleteFunc(append([][]Difference{best.differences}, result.Rivals...),
			func(rival []Difference) bool { return len(rival) != len(best.differences) || len(rival) == 0 })
		result.Outcome, result.Differences, result.Ties = Unclear, []Difference{}, nil
	}
	return result
}

// alike tells whether two programs take the same step on this problem from anywhere, so that no digits could part them.
func (s *search) alike(a, b *guess) bool {
	from := make([]float64, s.problem.Size())
	for j := range from {
		from[j] = math.Sin(float64(j + 1)) // nowhere special
	}
	byA, byB := slices.Clone(from), slices.Clone(from)
	s.advance(a.program, byA, 0, s.perPass(a.program))
	s.advance(b.program, byB, 0, s.perPass(b.program))
	return distance(byA, byB) <= 1e-13*largest(byA)
}

// atMinimum tells whether each parameter is surely within 1% of the minimiser's.
func (s *search) atMinimum(point Point) bool {
	best := s.problem.Best()
	if best == nil {
		return false
	}
	for j, value := range best.Params {
		if math.Abs(point.Params[j]-value)+point.radius[j] > 0.01*max(math.Abs(value), 0.01*largest(best.Params), 1e-3) {
			return false
		}
	}
	return true
}
