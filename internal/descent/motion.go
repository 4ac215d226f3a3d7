package descent

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// This file reads a run's behaviour from its steps, for the cases that theory leaves open.

// A run of fewer steps shows no trend.
const shortRun = 8

// quarters are the bounds of the last two quarters of the run since α last changed, in whole passes where it can.
func (r *Run) quarters() (from, middle, to int) {
	to = r.Steps()
	length := max(1, (to-r.lastPhase())/4)
	if to >= 2*r.pass {
		length = max(r.pass, length/r.pass*r.pass)
	}
	return max(0, to-2*length), max(0, to-length), to
}

// travel is the distance that parameter j covers between two steps.
func (r *Run) travel(j, from, to int) (distance float64) {
	for step := from; step < to; step++ {
		distance += math.Abs(r.params[(step+1)*r.size+j] - r.params[step*r.size+j])
	}
	return distance
}

// restless reports whether some parameter goes to and fro in the last quarter, and hardly less than before.
func (r *Run) restless() bool {
	from, middle, to := r.quarters()
	if to < shortRun { // it has moved, and has been as low before
		return to > 0 && r.stride(to-1) > 0 && r.Losses[to] >= floats.Min(r.Losses[:to]) && (r.Losses[to] != r.Losses[to-1] || r.zigzags())
	}
	for j, last := range r.Last() {
		late := r.travel(j, middle, to)
		toAndFro := late > 1.5*math.Abs(last-r.Params(middle)[j]) && late > 1e-9*float64(to-middle)*math.Abs(last)
		if toAndFro && late > 0.8*r.travel(j, from, middle) {
			return true
		}
	}
	return false
}

// largestRise is the most that the loss goes up in one step, and negative if it only falls.
func (r *Run) largestRise(from, to int) float64 {
	rise := math.Inf(-1)
	for step := from; step < to; step++ {
		rise = max(rise, r.Losses[step+1]-r.Losses[step])
	}
	return rise
}

func (r *Run) meanLoss(from, to int) (mean float64) {
	for _, loss := range r.Losses[from+1 : to+1] {
		mean += loss / float64(to-from)
	}
	return mean
}

// bounces reports whether the run is restless, and its bouncing outweighs any headway.
func (r *Run) bounces() bool {
	from, middle, to := r.quarters()
	if to < shortRun {
		return r.restless()
	}
	late := r.meanLoss(middle, to)
	headway := r.meanLoss(from, middle) - late
	uphill := headway < 0 && late > r.Losses[r.lastPhase()]
	return uphill || r.restless() && headway <= max(r.largestRise(middle, to), 1e-12*math.Abs(late))
}

func (r *Run) stride(step int) float64 { return floats.Distance(r.Params(step+1), r.Params(step), 2) }

func (r *Run) speedsUp() bool {
	last := r.Steps() - 1
	return last > 0 && r.stride(last) > r.stride(last-1)
}

// zigzags reports whether the run turns by over 60° more than once in its first steps at this α.
func (r *Run) zigzags() bool {
	turns, from := 0, r.lastPhase()
	for step := from + 1; r.pass == 1 && step < min(from+20, r.Steps()); step++ {
		agreement := 0.0
		for j, here := range r.Params(step) {
			agreement += (here - r.Params(step - 1)[j]) * (r.Params(step + 1)[j] - here)
		}
		if agreement < 0.5*r.stride(step)*r.stride(step-1) && r.stride(step) > 0.02*r.stride(from) {
			turns++
		}
	}
	return turns > 1
}

// ordinaryLoss is a loss that is no sign of trouble: the start's, or that of ignoring the features.
func (r *Run) ordinaryLoss() float64 {
	if p, ok := r.Problem.(*Regression); ok {
		return max(r.Losses[0], p.baseline)
	}
	return max(math.Abs(r.Losses[0]), 1)
}

// judgeJitter tells a mini-batch run that hovers around the minimum from one still on its way or thrown about.
func (r *Run) judgeJitter(g *goal) Verdict {
	from, middle, to := r.quarters()
	if to > 0 && r.meanLoss(middle, to) > 1.25*r.ordinaryLoss() && r.bounces() {
		return Oscillating
	}
	if to < shortRun || g == nil {
		return Slow
	}
	// After this long, the pull of the flattest direction has had its effect; what is left is the batches' doing.
	settled := r.Method.Optimizer.stability != nil && r.Method.Rate(from)*r.Problem.Spectrum().Flattest()*float64(from) > 5
	for j, target := range g.Params {
		low, high, drift := math.Inf(1), math.Inf(-1), 0.0
		for step := from + 1; step <= to; step++ {
			value := r.Params(step)[j]
			low, high = min(low, value), max(high, value)
			drift += math.Copysign(1, float64(step-middle)-0.5) * value / float64(to-middle)
		}
		miss := max(low-target, target-high)
		drifting := math.Abs(drift) > 0.35*(high-low) && miss > 0
		if miss > g.tolerance[j] && (drifting || miss > 2*(high-low) && !settled) {
			return Slow
		}
	}
	if !r.restless() && r.Method.Schedule != Constant {
		return Slow
	}
	return Noisy
}
