package check

import (
	"math"
	"slices"
)

// weigh says what the guesses leave certain. The first is the answer only if every other that fits agrees with it.
func (s *search) weigh(guesses []*guess) *Result {
	best := guesses[0]
	result := &Result{Outcome: Differs, Differences: best.differences}
	contested, tied, common := false, false, best.differences
	for _, g := range slices.Concat(guesses[1:], s.nearMisses(best), s.untriedBugs(best)) {
		listed := func(known []Difference) bool { return slices.Equal(known, g.differences) }
		asShort := g.length <= best.length
		switch {
		case listed(best.differences) || slices.ContainsFunc(result.Ties, listed) || slices.ContainsFunc(result.Rivals, listed):
		case s.alike(best, g):
			if asShort || sound(best.differences) && !sound(g.differences) {
				result.Ties = append(result.Ties, g.differences)
			}
			tied = tied || asShort && sound(g.differences) != sound(best.differences)
		default:
			result.Rivals = append(result.Rivals, g.differences)
			if contested = contested || !agree(best.differences, g.differences); asShort {
				common = slices.DeleteFunc(slices.Clone(common), func(d Difference) bool { return !g.has(d) })
			}
		}
	}
	switch all := append([][]Difference{best.differences}, result.Rivals...); {
	case !s.showsSteps(best): // so much would fit that a list would mislead
		return &Result{Outcome: Unclear}
	case contested:
		return &Result{Outcome: Unclear, Rivals: all}
	case tied:
		return &Result{Outcome: Tied, Ties: append([][]Difference{best.differences}, result.Ties...)}
	case len(common) < len(best.differences): // the verdict is certain, and a convention is not
		result.Differences, result.Rivals = common, all
	case len(common) == 0:
		result.Outcome = Correct
	}
	return result
}

// alike tells whether two programs take the same steps on this problem from anywhere, so that no digits could part them.
func (s *search) alike(a, b *guess) bool {
	anywhere := make([]float64, s.problem.Size())
	for j := range anywhere {
		anywhere[j] = math.Sin(float64(j+1)) * s.reach(a.program, j) // further out, a sigmoid is flat
	}
	if a.lacksIntercept || b.lacksIntercept {
		anywhere[0] = 0
	}
	froms := [][]float64{anywhere}
	if a.isPath() {
		froms = append(froms, a.points[0].Values)
	}
	for _, from := range froms {
		byA, byB := s.begin(a.program, from, nil), s.begin(b.program, from, nil)
		for range 2 { // one pass would not show what a program remembers
			s.advance(a.program, byA, 1)
			s.advance(b.program, byB, 1)
			if !(distance(byA[:s.size], byB[:s.size]) <= 1e-13*largest(byA[:s.size])) {
				return false
			}
		}
	}
	return true
}
