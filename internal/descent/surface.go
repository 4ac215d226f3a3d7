package descent

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Box is a range for each of two parameters.
type Box [2][2]float64

// Surface is a formula to descend, with the minima that a search around its box found.
type Surface struct {
	Formula *Formula
	Box     Box
	// Minima are the local minima found, lowest first.
	Minima []Minimum

	lowest   *Minimum // the lowest point seen, which is no minimum if the surface falls for ever
	spectrum *Spectrum
}

// NewSurface searches for the formula's minima from a grid of points in the box.
func NewSurface(formula *Formula, box Box) *Surface {
	s := &Surface{Formula: formula, Box: box}
	for _, point := range gridPoints(box, formula.Size, []int{0, 25, 6}[formula.Size]) {
		end, rested := s.slide(point)
		if end == nil {
			continue
		}
		if s.lowest == nil || end.Loss < s.lowest.Loss {
			s.lowest = end
		}
		known := func(m Minimum) bool { return floats.EqualApprox(m.Params, end.Params, 1e-3) }
		if rested && !slices.ContainsFunc(s.Minima, known) {
			s.Minima = append(s.Minima, *end)
		}
	}
	slices.SortStableFunc(s.Minima, func(a, b Minimum) int { return cmp.Compare(a.Loss, b.Loss) })
	if best := s.Best(); best != nil {
		s.spectrum = s.curvature(best.Params)
	}
	return s
}

// Size implements Problem.
func (s *Surface) Size() int { return s.Formula.Size }

// Rows implements Problem.
func (s *Surface) Rows() int { return 0 }

// Objective implements Problem.
func (s *Surface) Objective() Objective { return s.Formula.Evaluate }

// Spectrum implements Problem.
func (s *Surface) Spectrum() *Spectrum { return s.spectrum }

// Cost implements Problem.
func (s *Surface) Cost() float64 { return 10 * float64(len(s.Formula.Text)) }

// Best implements Problem.
func (s *Surface) Best() *Minimum {
	if len(s.Minima) == 0 || s.lowerThan(s.Minima[0].Loss) != nil {
		return nil
	}
	return &s.Minima[0]
}

func (s *Surface) lowerThan(loss float64) *Minimum {
	if s.lowest != nil && s.lowest.Loss < loss-1e-7*(1+math.Abs(loss)) {
		return s.lowest
	}
	return nil
}

func (s *Surface) goal(params []float64) *goal {
	loss := s.Formula.Evaluate(params, nil)
	around := func(at Minimum) *goal {
		g := newGoal(at, []float64{0.1, 0.1}, 1e-3)
		g.lower = s.lowerThan(at.Loss)
		return g
	}
	for _, known := range s.Minima {
		if g := around(known); g.reached(params, loss) && s.spectrum != nil {
			return g
		}
	}
	if saddle := s.saddleNear(params); saddle != nil {
		if g := around(*saddle); g.lower != nil && g.reached(params, loss) {
			g.saddle = true
			return g
		}
	}
	if end, rested := s.slide(params); rested {
		return around(*end)
	}
	return nil
}

// gridPoints spaces count points along each of the first size ranges of the box, ends included.
func gridPoints(box Box, size, count int) [][]float64 {
	points := [][]float64{nil}
	for _, span := range box[:size] {
		var longer [][]float64
		for _, point := range points {
			for _, value := range floats.Span(make([]float64, count), span[0], span[1]) {
				longer = append(longer, append(slices.Clone(point), value))
			}
		}
		points = longer
	}
	return points
}
