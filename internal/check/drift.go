package check

import "math"

// The error of one step's arithmetic, relative to the numbers that go into it.
const (
	doubleNoise = 1e-12
	singleNoise = 5e-7
)

// storing is the share of that error which comes of storing a parameter.
const storing = 1.0 / 8

// extent holds the largest size that each printed value has had.
type extent []float64

func (e extent) include(values []float64) {
	for j, value := range values {
		e[j] = max(e[j], math.Abs(value))
	}
}

// piledUp is how many steps' errors so many passes may add up to. Storing a parameter
// may round the same way every time. The rest falls either way, and grows as a root.
func (m *imitator) piledUp(g *guess, passes int) float64 {
	// An error that stays in the sum is added again by every pass. Where the spacing is deduced,
	// many programs fit at some spacing, and a narrow allowance would leave one of them by chance.
	if g.kept > 0 || g.every > 1 {
		return float64(passes)
	}
	return min(float64(passes), storing*float64(passes)+math.Sqrt(float64(m.updates(g, passes))))
}

// updates is the most times that a parameter is stored in so many passes.
func (m *imitator) updates(g *guess, passes int) int {
	if g.batch > 0 {
		return passes * m.problem.Rows()
	}
	return passes
}

// drift is how far the program's arithmetic may have moved value j of a point in so many passes.
func (m *imitator) drift(g *guess, seen extent, j, passes int) float64 {
	piled, size := m.piledUp(g, passes), largest(seen)
	if g.batch > 0 { // between two lines the rows pull the parameters to and fro
		for k := range m.size {
			size = max(size, math.Abs(m.alpha*g.pace)*math.Sqrt(2*m.lossAtZero)/m.reach(g.program, k))
		}
	}
	if g.shows == Parameters && m.regression != nil && g.route == nil && !g.remembers() {
		// The other parameters' errors come in only through the gradient, so short steps keep a small parameter sharp.
		errors := math.Sqrt(2 * m.lossAtZero)
		for k := range seen {
			errors += seen[k] / m.reach(g.program, k)
		}
		way := float64(passes) * math.Sqrt(float64(m.problem.Rows())) * math.Abs(m.alpha*g.pace*g.factors[j])
		// The parameter's own size comes in only as it is stored.
		own := min(piled, storing*float64(m.updates(g, passes)))*seen[j] + piled*way*errors/m.reach(g.program, j)
		return g.noise * min(own, piled*size)
	}
	return g.noise * piled * size
}

func (m *imitator) drifts(g *guess, seen extent, passes int, into []float64) {
	for j := range into {
		into[j] = m.drift(g, seen, j, passes)
	}
}

// leeway is how far the program's arithmetic may have moved value j of a point, so many passes after the start.
func (m *imitator) leeway(g *guess, point *Point, seen extent, j, passes int) float64 {
	if g.shows != Losses {
		return m.drift(g, seen, j, passes+1)
	}
	// Each error is a difference of numbers as large as the targets, and keeps their rounding however small it gets.
	value, targets := math.Abs(point.Values[j]), g.measure.print(m.lossAtZero)
	if g.measure.Name == "root" {
		return g.noise * (value*m.piledUp(g, passes+1) + targets*math.Sqrt(float64(passes+1)))
	}
	return g.noise * (value*m.piledUp(g, passes+1) + math.Sqrt(float64(passes+1)*(value+g.noise*targets)*targets))
}
