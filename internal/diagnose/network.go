package diagnose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/model"
)

// This file judges a network. No optimum is known, so it goes by the loss alone:
// whether that has levelled off, and where it lies between guessing and the network's record.

// Training is the evidence on a network's run.
type Training struct {
	// Band is the change of loss that counts as none.
	Band float64
	// Record is the lowest loss that the network is known to reach. It is 0 where the verdict did not need it.
	Record float64
	// IsLevel tells that the last half of the steps taken stays within the band.
	// IsFalling tells that it ends lower than it began by more than that, or that the run Gains.
	IsLevel, IsFalling bool
	// Hurried tells that the run's future was seen at a larger α, and Gains that this took the loss lower by more than the band.
	Hurried, Gains bool
	// HasLearnt tells that the last loss is low enough, whether or not it is level.
	HasLearnt bool
	// IsHopeless tells that even the record is about the loss of guessing.
	IsHopeless bool
	Faults
}

// levelShare is the band as a share of the loss of guessing.
const levelShare = 0.02

// course is a network's run with its future, as far as that has been seen.
type course struct {
	run
	*Training
	network model.Layered
	guess   float64
	// seen holds the losses of the steps taken, and then of the further ones.
	seen []float64
	// ahead is how many further steps may be spent.
	ahead int
	next  *descent.Stepper
	// overflows tells that the step after the last one seen would.
	overflows bool
}

// networkLookAhead is thousands of steps for a small network, and for a large one a few hundred at most.
func networkLookAhead(p model.Problem, m *descent.Method, taken int) int {
	const operations = 16_000_000
	affordable := operations / (1500 + 20*p.Size() + p.Operations(m))
	return max(min(200, max(4, taken/4)), min(affordable, max(4000, 2*taken)))
}

func (j *Judgement) judgeNetwork(ctx context.Context, r run, network model.Layered, followsFailures bool) {
	c := &course{run: r, network: network, seen: slices.Clip(r.Losses), ahead: networkLookAhead(r.problem, r.Method, r.Steps())}
	c.guess = cmp.Or(network.Fit().Guess, r.shape.Baseline)
	c.Training = &Training{Band: levelShare * c.guess}
	past := seriesOf(r.Losses[r.lastHalf():])
	c.IsLevel, j.Training = past.span() <= c.Band, c.Training
	if r.Stopped == descent.Overflow {
		j.Verdict = Diverged
	} else if j.Arrived = c.separation(ctx); j.Arrived >= 0 {
		j.Verdict = NoMinimum
	} else if j.Arrived = c.arrival(ctx); j.Arrived >= 0 {
		j.Verdict = Converged
	} else if j.Verdict, j.Swings = Undecided, past.swing() > c.Band; followsFailures {
		j.Verdict = c.fate(ctx, j)
	}
	c.IsFalling = c.Gains || r.Losses[r.Steps()] < r.Losses[r.lastHalf()]-c.Band
	if followsFailures && ctx.Err() == nil {
		c.HasLearnt = j.Verdict.Cured() || j.Verdict != Diverged && c.hasLearnt(r.Losses[r.Steps()])
		c.findFaults(j.Verdict)
	}
	if j.Verdict == Converged && c.separates(r.Steps()) {
		j.Verdict = NoMinimum
	}
}

func seriesOf(values []float64) *series {
	s := &series{}
	for _, value := range values {
		s.add(value)
	}
	return s
}

// separates is true of a model without hidden layers or a penalty that gets every row right, so that larger weights are better still.
func (c *course) separates(step int) bool {
	return c.shape.Convex && c.shape.FarCurvature == 0 && c.network.Accuracy(c.Params(step)) == 1
}

// separation is the step from which the run has done so, if that is for the last quarter of its steps, or −1.
// Of a long run only the kept steps are looked at.
func (c *course) separation(ctx context.Context) int {
	since := -1
	for step := c.Steps(); step >= 0 && ctx.Err() == nil; step-- {
		if c.NextKept(step) != step {
			continue
		} else if !c.separates(step) {
			break
		}
		since = step
	}
	if since > 3*c.Steps()/4 || c.Steps() == 0 || c.Losses[c.Steps()] > c.Losses[max(0, since)] {
		return -1
	}
	return since
}

// record includes what the run itself has shown. Asking for it first costs several runs.
func (c *course) record() float64 {
	c.Record = min(c.network.Record().Loss, floats.Min(c.seen))
	return c.Record
}

// ceiling is the highest loss that counts as learnt: nine tenths of the way from guessing to the record, or four fifths
// for classes, whose loss comes mostly from a few stray rows. Two thirds will do where the record itself is far from 0.
// Softmax without hidden layers has no traps, and must go nineteen twentieths of the way.
func (c *course) ceiling() float64 {
	record := c.record()
	way, short := c.guess-record, 0.1
	if c.shape.Convex {
		return record + max(c.Band, way/20)
	}
	if c.IsHopeless = way <= guessingShare*c.guess; c.IsHopeless {
		return math.Inf(-1)
	}
	if c.network.Fit().Loss.Classifies() {
		short = 0.2
	}
	return record + max(c.Band, short*way, min(way/3, record))
}

func (c *course) hasLearnt(loss float64) bool { return loss <= c.Band || loss <= c.ceiling() }

// arrival is the step from which a run that has learnt stays level, or −1. It must be so for the last half of its steps,
// or the last quarter near 0, where it cannot fall further. Further steps may make up that time.
func (c *course) arrival(ctx context.Context) int {
	const fewest = 20
	taken, last := c.Steps(), c.Losses[c.Steps()]
	stay, since := &series{}, taken+1
	if last <= c.Band {
		stay.add(0)
	}
	for ; since > 0 && max(stay.high, c.Losses[since-1])-min(stay.low, c.Losses[since-1]) <= c.Band || stay.count == 0; since-- {
		stay.add(c.Losses[since-1])
	}
	until := max(2*since, since+fewest)
	if last <= c.Band {
		until = min(max(4*since/3, since+fewest), taken+c.ahead)
	}
	if c.Method.RateLeft(taken) == 0 {
		until = taken
	}
	if until > taken+c.ahead || !c.hasLearnt(last) {
		return -1
	}
	// The first steps of the stay may have been on their way down, so the rest is measured from its middle.
	stay = seriesOf(c.Losses[min(taken, (since+until)/2):])
	for len(c.seen) <= until {
		if !c.advance(ctx) {
			return -1
		}
		if stay.add(c.next.Loss); stay.span() > c.Band || last <= c.Band && stay.high > c.Band {
			return -1
		}
	}
	return since
}

// advance takes a further step at the run's last α, if it may and can.
func (c *course) advance(ctx context.Context) bool {
	if c.next == nil {
		c.next = c.goOn()
	}
	s := c.next
	if c.overflows || s.Number >= c.Steps()+c.ahead || s.Method.RateLeft(s.Number) == 0 || ctx.Err() != nil {
		return false
	}
	before := s.Loss
	s.Advance()
	if c.overflows = s.Ended(before) != ""; !c.overflows {
		c.seen = append(c.seen, s.Loss)
	}
	return !c.overflows
}
