package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// predict gives point i from params, which stand for the point before.
func (m *imitator) predict(g *guess, i int, params []float64) []float64 {
	params = slices.Clone(params)
	m.budget -= 100
	if g.afterRows {
		m.updateFromRow(g.program, params, (g.firstRow+i-1)%m.problem.Rows())
	} else {
		m.advance(g.program, params, g.passes(i))
	}
	return params
}

// box holds the parameters that the program may have had.
type box struct{ centre, radius []float64 }

// follow counts the points, from the first, that the guess accounts for.
//
// Each point is tested against the one before. What is known of that one is its printed digits, narrowed by
// the prediction that led to it, so a drift too small to show in one line still shows over several.
func (m *imitator) follow(g *guess) int {
	known, seen := box{g.points[0].Values, g.points[0].radius}, make(extent, m.size)
	early, late := make([]float64, m.size), make([]float64, m.size)
	seen.include(known.centre)
	for i := 1; i < len(g.points); i++ {
		m.drifts(g, seen, g.passes(i), early)
		seen.include(g.points[i].Values)
		m.drifts(g, seen, g.passes(i), late)
		var ok bool
		if known, ok = m.step(g, i, known, early, late); !ok || m.spent() {
			return i
		}
	}
	return len(g.points)
}

// step narrows point i by the prediction from the box before it, and fails if the two do not meet.
// The errors of arithmetic in the early passes grow with the run, so they must not be sized by where it ends, as the late ones are.
func (m *imitator) step(g *guess, i int, from box, early, late []float64) (box, bool) {
	const narrowed = 100
	point := g.points[i]
	predicted := m.predict(g, i, from.centre)
	printed := box{point.Values, widened(point.radius, late)}
	moved, miss := distance(point.Values, from.centre), distance(point.Values, predicted)
	blur := largest(from.radius) + largest(printed.radius)
	switch {
	case miss > 1e4*blur && miss > moved/100 && !m.sensitive(g, i, from, predicted, miss):
		return box{}, false
	case i > narrowed && moved > 1000*blur && printed.holds(predicted): // with digits to spare, the first lines have shown any drift
		return box{point.Values, point.radius}, true
	}
	spread := m.spread(g, i, box{from.centre, widened(from.radius, early)}, predicted)
	// Many unstable passes blow the rounding up until the prediction covers anything, which explains nothing.
	if g.passes(i) > 1 && !(largest(spread) <= 10*(moved+blur)) {
		return box{}, false
	}
	return printed.meet(box{predicted, spread})
}

// sensitive tells cheaply whether rounding might cause the miss. Most wrong guesses end here.
func (m *imitator) sensitive(g *guess, i int, from box, predicted []float64, miss float64) bool {
	corner := slices.Clone(from.centre)
	for j, radius := range from.radius {
		corner[j] += radius * (1 + math.Sin(float64(j))/2) // uneven, so that the effects do not cancel
	}
	return 1000*distance(m.predict(g, i, corner), predicted) > miss
}

// spread is how far the prediction can move as the parameters range over the box.
func (m *imitator) spread(g *guess, i int, from box, predicted []float64) []float64 {
	spread := make([]float64, len(predicted))
	for k, radius := range from.radius {
		shifted := slices.Clone(from.centre)
		shifted[k] = from.centre[k] + radius
		up := m.predict(g, i, shifted)
		shifted[k] = from.centre[k] - radius
		down := m.predict(g, i, shifted)
		for j, middle := range predicted {
			bend := math.Abs(up[j] + down[j] - 2*middle) // 0 unless the step is curved, as a logistic one is
			spread[j] += math.Abs(up[j]-down[j])/2 + bend*float64(len(spread))
		}
	}
	return spread
}

func (b box) holds(params []float64) bool {
	for j, value := range params {
		if !(math.Abs(value-b.centre[j]) <= b.radius[j]) {
			return false
		}
	}
	return true
}

// meet is what two boxes have in common, if anything.
func (b box) meet(other box) (box, bool) {
	common := box{make([]float64, len(b.centre)), make([]float64, len(b.centre))}
	for j, centre := range b.centre {
		low := max(centre-b.radius[j], other.centre[j]-other.radius[j])
		high := min(centre+b.radius[j], other.centre[j]+other.radius[j])
		if !(low <= high) {
			return box{}, false
		}
		common.centre[j], common.radius[j] = (low+high)/2, (high-low)/2
	}
	return common, true
}

func widened(radius, by []float64) []float64 {
	return floats.AddTo(make([]float64, len(radius)), radius, by)
}

func largest(values []float64) float64 { return floats.Norm(values, math.Inf(1)) }

func distance(a, b []float64) float64 { return floats.Distance(a, b, math.Inf(1)) }
