package descent

import "gonum.org/v1/gonum/floats"

// Finding names a cause of a run's behaviour, or a side remark.
type Finding string

// The findings.
const (
	NeedsScaling Finding = "unscaled"
	StoppedEarly Finding = "stopped-early"
	Overshooting Finding = "overshooting"
	Separable    Finding = "separable"
	Collinear    Finding = "collinear"
	Overfit      Finding = "overfit"
	Underfit     Finding = "underfit"
)

// Findings lists what holds for the run. Rival is the validation loss that a model of another degree reaches.
func (j *Judgement) Findings(r *Run, rival func() float64) []Finding {
	findings := []Finding{}
	note := func(finding Finding, holds bool) {
		if holds {
			findings = append(findings, finding)
		}
	}
	p, isTable := r.Problem.(*Regression)
	note(NeedsScaling, isTable && p.needsScaling())
	note(StoppedEarly, r.StoppedByRule() && j.Arrived < 0)
	note(Overshooting, j.Zigzag || j.Verdict == Oscillating || j.Verdict == Diverged && r.Losses[r.Steps()] >= r.Losses[0])
	note(Separable, isTable && p.Separable())
	note(Collinear, isTable && p.Collinear())
	if r.Validation != nil && j.Verdict != Diverged && j.Verdict != Oscillating {
		best, last := r.bestStretch(), r.Steps()
		// Too simple or too briefly trained: poor on its own rows too, where something else does well on new ones.
		reachable := min(rival(), p.BestValidationLoss())
		underfit := min(r.Losses[last], r.Validation[last]) > 2*reachable+1e-3*p.baseline
		turnedUp := r.Validation[last] > 1.2*r.Validation[best]+1e-9*p.baseline && r.Losses[last] < r.Losses[best]
		note(Overfit, !underfit && turnedUp && r.Validation[last] > 2*r.Losses[last])
		note(Underfit, underfit)
	}
	return findings
}

// bestStretch is the worst step of the best stretch from k to 2k, so that a swing through a lucky dip does not count.
func (r *Run) bestStretch() int {
	best := r.Steps()
	for from := 0; from < r.Steps(); from += from/4 + 1 {
		worst := from + floats.MaxIdx(r.Validation[from:min(2*from, r.Steps())+1])
		if r.Validation[worst] < r.Validation[best] {
			best = worst
		}
	}
	return best
}

// BestValidation is the step with the lowest validation loss.
func (r *Run) BestValidation() int { return floats.MinIdx(r.Validation) }

// BestValidationLoss is the validation loss at the exact optimum, or the baseline where there is none.
func (r *Regression) BestValidationLoss() float64 {
	if r.best == nil {
		return r.baseline
	}
	return r.validation.meanOver(r.Validation.Len(), r.Loss, 0)(r.best.Params, nil)
}

// Conditions gives the condition number of the columns as they are, and as they would be if standardised.
func (r *Regression) Conditions() (now, standardised float64) {
	return r.bound.Condition(), r.basis.condition
}

func (r *Regression) needsScaling() bool {
	now, standardised := r.Conditions()
	return r.Scaling == Unscaled && now > 20*standardised
}
