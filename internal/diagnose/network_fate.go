package diagnose

import (
	"context"
	"math"
	"slices"
)

// This file tells what would become of a network's run that has not learnt and levelled off.

// fate continues the run, and is Undecided unless those steps show where it ends.
func (c *course) fate(ctx context.Context, j *Judgement) Verdict {
	const enough = 40 // losses, to show a trend
	isFrozen := c.Steps() > 0 && slices.Equal(c.Last(), c.Params(c.Steps()-1))
	pace := c.newPace()
	for check, low := c.Steps()+100, 0; c.advance(ctx); pace.follow(c) {
		if low++; c.next.Loss > c.Band {
			low = 0
		}
		if low > max(100, c.next.Number/4) || c.next.Number == check && c.settlesLater() {
			break
		} else if c.next.Number >= check {
			check += (c.next.Number - c.Steps()) / 2
		}
	}
	further := c.seen[c.Steps():]
	c.Gains = c.Hurried && further[len(further)-1] < further[0]-c.Band
	switch {
	case c.overflows && !c.Hurried:
		return Diverged
	case c.overflows:
		return Undecided
	case isFrozen && c.Hurried && seriesOf(further).span() > c.Band/20:
		return Stalled
	case c.settlesLater():
		if !c.Hurried && c.seen[len(c.seen)-1] <= c.Band {
			j.Arrives = max(c.Steps()+1, c.lastAbove(c.Band)+1)
		}
		return Slow
	case *pace.alpha >= 2*pace.own && c.learnsCalmly():
		return Slow
	case c.Method.Decays():
		return c.decayedFate()
	case len(c.seen) < enough || c.next.Number < c.Method.Warmup:
		return Undecided
	case c.isTrapped(pace):
		return Trapped
	case c.Hurried:
		return Undecided
	}
	return c.restlessFate()
}

func (c *course) lastAbove(loss float64) (step int) {
	for step = len(c.seen) - 1; step >= 0 && c.seen[step] <= loss; step-- {
	}
	return step
}

// settlesLater reports whether the last half of the further steps has learnt, and is level.
func (c *course) settlesLater() bool {
	further := c.seen[c.Steps():]
	late := seriesOf(further[len(further)/2:])
	return len(further) > 20 && late.span() <= c.Band && c.hasLearnt(late.high)
}

// learnsCalmly reports whether the further steps end by falling smoothly to a loss that has learnt.
// Shorter steps would follow them, and a loss that only falls must level off.
func (c *course) learnsCalmly() bool {
	further := c.seen[c.Steps():]
	late := seriesOf(further[len(further)*3/4:])
	return len(further) > 20 && late.rise <= c.Band/10 && c.hasLearnt(late.high)
}

// isTrapped asks that the loss be level, far above the record, and that it be coming to rest even at the fastest calm pace.
// A plateau that is being crossed gains ground ever faster.
func (c *course) isTrapped(pace *pace) bool {
	const enough = 100 // further steps
	further := c.seen[c.Steps():]
	if !c.IsLevel || len(further) <= enough || pace.isRising() || c.shape.Convex || seriesOf(further).span() > c.Band {
		return false
	}
	last := further[len(further)-1]
	if c.hasLearnt(last) || last-c.record() <= guessingShare*c.guess {
		return false
	}
	parts := thirds(further[len(further)/4:])
	earlier, later := parts[0].mean()-parts[1].mean(), parts[1].mean()-parts[2].mean()
	return later <= 1e-5*c.Band+parts[2].rise || later <= earlier && later <= c.Band/50
}

func thirds(values []float64) [3]*series {
	n := len(values)
	return [3]*series{seriesOf(values[:n/3]), seriesOf(values[n/3 : 2*n/3]), seriesOf(values[2*n/3:])}
}

// decayedFate is Stalled where the rates that a schedule has left are a trifle beside those that it has spent.
func (c *course) decayedFate() Verdict {
	now := len(c.seen) - 1
	left, late := c.Method.RateLeft(now), seriesOf(c.seen[now-now/8:])
	switch {
	case c.blewUp():
		return Diverged
	case left == 0:
		return Stalled
	case c.hasLearnt(late.low - late.span()):
		return Undecided
	case left <= 0.02*c.Method.RateLeft(0):
		return Stalled
	}
	// Even at thrice its present pace, all the rates left would move the loss less than the band.
	if spent := c.Method.RateLeft(now-now/8) - left; 3*late.span()*left < c.Band*spent && late.low-c.Band > c.ceiling() {
		return Stalled
	}
	return Undecided
}

// restlessFate reads the last three quarters of what has been seen, for a loss that grows or swings.
func (c *course) restlessFate() Verdict {
	from := c.LastPhase()
	parts := thirds(c.seen[from+(len(c.seen)-from)/4:])
	early, middle, late := parts[0], parts[1], parts[2]
	switch {
	case late.count < 8:
		return Undecided
	case late.low > 100*c.ordinaryLoss() && late.low > 10*middle.low && middle.low > 10*early.low:
		return Diverged
	case min(early.swing(), middle.swing(), late.swing()) <= c.Band:
		return Undecided
	case late.mean() < 0.85*early.mean(), late.swing() < early.swing()/2:
		return Undecided // it may be getting somewhere
	case c.Pass > 1 && late.high < c.guess && c.hasLearnt(late.mean()):
		return Noisy
	}
	return Oscillating
}

// pace raises α while a calm run stays calm. Short steps follow the slope closely, so fewer and longer ones
// show where they lead.
type pace struct {
	// own is the run's α, and most the largest to try.
	own, most float64
	// allowed is the rise of the loss that is still calm, measured from lowest.
	allowed, lowest float64
	calm            int
	alpha           *float64
}

func (c *course) newPace() *pace {
	if c.next == nil {
		c.next = c.goOn()
	}
	rise := seriesOf(c.seen[c.lastHalf():]).rise
	p := &pace{own: c.LastAlpha(), allowed: max(c.Band/10, 2*rise), lowest: c.next.Loss, alpha: &c.next.Method.Alpha}
	if p.most = p.own; rise <= c.Band/4 && !c.Method.Decays() {
		p.most = max(p.own, TypicalRate(c.problem, c.Method)/hurryMargin)
	}
	return p
}

// hurryMargin keeps a hurried run this many times below the largest rate that usually works.
const hurryMargin = 4

func (p *pace) isRising() bool { return *p.alpha < p.most }

// follow doubles α after a few calm steps. After a rise it goes back, and stays lower.
func (p *pace) follow(c *course) {
	const patience = 6
	switch loss := c.next.Loss; {
	case loss > p.lowest+p.allowed:
		p.most = max(p.own, *p.alpha/3)
		*p.alpha, p.lowest, p.calm = p.most, loss, 0
	case p.calm >= patience && p.isRising():
		*p.alpha, p.calm, c.Hurried = min(p.most, max(2**p.alpha, p.most/256)), 0, true
	default:
		p.lowest, p.calm = math.Min(p.lowest, loss), p.calm+1
	}
}
