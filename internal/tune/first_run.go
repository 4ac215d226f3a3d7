package tune

import (
	"context"
	"math"
	"net/url"
	"strconv"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model/linear"
	"downhill/internal/number"
)

// A first run takes this many steps unless it needs more, and should cost about this much at most.
const (
	firstSteps = 100
	firstCost  = 1e9
)

// FirstRun completes the settings of new data and its model: standardised, at a rate that converges.
// Where no such rate is found within a few seconds, the rate is at least stable. The model is never changed.
func FirstRun(ctx context.Context, bench experiment.Bench, query url.Values) (url.Values, error) {
	e, err := experiment.Open(ctx, bench, Fix{"scale": linear.Standard.Name, "steps": "1"}.MadeTo(query))
	if err != nil {
		return nil, err
	}
	affordable := firstCost / e.Problem.StepCost(&e.Method)
	alpha := roundNear(0.4*diagnose.TypicalRate(e.Problem, &e.Method), 0.15)
	if e, err = e.With(ctx, Fix{"alpha": number.Exact(alpha), "steps": stepsText(min(firstSteps, 2*affordable))}); err != nil {
		return nil, err
	}
	o, err := e.Run(ctx)
	if err != nil || o.Verdict.Cured() {
		return e.Query, err
	}
	fix, err := firstCure(ctx, e, affordable)
	return e.Changed(fix), err
}

// firstCure tries momentum first where plain descent would need more than the affordable steps: it needs a few
// for each unit of the condition number, and momentum for each of its root.
func firstCure(ctx context.Context, e *experiment.Experiment, affordable float64) (Fix, error) {
	first, second := (*fixSearch).widen, (*fixSearch).tryMomentum
	if spectrum := e.Problem.Spectrum(); spectrum != nil && 3*spectrum.Condition() > min(affordable, experiment.MaxSteps) {
		first, second = second, first
	}
	if fix, err := first(&fixSearch{from: e, budget: leastFixBudget}, ctx); fix != nil || err != nil {
		return fix, err
	}
	return second(&fixSearch{from: e, budget: leastFixBudget / 2}, ctx)
}

// tryMomentum tries momentum at ever smaller rates, each with the β and the steps that suit it. The rate that is best
// at a logistic minimum can be far too large on the way there, where the surface is steeper.
func (s *fixSearch) tryMomentum(ctx context.Context) (Fix, error) {
	const tries, stepsPerPace = 4, 15
	spectrum := s.from.Problem.Spectrum()
	for i := 0; i < tries && spectrum != nil; i++ {
		rate := 1.5 / spectrum.Steepest() / math.Pow(6, float64(i))
		// The share of the way along the valley that one step covers, when β just keeps the run from swinging.
		pace := math.Sqrt(rate * spectrum.Flattest())
		if pace*experiment.MaxSteps < 4 {
			break
		}
		fix := Fix{
			"optimizer": optim.Momentum.Name, "alpha": number.Exact(roundNear(rate, 0.15)), "steps": stepsText(max(firstSteps, stepsPerPace/pace)),
			"beta": number.Exact(number.Round(1-number.Round(min(0.5, max(1e-4, 2*pace)), 1), 4)),
		}
		if tried, err := s.try(ctx, fix); err != nil {
			return nil, err
		} else if tried.cured {
			return s.fewerSteps(ctx, fix, tried.arrived)
		}
	}
	return nil, nil
}

func stepsText(steps float64) string {
	return strconv.Itoa(int(max(1, number.Round(min(steps, experiment.MaxSteps), 1))))
}
