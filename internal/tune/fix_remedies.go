package tune

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/number"
)

// remedies lists what a fix may change besides the rate, mildest first. Each adds to those before it.
func remedies(e *experiment.Experiment, budget float64) []Fix {
	if e.IsLayered() {
		return networkRemedies(e, budget)
	}
	m := &e.Method
	remedies := []Fix{{}, withoutStops(e).And(Fix{"alpha_until": ""})}
	cornered := e.Problem.Spectrum() == nil
	if e.Fitted != nil {
		fit := e.Fitted.Fit()
		if fit.Condition > 1.5*fit.Standardised {
			remedies = append(remedies, Fix{"scale": linear.Standard.Name})
		}
		remedies, cornered = append(remedies, Fix{"start": ""}), fit.Loss.MostCurvature == 0
	}
	hilly, isHilly := e.Problem.(model.Hilly)
	if cornered || diagnose.LimitOf(e.Problem, m) == nil || e.InBatches() { // steps that do not shrink by themselves
		remedies = append(remedies, Fix{"schedule": optim.Cosine.Name})
	}
	if m.Optimizer.Equations != nil && !e.InBatches() && 10*m.Steps <= experiment.MaxSteps {
		remedies = append(remedies, Fix{"steps": strconv.Itoa(10 * max(10, m.Steps))}) // before giving up the method chosen
	}
	calm := Fix{"batch": "all"}
	if !cornered {
		calm["schedule"] = optim.Constant.Name
	}
	if m.Clip > 0 || m.Warmup > 0 {
		calm["clip"], calm["warmup"] = "", ""
	}
	if m.Optimizer.Stride != optim.Proportional {
		calm["optimizer"] = optim.Plain.Name
	}
	remedies = append(remedies, calm)
	if isHilly && len(hilly.Minima()) > 1 {
		remedies = append(remedies, betterStart(e, hilly))
	}
	for steps := 10 * max(10, m.Steps); m.Steps < experiment.MaxSteps && steps < 10*experiment.MaxSteps; steps *= 10 {
		remedies = append(remedies, Fix{"steps": strconv.Itoa(min(steps, experiment.MaxSteps))})
	}
	if isHilly { // the start may be on a plateau
		remedies = append(remedies, betterStart(e, hilly))
	}
	return append(remedies, Fix{"optimizer": optim.Momentum.Name, "beta": "0.99", "update": "together"})
}

// lastResort rounds a valley that is too flat for any method. It alone changes the answer.
func lastResort(e *experiment.Experiment) []Fix {
	const penalty = 0.001
	if e.IsLayered() {
		return otherNetworks(e)
	}
	if e.Fitted == nil || e.Model.L2 >= penalty {
		return nil
	}
	return []Fix{{"l2": number.Exact(penalty)}}
}

// differing drops what the experiment has already.
func differing(e *experiment.Experiment, fix Fix) Fix {
	maps.DeleteFunc(fix, func(name, text string) bool { return e.Text(name) == text || text == "" && !e.Query.Has(name) })
	return fix
}

func withoutStops(e *experiment.Experiment) Fix {
	fix := Fix{}
	for _, stop := range e.Method.Stops {
		fix[experiment.StopSetting(stop.Rule)] = ""
	}
	return fix
}

// betterStart is a round point beside the lowest minimum, and below every other, so that none of them can trap it.
func betterStart(e *experiment.Experiment, hilly model.Hilly) Fix {
	best, ceiling := e.Problem.Best(), math.Inf(1)
	for _, other := range hilly.Minima() {
		if !hilly.IsLowest(other.Loss) {
			ceiling = min(ceiling, other.Loss)
		}
	}
	start := slices.Clone(best.Params)
	for _, grain := range []float64{10, 20, 100, 1000} {
		for j, value := range best.Params {
			start[j] = (math.Round(value*grain) + 3) / grain
		}
		if e.Problem.Objective()(start, nil) < ceiling {
			break
		}
	}
	return Fix{"start": number.ExactList(start)}
}
