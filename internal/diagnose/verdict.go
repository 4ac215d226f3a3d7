// Package diagnose says how a run went and why: limits, verdicts and findings.
package diagnose

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// Verdict says how a run went, and how it would go on.
type Verdict string

// The verdicts.
const (
	Converged   Verdict = "converged"
	Slow        Verdict = "slow"
	Stalled     Verdict = "stalled"
	Oscillating Verdict = "oscillating"
	Noisy       Verdict = "noisy"
	Diverged    Verdict = "diverged"
	NoMinimum   Verdict = "no-minimum"
	Trapped     Verdict = "trapped"
	OutOfDomain Verdict = "domain"
	// Undecided is said of a network whose steps do not show where it would end.
	Undecided Verdict = "undecided"
)

// Verdicts lists them all.
var Verdicts = []Verdict{Converged, Slow, Stalled, Oscillating, Noisy, Diverged, NoMinimum, Trapped, OutOfDomain, Undecided}

// Cured reports whether the run did all that its problem allows.
func (v Verdict) Cured() bool { return v == Converged || v == NoMinimum }

// Judgement is a verdict with its evidence. It does not keep the problem alive.
type Judgement struct {
	Verdict Verdict
	Limit   *Limit
	// Arrived is the step from which the run stays at Target, or keeps the classes separated; else −1.
	Arrived int
	// Arrives is the later step from which a slow run was seen to do so, or 0.
	Arrives int
	// Leaves is the later step at which a run that ends at Target would leave it again, or 0.
	Leaves int
	// Target is the minimiser that the run heads for, or the saddle on which it rests. It may be nil.
	Target *descent.Point
	// Floor is the loss that a formula nears for ever in the run's direction, or nil.
	Floor *float64
	// Lower is a point below the one that trapped the run.
	Lower              *descent.Point
	Saddle, Bottomless bool
	// HeldBack tells that weight decay is what stalls the run.
	HeldBack bool
	// Zigzag tells whether the first steps overshoot from side to side, and StillZigzags whether the last ones do.
	Zigzag, StillZigzags bool
	// Swings tells whether the last steps zigzag or go uphill.
	Swings bool
	// Training is the evidence on a network, and nil for any other problem.
	Training *Training

	goal *model.Goal
}

// run is a run with what its problem can tell.
type run struct {
	*descent.Run
	problem model.Problem
	shape   model.Shape
}

// read takes a run of a model.Problem.
func read(r *descent.Run) run {
	problem := r.Problem.(model.Problem)
	return run{r, problem, problem.Shape()}
}

// Rates within this share of a limit are on it.
const limitRounding = 1e-12

// Judge gives the run its verdict, which means nothing once the context has ended.
// Theory settles it where it can. Otherwise the run is continued, to see what more steps would do.
func Judge(ctx context.Context, r *descent.Run) *Judgement { return judge(ctx, read(r), true) }

// JudgeCure is Judge for a search that wants only cured runs. It takes no further steps to tell one failure
// from another, and calls Slow those that theory cannot name.
func JudgeCure(ctx context.Context, r *descent.Run) *Judgement { return judge(ctx, read(r), false) }

func judge(ctx context.Context, r run, followsFailures bool) *Judgement {
	j := &Judgement{Limit: LimitOf(r.problem, r.Method), Arrived: -1, Zigzag: r.zigzags(r.LastPhase())}
	if network, ok := r.problem.(model.Layered); ok {
		j.judgeNetwork(ctx, r, network, followsFailures)
		return j
	}
	switch r.Stopped {
	case descent.Overflow:
		j.Verdict, j.Bottomless = Diverged, r.Losses[r.Steps()] < -farOut*r.ordinaryLoss()
		return j
	case descent.LeftDomain:
		j.Verdict = OutOfDomain
		return j
	}
	j.goal = r.goalFrom(ctx, r.Last())
	j.Verdict = j.decide(ctx, r, followsFailures)
	g := j.goal
	if j.Arrived < 0 {
		j.StillZigzags, j.Swings = r.sways(g)
		j.Swings = j.Swings || j.StillZigzags
	}
	if g.Separated = nil; g.Ending == model.Hollow {
		j.Target = &g.Point
	} else if g.Ending == model.Levelling && !r.shape.Convex {
		j.Floor = &g.Loss
	}
	if (j.Verdict == Slow && j.Arrives == 0 || j.Verdict == Stalled) && r.isHeldBack(g) {
		j.Verdict, j.HeldBack = Stalled, true
	}
	if g.Saddle && j.Arrived < 0 && r.Method.Optimizer.UsesHessian { // any other method would slip off it
		if j.Verdict == Slow {
			j.Verdict = Trapped
		} else {
			j.Target = nil
		}
	}
	if j.Verdict == Trapped {
		j.Lower, j.Saddle = g.Lower, g.Saddle
	}
	return j
}

func (j *Judgement) decide(ctx context.Context, r run, followsFailures bool) Verdict {
	share := j.shareOfLimit(r)
	isStable := share < 1-limitRounding && j.Limit.Kind != model.Local
	since, isDeep := j.stay(r)
	if share >= 1-limitRounding && j.Limit.Kind == model.Exact && j.excites(r) {
		if share > 1+limitRounding {
			return Diverged
		}
		if since < 0 && r.stretch(r.lastHalf(), r.Steps()).swing(j.goal) > 1 {
			return Oscillating
		}
	}
	switch {
	case isDeep && (share < 1-limitRounding || r.strain(j.goal) < 0.99) && r.shape.Convex:
		return j.rest(since)
	case since >= 0:
	case r.Method.Decays():
		if r.blewUp() {
			return Diverged
		}
	case isStable && r.Steps() > 0 && r.stride(r.Steps()-1) > 0:
		return Slow
	case !r.canExplode() && r.cannotRest(j.goal):
		return Oscillating
	}
	if since < 0 && !followsFailures {
		return Slow
	}
	return j.follow(ctx, r, since)
}

// shareOfLimit is the last rate over the limit, or NaN where no limit governs the run.
func (j *Judgement) shareOfLimit(r run) float64 {
	if j.Limit == nil || r.Pass > 1 {
		return math.NaN()
	}
	return r.Method.WarmRate(r.lastMove()) / j.Limit.Alpha
}

// stay finds the step since which the run has been at its goal, or −1, and whether its last quarter is well inside.
// A long run is searched by its kept steps first, so that few need replaying.
func (j *Judgement) stay(r run) (since int, isDeep bool) {
	isDeep, since = r.Steps() > 0, r.Steps()+1
	for _, keptOnly := range []bool{true, false} {
		for step := since - 1; step >= 0; step-- {
			if keptOnly && r.NextKept(step) != step {
				continue
			}
			miss := j.goal.Miss(r.Params(step), r.Losses[step])
			if isDeep = isDeep && (miss < 0.25 || step < 3*r.Steps()/4); !(miss <= 1) {
				break
			}
			since = step
		}
	}
	if since > r.Steps() {
		return -1, false
	}
	return since, isDeep
}

// rest gives the verdict of a run that stays at its goal.
func (j *Judgement) rest(since int) Verdict {
	switch j.Arrived = since; {
	case j.goal.Ending != model.Hollow:
		return NoMinimum
	case j.goal.Lower != nil:
		return Trapped
	}
	return Converged
}

// excites reports whether the run has any error along a direction in which its rate is unstable.
func (j *Judgement) excites(r run) bool {
	miss := floats.SubTo(make([]float64, r.problem.Size()), r.Last(), j.goal.Params)
	noise := 1e-12 * kernel.Largest(j.goal.Params)
	spectrum := r.problem.Spectrum()
	for k, direction := range spectrum.Directions {
		unstable := r.LastAlpha()*r.Method.Felt(spectrum.Values[k]) >= r.Method.Stability()*(1-limitRounding)
		if unstable && math.Abs(floats.Dot(miss, direction)) > noise {
			return true
		}
	}
	return false
}

// strain is the last α over the largest at which the run could rest at the goal, or NaN where that is not known.
func (r run) strain(g *model.Goal) float64 {
	if r.Method.InTurn || r.Pass > 1 {
		return math.NaN()
	}
	return r.LastAlpha() * r.Method.Felt(g.Steepest) / r.Method.Stability()
}

// cannotRest is true of a rate that throws the run out of its goal. Clipped steps may be short enough to bounce within it.
func (r run) cannotRest(g *model.Goal) bool {
	return r.strain(g) > 1.001 && !(r.Method.Clip > 0 && r.LastAlpha()*r.Method.Clip < slices.Min(g.Tolerance))
}

// Furthest is the parameter that misses Target by most, or −1 if that is the intercept in the data's own units.
// It is not ok where they are all near enough, and only the loss is off.
func (j *Judgement) Furthest(r *descent.Run) (index int, ok bool) {
	if index, miss := j.goal.Furthest(r.Last()); miss > 1 {
		return index, true
	}
	return -1, j.goal.OwnInterceptMiss(r.Last()) > 1
}
