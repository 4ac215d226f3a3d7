package diagnose

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"downhill/internal/descent"
	"downhill/internal/model"
)

// Finding names a cause of a run's behaviour, or a side remark.
type Finding string

// The findings.
const (
	NeedsScaling    Finding = "unscaled"
	Correlated      Finding = "correlated"
	StoppedEarly    Finding = "stopped-early"
	Overshooting    Finding = "overshooting"
	Separable       Finding = "separable"
	PartlySeparable Finding = "partly-separable"
	Collinear       Finding = "collinear"
	Guessing        Finding = "no-better-than-guessing"
	Overfit         Finding = "overfit"
	Underfit        Finding = "underfit"
	Symmetric       Finding = "symmetric"
	DeadUnits       Finding = "dead-units"
	Vanishing       Finding = "vanishing"
	LargeTarget     Finding = "large-target"
)

// Above this condition number, the valley's shape is a cause worth naming.
const narrowValley = 100

// A loss within this share of guessing's is no better.
const guessingShare = 0.05

// Findings lists what holds for the run. Rival is a richer model of the same rows, or nil.
func (j *Judgement) Findings(of *descent.Run, rival model.Problem) []Finding {
	r, findings := read(of), []Finding{}
	note := func(finding Finding, holds bool) {
		if holds {
			findings = append(findings, finding)
		}
	}
	fit := fitOf(r.problem)
	fitted, isFitted := r.problem.(model.Fitted)
	note(NeedsScaling, isFitted && fitted.NeedsScaling())
	note(Correlated, !j.Verdict.Cured() && j.Training == nil && fit.Standardised > narrowValley)
	note(StoppedEarly, r.StoppedByRule() && j.Arrived < 0)
	note(Overshooting, j.Zigzag || j.Verdict == Oscillating || j.Verdict == Diverged && !j.Bottomless)
	if j.Training != nil {
		j.networkFindings(r, note)
		return findings
	}
	note(Separable, fit.Separable > 0)
	note(PartlySeparable, fit.Separable > 0 && fit.Separable < r.problem.Rows())
	note(Collinear, fit.Collinear)
	note(Guessing, Guesses(of))
	if r.Validation != nil && j.Verdict != Diverged && j.Verdict != Oscillating {
		underfit := j.TrainedTooBriefly(of) || rival != nil && r.losesTo(rival)
		note(Overfit, !underfit && r.overfits())
		note(Underfit, underfit)
	}
	return findings
}

// Guesses reports whether the run ends at about the loss of one answer for every row.
func Guesses(r *descent.Run) bool {
	guess := fitOf(read(r).problem).Guess
	return math.Abs(r.Losses[r.Steps()]-guess) < guessingShare*guess
}

// overfits reports whether the validation loss has turned up while the training loss fell. It needs validation rows.
func (r run) overfits() bool {
	best, last := r.bestStretch(), r.Steps()
	turnedUp := r.Validation[last] > 1.2*r.Validation[best]+1e-9*r.shape.Baseline && r.Losses[last] < r.Losses[best]
	return turnedUp && r.Validation[last] > 2*r.Losses[last]
}

// fitOf is empty for a problem that has no table, so that no finding about one holds.
func fitOf(p model.Problem) *model.Fit {
	if fitted, ok := p.(model.Fitted); ok {
		return fitted.Fit()
	}
	return &model.Fit{}
}

// TrainedTooBriefly reports whether the run's own model could halve both of its losses. It needs validation rows.
func (j *Judgement) TrainedTooBriefly(of *descent.Run) bool {
	r := read(of)
	fit, last, slack := fitOf(r.problem), r.Steps(), 1e-3*r.shape.Baseline
	if j.Verdict.Cured() || r.Losses[last] <= 2*fit.Lowest+slack {
		return false
	}
	// The optimum itself may overfit, in which case a run that has yet to beat guessing has still learnt too little.
	return r.Validation[last] > 2*fit.BestValidation+slack || min(r.Losses[last], r.Validation[last]) > 0.5*fit.Guess
}

// losesTo reports whether a richer model halves the training loss, by more than chance would once in a thousand
// times (an F-test). A few validation rows can be unlucky, so they need only not be worse off.
func (r run) losesTo(rival model.Problem) bool {
	own, other := fitOf(r.problem), fitOf(rival)
	added, spare := float64(rival.Size()-r.problem.Size()), float64(rival.Rows()-rival.Size())
	if added < 1 || spare < 1 || own.Lowest <= 2*other.Lowest+1e-3*r.shape.Baseline {
		return false
	}
	chance := distuv.Beta{Alpha: spare / 2, Beta: added / 2}.CDF(other.Lowest / own.Lowest)
	if own.Loss.Classifies() {
		chance = distuv.ChiSquared{K: added}.Survival(2 * float64(rival.Rows()) * (own.Lowest - other.Lowest))
	}
	return chance < 0.001 && (rival.Best() == nil || other.BestValidation < r.Validation[r.Steps()])
}

// bestStretch is the worst step of the best stretch from k to 2k, so that a swing through a lucky dip does not count.
func (r run) bestStretch() int {
	best := r.Steps()
	for from := 0; from < r.Steps(); from += from/4 + 1 {
		worst := from + floats.MaxIdx(r.Validation[from:min(2*from, r.Steps())+1])
		if r.Validation[worst] < r.Validation[best] {
			best = worst
		}
	}
	return best
}
