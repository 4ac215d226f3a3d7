package explain

import (
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// This file words the run of a network, of which no minimum is known.

func networkSentence(o *experiment.Outcome) (what, why i18n.Message) {
	t, steps := o.Training, o.Run.Steps()
	last := o.Run.Losses[steps]
	switch o.Verdict {
	case diagnose.Converged:
		return learnt(o)
	case diagnose.NoMinimum:
		return i18n.M("sentence.no_minimum", "Loss", last), why
	case diagnose.Diverged:
		return diverged(o)
	case diagnose.Oscillating:
		if o.Method.Optimizer.Stride == optim.FixedLength {
			return oscillating(o), i18n.M("reason.fixed_steps")
		}
		return oscillating(o), i18n.M("reason.too_long")
	case diagnose.Noisy:
		return i18n.M("training.noisy", "Batch", o.Method.Batch, "Rows", o.Problem.Rows()), why
	case diagnose.Trapped:
		return i18n.M("training.trapped", "Loss", last, "Record", roughly(t.Record, t)), why
	case diagnose.Stalled:
		if o.Method.Decays() {
			return i18n.M("training.decayed", "SoFar", soFar(o)), why
		}
		return i18n.M("sentence.stalled", "Gap", soFar(o)), why
	case diagnose.Slow, diagnose.Undecided, diagnose.OutOfDomain:
	}
	if t.Overfits {
		return i18n.M("training.overfitting"), why
	}
	return underWay(o), prospect(o)
}

// nearZero is the most that reads as about 0, however large the target is.
const nearZero = 0.03

// roughly does not spell out a loss that is as good as 0.
func roughly(loss float64, t *diagnose.Training) i18n.Message {
	if loss < min(t.Band, nearZero)/10 {
		return i18n.M("training.nearly_zero")
	}
	return i18n.M("training.about", "Loss", number.Round(loss, 2))
}

func learnt(o *experiment.Outcome) (what, why i18n.Message) {
	t, last := o.Training, o.Run.Losses[o.Run.Steps()]
	if last <= t.Band && t.Band <= nearZero {
		return i18n.M("training.learnt", "Step", o.Arrived, "Loss", last), why
	}
	if last <= t.Band && o.Fitted.Fit().Guess > 0 {
		return i18n.M("training.learnt_large", "Step", o.Arrived, "Loss", last, "Guess", o.Fitted.Fit().Guess), why
	}
	what = i18n.M("training.levelled", "Step", o.Arrived, "Loss", last)
	switch {
	case t.Underfits(), last <= t.Band: // the remark has the record, or it was not needed
		return what, why
	case last-t.Record < t.Band/2:
		return what, i18n.M("training.at_record")
	}
	return what, i18n.M("training.near_record", "Record", roughly(t.Record, t))
}

// underWay tells what the steps taken show of a run that has not come to an end.
func underWay(o *experiment.Outcome) i18n.Message {
	steps, losses := o.Run.Steps(), o.Run.Losses
	evidence := []any{"Count", steps, "Gap", soFar(o)}
	switch {
	case o.Zone() == experiment.StopsEarly:
		return i18n.M("training.stopped_early", "Rule", i18n.M("stop."+string(o.Run.Stopped)), "Step", steps, "SoFar", soFar(o))
	case o.Zone() == experiment.Swings:
		return i18n.M("sentence.slow_swing", evidence...)
	case losses[steps] > losses[0]+o.Training.Band:
		return i18n.M("sentence.slow_return", "SoFar", soFar(o))
	case o.Zone() == experiment.Improves:
		return i18n.M("training.improving", "SoFar", soFar(o))
	case o.Verdict == diagnose.Slow:
		return i18n.M("sentence.slow", evidence...)
	case o.Training.IsLevel && steps >= 20: // any loss is level over a few steps
		return i18n.M("training.hardly_moves", "Loss", losses[steps])
	}
	return i18n.M("training.not_yet", "SoFar", soFar(o))
}

// prospect says what more steps would do, or that this is not known.
func prospect(o *experiment.Outcome) i18n.Message {
	switch {
	case o.Arrives > 0:
		return i18n.M("reason.more_steps", "Count", int(number.Round(float64(o.Arrives-o.Run.Steps()), 2)))
	case o.Zone() == experiment.Improves:
		return i18n.M("training.would_improve")
	case o.Verdict == diagnose.Slow && o.Training.HasLearnt:
		return i18n.M("training.would_settle")
	case o.Verdict == diagnose.Slow:
		return i18n.M("training.would_learn")
	case o.Training.Gains:
		return i18n.M("training.longer_steps")
	case o.Training.IsHopeless:
		return i18n.M("training.nothing_known")
	}
	return i18n.M("training.cannot_tell")
}

// networkRemark words a finding about a network, and is not ok for one that is worded as for any model.
func networkRemark(l *i18n.Lang, o *experiment.Outcome, finding diagnose.Finding) (_ i18n.Message, ok bool) {
	switch t := o.Training; finding {
	case diagnose.NeedsScaling:
		if o.Verdict.Cured() {
			return i18n.Message{}, true
		}
		return i18n.M("training.unscaled", "Cause", worstColumn(l, o)), true
	case diagnose.LargeTarget:
		return i18n.M("training.large_target", "Size", number.Round(t.TargetSize, 2)), true
	case diagnose.Symmetric:
		return i18n.M("training.symmetric", "Alike", t.Twins.Alike, "Units", t.Twins.Units, "Layer", t.Twins.Number), true
	case diagnose.DeadUnits:
		if t.Twins != nil && t.Dead.DeadAtStart == t.Dead.Units { // the same start is to blame
			return i18n.Message{}, true
		}
		dead := i18n.M("training.dead", "Count", t.Dead.Dead, "Units", t.Dead.Units, "Layer", t.Dead.Number)
		return both(dead, deadAtStart(t.Dead)), true
	case diagnose.Vanishing:
		return fading(t), true
	case diagnose.Guessing:
		if t.Twins != nil || t.Dead != nil || t.Fading > 0 || t.Unpenalised != nil { // a phone has room for the cause only
			return i18n.Message{}, true
		}
		return i18n.M("training.guessing", "Guess", o.Fitted.Fit().Guess), true
	case diagnose.Underfit:
		if t.Unpenalised != nil {
			return i18n.M("training.penalised", "Lower", roughly(t.Unpenalised.Loss, t)), true
		}
		return i18n.M("training.too_small", "Record", roughly(t.Record, t), "Hidden", number.Join(t.Roomier.Hidden, " + "), "Lower", roughly(t.Roomier.Loss, t)), true
	case diagnose.Separable, diagnose.StoppedEarly: // the sentence has said so
		return i18n.Message{}, o.Verdict == diagnose.NoMinimum || o.Zone() == experiment.StopsEarly
	}
	return i18n.Message{}, false
}

func deadAtStart(layer *diagnose.Layer) i18n.Message {
	switch layer.DeadAtStart {
	case 0:
		return i18n.M("training.alive_at_start")
	case layer.Dead:
		return i18n.M("training.as_dead_at_start")
	}
	return i18n.M("training.dead_at_start", "Dead", layer.DeadAtStart)
}

func fading(t *diagnose.Training) i18n.Message {
	told := i18n.M("training.vanished")
	if t.Fading < 1e6 {
		told = i18n.M("training.vanishing", "Times", int(number.Round(t.Fading, 2)))
	}
	if t.Flat != nil {
		return both(i18n.M("training.flat", "Layer", t.Flat.Number), told)
	}
	return told
}
