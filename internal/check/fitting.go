package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// fitting is a least-squares problem on the first count points of a guess. It lives in the imitator's room, so there is one at a time.
type fitting struct {
	*imitator
	*guess
	count int
	// stiffness is the miss that a step of a typical size counts as.
	stiffness float64
	// allowed is how far each printed number may be off, and now how far it is, in those units.
	allowed, now []float64
	// system has a row for each number, and then one for each unknown that holds it still where the numbers do not show it.
	system                       blas64.General
	moved, probe, solution, work []float64
}

func (m *imitator) newFitting(g *guess, count, unknowns int) *fitting {
	n := count * len(g.points[0].Values)
	rows := n + unknowns
	m.room = slices.Grow(m.room[:0], 3*n+rows*(unknowns+1)+4*unknowns+m.size)
	room := m.room[:cap(m.room)]
	take := func(size int) (taken []float64) {
		taken, room = room[:size:size], room[size:]
		return taken
	}
	f := &fitting{
		imitator: m, guess: g, count: count, stiffness: 0.1,
		allowed: take(n)[:0], now: take(n), moved: take(n), probe: take(m.size), solution: take(rows), work: take(4 * unknowns),
		system: blas64.General{Rows: rows, Cols: unknowns, Stride: unknowns, Data: take(rows * unknowns)},
	}
	passes, seen := 0, make(extent, len(g.points[0].Values))
	for i, point := range g.points[:count] {
		passes += g.passes(i)
		seen.include(point.Values)
		for j, radius := range point.radius {
			f.allowed = append(f.allowed, radius+m.leeway(g, &g.points[i], seen, j, passes))
		}
	}
	return f
}

func (f *fitting) misses(start, into []float64) {
	f.replay(f.guess, start, func(i int, values []float64) bool {
		for j, value := range f.points[i].Values {
			k := i*len(values) + j
			if into[k] = (value - values[j]) / f.allowed[k]; f.measure.Name == "root" { // compared as squares, which are polynomials
				into[k] *= (value + values[j]) / (2*value + f.allowed[k])
			}
		}
		return i+1 < f.count
	})
}

// isClose allows for least squares, which may leave a number a little outside its rounding where the true start leaves none.
func (f *fitting) isClose() bool { return rootMeanSquare(f.now) <= 1 && largest(f.now) <= 2.5 }

func rootMeanSquare(values []float64) float64 {
	return math.Sqrt(floats.Dot(values, values) / float64(len(values)))
}

// span is the size of the scores at a start, and at least 1.
func (f *fitting) span(start []float64) float64 {
	span := 1.0
	for j, value := range start {
		span = max(span, math.Abs(value)/f.reach(f.program, j))
	}
	return span
}

// setColumn records how the misses change, for each unit of distance, on going to another start.
func (f *fitting) setColumn(column int, other []float64, distance, stiffness float64) {
	f.misses(other, f.moved)
	for k := range f.system.Rows {
		cell := &f.system.Data[k*f.system.Stride+column]
		switch {
		case k < len(f.now):
			*cell = (f.now[k] - f.moved[k]) / distance
		case k == len(f.now)+column:
			*cell = stiffness
		default:
			*cell = 0
		}
	}
}

// solve gives the unknowns, and the misses that they would leave, as a root mean square.
func (f *fitting) solve() (unknowns []float64, left float64) {
	rows, size := f.system.Rows, f.system.Cols
	f.budget -= float64(500*size + 3*rows*size*size)
	clear(f.solution)
	copy(f.solution, f.now)
	if !lapack64.Gels(blas.NoTrans, f.system, blas64.General{Rows: rows, Cols: 1, Stride: 1, Data: f.solution}, f.work, len(f.work)) {
		return nil, math.NaN()
	}
	return f.solution[:size], rootMeanSquare(f.solution[size:])
}

// step solves the problem as linearised at a start.
func (f *fitting) step(start []float64) (step []float64, left float64) {
	span := f.span(start)
	for j := range start {
		typical := span * f.reach(f.program, j)
		copy(f.probe, start)
		f.probe[j] += 1e-6 * typical
		f.setColumn(j, f.probe, f.probe[j]-start[j], f.stiffness/typical)
	}
	step, left = f.solve()
	for j := 0; j < len(step) && !f.isQuadratic(); j++ { // far out, a sigmoid is flat and shows no way back
		if longest := max(2, span/2) * f.reach(f.program, j); math.Abs(step[j]) > longest {
			floats.Scale(longest/math.Abs(step[j]), step)
		}
	}
	return step, left
}
