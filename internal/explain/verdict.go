package explain

import (
	"math"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Sentence gives the verdict and its reason in plain words.
func Sentence(l *i18n.Lang, o *experiment.Outcome, findings []descent.Finding) string {
	if o.Verdict == descent.Slow && slices.Contains(findings, descent.Overfit) { // the minimum is then no goal to urge
		return l.T("sentence.overfitting")
	}
	what, why := sentenceParts(l, o)
	if m := &o.Method; m.Earlier != nil && m.Earlier[len(m.Earlier)-1].Alpha != m.Alpha {
		last := m.Earlier[len(m.Earlier)-1]
		what = i18n.M("sentence.both", "What", i18n.M("sentence.rate_changed", "Step", last.Until, "From", last.Alpha, "To", m.Alpha), "Why", what)
	}
	if why.ID == "" {
		return l.Say(what)
	}
	return l.T("sentence.both", "What", what, "Why", why)
}

func sentenceParts(l *i18n.Lang, o *experiment.Outcome) (what, why i18n.Message) {
	steps := o.Run.Steps()
	first, last := o.Run.Losses[0], o.Run.Losses[steps]
	switch {
	case o.Run.Stopped == descent.LeftDomain:
		return i18n.M("sentence.domain", "Step", steps), why
	case o.Method.Steps == 0 && o.Arrived < 0:
		return i18n.M("sentence.no_steps", "Loss", last), why
	}
	switch o.Verdict {
	case descent.Converged:
		if o.Arrived == 0 {
			return i18n.M("sentence.began_there"), why
		}
		if o.Zigzag {
			return i18n.M("sentence.converged_zigzag", "Count", o.Arrived), headroom(o)
		}
		return i18n.M("sentence.converged", "Count", o.Arrived), headroom(o)
	case descent.Diverged:
		if last < first {
			return i18n.M("sentence.bottomless", "Loss", last), why
		}
		if o.Run.Stopped == descent.Overflow {
			return i18n.M("sentence.overflowed", "Loss", last, "Step", steps), tooLarge(o)
		}
		return i18n.M("sentence.diverged", "From", first, "Loss", last, "Count", steps), tooLarge(o)
	case descent.Oscillating:
		return i18n.M("sentence.oscillating"), whyBouncing(o)
	case descent.Noisy:
		return i18n.M("sentence.noisy", "Count", o.Method.Batch), why
	case descent.NoMinimum:
		if hasOneClass(o.Regression) {
			return i18n.M("sentence.one_class"), why
		}
		return i18n.M("sentence.no_minimum", "Loss", last), why
	case descent.Trapped:
		if o.Saddle {
			return i18n.M("sentence.saddle", "Loss", math.Round(1e9*o.Target.Loss)/1e9, "Lower", o.Lower.Loss), why
		}
		return i18n.M("sentence.trapped", "Loss", last, "Lower", o.Lower.Loss), why
	}
	more, known := o.MoreSteps(o.Run)
	isFarOff := !known || more > float64(steps)
	return whatIsSlow(l, o, isFarOff), stepsNeeded(o, more, known)
}

func whatIsSlow(l *i18n.Lang, o *experiment.Outcome, isFarOff bool) i18n.Message {
	steps, losses := o.Run.Steps(), o.Run.Losses
	if o.Target == nil {
		return i18n.M("sentence.slow_open", "Count", steps, "From", losses[0], "Loss", losses[steps])
	}
	// As on the map and in the worked step, which is also where the verdict is judged.
	now, wanted, name := o.Run.Last()[o.Furthest], o.Target.Params[o.Furthest], Param(l, o.Experiment, o.Furthest)
	if o.Surface != nil {
		name = l.T("name.coordinate", "Symbol", name)
	}
	if number.ShowDigits(now, 3) == number.ShowDigits(wanted, 3) {
		return i18n.M("sentence.slow_loss", "Count", steps, "Loss", losses[steps], "Lowest", o.Target.Loss)
	}
	evidence := []any{"Count", steps, "Name", name, "Now", now, "Wanted", wanted}
	switch {
	case isFarOff && looksFlat(losses):
		return i18n.M("sentence.slow_flat", evidence...)
	case o.Zigzag:
		return i18n.M("sentence.slow_zigzag", evidence...)
	}
	return i18n.M("sentence.slow", evidence...)
}

// looksFlat is true of a loss that has all but stopped falling.
func looksFlat(losses []float64) bool {
	steps := len(losses) - 1
	return steps >= 20 && math.Abs(losses[steps/2]-losses[steps]) < 0.002*(losses[0]-losses[steps])
}

func stepsNeeded(o *experiment.Outcome, more float64, known bool) i18n.Message {
	switch {
	case o.Surface != nil && o.Target == nil:
		return i18n.M("reason.no_minimum_found")
	case !known:
		return i18n.Message{}
	case more >= 1e9:
		return i18n.M("reason.very_many_steps", "Steps", number.Round(more, 2))
	}
	return i18n.M("reason.more_steps", "Count", int(number.Round(more, 2)))
}

func headroom(o *experiment.Outcome) i18n.Message {
	if o.Limit == nil || o.Method.Earlier != nil {
		return i18n.Message{}
	}
	return i18n.M("headroom."+string(o.Limit.Kind), "Limit", o.Limit.Alpha)
}

func tooLarge(o *experiment.Outcome) i18n.Message {
	if o.Limit == nil || o.Method.Alpha < o.Limit.Alpha {
		return i18n.M("reason.too_long")
	}
	return i18n.M("above."+string(o.Limit.Kind), "Alpha", o.Method.Alpha, "Limit", o.Limit.Alpha)
}

func whyBouncing(o *experiment.Outcome) i18n.Message {
	switch {
	case o.Method.Optimizer == descent.Fixed:
		return i18n.M("reason.fixed_steps")
	case o.Regression != nil && o.Regression.Loss == descent.Absolute:
		return i18n.M("reason.corner")
	case o.Limit != nil && number.Round(o.Method.Alpha, 9) == number.Round(o.Limit.Alpha, 9):
		return i18n.M("reason.on_limit")
	}
	return tooLarge(o)
}
