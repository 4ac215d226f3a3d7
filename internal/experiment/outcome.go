package experiment

import (
	"context"
	"math"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/number"
)

// IsLayered tells a problem that is judged as a network, with hidden layers or without.
func (e *Experiment) IsLayered() bool {
	_, isLayered := e.Problem.(model.Layered)
	return isLayered
}

// Outcome is an experiment that has been run and judged.
type Outcome struct {
	*Experiment
	*diagnose.Judgement
	Run *descent.Run
}

// Run descends, or finds the same run among those kept.
func (e *Experiment) Run(ctx context.Context) (*Outcome, error) { return e.Bench.Run(ctx, e) }

// At is the step on show.
func (o *Outcome) At() int { return min(o.Display.At, o.Run.Steps()) }

// Best is the lowest minimum. Of several equally low ones it is the one that the run heads for.
func (o *Outcome) Best() *descent.Point {
	if hilly, ok := o.Problem.(model.Hilly); ok && o.Target != nil && (hilly.IsLowest(o.Target.Loss) || o.Verdict == diagnose.Converged) {
		return o.Target
	}
	return o.Problem.Best()
}

// Zones that are no verdict: those of runs that overshoot on their way down, sharply or in wide swings,
// of those that a rule stops before they arrive, of a network's that have learnt but are not yet level,
// and of those whose end is not known but whose loss is seen to fall.
const (
	Zigzags    = "zigzag"
	Swings     = "swing"
	StopsEarly = "stopped"
	Improves   = "improving"
	Falls      = "falling"
)

// Zone names the run's stretch of the slider: its verdict, or one of those.
func (o *Outcome) Zone() string {
	isUnderWay := o.Verdict == diagnose.Slow || o.Verdict == diagnose.Undecided
	isSwinging := isUnderWay && o.Swings && o.Leaves == 0 && (o.Run.Pass == 1 || o.Training != nil)
	switch {
	case isUnderWay && o.Run.StoppedByRule():
		return StopsEarly
	case o.Verdict == diagnose.Converged && o.Zigzag && o.Arrived > 0 && o.Training == nil, isSwinging && o.StillZigzags:
		return Zigzags
	case isSwinging:
		return Swings
	case o.Verdict == diagnose.Slow && o.Training != nil && o.Training.HasLearnt && o.Training.IsFalling:
		return Improves
	case o.Verdict == diagnose.Undecided && o.Training.IsFalling:
		return Falls
	}
	return string(o.Verdict)
}

// TestLoss is the loss on the test rows at a step, once the user has asked to see it.
func (o *Outcome) TestLoss(step int) (loss float64, shown bool) {
	if !o.Display.Test || !FindSetting("test").Applies(o.Experiment) {
		return 0, false
	}
	return math.Abs(number.Clamp(o.Fitted.TestLoss(o.Run.Params(step)))), true
}

// Findings lists the causes and side remarks that hold for the run.
func (o *Outcome) Findings(ctx context.Context) []diagnose.Finding {
	return o.Judgement.Findings(o.Run, o.rival(ctx))
}

// RivalDegree is the degree that shows up a model as too simple. One more would miss a symmetric shape.
func (o *Outcome) RivalDegree() int { return o.Model.Degree + 2 }

// rival is the model of that degree. It is nil without validation rows.
func (o *Outcome) rival(ctx context.Context) model.Problem {
	const mostWork = 5e7 // a remark is not worth a wait
	if o.Run.Validation == nil || o.Training != nil {
		return nil
	}
	richer := linear.Model{Degree: o.RivalDegree()}
	if size := richer.Count(len(o.Source.X)); float64(o.Problem.Rows())*size*(size+100) > mostWork {
		return nil
	}
	other, err := o.With(ctx, Changes{"degree": strconv.Itoa(richer.Degree), "start": "", "steps": "0"})
	if err != nil {
		return nil
	}
	return other.Problem
}

// Fixable tells whether there is anything for a fix to mend.
func (o *Outcome) Fixable() bool {
	if t := o.Training; t != nil {
		return !o.Verdict.Cured() || t.Underfits() || t.Overfits
	}
	return !o.Verdict.Cured() || o.Logistic() && diagnose.Guesses(o.Run)
}
