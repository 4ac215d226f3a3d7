package descent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// canExplode is false where steps have a greatest length, however far out the run gets.
func (r *Run) canExplode() bool {
	p, ok := r.Problem.(*Regression)
	stability := r.Method.Optimizer.stability
	return stability != nil && (!ok || p.Loss == Squared || r.Method.BaseRate(r.Steps()-1)*p.L2 > stability(r.Method.Beta))
}

// farAboveStart catches a run that blew up before its schedule brought the rate down.
func (r *Run) farAboveStart() bool {
	return r.Method.Schedule != Constant && r.canExplode() && r.Losses[r.Steps()] > 1e6*r.ordinaryLoss()
}

// runsAway reports whether the run grows without bound: up the walls, or down a slope that has no bottom.
// A run that looks that way is followed a little further, since a few steps cannot tell a blow-up from a bounce.
func (r *Run) runsAway(g *goal) bool {
	from, middle, to := r.quarters()
	if to == 0 || r.Stopped == LeftDomain {
		return false
	}
	if _, ok := r.Problem.(*Surface); ok && g == nil && r.largestRise(middle, to) < 0 {
		losses, overflowed := r.runOn()
		last, quarter := len(losses)-1, max(1, len(losses)/4)
		before, late := losses[max(0, last-2*quarter)]-losses[last-quarter], losses[last-quarter]-losses[last]
		return overflowed || late > 0 && late >= 0.999*before
	}
	peak := floats.Max(r.Losses[middle+1:])
	rising := peak > floats.Max(r.Losses[from:middle+1]) && (r.pass == 1 || peak > r.Losses[0])
	if !r.canExplode() || !rising && peak < 100*r.ordinaryLoss() {
		return false
	}
	losses, overflowed := r.runOn()
	return overflowed || r.keepsGrowing(losses)
}

// keepsGrowing looks at the highest loss in each eighth of the run, from the third on.
func (r *Run) keepsGrowing(losses []float64) bool {
	var peaks [6]float64
	for k := range peaks {
		from := (k + 2) * len(losses) / 8
		peaks[k] = floats.Max(losses[from:max(from+1, (k+3)*len(losses)/8)])
	}
	early, late := peaks[0], peaks[5]
	if late > 1e6*r.ordinaryLoss() {
		return late > early
	}
	// Growth that slows down is heading for a cycle, and batches throw a run about without its growing.
	steady := slices.IsSorted(peaks[:]) && late-peaks[3] >= peaks[2]-early && late-early > 1e-6*math.Abs(early)
	return steady && late > losses[0] && (r.pass == 1 || late > 2*r.ordinaryLoss())
}

// runOn returns the losses since α last changed, followed by those of the steps that would come next.
func (r *Run) runOn() (losses []float64, overflowed bool) {
	const budget = 2e6 // nanoseconds
	losses = slices.Clip(r.Losses[r.lastPhase():])
	more := min(max(400, 40*r.pass), int(budget/r.Method.StepCost(r.Problem)))
	if r.Method.Schedule == Cosine || more < ReplayBlock { // a cosine schedule has ended at 0
		return losses, false
	}
	for s := r.stepperAt(r.Steps()); s.step < r.Steps()+more && r.Method.BaseRate(s.step) == r.Method.BaseRate(r.Steps()-1); {
		if s.advance(); !s.finite() {
			return losses, math.Abs(losses[len(losses)-1]) > 1e6*r.ordinaryLoss() || r.whyNotFinite(s) == Overflow
		}
		losses = append(losses, s.loss)
	}
	return losses, false
}
