package explain

import (
	"math"
	"slices"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Remarks words the findings, with their evidence. It leaves out those that the sentence has covered.
func Remarks(l *i18n.Lang, o *experiment.Outcome, findings []diagnose.Finding) []string {
	remarks := []string{}
	for _, finding := range findings {
		if m := remark(l, o, finding); m.ID != "" && !isOutweighed(o, finding, findings) {
			remarks = append(remarks, l.Say(m))
		}
	}
	if o.Method.Optimizer.NeedsAllRows() && o.Arrived > 0 {
		remarks = append(remarks, l.T("finding.evaluations", "Count", o.Run.Evaluations(o.Arrived)))
	}
	return remarks
}

// isOutweighed is true of the lesser of two causes of a narrow valley, and of the powers of a model that overfits,
// where getting down the valley is no goal.
func isOutweighed(o *experiment.Outcome, finding diagnose.Finding, findings []diagnose.Finding) bool {
	if finding == diagnose.Correlated && slices.Contains(findings, diagnose.Overfit) {
		return true
	}
	if !slices.Contains(findings, diagnose.NeedsScaling) || !slices.Contains(findings, diagnose.Correlated) {
		return false
	}
	if fit := o.Fitted.Fit(); fit.Condition/fit.Standardised > fit.Standardised {
		return finding == diagnose.Correlated
	}
	return finding == diagnose.NeedsScaling
}

func remark(l *i18n.Lang, o *experiment.Outcome, finding diagnose.Finding) i18n.Message {
	if o.Training != nil {
		if told, ok := networkRemark(l, o, finding); ok {
			return told
		}
	}
	last := o.Run.Steps()
	switch finding {
	case diagnose.NeedsScaling:
		return narrowing(o, worstColumn(l, o))
	case diagnose.Correlated:
		if o.Model.Degree > 1 {
			return narrowing(o, i18n.M("cause.powers"))
		}
		return narrowing(o, i18n.M("cause.correlated"))
	case diagnose.StoppedEarly:
		if o.Verdict != diagnose.Slow {
			return i18n.M("finding.stopped_early", "Rule", i18n.M("stop."+string(o.Run.Stopped)), "Step", last)
		}
	case diagnose.Guessing:
		if o.Verdict == diagnose.Converged {
			return i18n.M("finding.guessing")
		}
	case diagnose.Separable:
		if o.Verdict != diagnose.NoMinimum {
			return separation(o, i18n.M("finding.separable"))
		}
	case diagnose.Collinear:
		return whyCollinear(l, o)
	case diagnose.Overfit:
		best := o.Run.BestValidation()
		return i18n.M("finding.overfit", "Step", best, "Best", o.Run.Validation[best], "Last", o.Run.Validation[last])
	case diagnose.Underfit:
		losses := []any{"Loss", o.Run.Losses[last], "Validation", o.Run.Validation[last]}
		if o.TrainedTooBriefly(o.Run) {
			return i18n.M("finding.undertrained", append(losses, "Lowest", o.Fitted.Fit().Lowest)...)
		}
		return i18n.M("finding.too_simple", append(losses, "Degree", o.RivalDegree())...)
	}
	return i18n.Message{}
}

// separation is the usual message, unless the table has one class only, or only some rows that can be separated.
func separation(o *experiment.Outcome, usual i18n.Message) i18n.Message {
	fit := o.Fitted.Fit()
	switch {
	case fit.Guess == 0 && !o.Model.NoIntercept:
		return i18n.M("sentence.one_class")
	case fit.Separable < o.Problem.Rows():
		return i18n.M("sentence.partly_separable", "Count", fit.Separable, "Rows", o.Problem.Rows())
	}
	return usual
}

func whyCollinear(l *i18n.Lang, o *experiment.Outcome) i18n.Message {
	r := o.Regression
	if r.Size() > r.Rows() {
		return i18n.M("finding.few_rows", "Params", r.Size(), "Rows", r.Rows())
	}
	for j := r.Intercepts(); j < r.Size(); j++ {
		switch {
		case r.Deviations[j] > 0:
		case r.Means[j] != 0:
			return i18n.M("finding.second_intercept", "Name", Term(l, o.Experiment, j))
		default:
			return i18n.M("finding.constant", "Name", Term(l, o.Experiment, j))
		}
	}
	return i18n.M("finding.collinear")
}

// worstColumn blames the column and the fault that would narrow the valley most by themselves.
// Beside the intercept, a centred column of deviation s gives the condition number s² or 1/s²,
// and one of deviation 1 and mean m gives about (2 + m²)².
func worstColumn(l *i18n.Lang, o *experiment.Outcome) i18n.Message {
	r := o.Design
	worst, rootOfCondition, id := 1, 0.0, "cause.off_centre"
	blame := func(j int, root float64, cause string) {
		if root > rootOfCondition {
			worst, rootOfCondition, id = j, root, cause
		}
	}
	for j, deviation := range r.Deviations {
		if deviation != 0 {
			blame(j, 2+math.Pow(r.Means[j]/deviation, 2), "cause.off_centre")
			blame(j, max(deviation, 1/deviation), "cause.off_scale")
		} else if j > 0 {
			blame(j, math.Abs(r.Means[j]), "cause.off_centre")
		}
	}
	return i18n.M(id, "Name", Term(l, o.Experiment, worst), "Mean", r.Means[worst], "Spread", r.Deviations[worst])
}

func narrowing(o *experiment.Outcome, cause i18n.Message) i18n.Message {
	return i18n.M("finding.narrow", "Cause", cause, "Condition", number.Round(o.Fitted.Fit().Condition, 3))
}
