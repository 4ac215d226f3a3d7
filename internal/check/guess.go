package check

import (
	"math"
	"slices"
)

// guess is a full account of the output: how to read it, and what printed it.
type guess struct {
	*trace
	*program
	pacing
	origin
	// measure is how losses are printed, if they are.
	measure Measure
	noise   float64
}

// pacing says how much the program did between two printed points.
type pacing struct {
	// every counts the passes, or is 0 where the printed step numbers do.
	every int
	// afterRows has a point after each row, and the first comes after firstRow rows.
	afterRows bool
	firstRow  int
	// twice doubles the passes.
	twice bool
}

// origin is where the run began. It matters only where a line does not show all that the next one depends on.
type origin struct {
	start []float64
	// free tells that the start is to be found. The one given, if any, is tried first, and if nearby is set, alone.
	free, nearby bool
	// lead counts the passes before the first point.
	lead int
}

// isStepwise tells that each point decides the next.
func (g *guess) isStepwise() bool { return g.isPath() && !g.remembers() }

// passes counts the passes that lead to point i from the one before, or from the start.
func (g *guess) passes(i int) int {
	passes := g.every
	if i == 0 {
		passes = g.lead
	} else if passes == 0 {
		passes = g.counts[i] - g.counts[i-1]
	}
	if g.twice {
		return 2 * passes
	}
	return passes
}

// accounted counts the points, from the first, that the guess accounts for. It settles a free start.
func (m *imitator) accounted(g *guess) int {
	if g.isStepwise() {
		return m.follow(g)
	}
	return m.shoot(g)
}

func (m *imitator) fits(g *guess) bool { return m.accounted(g) == len(g.points) }

// changed is the guess with a change to its program.
func (g guess) changed(change func(*program)) *guess {
	p := *g.program
	change(&p)
	g.program = &p
	return &g
}

// faster is the guess with all its steps so many times longer.
func (g guess) faster(factor float64) *guess {
	return g.changed(func(p *program) { p.pace *= factor })
}

// Measure is a convention for printing the loss.
type Measure struct {
	// Name is "own" for the loss as the lab has it, or "total" for its sum over the rows.
	// For squared errors it is "half-mean", "mean", "half-sum", "sum" or "root".
	Name string
	// The printed loss is the lab's times factor, or the root of that.
	factor      float64
	withPenalty bool
	// Running tells that each row's loss is taken when a pass comes to it, while the parameters move.
	Running bool
}

func (m Measure) print(loss float64) float64 {
	if m.Name == "root" {
		return math.Sqrt(m.factor * loss)
	}
	return m.factor * loss
}

// measuresFor lists the ways in which a program may print what a trace shows.
func (w *workshop) measuresFor(t *trace, p *program) []Measure {
	if t.shows != Losses || w.regression == nil {
		return []Measure{{Name: "own", factor: 1}}
	}
	n := float64(w.regression.Rows())
	measures := []Measure{{Name: "own", factor: 1}, {Name: "total", factor: n}}
	if w.regression.Loss.IsQuadratic() {
		measures = []Measure{{Name: "half-mean", factor: 1}, {Name: "mean", factor: 2}, {Name: "half-sum", factor: n}, {Name: "sum", factor: 2 * n}, {Name: "root", factor: 2}}
	}
	// Where the data lies on a line, an unknown start fits any multiple of the loss, so the one that the gradient belongs to comes first.
	if w.regression.Loss.IsQuadratic() && p.has(Doubled) {
		measures[0], measures[1] = measures[1], measures[0]
	}
	if p.l2 == 0 {
		return measures
	}
	penalised := slices.Clone(measures)
	for i := range penalised {
		penalised[i].withPenalty = true
	}
	return append(penalised, measures...)
}

// measuresOf lists those for a guess, which run along with the pass if its own does.
func (w *workshop) measuresOf(g *guess) []Measure {
	measures := w.measuresFor(g.trace, g.program)
	for i := range measures {
		measures[i].Running = g.measure.Running
	}
	return measures
}
