package diagnose

import (
	"context"
	"math"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/model"
)

// This file continues a run whose verdict theory leaves open.

// lookAhead is how many further steps usually tell a run's future, and how many may be spent where they do not.
// That is half as many as it took, and thousands where they are cheap. It counts arithmetic rather than time,
// so that a verdict does not depend on the machine.
func lookAhead(p model.Problem, m *descent.Method, taken int) (usual, most int) {
	const operations = 8_000_000
	perStep := 300 + 40*p.Size() + p.Operations(m)
	if m.InTurn {
		perStep *= p.Size()
	}
	wanted, least := max(3000, taken, 40*m.Pass(p)), max(16, taken/2)
	// What a run will do at its full rate shows only once the warm-up is over.
	affordable := min(wanted, operations/perStep) + min(max(0, m.Warmup-taken), 4*operations/perStep)
	return max(least, affordable), max(least, 4*affordable)
}

// Cost estimates the nanoseconds that Judge usually spends on further steps. Theory spares it those
// of a full-batch run at a constant rate, on a convex problem that sets it a limit.
func Cost(p model.Problem, m *descent.Method) float64 {
	if _, isNetwork := p.(model.Layered); isNetwork {
		return float64(networkLookAhead(p, m, m.Steps)) * p.StepCost(m)
	}
	if m.Pass(p) == 1 && p.Shape().Convex && !m.Decays() && m.Clip == 0 && LimitOf(p, m) != nil {
		return 0
	}
	ahead, _ := lookAhead(p, m, m.Steps)
	return float64(ahead) * p.StepCost(m)
}

// future is a run going on at its last α.
type future struct {
	*descent.Stepper
	run  run
	goal *model.Goal
	// since is the step from which it has been at the goal, or −1.
	since     int
	stretches []*stretch
}

// goOn stands at the run's last step, with a method of its own that keeps the last α.
func (r run) goOn() *descent.Stepper {
	s, method := r.From(r.Steps()), *r.Method
	method.Alpha, method.Earlier = r.LastAlpha(), nil
	s.Method = &method
	return s
}

// follow continues the run in ever longer stretches until its fate is plain, or the steps for looking are spent.
func (j *Judgement) follow(ctx context.Context, r run, since int) Verdict {
	last := r.Steps()
	if r.Method.RateLeft(last) == 0 {
		if since >= 0 {
			return j.rest(since)
		}
		return Stalled
	}
	f := &future{Stepper: r.goOn(), run: r, goal: j.goal, since: since}
	ahead, patience := lookAhead(r.problem, f.Method, last)
	for length := firstStretch(ahead); ctx.Err() == nil; length = nextStretch(length) {
		if length > r.Pass {
			length = (length + r.Pass - 1) / r.Pass * r.Pass
		}
		if verdict, ended := j.walk(ctx, f, length, ahead); ended {
			return verdict
		}
		f.lookAround(ctx)
		verdict, confidence := f.trend()
		if looked := f.Number - last; confidence == certain || confidence == likely && looked >= ahead || looked >= patience {
			return j.conclude(f, verdict)
		}
	}
	return Slow
}

func firstStretch(ahead int) int { return max(4, ahead/150) }

func nextStretch(length int) int { return length + (length+2)/3 }

// usualLook is how far follow goes with a full-batch run whose trend is likely: to the end of a stretch.
func usualLook(ahead int) (steps int) {
	for length := firstStretch(ahead); steps < ahead; length = nextStretch(length) {
		steps += length
	}
	return steps
}

// walk takes one stretch of steps, unless the run ends or has stayed at its goal for long enough before that.
func (j *Judgement) walk(ctx context.Context, f *future, length, ahead int) (verdict Verdict, ended bool) {
	r, s := f.run, &stretch{}
	f.stretches = append(f.stretches[max(0, len(f.stretches)-4):], s)
	s.add(f.Params, f.Loss, f.goal.Miss(f.Params, f.Loss))
	for range length {
		if f.since >= 0 && f.hasStayed(ahead) {
			return j.arrive(f), true
		}
		if f.Method.RateLeft(f.Number) == 0 || f.Number%descent.ReplayBlock == 0 && ctx.Err() != nil {
			return Stalled, true
		}
		before := f.Loss
		f.Advance()
		s.rates += f.Rate
		if reason := f.Ended(before); reason != "" {
			if reason == descent.LeftDomain && math.Abs(before) < farOut*r.ordinaryLoss() {
				return OutOfDomain, true
			}
			j.Bottomless = before < -farOut*r.ordinaryLoss()
			return Diverged, true
		}
		miss := f.goal.Miss(f.Params, f.Loss)
		s.add(f.Params, f.Loss, miss)
		if miss <= 1 && f.since < 0 {
			f.since = f.Number
		} else if !(miss <= 1) {
			if f.since >= 0 && f.since <= r.Steps() && !f.goal.Saddle {
				j.Leaves = f.Number
			}
			f.since = -1
		}
	}
	return "", false
}

// hasStayed asks of a run at its goal that it stay for long enough. The least error grows in the end on a saddle,
// and at a rate that the goal cannot hold, though a warm-up may have made it tiny.
func (f *future) hasStayed(ahead int) bool {
	from := max(f.since, f.run.Steps(), min(f.Method.Warmup, f.run.Steps()+ahead))
	switch {
	case f.Method.RateLeft(f.Number) == 0:
		return true
	case f.goal.Saddle, !f.Method.Decays() && f.run.cannotRest(f.goal):
		return f.Number >= from+ahead && f.speeding() <= 1
	}
	return f.Number >= stayUntil(f.run.problem, f.Method, from, ahead)
}

// stayUntil is the step until which a run that is at its goal from the given step must stay: for as many steps again.
// An optimiser that rescales its steps throws the run out only once its memory has faded.
func stayUntil(p model.Problem, m *descent.Method, from, ahead int) int {
	least := 100
	if !m.IsProportional() && !m.Optimizer.NeedsAllRows() {
		least = 1000
	}
	return from + min(ahead, max(from, least, 3*m.Pass(p)))
}

// arrive gives the verdict of a run that was seen to stay at its goal.
func (j *Judgement) arrive(f *future) Verdict {
	if j.goal = f.goal; f.since <= f.run.Steps() {
		return j.rest(f.since)
	}
	j.Arrives = f.since
	return Slow
}

// lookAround finds the goal anew, since the run may have crossed into another valley.
func (f *future) lookAround(ctx context.Context) {
	if f.since < 0 && f.goal.Separated == nil {
		if f.goal = f.run.goalFrom(ctx, slices.Clone(f.Params)); f.goal.Reached(f.Params, f.Loss) {
			f.since = f.Number
		}
	}
}

// conclude turns the trend of a run that was not seen to arrive into its verdict.
func (j *Judgement) conclude(f *future, trend Verdict) Verdict {
	r, g, late := f.run, f.goal, f.stretches[len(f.stretches)-1]
	if trend == Slow && !f.Method.Decays() && r.cannotRest(g) {
		trend = Oscillating
	}
	switch {
	case f.since >= 0 && f.since <= r.Steps() && !g.Saddle:
		return j.rest(f.since)
	case f.plunges():
		j.Bottomless = true
		return Diverged
	case trend == Oscillating && r.Pass > 1 && late.loss.high <= 1.25*r.ordinaryLoss():
		if g.Ending == model.Hollow && r.hovers(late, g) {
			return Noisy
		}
		return Slow
	case trend != Slow && trend != Stalled:
		return trend
	}
	if trend == Slow {
		j.goal = g
	}
	switch {
	case r.shape.Convex, f.Method.Decays():
	case g.Ending == model.Levelling && g.Lower != nil:
		return Trapped
	case g.Ending == model.Levelling:
		return NoMinimum
	case trend == Slow && g.Ending == model.Bottomless:
		j.Bottomless = true
		return Diverged
	case trend == Slow && g.Ending == model.Edge:
		return OutOfDomain
	}
	return trend
}
