package descent

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Reason says why a run ended: one of these, or the name of a StopRule.
type Reason string

// The reasons that are no stop rule.
const (
	OutOfSteps Reason = "steps"
	Overflow   Reason = "overflow"
	LeftDomain Reason = "domain"
)

// StopRule measures something at the end of a pass, against the end of the pass before.
type StopRule struct {
	Name    Reason
	measure func(r *Run, step, before int) float64
}

// StopRules lists them in the order in which they are tested.
var StopRules = []*StopRule{
	{"loss", func(r *Run, step, _ int) float64 { return r.Losses[step] }},
	{"loss_change", func(r *Run, step, before int) float64 { return math.Abs(r.Losses[step] - r.Losses[before]) }},
	{"param_change", func(r *Run, step, before int) float64 {
		return floats.Distance(r.Params(step), r.Params(before), math.Inf(1))
	}},
}

// Stop is a rule that fires when its measure falls below the threshold.
type Stop struct {
	Rule      *StopRule
	Threshold float64
}

func (s Stop) fires(r *Run, step int) bool {
	return step%r.pass == 0 && s.Rule.measure(r, step, step-r.pass) < s.Threshold
}

// FirstFiring is the step at which the rule would end the run, if there is one.
func (s Stop) FirstFiring(r *Run) (step int, ok bool) {
	for step := r.pass; step <= r.Steps(); step += r.pass {
		if s.fires(r, step) {
			return step, true
		}
	}
	return 0, false
}
