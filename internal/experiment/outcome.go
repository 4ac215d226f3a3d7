package experiment

import (
	"context"
	"math"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/number"
)

// Outcome is an experiment that has been run and judged.
type Outcome struct {
	*Experiment
	*descent.Judgement
	Run *descent.Run
}

// At is the step on show.
func (o *Outcome) At() int { return min(o.Display.At, o.Run.Steps()) }

// Best is the lowest minimum. Of several equally low ones it is the one that the run heads for.
func (o *Outcome) Best() *descent.Minimum {
	best := o.Problem.Best()
	asLow := best != nil && o.Target != nil && o.Target.Loss < best.Loss+1e-9*math.Abs(best.Loss)+1e-20
	if o.Surface != nil && (asLow || o.Verdict == descent.Converged) {
		return o.Target
	}
	return best
}

// Coefficients restates params in the data's own units.
func (e *Experiment) Coefficients(params []float64) []float64 {
	if e.Regression == nil {
		return params
	}
	return e.Regression.Coefficients(params)
}

// TestLoss is the loss on the test rows at a step, once the user has asked to see it.
func (o *Outcome) TestLoss(step int) (loss float64, shown bool) {
	if !o.Display.Test || !FindSetting("test").Applies(o.Experiment) {
		return 0, false
	}
	return math.Abs(number.Clamp(o.Regression.LossOn(o.Regression.Test, o.Run.Params(step)))), true
}

// Findings lists the causes and side remarks that hold for the run.
func (o *Outcome) Findings(ctx context.Context) []descent.Finding {
	return o.Judgement.Findings(o.Run, func() float64 {
		r, lowest := o.Regression, math.Inf(1)
		for _, degree := range []int{r.Degree + 2, 3} { // a richer model shows one too simple, a cubic one too briefly trained
			if descent.PreparationCost(r.Rows(), int(descent.CountTerms(len(o.Source.X), degree)), r.Loss) >= mediumCost { // a remark is not worth a queue
				continue
			}
			if other, err := o.With(ctx, map[string]string{"degree": strconv.Itoa(degree), "start": "", "axes": "", "steps": "0"}); err == nil {
				lowest = min(lowest, reachable(r, other.Regression))
			}
		}
		return lowest
	})
}

// reachable is the loss that a rival model shows to be within reach. A few validation rows can be unlucky,
// so its training loss counts too where chance would lower it that much less than once in a hundred (an F-test).
func reachable(own, rival *descent.Regression) float64 {
	loss := rival.BestValidationLoss()
	if own.Best() != nil && rival.Best() != nil && rival.Size() == own.Size()+2 && rival.Rows() > rival.Size() {
		if chance := math.Pow(rival.Best().Loss/own.Best().Loss, float64(rival.Rows()-rival.Size())/2); chance < 0.01 {
			return min(loss, rival.Best().Loss)
		}
	}
	return loss
}

// Firing is where a stop rule ends the run, or would.
type Firing struct {
	descent.Stop
	Step int
}

// usualThreshold marks a rule that the link gives no threshold.
const usualThreshold = 1e-4

// Firings lists the marks of the stop rules on the loss curve.
func (o *Outcome) Firings() (firings []Firing) {
	for _, rule := range descent.StopRules {
		stop, marked := descent.Stop{Rule: rule, Threshold: usualThreshold}, o.MarkStops
		for _, given := range o.Stops {
			if given.Rule == rule {
				stop, marked = given, true
			}
		}
		if !marked {
			continue
		}
		if step, fires := stop.FirstFiring(o.Run); fires {
			firings = append(firings, Firing{stop, step})
		}
	}
	return firings
}
