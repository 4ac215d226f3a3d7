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
	// Flat is the first layer that fades it by standing mostly where its activation is flat.
	Flat *Layer
	// Roomier is a larger network that does far better than this one is known to.
	Roomier *model.Record
	// Unpenalised is the record without a penalty under which the network can only guess.
	Unpenalised *model.Record
	Overfits    bool
	// TargetSize is that of a target far beyond what a new network gives, in a run that has not learnt it.
	TargetSize float64
}

// Underfits is true of a network that is too small, or under too strong a penalty.
func (f *Faults) Underfits() bool { return f.Roomier != nil || f.Unpenalised != nil }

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
	c.examinePenalty()
	if !c.shape.Convex && c.Steps() > 0 {
		c.examine(verdict)
	}
	// The network's size is blamed only where nothing else holds the run up.
	isExplained := c.Twins != nil || c.Dead != nil || c.Fading > 0 || c.Unpenalised != nil
	if verdict == Converged || !isExplained && verdict != Oscillating && c.Steps() > 0 {
		c.examineSize()
	}
}

func (c *course) examinePenalty() {
	if c.network.Penalty() > 0 && Guesses(c.Run) && c.record() > (1-guessingShare)*c.guess {
		if free := c.network.Unpenalised(); free.Loss < 0.8*c.guess {
			c.Unpenalised = &free
		}
	}
}

// examineSize asks for more than a lower loss, since a larger network can also get that by learning noise by heart.
// A few rows are taken for a puzzle, as XOR is, which has no noise.
func (c *course) examineSize() {
	const poor, puzzleRows = 0.15, 8
	if c.Losses[c.Steps()] <= poor*c.guess || c.record() <= poor*c.guess {
		return
	}
	missesPattern := c.problem.Rows() <= puzzleRows && c.Validation == nil || c.network.MissesPattern()
	if !missesPattern && c.Validation == nil {
		return
	}
	if roomier := c.network.Roomier(); roomier != nil && roomier.Loss < c.Record/2 && (missesPattern || roomier.Validation < c.Validation[c.Steps()]/2) {
		c.Roomier = roomier
	}
}

func (c *course) examine(verdict Verdict) {
	const mostlyFlat, faint = 0.75, 0.02
	health := c.network.Examine(c.Params(0), c.Last())
	// Dead units hold back only a run that would not get there with the rest.
	isHeld := !c.HasLearnt && c.Unpenalised == nil
	deadShare := 0.5
	if verdict == Trapped {
		deadShare = 0.25
	}
	for i, layer := range health.Layers {
		if layer.Alike > 0 && (c.Twins == nil || layer.Alike > c.Twins.Alike) {
			c.Twins = &Layer{i + 1, layer}
		}
		if share := float64(layer.Dead) / float64(layer.Units); isHeld && verdict != Slow && verdict != Noisy && share >= deadShare && (c.Dead == nil || share > deadShare) {
			c.Dead, deadShare = &Layer{i + 1, layer}, share
		}
	}
	isCutOff := c.Dead != nil || c.Twins != nil && health.Signal == 0 || slices.ContainsFunc(health.Layers, func(l model.LayerHealth) bool { return l.Dead == l.Units })
	if isHeld && health.Signal < faint && !isCutOff && c.isFirstLayerStill() {
		c.Fading = 1 / health.Signal
		if i := slices.IndexFunc(health.Layers, func(l model.LayerHealth) bool { return l.Flat >= mostlyFlat }); i >= 0 {
			c.Flat = &Layer{i + 1, health.Layers[i]}
		}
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
	note(Underfit, t.Underfits())
	note(Overfit, t.Overfits)
}
