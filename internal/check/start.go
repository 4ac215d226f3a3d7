package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/number"
)

// mostUnknowns is the most parameters for which a start is looked for.
const mostUnknowns = 8

// findStart looks for a start from which the guess prints its points, and counts those that the best one accounts for.
// It fits the first few, which ends most guesses, and then ever more of them.
func (m *imitator) findStart(g *guess) (most int) {
	m.expectMany(g.program)
	var rough [][]float64
	if g.shows == Losses && g.isQuadratic() {
		if rough = append(rough, m.roughStart(g, m.beside(g, 0))); rough[0] == nil {
			return 0
		}
	}
	fitsFrom := func(start []float64, count int) bool {
		for count = min(count, len(g.points)); m.refine(g, start, count); count = min(4*count, len(g.points)) {
			if most = max(most, count); count == len(g.points) {
				g.start = start
				return true
			}
		}
		return false
	}
	few := 4 + 2*m.size/len(g.points[0].Values)
	if g.isPath() {
		few = 2
	}
	if g.start != nil && fitsFrom(slices.Clone(g.start), few) || g.nearby {
		return most
	}
	if g.shows != Losses {
		seed := func(values []float64) []float64 { return append(make([]float64, m.size-len(values)), values...) }
		if !fitsFrom(seed(g.points[0].Values), few) && g.stale && g.lead > 0 { // its steps are all alike, so they can be taken back
			back := floats.SubTo(make([]float64, len(g.points[0].Values)), g.points[0].Values, g.points[1].Values)
			fitsFrom(seed(floats.AddScaledTo(back, g.points[0].Values, float64(g.passes(0))/float64(g.passes(1)), back)), few)
		}
		return most
	}
	// Most seeds lead nowhere, so they get only one loss more than any start could meet.
	for _, seed := range append(rough, m.seeds(g)...) {
		if fitsFrom(seed, m.size+1) {
			break
		}
	}
	return most
}

// roughStart estimates the start in one solve. It gives nil for nearly every program that no start would fit.
//
// Each squared loss is a polynomial of degree 2 in the start. If each of its terms may take any value,
// the problem is linear, and what does not fit even then does not fit at all.
func (m *imitator) roughStart(g *guess, centre []float64) []float64 {
	const spare, farthest, slack = 4, 1e4, 3
	terms := m.size * (m.size + 3) / 2
	f := m.newFitting(g, min(len(g.points), terms+spare), terms)
	f.misses(centre, f.now)
	span, probes := f.span(centre), make([][3]int, 0, terms)
	for j := range m.size {
		probes = append(probes, [3]int{j, j, -1})
		for k := range j + 1 {
			probes = append(probes, [3]int{j, k, 1})
		}
	}
	move := func(start []float64, probe [3]int, times float64) []float64 {
		for _, j := range probe[:2] {
			start[j] += times * float64(probe[2]) * span * m.reach(g.program, j) / 2
		}
		return start
	}
	for column, probe := range probes {
		f.setColumn(column, move(append(f.probe[:0], centre...), probe, 1), 1, 1/farthest)
	}
	shares, left := f.solve()
	if !(left <= slack) {
		return nil
	}
	for column, probe := range probes {
		move(centre, probe, shares[column])
	}
	return centre
}

// seeds are the starts from which to search for one that gives the losses.
func (m *imitator) seeds(g *guess) (seeds [][]float64) {
	if !g.isQuadratic() && m.regression != nil {
		return m.aroundZero(g)
	}
	for sides := range 1 << min(m.size, 3) { // a loss does not tell on which side of the minimum each parameter is
		seeds = append(seeds, m.beside(g, sides))
	}
	return seeds
}

// aroundZero gives 0 and a ring of starts about it, each moved towards the first loss.
// Most starts are near 0, and many give the first few losses of a run that is not squared, so the seeds must differ widely.
func (m *imitator) aroundZero(g *guess) [][]float64 {
	const radius = 2
	seeds, count, f := [][]float64{make([]float64, m.size)}, 4*min(m.size-1, 2), m.newFitting(g, 1, m.size)
	if g.bugs == 0 && g.length <= 1 { // the likeliest programs
		count *= 3
	}
	for i := range count {
		start, angle := make([]float64, m.size), 2*math.Pi*(float64(i)+0.25)/float64(count)
		for j := range start { // each further pair of parameters goes round faster
			start[j] = radius * m.reach(g.program, j) * math.Cos(angle*float64(j|1)+float64(j%2)*math.Pi/2)
		}
		seeds = append(seeds, start)
	}
	for _, start := range seeds {
		for range 2 {
			f.misses(start, f.now)
			if step, left := f.step(start); number.Finite(left) {
				floats.Add(start, step)
			}
		}
	}
	return seeds
}

// beside is a start about as far off the minimum as the first loss suggests.
// The first bit of sides says whether all scores are too high or too low, and the others which way each weight tilts them.
func (m *imitator) beside(g *guess, sides int) []float64 {
	side := func(j int) float64 { return float64(sides>>(j%3)&1*2 - 1) }
	start, r := make([]float64, m.size), m.regression
	if best := m.problem.Best(); best != nil {
		copy(start, best.Params)
	}
	if r == nil {
		start[0], start[m.size-1] = start[0]+side(0), start[m.size-1]+side(1)/2
		return start
	}
	unit := r.Unit
	if first := g.points[0].Values[0]; r.Loss.IsQuadratic() && first > 0 {
		if unit = first; g.measure.Name != "root" {
			unit = math.Sqrt(first / g.measure.factor)
		}
	}
	start[0] += side(0) * unit * m.reach(m.plain, 0)
	for j := 1; j < m.size; j++ {
		move := side(j) * unit * r.Reach(j) / r.Unit / float64(j)
		shift, spread := g.scaleOf(j)
		start[0] += (start[j]+move)*shift - move*r.Means[j]*float64(r.Intercepts())
		start[j] = (start[j] + move) * spread
	}
	return start
}

// reach is how far the program must move parameter j to change the scores by about 1.
func (m *imitator) reach(p *program, j int) float64 {
	r := m.regression
	if r == nil || j < r.Intercepts() {
		return 1
	}
	shift, spread := p.scaleOf(j)
	if size := math.Hypot(r.Means[j]-shift, r.Deviations[j]); size > 0 {
		return spread / size
	}
	return 1
}

// refine moves start by Gauss–Newton steps until the run from it prints the first count points, and tells whether it does.
//
// The steps are at first not damped. A squared loss is nearly linear in the squares of the start's distances from the
// minimum, so they act as Heron's rule for a root does, where damped ones would crawl along a curved valley.
func (m *imitator) refine(g *guess, start []float64, count int) bool {
	const mostRounds, stiffest = 40, 1e4
	// A round is idle unless it brings the misses, or those that a linear model would leave, to a new low.
	mostIdle := 1
	if g.shows == Losses && (g.isQuadratic() || g.bugs == 0) {
		mostIdle = 4
	} else if g.shows == Losses {
		mostIdle = 2
	}
	f := m.newFitting(g, count, m.size)
	nearest, lowest := math.Inf(1), math.Inf(1)
	for round, idle := 0, 0; round < mostRounds && idle <= mostIdle && !m.spent(); round++ {
		if f.misses(start, f.now); f.isClose() {
			return true
		}
		miss := rootMeanSquare(f.now)
		step, left := f.step(start)
		if settled := left > 1 && miss < 1.01*left; settled || !number.Finite(left) {
			return false
		}
		if idle++; left < 0.7*lowest || miss < 0.7*nearest && (left <= 1 || miss > 100*left) {
			idle = 0
		}
		// Where a whole curve of starts gives the losses, as with standardised features, the steps wander along it until they are held back.
		if idle > mostIdle && left <= 1 && f.stiffness < stiffest && g.isQuadratic() && g.shows == Losses {
			f.stiffness, idle = 100*f.stiffness, 1
		}
		nearest, lowest = min(nearest, miss), min(lowest, left)
		floats.Add(start, step)
	}
	return false
}
