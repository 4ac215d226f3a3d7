package diagnose

import (
	"math"
	"slices"

	"downhill/internal/descent/optim"
	"downhill/internal/model"
)

// This file reads where a continued run is heading from its last few stretches, each a third longer than the one before.

// confidence says how much more looking could change a trend.
type confidence int

const (
	unsure confidence = iota
	likely
	certain
)

// trend is Slow for a run that is getting somewhere, or else Stalled, Oscillating or Diverged.
func (f *future) trend() (Verdict, confidence) {
	const enough = 5
	if len(f.stretches) < 2 {
		return Slow, unsure
	}
	verdict, sure := f.steadyTrend()
	if f.Method.Decays() {
		verdict, sure = f.decayingTrend()
	}
	if len(f.stretches) < enough && verdict != Stalled || f.since >= 0 || f.Number < f.Method.Warmup {
		sure = unsure
	}
	return verdict, sure
}

// last returns the last stretch and the one before.
func (f *future) last() (early, late *stretch) {
	return f.stretches[len(f.stretches)-2], f.stretches[len(f.stretches)-1]
}

func (f *future) each(measure func(*stretch) float64) (values []float64) {
	for _, s := range f.stretches {
		values = append(values, measure(s))
	}
	return values
}

func (f *future) steadyTrend() (Verdict, confidence) {
	early, late := f.last()
	g := f.goal
	swings := f.each(func(s *stretch) float64 { return s.swing(g) })
	recent, swing := swings[max(0, len(swings)-3):], swings[len(swings)-1]
	switch {
	case late.most((*series).span, g) == 0, f.isStuck(late):
		return Stalled, certain
	case f.grows():
		return Diverged, likely
	case g.Ending == model.Bottomless && late.loss.high < early.loss.mean() && early.loss.high < f.stretches[0].loss.mean():
		return Slow, likely
	case swing > 1 && f.diesDown(swings) && (f.Method.IsProportional() || late.loss.mean() < early.loss.mean()):
		return Slow, likely
	case swing > 1 && early.curves() && late.curves():
		return Slow, unsure
	case slices.Min(recent) > 1 && swing > 0.7*slices.Max(recent):
		return Oscillating, likely
	case slices.Max(recent) > 1:
		if swing < 0.5*recent[0] && late.gainsOn(early, g) {
			return Slow, unsure
		}
		return Oscillating, unsure
	case swing > 0 && !late.gainsOn(early, g):
		return Oscillating, likely
	case slices.Max(swings) == 0 && f.speeding() < 1.001 && late.miss.low > 1000*late.miss.span():
		return Slow, certain // it crawls so slowly that nothing else could come into sight
	case f.Method.Optimizer.Stride == optim.Rescaled && f.speeding() > 1.1:
		return Slow, unsure // its memory is fading, and its steps may grow until they throw it out
	case late.miss.low < 15*late.miss.span():
		return Slow, unsure // the end is within sight, and may be a cycle
	}
	return Slow, likely
}

// isStuck is true of a line search that finds no way down, as at a corner,
// and of Newton's method where it covers nothing like its share of the way.
func (f *future) isStuck(late *stretch) bool {
	switch optimizer := f.Method.Optimizer; {
	case f.since >= 0 || f.Number < f.Method.Warmup:
	case optimizer.Searches:
		return late.rates < float64(late.loss.count)*math.Ldexp(f.Method.Alpha, 5-optim.MostHalvings)
	case optimizer.UsesHessian:
		return f.goal.Ending == model.Hollow && late.most((*series).span, f.goal) < 1e-3*min(1, late.rates)
	}
	return false
}

// diesDown tells swings that shrink towards nothing from those that level off at a cycle.
// The slightest shrinking will do where the goal is known to be able to hold the run.
func (f *future) diesDown(swings []float64) bool {
	least := 0.03
	if f.run.strain(f.goal) < 1 {
		least = 1e-7
	}
	before := least
	for i, swing := range swings[1:] {
		shrinkage := math.Log(swings[i] / swing)
		if !(shrinkage > before) {
			return false
		}
		before = max(least, min(0.8*shrinkage, 0.1))
	}
	return true
}

// grows reports whether the loss rises without slowing. Growth that slows down is heading for a cycle,
// and batches throw a run about without its growing.
func (f *future) grows() bool {
	r := f.run
	early, late := f.last()
	peaks := f.each(func(s *stretch) float64 { return s.loss.high })
	if !r.canExplode() || late.loss.high <= early.loss.high {
		return false
	}
	if late.loss.low > farOut*r.ordinaryLoss() {
		return true
	}
	gain := 1e-9 * math.Abs(peaks[0])
	for i, peak := range peaks[1:] {
		if peak-peaks[i] <= gain {
			return false
		}
		gain = 1.25 * (peak - peaks[i])
	}
	return r.Pass == 1 || late.loss.high > 2*r.ordinaryLoss()
}

// plunges reports whether the run is far down a formula with no bottom and still falling, however it bounces on the way,
// or has fallen as far as numbers go.
func (f *future) plunges() bool {
	first, late := f.stretches[0].loss.mean(), f.stretches[len(f.stretches)-1].loss.mean()
	if ending := f.goal.Ending; f.run.problem.Best() != nil || ending == model.Hollow || ending == model.Levelling {
		return false
	}
	return late < min(2*first, -farOut*f.run.ordinaryLoss()) || late < -model.MagnitudeLimit*f.run.ordinaryLoss()
}

// speeding is how much faster the run moved in the last whole stretch than in the one before, for its rates.
func (f *future) speeding() float64 {
	if len(f.stretches) < 2 {
		return math.Inf(1)
	}
	early, late := f.last()
	if pace := late.most((*series).span, f.goal) / late.rates; pace > 0 {
		return pace / (early.most((*series).span, f.goal) / early.rates)
	}
	return 0
}

// decayingTrend asks whether all the steps that a decaying rate has left add up to the way that remains.
func (f *future) decayingTrend() (Verdict, confidence) {
	_, late := f.last()
	g, miss := f.goal, &late.miss
	stretchesLeft, moved := f.Method.RateLeft(f.Number)/late.rates, late.most((*series).span, g)
	switch {
	case f.grows():
		return Diverged, likely
	case !(moved*stretchesLeft > 0.01):
		return Stalled, certain
	case g.Ending != model.Hollow, late.swing(g)*stretchesLeft > miss.last:
		return Slow, unsure
	case late.swing(g) == 0 && miss.last-1 > 10*miss.span()*stretchesLeft && f.speeding() < 1.001:
		return Stalled, certain
	}
	// Steps that follow the gradient's size shorten as the way does.
	final := miss.last - miss.span()*stretchesLeft
	if f.Method.IsProportional() || f.Method.Optimizer.Searches {
		final = miss.last * math.Pow(miss.low/miss.high, stretchesLeft)
	}
	if final > 1 {
		return Stalled, unsure
	}
	return Slow, unsure
}
