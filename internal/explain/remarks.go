package explain

import (
	"slices"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

func hasOneClass(r *descent.Regression) bool { return slices.Min(r.Train.Y) == slices.Max(r.Train.Y) }

// Remarks words the findings, with their evidence. It leaves out those that the sentence has covered.
func Remarks(l *i18n.Lang, o *experiment.Outcome, findings []descent.Finding) []string {
	remarks := []string{}
	for _, finding := range findings {
		if m := remark(l, o, finding); m.ID != "" {
			remarks = append(remarks, l.Say(m))
		}
	}
	return remarks
}

func remark(l *i18n.Lang, o *experiment.Outcome, finding descent.Finding) i18n.Message {
	r, last := o.Regression, o.Run.Steps()
	switch finding {
	case descent.NeedsScaling:
		return whyUnscaled(l, o)
	case descent.StoppedEarly:
		return i18n.M("finding.stopped_early", "Rule", i18n.M("stop."+string(o.Run.Stopped)), "Step", last)
	case descent.Separable:
		if o.Verdict != descent.NoMinimum && hasOneClass(r) {
			return i18n.M("sentence.one_class")
		} else if o.Verdict != descent.NoMinimum {
			return i18n.M("finding.separable")
		}
	case descent.Collinear:
		if r.Size() > r.Rows() {
			return i18n.M("finding.few_rows", "Params", r.Size(), "Rows", r.Rows())
		}
		for j := 1; j < r.Size(); j++ {
			if r.Deviations[j] == 0 {
				return i18n.M("finding.constant", "Name", Term(l, o.Experiment, j))
			}
		}
		return i18n.M("finding.collinear")
	case descent.Overfit:
		best := o.Run.BestValidation()
		return i18n.M("finding.overfit", "Step", best, "Best", o.Run.Validation[best], "Last", o.Run.Validation[last])
	case descent.Underfit:
		return i18n.M("finding.underfit", "Loss", o.Run.Losses[last], "Validation", o.Run.Validation[last])
	}
	return i18n.Message{}
}

// whyUnscaled blames the column that is furthest from having mean 0 and deviation 1.
func whyUnscaled(l *i18n.Lang, o *experiment.Outcome) i18n.Message {
	r := o.Regression
	worst, badness, id := 1, 0.0, "finding.off_centre"
	for j, deviation := range r.Deviations {
		if deviation == 0 {
			continue
		}
		if offCentre := max(r.Means[j], -r.Means[j]) / deviation * max(1, deviation); offCentre > badness {
			worst, badness, id = j, offCentre, "finding.off_centre"
		}
		if offScale := max(deviation, 1/deviation); offScale > badness {
			worst, badness, id = j, offScale, "finding.off_scale"
		}
	}
	now, _ := r.Conditions()
	return i18n.M(id, "Name", Term(l, o.Experiment, worst), "Mean", r.Means[worst], "Spread", r.Deviations[worst], "Condition", number.Round(now, 3))
}
