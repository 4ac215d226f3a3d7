package diagnose

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/model"
)

// Faults is what a look inside a network has found. Each is nil or 0 where it does not hold.
type Faults struct {
	// Twins is the layer with most units that are alike, and Dead the one that has lost the greatest share.
	Twins, Dead *Layer
	// Fading is how many times weaker the error is at the first layer than at the output. It may be infinite.
	Fading float64
	// Roomier is a larger network that does far better than this one is known to.
	Roomier  *model.Record
	Overfits bool
	// TargetSize is that of a target far beyond what a new network gives, in a run that has not learnt it.
	TargetSize float64
}

// Layer is a hidden layer, with its number from 1.
type Layer struct {
	Number int
	model.LayerHealth
}

// LargeTargetSize is far beyond the outputs of a new network, which are about 1.
const LargeTargetSize = 30

func (c *course) findFaults(verdict Verdict) {
	if size := c.network.TargetSize(); size > LargeTargetSize && verdict != Converged {
		c.TargetSize = size
	}
	if verdict == Diverged {
		return
	}
	c.Overfits = c.Validation != nil && verdict != Oscillating && c.overfits()
	if !c.shape.Convex && c.Steps() > 0 {
		c.examine(verdict)
	}
	// A loss that is still on its way down says nothing of the network's size.
	const poor = 0.25
	if last := c.Losses[c.Steps()]; (verdict == Converged || c.IsLevel) && last > poor*c.guess && c.record() > poor*c.guess && last < c.Record+3*c.Band+(c.guess-c.Record)/3 {
		roomier := c.network.Roomier()
		if roomier != nil && roomier.Loss < c.Record/2 && (c.Validation == nil || roomier.Validation < c.Validation[c.Steps()]) {
			c.Roomier = roomier
		}
	}
}

func (c *course) examine(verdict Verdict) {
	health := c.network.Examine(c.Params(0), c.Last())
	// Dead units hold back only a run that would not get there with the rest.
	deadShare, isHeld := 0.5, verdict != Converged && verdict != Slow && verdict != Noisy && c.Losses[c.Steps()] > c.Band
	if verdict == Trapped {
		deadShare = 0.25
	}
	for i, layer := range health.Layers {
		if layer.Alike > 0 && (c.Twins == nil || layer.Alike > c.Twins.Alike) {
			c.Twins = &Layer{i + 1, layer}
		}
		if share := float64(layer.Dead) / float64(layer.Units); isHeld && share >= deadShare && (c.Dead == nil || share > deadShare) {
			c.Dead, deadShare = &Layer{i + 1, layer}, share
		}
	}
	if c.Dead != nil && c.hasLearnt(c.Losses[c.Steps()]) {
		c.Dead = nil
	}
	const faint = 0.02
	isCutOff := slices.ContainsFunc(health.Layers, func(l model.LayerHealth) bool { return l.Dead == l.Units }) || c.Twins != nil && health.Signal == 0
	if health.Signal < faint && !isCutOff && verdict != Converged && c.isFirstLayerStill() {
		c.Fading = 1 / health.Signal
	}
}

// isFirstLayerStill is false where an optimiser makes up for a faint gradient, as Adam does.
func (c *course) isFirstLayerStill() bool {
	from, to := c.network.Span(1)
	before, after := c.Params(c.Steps() / 2)[from:to], c.Last()[from:to]
	return floats.Distance(before, after, 2) <= 0.05*floats.Norm(after, 2)
}

// networkFindings are those that only a network can have, and those that mean something else for one.
func (j *Judgement) networkFindings(r run, note func(Finding, bool)) {
	t := j.Training
	note(Symmetric, t.Twins != nil)
	note(DeadUnits, t.Dead != nil)
	note(Vanishing, t.Fading > 0)
	note(Separable, j.Verdict == NoMinimum)
	note(LargeTarget, t.TargetSize > 0)
	note(Guessing, Guesses(r.Run))
	note(Underfit, t.Roomier != nil)
	note(Overfit, t.Overfits)
}
