package tune

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
)

// contenders each stand for one idea. The experiment's own optimiser joins them.
var contenders = []*optim.Optimizer{optim.Plain, optim.Momentum, optim.Adam, optim.Newton, optim.LineSearch}

// Race is one experiment with several optimisers, each at the best rate that was found for it.
type Race struct {
	// Runs are in the order of the form, which tells nothing of who wins.
	Runs []*experiment.Experiment
	// Own is the run of the experiment's own optimiser.
	Own     *experiment.Experiment
	LeftOut []Absence
}

// Absence is an optimiser that cannot race. Field names the setting in its way: steps, where it would take too long.
type Absence struct {
	Optimizer *optim.Optimizer
	Field     string
}

// NewRace sweeps the slider's range for each optimiser. They share all settings but those that only one of them can have.
func NewRace(ctx context.Context, e *experiment.Experiment) (race Race, err error) {
	const mostCost = experiment.MaxCost / 4 // of the coarsest sweep
	for _, optimizer := range optim.Optimizers {
		isOwn := optimizer == e.Method.Optimizer
		if !isOwn && !slices.Contains(contenders, optimizer) {
			continue
		}
		changes := Fix{"optimizer": optimizer.Name, "alpha_until": "", "update": ""}
		if !isOwn {
			changes["beta2"] = ""
		}
		run, err := e.With(ctx, changes)
		if err == nil && run.JudgedCost()*SliderStops/coarsest > mostCost {
			err = i18n.Refuse("steps", "refuse.sweep")
		}
		if refusal, ok := errors.AsType[*i18n.Refusal](err); ok && !isOwn {
			race.LeftOut = append(race.LeftOut, Absence{optimizer, refusal.Field})
			continue
		} else if err != nil {
			return race, err
		}
		race.Runs = append(race.Runs, run)
	}
	for i, run := range race.Runs {
		if race.Runs[i], err = atBestRate(ctx, run); err != nil {
			return race, err
		}
		if run.Method.Optimizer == e.Method.Optimizer {
			race.Own = race.Runs[i]
		}
	}
	return race, nil
}

// atBestRate takes a round rate where one does as well as the best stop, such as 1 for Newton's method.
func atBestRate(ctx context.Context, e *experiment.Experiment) (*experiment.Experiment, error) {
	sweep, err := NewSweep(ctx, e)
	if err != nil {
		return nil, err
	}
	if limit := diagnose.LimitOf(e.Problem, &e.Method); limit != nil && limit.Kind != model.Guaranteed && !e.Method.Decays() {
		sweep = slices.DeleteFunc(sweep, func(t Trial) bool { return t.Alpha >= limit.Alpha }) // a low loss there is luck
	}
	best := sweep.Best()
	if !best.Verdict.Cured() {
		return e.WithAlpha(sweep.Lowest().Alpha), nil
	}
	round, err := firstRate(ctx, e, []float64{math.Pow10(int(math.Round(math.Log10(best.Alpha)))), roundNear(best.Alpha, 0.05)}, func(o *experiment.Outcome) bool {
		return o.Verdict == diagnose.Converged && o.Arrived <= best.Arrived
	})
	return cmp.Or(round, e.WithAlpha(best.Alpha)), err
}
