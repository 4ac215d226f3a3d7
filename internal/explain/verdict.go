package explain

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// A sentence is a claim about the picture beside it, so each is chosen by what the steps taken show.
// Where the verdict comes from steps yet to be taken, the sentence says "will" or "would".

// Sentence gives the verdict and its reason in plain words.
func Sentence(l *i18n.Lang, o *experiment.Outcome, findings []diagnose.Finding) string {
	told := both(sentenceParts(l, o, findings))
	if from := o.Run.LastPhase(); from > 0 && o.Method.BaseRate(from-1) != o.Run.LastAlpha() {
		told = both(i18n.M("sentence.rate_changed", "Step", from, "From", o.Method.BaseRate(from-1), "To", o.Run.LastAlpha()), told)
	}
	return l.Say(told)
}

// Word is the verdict in a word or two, which says "will" where the steps taken do not show it yet.
func Word(l *i18n.Lang, o *experiment.Outcome) string {
	switch {
	case o.Verdict == diagnose.Slow, o.Verdict == diagnose.Undecided:
		return l.T("verdict." + o.Zone())
	case o.Verdict == diagnose.Oscillating && !o.Swings:
		return l.T("verdict.will_bounce")
	case o.Verdict == diagnose.Diverged && !o.Swings && !o.Bottomless && o.Run.Stopped != descent.Overflow && o.Run.Losses[o.Run.Steps()] <= o.Run.Losses[0]:
		return l.T("verdict.will_diverge")
	}
	return l.T("verdict." + string(o.Verdict))
}

func both(what, why i18n.Message) i18n.Message {
	if why.ID == "" {
		return what
	}
	return i18n.M("sentence.both", "What", what, "Why", why)
}

func sentenceParts(l *i18n.Lang, o *experiment.Outcome, findings []diagnose.Finding) (what, why i18n.Message) {
	steps := o.Run.Steps()
	if o.Method.Steps == 0 && o.Arrived < 0 {
		return i18n.M("sentence.no_steps", "Loss", o.Run.Losses[0]), why
	}
	if o.Training != nil {
		return networkSentence(o)
	}
	switch o.Verdict {
	case diagnose.Converged:
		if slices.Contains(findings, diagnose.Guessing) {
			return converged(o), i18n.M("reason.guessing", "Loss", o.Run.Losses[steps], "Guess", o.Fitted.Fit().Guess)
		}
		return converged(o), headroom(o)
	case diagnose.Diverged:
		return diverged(o)
	case diagnose.Oscillating:
		return oscillating(o), whyBouncing(o)
	case diagnose.Noisy:
		return i18n.M("sentence.noisy", "Count", o.Method.Batch), why
	case diagnose.NoMinimum:
		return noMinimum(o), why
	case diagnose.Trapped:
		return trapped(o), why
	case diagnose.Stalled:
		if o.HeldBack {
			return i18n.M("sentence.held_back", "Reach", 1/o.Method.WeightDecay, "Step", steps, "Gap", gap(l, o)), why
		}
		if o.Method.Decays() {
			return i18n.M("sentence.decayed", "Step", steps, "Gap", gap(l, o)), why
		}
		if o.Method.Optimizer.NeedsAllRows() {
			return i18n.M("sentence.stuck."+o.Method.Optimizer.Name, "Step", steps, "Gap", gap(l, o)), why
		}
		return i18n.M("sentence.stalled", "Gap", gap(l, o)), why
	case diagnose.OutOfDomain:
		if o.Run.Stopped == descent.LeftDomain {
			return i18n.M("sentence.domain", "Step", steps), why
		}
		return i18n.M("sentence.will_leave_domain", "SoFar", soFar(o)), why
	case diagnose.Slow, diagnose.Undecided:
	}
	if slices.Contains(findings, diagnose.Overfit) { // the minimum is then no goal to urge
		return i18n.M("sentence.overfitting"), why
	}
	return slow(l, o)
}

func converged(o *experiment.Outcome) i18n.Message {
	switch {
	case o.Arrived == 0:
		return i18n.M("sentence.began_there")
	case o.Zone() == experiment.Zigzags:
		return i18n.M("sentence.converged_zigzag", "Count", o.Arrived)
	}
	return i18n.M("sentence.converged", "Count", o.Arrived)
}

func diverged(o *experiment.Outcome) (what, why i18n.Message) {
	losses, steps := o.Run.Losses, o.Run.Steps()
	first, last, peak, lowest := losses[0], losses[steps], floats.Max(losses), floats.MinIdx(losses)
	switch {
	case o.Bottomless:
		return i18n.M("sentence.bottomless", "SoFar", soFar(o)), why
	case o.Run.Stopped == descent.Overflow:
		return i18n.M("sentence.overflowed", "Loss", last, "Step", steps), tooLarge(o)
	case o.Method.Decays() && isAbove(peak, last) && isAbove(last, first):
		return i18n.M("sentence.blew_up", "From", first, "Peak", peak, "Loss", last), i18n.M("reason.decayed_late")
	case isAbove(last, first):
		return i18n.M("sentence.diverged", "From", first, "Loss", last, "Count", steps), tooLarge(o)
	case isAbove(last, losses[lowest]):
		return i18n.M("sentence.turned_up", "Lowest", losses[lowest], "Step", lowest, "Loss", last), tooLarge(o)
	}
	return i18n.M("sentence.will_diverge", "SoFar", soFar(o)), tooLarge(o)
}

// isAbove is true of a number that is higher, and reads so.
func isAbove(value, other float64) bool {
	return value > other && number.Show(value) != number.Show(other)
}

func oscillating(o *experiment.Outcome) i18n.Message {
	switch {
	case o.Leaves > 0:
		return i18n.M("sentence.passing", "Step", o.Leaves)
	case o.Swings:
		return i18n.M("sentence.oscillating")
	}
	return i18n.M("sentence.will_bounce", "SoFar", soFar(o))
}

func noMinimum(o *experiment.Outcome) i18n.Message {
	last := o.Run.Losses[o.Run.Steps()]
	if o.Floor != nil {
		return i18n.M("sentence.levelling", "Loss", last, "Floor", withoutDust(*o.Floor, 1e5))
	}
	return separation(o, i18n.M("sentence.no_minimum", "Loss", last))
}

func trapped(o *experiment.Outcome) i18n.Message {
	switch {
	case o.Floor != nil:
		return i18n.M("sentence.plateau", "Floor", withoutDust(*o.Floor, 1e5), "Lower", o.Lower.Loss)
	case o.Saddle && o.Arrived < 0:
		return i18n.M("sentence.to_saddle", "Loss", withoutDust(o.Target.Loss, 1e9), "Lower", o.Lower.Loss)
	case o.Saddle:
		return i18n.M("sentence.saddle", "Loss", withoutDust(o.Target.Loss, 1e9), "Lower", o.Lower.Loss)
	}
	return i18n.M("sentence.trapped", "Loss", o.Run.Losses[o.Run.Steps()], "Lower", o.Lower.Loss)
}

// withoutDust rounds to a grain, for a loss that a search only comes near.
func withoutDust(loss, grains float64) float64 { return math.Round(grains*loss) / grains }

func slow(l *i18n.Lang, o *experiment.Outcome) (what, why i18n.Message) {
	steps, losses := o.Run.Steps(), o.Run.Losses
	more, known := o.MoreSteps(o.Run)
	evidence := []any{"Count", steps, "Gap", gap(l, o)}
	switch {
	case o.Zone() == experiment.StopsEarly:
		what = i18n.M("sentence.stopped_early", "Rule", i18n.M("stop."+string(o.Run.Stopped)), "Step", steps, "Gap", gap(l, o))
	case o.Leaves > 0:
		what = i18n.M("sentence.passing", "Step", o.Leaves)
	case o.Zone() == experiment.Zigzags:
		what = i18n.M("sentence.slow_zigzag", evidence...)
	case o.Zone() == experiment.Swings:
		what = i18n.M("sentence.slow_swing", evidence...)
	case isAbove(losses[steps], losses[0]):
		what = i18n.M("sentence.slow_return", "SoFar", soFar(o))
	case o.Target != nil && (!known || more > float64(steps)) && looksFlat(losses):
		what = i18n.M("sentence.slow_flat", evidence...)
	default:
		what = i18n.M("sentence.slow", evidence...)
	}
	switch {
	case !o.Problem.Shape().Convex && o.Target == nil:
		why = i18n.M("reason.no_minimum_found")
	case more >= 1e9:
		why = i18n.M("reason.very_many_steps", "Steps", number.Round(more, 2))
	case known:
		why = i18n.M("reason.more_steps", "Count", int(number.Round(more, 2)))
	case o.Method.Optimizer.Stride == optim.Shrinking:
		why = i18n.M("reason.shrinking_steps", "Optimizer", i18n.M("option.optimizer."+o.Method.Optimizer.Name))
	}
	return what, why
}

// looksFlat is true of a loss whose last half is level on a linear axis and on a logarithmic one.
func looksFlat(losses []float64) bool {
	late := losses[len(losses)/2:]
	top, high, low := floats.Max(losses), floats.Max(late), floats.Min(late)
	return len(losses) > 20 && high-low < 0.002*(top-low) && (low < 0 || math.Log(high/low) < 0.01*math.Log(top/low))
}

// soFar is a clause on how the loss has gone.
func soFar(o *experiment.Outcome) i18n.Message {
	first, last := o.Run.Losses[0], o.Run.Losses[o.Run.Steps()]
	if number.Show(first) == number.Show(last) {
		return i18n.M("gap.unchanged", "Loss", last)
	}
	return i18n.M("gap.so_far", "From", first, "Loss", last)
}

// gap is a clause on what keeps the run from having arrived.
func gap(l *i18n.Lang, o *experiment.Outcome) i18n.Message {
	if o.Target == nil {
		return soFar(o)
	}
	apart := func(id string, now, wanted float64, pairs ...any) i18n.Message {
		return i18n.M(id, append(pairs, "Now", number.ShowApart(now, wanted), "Wanted", number.ShowApart(wanted, now))...)
	}
	switch j, isOff := o.Furthest(o.Run); {
	case !isOff:
		return apart("gap.loss", o.Run.Losses[o.Run.Steps()], o.Target.Loss)
	case j < 0:
		return apart("gap.own_intercept", o.Coefficients(o.Run.Last())[0], o.Coefficients(o.Target.Params)[0])
	case o.Problem.Params()[j].Role == model.Coordinate:
		return apart("gap.parameter", o.Run.Last()[j], o.Target.Params[j], "Name", l.T("name.coordinate", "Symbol", Param(l, o.Experiment, j)))
	default: // as on the map and in the worked step
		return apart("gap.parameter", o.Run.Last()[j], o.Target.Params[j], "Name", Param(l, o.Experiment, j))
	}
}
