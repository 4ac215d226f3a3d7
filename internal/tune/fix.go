// Package tune searches among runs: for the slider's colours, three rates to compare, a fix, and the first run of new data.
package tune

import (
	"context"
	"fmt"
	"maps"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
)

// Fix is the changes that cure a run.
type Fix = experiment.Changes

// A search may always spend this many nanoseconds.
const leastFixBudget = 3e9

// FindFix finds the smallest change that cures the run, and has run it. It is nil where none is needed or found.
func FindFix(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	s := &fixSearch{from: o.Experiment, budget: min(experiment.MaxCost, max(leastFixBudget, 6*o.Cost())), further: lastResort(o.Experiment)}
	switch {
	case !o.Fixable():
		return nil, nil
	case o.Training != nil:
		return s.fixNetwork(ctx, o)
	case o.Verdict.Cured():
		return s.fixGuessing(ctx, o)
	case !o.Problem.Shape().Convex && o.Problem.Best() == nil:
		return nil, nil
	}
	return s.find(ctx, o)
}

func (s *fixSearch) find(ctx context.Context, o *experiment.Outcome) (Fix, error) {
	// These keep the user's rate, so they come first; what follows is the same for every rate.
	for _, change := range rateKeepingFixes(o) {
		if tried, err := s.try(ctx, change); err != nil || tried.cured {
			return change, err
		}
	}
	fix, err := s.widenOnce(ctx)
	if err != nil || len(fix) < 2 {
		return fix, err
	}
	// The user's own rate may do as well. After scaling it would mean something else, so it gets no try.
	ownRate := maps.Clone(fix)
	delete(ownRate, "alpha")
	if alpha, _ := number.Parse(fix["alpha"]); alpha == o.Method.Alpha {
		return ownRate, nil
	}
	if fix["scale"] == "" && o.Verdict == diagnose.Slow {
		if tried, err := s.try(ctx, ownRate); err != nil || tried.cured {
			return ownRate, err
		}
	}
	return fix, nil
}

// widenOnce shares its search among all rates.
func (s *fixSearch) widenOnce(ctx context.Context) (Fix, error) {
	method := experiment.Within(s.from.Changed(Fix{"alpha": ""}), experiment.MethodScope)
	key := fmt.Sprint(s.from.ProblemKey, experiment.Encode(method), " below ", s.below)
	return s.from.Bench.Remember(ctx, key, func() (Fix, error) { return s.widen(ctx) })
}

func rateKeepingFixes(o *experiment.Outcome) (fixes []Fix) {
	if o.Run.StoppedByRule() {
		fixes = append(fixes, withoutStops(o.Experiment))
	}
	if o.Verdict == diagnose.Stalled && o.Method.Decays() {
		fixes = append(fixes, Fix{"schedule": optim.Constant.Name})
	}
	if o.HeldBack {
		fixes = append(fixes, Fix{"weight_decay": "0"})
	}
	if hilly, ok := o.Problem.(model.Hilly); ok && o.Verdict == diagnose.Trapped {
		fixes = append(fixes, betterStart(o.Experiment, hilly))
	}
	return fixes
}
