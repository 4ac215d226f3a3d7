package tune

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/number"
	"downhill/internal/ration"
)

// This file holds what is particular to the fix of a network.

// fixNetwork first undoes the cause that was found, and then looks for the rest as for any run.
func (s *fixSearch) fixNetwork(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	t, cause := o.Training, Fix{}
	switch {
	case t.Overfits:
		return s.fixOverfitting(ctx, o)
	case t.Roomier != nil:
		cause, s.below = withHidden(o.Experiment, t.Roomier.Hidden), (t.Record+t.Roomier.Loss)/2
	case t.Twins != nil, t.Dead != nil && t.Dead.DeadAtStart == t.Dead.Dead, t.Fading > 0 && o.Activation != network.Sigmoid:
		cause = usualStart(o.Experiment)
	case t.Fading > 0:
		cause = Fix{"activation": network.Tanh.Name}
	}
	if slices.Contains(o.Findings(ctx), diagnose.NeedsScaling) {
		cause = merged(cause, merged(usualStart(o.Experiment), Fix{"scale": linear.Standard.Name}))
	}
	if len(cause) == 0 {
		return s.find(ctx, o)
	}
	return s.after(ctx, cause)
}

// after finds a fix that includes the change.
func (s *fixSearch) after(ctx context.Context, change Fix) (Fix, error) {
	changed, err := s.from.With(ctx, change)
	if err != nil {
		return nil, unlessRefused(err)
	}
	s.from, s.further = changed, lastResort(changed)
	if tried, err := s.run(ctx, changed); err != nil || tried.cured {
		return change, err
	}
	rest, err := s.widenOnce(ctx)
	if rest == nil {
		return nil, err
	}
	return merged(change, differing(changed, merged(rest, nil))), err
}

// fixGuessing gives a hidden layer to a model that can do no better than guess. A few quick runs must do,
// since most such tables hold nothing to learn.
func (s *fixSearch) fixGuessing(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	const units, budget = 4, 2e8
	s.below, s.budget = o.Fitted.Fit().Guess/10, budget
	return s.after(ctx, withHidden(o.Experiment, []int{units}))
}

// fixOverfitting looks for a penalty under which the validation loss ends about as low as it has ever been.
// Otherwise it stops where that was lowest.
func (s *fixSearch) fixOverfitting(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	best := o.Run.BestValidation()
	var fixes []Fix
	for _, penalty := range []float64{0.001, 0.003, 0.01, 0.03, 0.1} {
		if penalty > o.Model.L2 && float64(len(fixes)+2)*o.JudgedCost() < s.budget {
			fixes = append(fixes, Fix{"l2": number.Exact(penalty)})
		}
	}
	if best > 0 {
		fixes = append(fixes, Fix{"steps": strconv.Itoa(best)})
	}
	wanted := min(1.5*o.Run.Validation[best], (o.Run.Validation[best]+o.Run.Validation[o.Run.Steps()])/2)
	for _, fix := range fixes {
		if helps, err := generalises(ctx, o.Experiment, fix, wanted); err != nil {
			return nil, unlessRefused(err)
		} else if helps {
			return fix, nil
		}
	}
	return nil, nil
}

func generalises(ctx context.Context, e *experiment.Experiment, fix Fix, validation float64) (bool, error) {
	ctx, end := ration.Scope(ctx)
	defer end()
	e, err := e.With(ctx, fix)
	if err != nil {
		return false, err
	}
	o, err := e.Run(ctx)
	if err != nil {
		return false, err
	}
	return !o.Training.Overfits && o.Run.Validation[o.Run.Steps()] <= validation && (fix["l2"] == "" || o.Verdict.Cured()), nil
}

func withHidden(e *experiment.Experiment, hidden []int) Fix {
	fix := Fix{"hidden": strings.ReplaceAll(strings.Trim(fmt.Sprint(hidden), "[]"), " ", ","), "init_scale": ""}
	for _, name := range experiment.FindSetting("hidden").Resets {
		fix[name] = ""
	}
	return differing(e, fix)
}

func usualStart(e *experiment.Experiment) Fix {
	if !e.IsDeep() {
		return differing(e, Fix{"start": ""})
	}
	return differing(e, Fix{"start": "random", "init_scale": "1"})
}

// networkRemedies is remedies for a network. Where the budget allows only a few runs, it begins with all that usually helps.
func networkRemedies(e *experiment.Experiment, budget float64) []Fix {
	const fewRuns, usualSteps = 60, 1000
	m := &e.Method
	remedies := []Fix{{}, merged(withoutStops(e), Fix{"alpha_until": ""})}
	if fit := e.Fitted.Fit(); fit.Condition > 1.5*fit.Standardised {
		remedies = append(remedies, Fix{"scale": linear.Standard.Name})
	}
	calm := Fix{"schedule": optim.Constant.Name, "clip": "", "warmup": ""}
	if m.Optimizer.Uses("weight_decay") {
		calm["weight_decay"] = "0"
	}
	adam := Fix{"optimizer": optim.Adam.Name, "beta": "", "beta2": ""}
	remedies = append(remedies, usualStart(e), calm)
	if m.Steps < usualSteps {
		remedies = append(remedies, Fix{"steps": strconv.Itoa(usualSteps)})
	}
	remedies = append(remedies, adam, Fix{"schedule": optim.Cosine.Name})
	if fewRuns*e.Cost() > budget {
		all := Fix{}
		for _, remedy := range remedies {
			all = merged(all, remedy)
		}
		if float64(usualSteps)*e.Problem.StepCost(m) > budget/4 {
			delete(all, "steps")
		}
		remedies = []Fix{all}
	}
	remedies = append(remedies, Fix{"batch": "all"})
	// Another seed would deal the rows anew.
	for other := range uint32(3) {
		if e.IsDeep() && e.Model.Split == linear.AllTraining {
			remedies = append(remedies, Fix{"seed": strconv.Itoa(int(m.Seed + 1 + other))})
		}
	}
	return append(remedies, Fix{"steps": strconv.Itoa(min(experiment.MaxSteps, 3*max(usualSteps, m.Steps)))})
}

// otherNetworks are the last resort, since they change the model.
func otherNetworks(e *experiment.Experiment) (remedies []Fix) {
	for _, activation := range []*network.Activation{network.Tanh, network.ReLU} {
		if e.IsDeep() && activation != e.Activation {
			remedies = append(remedies, Fix{"activation": activation.Name})
		}
	}
	return append(remedies, Fix{"l2": "0"})
}

// networkShares are the shares of the typical rate to try. Steps of a set length must be longer to reach a large target.
func networkShares(e *experiment.Experiment) []float64 {
	if e.Method.IsProportional() || e.Method.Optimizer.NeedsAllRows() {
		return []float64{0.4, 1.3, 0.13, 0.04, 4}
	}
	if e.Network.TargetSize() > diagnose.LargeTargetSize {
		return []float64{1, 3, 0.3, 10, 30}
	}
	return []float64{0.1, 0.03, 0.3, 0.01}
}
