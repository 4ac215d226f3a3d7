package check

import (
	"iter"
	"slices"

	"downhill/internal/descent/loss"
	"downhill/internal/model"
	"downhill/internal/model/linear"
)

// program is a guess at what the learner wrote: plain descent, with some of its parts replaced.
type program struct {
	parts       []*part
	differences []Difference
	bugs        int
	// length counts the differences, an unstated one as two: its name and its value.
	length, rarity int
	// value is the number that goes with an unstated difference.
	value float64

	loss *loss.Loss
	// The rows from first up to end are summed.
	first, end int
	// broadcast holds every prediction against every target.
	broadcast bool
	// lacksIntercept has b at 0, whatever the start.
	lacksIntercept bool
	// batch counts the rows between updates, or is 0 for all.
	batch int
	// shift and spread standardise the features, and widening multiplies the spread.
	shift, spread []float64
	widening      float64
	// route, if set, hands the parameters each other's gradients.
	route func(gradient []float64)
	// l2 penalises all but the first spared parameters.
	l2     float64
	spared int
	// alter, if set, changes each finished gradient. No program that has a name does.
	alter func(gradient []float64)
	// kept is the share of the last gradient that is still in the sum when a pass begins, and keptInPass the same for a row.
	kept, keptInPass float64
	// stale uses the gradient at the start for ever.
	stale bool
	// decay, unless it is 0, multiplies α after each pass.
	decay float64
	// turns lists the ranges of parameters that move, each from a fresh gradient.
	turns [][2]int
	// pace multiplies α, and factors multiply it again for each parameter.
	pace    float64
	factors []float64
}

func (p *program) has(d Difference) bool { return slices.Contains(p.differences, d) }

// rarityOf orders programs of equal length.
func (p *program) rarityOf(d Difference) int {
	switch {
	case d == Doubled && p.isQuadratic(), d == PenaltyOverN, d == SampleDeviation: // about half of those who can, do
		return 0
	case d == Uneven, d == DividedByOneLess, d == Doubled: // one is spread over many parts, and only a squared loss has a ½ to leave out
		return 4
	case d.IsConvention():
		return 1
	}
	return 2
}

// remembers tells that the next pass depends on more than the parameters.
func (p *program) remembers() bool { return p.stale || p.kept > 0 || p.decay > 0 }

func (p *program) isUnstated() bool { return slices.ContainsFunc(p.differences, Difference.IsUnstated) }

// isAffine tells that each pass is the same affine map of the state.
func (p *program) isAffine() bool { return p.isQuadratic() && p.decay == 0 || p.stale }

func (p *program) isQuadratic() bool { return p.loss != nil && p.loss.IsQuadratic() }

func (p *program) isScaled() bool { return p.shift != nil || p.widening != 1 }

// scaleOf says that the program sees column j as (x − shift)/spread.
func (p *program) scaleOf(j int) (shift, spread float64) {
	if p.shift == nil {
		return 0, p.widening
	}
	return p.shift[j], p.spread[j] * p.widening
}

// stretch multiplies the steps of a range of parameters.
func (p *program) stretch(from, to int, factor float64) {
	p.factors = slices.Clone(p.factors)
	for j := from; j < to; j++ {
		p.factors[j] *= factor
	}
}

// workshop puts programs together from the parts that suit a problem.
type workshop struct {
	plain      *program
	regression *linear.Regression // nil on a surface
	slots      []slot
	built      map[[2]int][]*program
}

func newWorkshop(problem model.Problem) *workshop {
	size := problem.Size()
	w := &workshop{built: map[[2]int][]*program{}, plain: &program{
		differences: []Difference{}, widening: 1, turns: [][2]int{{0, size}}, pace: 1, factors: slices.Repeat([]float64{1}, size),
	}}
	if r, ok := problem.(*linear.Regression); ok {
		w.regression, w.plain.loss, w.plain.end, w.plain.l2, w.plain.spared = r, r.Loss, r.Rows(), r.L2, r.Intercepts()
	}
	w.slots = slotsFor(size, w.regression)
	return w
}

// without drops the parts with these names.
func (w *workshop) without(names ...Difference) {
	for i, parts := range w.slots {
		w.slots[i] = slices.DeleteFunc(parts, func(p part) bool { return slices.Contains(names, p.name) })
	}
}

func (w *workshop) assemble(parts []*part) *program {
	p := *w.plain
	p.parts, p.differences = slices.Clone(parts), make([]Difference, len(parts))
	for i, part := range parts {
		part.apply(&p)
		p.length += part.length()
		if p.differences[i] = part.name; part.isBug() {
			p.bugs++
		}
	}
	for _, d := range p.differences {
		p.rarity += p.rarityOf(d)
	}
	return &p
}

// mended is the program without its bugs.
func (w *workshop) mended(p *program) *program {
	return w.assemble(slices.DeleteFunc(slices.Clone(p.parts), (*part).isBug))
}

// stated is the program without a change of method that the learner did not state.
func (w *workshop) stated(p *program) *program {
	return w.assemble(slices.DeleteFunc(slices.Clone(p.parts), func(p *part) bool { return p.name.IsUnstated() }))
}

// mostBugs are looked for in one program, and so many only where it follows our conventions.
const mostBugs = 3

// programs gives those with up to so many bugs, the shortest first, and among those the commonest.
func (w *workshop) programs(bugs int) iter.Seq[*program] {
	return func(yield func(*program) bool) {
		for count := range len(w.slots) + 2 {
			if count > mostBugs {
				bugs = min(bugs, mostBugs-1)
			}
			key := [2]int{count, min(bugs, count)}
			if _, known := w.built[key]; !known {
				w.built[key] = w.combine(nil, make([]*part, 0, count), w.slots, count, bugs)
				slices.SortStableFunc(w.built[key], func(a, b *program) int { return a.rarity - b.rarity })
			}
			for _, p := range w.built[key] {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// combine adds the programs that are so much longer than chosen by parts from the slots, with up to so many more bugs.
func (w *workshop) combine(programs []*program, chosen []*part, slots []slot, length, bugs int) []*program {
	if length == 0 {
		if p := w.assemble(chosen); p.coherent(w.regression) {
			programs = append(programs, p)
		}
		return programs
	}
	faulty := slices.ContainsFunc(chosen, (*part).isBug)
	hasSolitary := slices.ContainsFunc(chosen, (*part).isSolitary)
	for i, parts := range slots[:max(0, min(len(slots), len(slots)+2-length))] {
		for k := range parts {
			part, left := &parts[k], bugs
			if part.isBug() {
				left--
			}
			clashes := faulty && part.isSolitary() || hasSolitary && part.isBug()
			if left >= 0 && part.length() <= length && !clashes {
				programs = w.combine(programs, append(chosen, part), slots[i+1:], length-part.length(), left)
			}
		}
	}
	return programs
}
