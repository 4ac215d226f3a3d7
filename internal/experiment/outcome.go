package experiment

import (
	"context"
	"errors"
	"math"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Outcome is an experiment that has been run and judged.
type Outcome struct {
	*Experiment
	*descent.Judgement
	Run *descent.Run
}

// A run this quick is cheaper to repeat than to keep.
const worthKeeping = 4e6

// Run descends, or finds the same run among those kept.
func (e *Experiment) Run(ctx context.Context) (*Outcome, error) {
	run, err := e.keptRun(ctx)
	if err != nil {
		return nil, e.explainStart(err)
	}
	return e.judge(run), nil
}

// keptRun keeps a run without its experiment and its problem, which can be far larger and has a budget of its own.
func (e *Experiment) keptRun(ctx context.Context) (*descent.Run, error) {
	if e.Cost() < worthKeeping {
		return descent.Descend(ctx, e.Problem, &e.Method)
	}
	run, err := e.lab.runs.Get(ctx, e.ProblemKey+Encode(Within(e.Query, MethodScope)), func() (*descent.Run, error) {
		run, err := Rationed(ctx, e.lab, e.burden(), func() (*descent.Run, error) { return descent.Descend(ctx, e.Problem, new(e.Method)) })
		if err != nil {
			return nil, err
		}
		return run.On(nil), nil
	})
	if err != nil {
		return nil, err
	}
	return run.On(e.Problem), nil
}

// try makes one run of a search and returns what look finds in it. The outcome is valid only within look.
// A queued run waits at least in the medium lane, so that a long search of light runs cannot crowd out sliders.
func try[T any](ctx context.Context, e *Experiment, queued bool, look func(*Outcome) T) (T, error) {
	cost := e.burden()
	if queued {
		cost = max(cost, mediumCost)
	}
	return Rationed(ctx, e.lab, cost, func() (found T, err error) {
		err = descent.Try(ctx, e.Problem, &e.Method, func(run *descent.Run) { found = look(e.judge(run)) })
		return found, e.explainStart(err)
	})
}

// CheckStart refuses a start that a run could not leave, without the cost of a run.
func (e *Experiment) CheckStart(ctx context.Context) error {
	still := e.Method
	still.Steps = 0
	_, err := descent.Descend(ctx, e.Problem, &still)
	return e.explainStart(err)
}

func (e *Experiment) explainStart(err error) error {
	switch {
	case !errors.Is(err, descent.ErrStart):
		return err
	case e.Surface != nil:
		return i18n.Refuse("start", "refuse.start_domain")
	}
	return i18n.Refuse("start", "refuse.start_overflow")
}

func (e *Experiment) judge(run *descent.Run) *Outcome { return &Outcome{e, descent.Judge(run), run} }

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
		const affordable = 1e8
		r, lowest := o.Regression, math.Inf(1)
		for _, degree := range []int{r.Degree + 2, 3} { // a richer model shows one too simple, a cubic one too briefly trained
			if descent.PreparationCost(r.Rows(), int(descent.CountTerms(len(o.Source.X), degree)), r.Loss) > affordable {
				continue
			}
			if other, err := o.With(ctx, map[string]string{"degree": strconv.Itoa(degree), "start": "", "axes": "", "steps": "0"}); err == nil {
				lowest = min(lowest, other.Regression.BestValidationLoss())
			}
		}
		return lowest
	})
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
