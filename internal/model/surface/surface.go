// Package surface is a typed formula as something to descend.
package surface

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/expr"
	"downhill/internal/kernel"
	"downhill/internal/model"
	"downhill/internal/number"
)

// Surface is a formula to descend, with the minima that a search around its box found.
type Surface struct {
	Formula *expr.Formula
	box     model.Box
	minima  []descent.Point // lowest first

	lowest   *descent.Point // the lowest point seen, which is no minimum if the surface falls for ever
	relief   float64        // a typical height above the lowest point of the box, or 1 if that is less
	highest  []float64      // the highest point of the box
	spectrum *model.Spectrum
}

// New searches for the formula's minima from the hollows of a grid over the box.
func New(formula *expr.Formula, box model.Box) *Surface {
	s := &Surface{Formula: formula, box: box}
	for _, point := range s.survey() {
		end, ending := s.slide(point, math.Inf(1))
		if s.lowest == nil || end.Loss < s.lowest.Loss {
			s.lowest = end
		}
		known := func(m descent.Point) bool { return floats.EqualApprox(m.Params, end.Params, 1e-3) }
		if ending == model.Hollow && !slices.ContainsFunc(s.minima, known) {
			s.minima = append(s.minima, *end)
		}
	}
	slices.SortStableFunc(s.minima, func(a, b descent.Point) int { return cmp.Compare(a.Loss, b.Loss) })
	// Of equally low minima the gentlest comes first: a rate too large to rest there can rest at none.
	for i, m := range s.minima {
		if s.lowerThan(m.Loss) != nil {
			break
		}
		if here := s.curvature(m.Params); here != nil && (s.spectrum == nil || here.Steepest() < 0.999*s.spectrum.Steepest()) {
			s.minima[0], s.minima[i], s.spectrum = m, s.minima[0], here
		}
	}
	return s
}

// survey measures the relief, and lists the grid points that have no lower neighbour, lowest first.
// The corners and the middle are added, since a surface may fall for ever beyond a rim.
func (s *Surface) survey() (starts [][]float64) {
	const mostHollows = 25
	size := s.Size()
	count := []int{1: 401, 2: 41}[size]
	points := model.GridPoints(s.box, size, count)
	heights := make([]float64, len(points))
	var inside, hollows []int
	for i, point := range points {
		if heights[i] = s.height(point); number.Finite(heights[i]) {
			inside = append(inside, i)
		}
	}
	for _, i := range inside {
		lower := func(way []float64) bool {
			row, column := i/count+int(way[1]), i%count+int(way[0])
			return row >= 0 && row < len(points)/count && column >= 0 && column < count && heights[row*count+column] < heights[i]
		}
		if !slices.ContainsFunc(compass, lower) {
			hollows = append(hollows, i)
		}
	}
	slices.SortFunc(hollows, func(a, b int) int {
		return cmp.Or(cmp.Compare(heights[a], heights[b]), cmp.Compare(kernel.Largest(points[a]), kernel.Largest(points[b])), a-b)
	})
	top := math.Inf(-1)
	for _, i := range inside {
		if heights[i] > top {
			s.highest, top = points[i], heights[i]
		}
		s.relief += min(1, heights[i]-heights[hollows[0]]) / float64(len(inside))
	}
	for _, i := range hollows[:min(len(hollows), mostHollows)] {
		starts = append(starts, points[i])
	}
	outside := func(point []float64) bool { return !number.Finite(s.height(point)) }
	return append(starts, slices.DeleteFunc(model.GridPoints(s.box, size, 3), outside)...)
}

// height is the loss, or +Inf where it or its gradient has no finite value.
func (s *Surface) height(point []float64) float64 {
	var gradient [2]float64
	loss := s.Formula.Evaluate(point, gradient[:])
	if !number.Finite(loss) || !kernel.AllFinite(gradient[:]) {
		return math.Inf(1)
	}
	return loss
}

// Best implements model.Problem.
func (s *Surface) Best() *descent.Point {
	if len(s.minima) == 0 || s.lowerThan(s.minima[0].Loss) != nil {
		return nil
	}
	return &s.minima[0]
}

// lowerThan holds the one tolerance by which two minima are equally low.
func (s *Surface) lowerThan(loss float64) *descent.Point {
	if s.lowest != nil && s.lowest.Loss < loss-1e-7*s.relief-1e-12*math.Abs(loss) {
		return s.lowest
	}
	return nil
}

// IsLowest implements model.Hilly.
func (s *Surface) IsLowest(loss float64) bool { return s.Best() != nil && s.lowerThan(loss) == nil }

// Minima implements model.Hilly.
func (s *Surface) Minima() []descent.Point { return s.minima }

// Region implements model.Hilly.
func (s *Surface) Region() model.Box { return s.box }
