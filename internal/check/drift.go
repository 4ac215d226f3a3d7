package check

import "math"

// The error of one step's arithmetic, relative to the numbers that go into it.
const (
	doubleNoise = 1e-12
	singleNoise = 5e-7
)

// extent holds the largest size that each printed value has had.
type extent []float64

func (e extent) include(values []float64) {
	for j, value := range values {
		e[j] = max(e[j], math.Abs(value))
	}
}

// piledUp is how many steps' errors so many passes may add up to. Storing a parameter, which is an eighth
// of that error, may round the same way every time. The rest falls either way, and grows as a root.
func (m *imitator) piledUp(g *guess, passes int) float64 {
	// An error that stays in the sum is added again by every pass. Where the spacing is deduced,
	// many programs fit at some spacing, and a narrow allowance would leave one of them by chance.
	if g.kept > 0 || g.every > 1 {
		return float64(passes)
	}
	updates := passes
	if g.batch > 0 {
		updates *= m.problem.Rows()
	}
	return min(float64(passes), float64(passes)/8+math.Sqrt(float64(updates)))
}

// drift is how far the program's arithmetic may have moved value j of a point in so many passes.
func (m *imitator) drift(g *guess, seen extent, j, passes int) float64 {
	size := largest(seen)
	if g.shows == Parameters && m.regression != nil && g.route == nil && !g.remembers() {
		// The other parameters' errors come in only through the gradient, so short steps keep a small parameter sharp.
		errors := math.Sqrt(2 * m.lossAtZero)
		for k := range seen {
			errors += seen[k] / m.reach(g.program, k)
		}
		way := float64(passes) * math.Sqrt(float64(m.problem.Rows())) * math.Abs(m.alpha*g.pace*g.factors[j])
		size = min(size, seen[j]+way*errors/m.reach(g.program, j))
	}
	return g.noise * size * m.piledUp(g, passes)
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
