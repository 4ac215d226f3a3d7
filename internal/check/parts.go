package check

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/descent/loss"
	"downhill/internal/model/linear"
)

// part is one way to write one piece of the loop. A difference that can be written in several ways has a part for each.
type part struct {
	name  Difference
	apply func(*program)
}

func (p *part) isBug() bool { return isBug(p.name) }

// isSolitary tells that the part combines with no bug. With sign or sum, uneven would repeat another of its own factors.
func (p *part) isSolitary() bool {
	return p.name == Uneven || p.name == DividedByOneLess || p.name.IsUnstated()
}

func (p *part) length() int {
	if p.name.IsUnstated() {
		return 2
	}
	return 1
}

// slot holds the parts that stand in for the same piece, so that a program has at most one of them.
type slot []part

func when(suits bool, parts ...part) slot {
	if !suits {
		return nil
	}
	return parts
}

func paced(name Difference, factor float64) part {
	return part{name, func(p *program) { p.pace *= factor }}
}

// slotsFor lists the parts that make sense for a problem. R is nil on a surface.
// Of two programs that tie, the one with the earlier parts is reported.
func slotsFor(size int, r *linear.Regression) []slot {
	if r == nil {
		return []slot{{paced(Sign, -1)}, turnParts(size), methodParts()}
	}
	n, hasB := r.Rows(), !r.NoIntercept
	return []slot{
		{paced(Sign, -1)},
		slices.Concat(slot{paced(Sum, float64(n)), paced(DividedTwice, 1/float64(n))}, when(n > 2, paced(DividedByOneLess, float64(n)/float64(n-1)))),
		slices.Concat(
			slot{paced(Doubled, 2)},
			when(r.L2 > 0, part{Doubled, func(p *program) { p.pace, p.l2 = 2*p.pace, p.l2/2 }}), // a weight decay is not doubled
		),
		when(n > 1,
			part{PerRow, func(p *program) { p.batch = 1 }},
			part{UpdateInside, func(p *program) { p.batch, p.keptInPass, p.pace = 1, 1, p.pace/float64(n) }},
			rowsOnly(Overwritten, n-1, n), rowsOnly(RowLeftOut, 1, n), rowsOnly(RowLeftOut, 0, n-1),
		),
		turnParts(size),
		when(hasB,
			part{NoX, func(p *program) { p.route = copyFirst }},
			part{Swapped, func(p *program) { p.route = func(g []float64) { g[0], g[1] = g[1], g[0] } }},
		),
		slices.Concat(when(hasB, stretchedPart(FrozenIntercept, 0, 1, 0), part{NoIntercept, func(p *program) { p.stretch(0, 1, 0); p.lacksIntercept = true }}), unevenParts(size, n)),
		slices.Concat(
			when(r.Loss.Classifies(), scored(NoSigmoid, loss.Squared), scored(SigmoidTwice, logOfSigmoid(true)), scored(SigmoidTwice, logOfSigmoid(false))),
			when(r.Loss.Classifies() || r.Loss.IsQuadratic(), part{Broadcast, func(p *program) { p.broadcast = true }}),
		),
		{
			{NoReset, func(p *program) { p.kept, p.keptInPass = 1, 1 }},
			{NoReset, func(p *program) { p.kept = 1 / float64(n) }}, // the sum is divided in place
			{StaleGradient, func(p *program) { p.stale = true }},
		},
		slices.Concat(
			when(r.L2 > 0, part{PenaltyOverN, func(p *program) { p.l2 /= float64(n) }}),
			when(r.L2 == 0 && r.Loss.Classifies(), part{DefaultPenalty, func(p *program) { p.l2 = 1 / float64(n) }}),
		),
		when(r.L2 > 0 && hasB, part{PenalisedIntercept, func(p *program) { p.spared = 0 }}),
		when(r.Scaling == linear.Unscaled && hasB, standardised(r)),
		when(r.Scaling != linear.MinMax && hasB && n > 1, part{SampleDeviation, func(p *program) { p.widening = math.Sqrt(float64(n) / float64(n-1)) }}),
		slices.Concat(
			methodParts(),
			valued(MiniBatch, slices.DeleteFunc([]float64{32, 2, 4, 8, 16, 64, 128, 3, 5, 10}, func(rows float64) bool { return int(rows) >= n }), func(p *program) { p.batch = int(p.value) }),
			valued(Penalty, slices.DeleteFunc([]float64{0.1, 0.01, 1, 0.001, 0.5, 0.3, 0.05, 0.03}, func(l2 float64) bool { return l2 == r.L2 }), func(p *program) { p.l2 = p.value }),
			when(r.Scaling != linear.MinMax && hasB, centred(r)),
			when(r.Scaling == linear.Unscaled && hasB, squeezed(r)),
		),
	}
}

// valued gives a part for each of the values that people choose.
func valued(name Difference, values []float64, apply func(*program)) (parts slot) {
	for _, value := range values {
		parts = append(parts, part{name, func(p *program) { p.value = value; apply(p) }})
	}
	return parts
}

func methodParts() slot {
	decays := []float64{0.99, 0.95, 0.9}
	return slices.Concat(
		valued(Momentum, []float64{0.9, 0.5, 0.8, 0.95}, func(p *program) { p.kept, p.keptInPass = p.value, p.value }),
		valued(Decay, decays, func(p *program) { p.decay = p.value }),
		valued(Decay, decays, func(p *program) { p.decay, p.pace = p.value, p.pace*p.value }), // α shrinks before the first step too
	)
}

// coherent tells whether somebody could write a program with all of these differences.
func (p *program) coherent(r *linear.Regression) bool {
	switch {
	case p.has(SampleDeviation) && r.Scaling == linear.Unscaled && !p.has(Standardised):
	case p.has(MiniBatch) && p.has(PerRow), p.has(Penalty) && (p.has(PenaltyOverN) || p.has(DefaultPenalty)):
	case (p.has(Centred) || p.has(MinMax)) && (p.has(Standardised) || p.has(SampleDeviation)):
	case p.has(PerRow) && (p.has(Sum) || p.broadcast), p.has(UpdateInside) && p.broadcast:
	case p.batch > 0 && (p.stale || p.kept > p.keptInPass):
	case p.has(NoIntercept) && (p.route != nil || p.spared == 0):
	case p.has(InTurn) && (p.stale || p.has(UpdateInside) || r != nil && r.Size() == 2 && p.has(NoIntercept)):
	case p.has(Swapped) && r.Size() != 2:
	default:
		return true
	}
	return false
}

func copyFirst(gradient []float64) {
	for j := range gradient {
		gradient[j] = gradient[0]
	}
}

// rowsOnly sums some of the rows, and still divides by the number of all.
func rowsOnly(name Difference, first, end int) part {
	return part{name, func(p *program) { p.first, p.end = first, end }}
}

func scored(name Difference, l *loss.Loss) part {
	return part{name, func(p *program) { p.loss = l }}
}

// logOfSigmoid is the log-loss of a score that has been through a sigmoid already.
// Automatic differentiation goes back through that sigmoid too, and a formula from a book does not.
func logOfSigmoid(automatic bool) *loss.Loss {
	sigmoid := loss.Log.Probability
	return &loss.Loss{
		Value: func(z, y float64) float64 { return loss.Log.Value(sigmoid(z), y) },
		Slope: func(z, y float64) float64 {
			p := sigmoid(z)
			if automatic {
				return (sigmoid(p) - y) * p * (1 - p)
			}
			return sigmoid(p) - y
		},
	}
}

func stretchedPart(name Difference, from, to int, factor float64) part {
	return part{name, func(p *program) { p.stretch(from, to, factor) }}
}

// unevenParts give the first parameter, the others, or one of a few a factor that belongs to all or to none.
func unevenParts(size, rows int) (parts slot) {
	const mostSingly = 4
	ranges := [][2]int{{0, 1}, {1, size}}
	for j := 1; j < size && size > 2 && size <= mostSingly; j++ {
		ranges = append(ranges, [2]int{j, j + 1})
	}
	for _, r := range ranges {
		for _, factor := range []float64{float64(rows), 1 / float64(rows), 2, 0.5, -1} {
			parts = append(parts, stretchedPart(Uneven, r[0], r[1], factor))
		}
	}
	return when(size > 1, parts...)
}

// turnParts are the ways people update in turn: b first or last, and the weights singly or as one vector.
func turnParts(size int) (parts slot) {
	b, vector := [][2]int{{0, 1}}, [][2]int{{1, size}}
	var singly [][2]int
	for j := 1; j < size; j++ {
		singly = append(singly, [2]int{j, j + 1})
	}
	orders := [][][2]int{slices.Concat(b, singly), slices.Concat(singly, b), slices.Concat(b, vector), slices.Concat(vector, b)}
	for _, turns := range orders[:min(2*(size-1), len(orders))] {
		parts = append(parts, part{InTurn, func(p *program) { p.turns = turns }})
	}
	return parts
}

func standardised(r *linear.Regression) part {
	shift, spread := make([]float64, r.Size()), make([]float64, r.Size())
	for j := 1; j < r.Size(); j++ {
		shift[j], spread[j] = stat.Mean(r.Train.Columns[j], nil), cmp.Or(r.Deviations[j], 1)
	}
	return part{Standardised, func(p *program) { p.shift, p.spread = shift, spread }}
}

// centred subtracts each feature's mean and leaves its spread as it was in the data.
func centred(r *linear.Regression) part {
	shift, spread := make([]float64, r.Size()), make([]float64, r.Size())
	for j := 1; j < r.Size(); j++ {
		shift[j], spread[j] = r.Means[j], 1/r.Spread[j]
	}
	return part{Centred, func(p *program) { p.shift, p.spread = shift, spread }}
}

// squeezed brings each feature between 0 and 1.
func squeezed(r *linear.Regression) part {
	shift, spread := make([]float64, r.Size()), make([]float64, r.Size())
	for j := 1; j < r.Size(); j++ {
		shift[j] = floats.Min(r.Train.Columns[j])
		spread[j] = cmp.Or(floats.Max(r.Train.Columns[j])-shift[j], 1)
	}
	return part{MinMax, func(p *program) { p.shift, p.spread = shift, spread }}
}
