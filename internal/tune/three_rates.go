package tune

import (
	"context"
	"math"
	"slices"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/number"
)

// ThreeRates is one experiment at rates that have each been run and seen to deserve their names.
type ThreeRates struct {
	// TooSmall and TooLarge are nil where no such rate was found.
	TooSmall, Best, TooLarge *experiment.Experiment
	// Converges tells whether Best is just right. Otherwise it merely ends lowest.
	Converges bool
	// Longer tells that the runs take more steps than were asked for.
	Longer bool
	// Largest is the largest rate tried.
	Largest float64
}

// NewThreeRates looks for a rate too small, one just right and one too large, each held from the first step.
// Where no rate converges in its own steps and some would in five times as many, it takes those.
func NewThreeRates(ctx context.Context, e *experiment.Experiment) (three ThreeRates, err error) {
	if e, err = e.With(ctx, Fix{"alpha_until": ""}); err != nil {
		return three, err
	}
	sweep, err := NewSweep(ctx, e)
	if err != nil {
		return three, err
	}
	const quick = 0.8e6
	if !sweep.Best().Verdict.Cured() && e.Cost() < quick {
		if longer, err := e.With(ctx, Fix{"steps": strconv.Itoa(min(experiment.MaxSteps, 5*max(10, e.Method.Steps)))}); err == nil {
			if again, err := NewSweep(ctx, longer); err != nil {
				return three, err
			} else if again.Best().Verdict.Cured() {
				e, sweep, three.Longer = longer, again, true
			}
		}
	}
	right := sweep.justRight(diagnose.TypicalRate(e.Problem, &e.Method))
	large := sweep.largeRates(right)
	three.Best, three.Converges, three.Largest = e.WithAlpha(right), sweep.Best().Verdict.Cured(), slices.Max(large)
	if three.TooSmall, err = firstRate(ctx, e, sweep.smallRates(right), creeps); err != nil {
		return three, err
	}
	three.TooLarge, err = firstRate(ctx, e, large, overshoots)
	return three, err
}

// firstRate is the experiment at the first of the rates whose run suits, or nil.
func firstRate(ctx context.Context, e *experiment.Experiment, rates []float64, suits func(*experiment.Outcome) bool) (*experiment.Experiment, error) {
	for _, rate := range rates {
		candidate := e.WithAlpha(rate)
		if found, err := try(ctx, candidate, diagnose.Judge, suits); err != nil {
			return nil, err
		} else if found {
			return candidate, nil
		}
	}
	return nil, nil
}

func creeps(o *experiment.Outcome) bool {
	zones := []string{string(diagnose.Slow), string(diagnose.Stalled), string(diagnose.Undecided), experiment.Improves, experiment.Falls, experiment.StopsEarly}
	return slices.Contains(zones, o.Zone())
}

// overshoots is true of a run that fails for good, in a way that its own steps show.
func overshoots(o *experiment.Outcome) bool {
	switch o.Verdict {
	case diagnose.Diverged, diagnose.Oscillating, diagnose.Noisy:
		return !o.Bottomless && (o.Swings || o.Run.Losses[o.Run.Steps()] > o.Run.Losses[0] || o.Run.Stopped == descent.Overflow)
	case diagnose.OutOfDomain:
		return o.Run.Stopped == descent.LeftDomain
	}
	return false
}

func (s Sweep) justRight(typical float64) float64 {
	best := s.Best()
	suits := func(t Trial) bool {
		if best.Verdict == diagnose.NoMinimum { // with nowhere to arrive, no rate is fastest
			return t.Verdict.Cured() && t.Alpha >= typical/2
		}
		// The fastest rate often zigzags. One a little below it shows a clean descent.
		return t.Verdict.Cured() && float64(t.Arrived) <= 1.6*float64(best.Arrived)
	}
	if i := slices.IndexFunc(s, suits); i >= 0 {
		return s[i].Alpha
	}
	return best.Alpha
}

// smallRates begins with one that is plainly slower and still moves enough to be watched.
func (s Sweep) smallRates(right float64) (rates []float64) {
	small := min(s[0].Alpha, right/20)
	for _, t := range s {
		if t.Alpha <= right/15 && !t.Verdict.Cured() {
			small = t.Alpha
		}
	}
	for power := range 6 {
		rates = append(rates, number.Round(small/math.Pow(3, float64(power)), 2))
	}
	return rates
}

// largeRates begins just past the first rate that fails, which overshoots slowly enough to be watched,
// and ends far beyond the slider.
func (s Sweep) largeRates(right float64) (rates []float64) {
	for _, failure := range []diagnose.Verdict{diagnose.Diverged, diagnose.Oscillating, diagnose.OutOfDomain, diagnose.Noisy} {
		if i := slices.IndexFunc(s, func(t Trial) bool { return t.Alpha > right && t.Verdict == failure }); i >= 0 {
			beyond := []float64{1.5, 3}
			if failure == diagnose.Diverged {
				beyond = []float64{1.02, 1.1, 1.5}
			}
			for _, factor := range beyond {
				rates = append(rates, number.Round(factor*s[i].Alpha, 3))
			}
			rates = append(rates, s[i].Alpha)
		}
	}
	for power := range 3 {
		rates = append(rates, number.Round(max(s[len(s)-1].Alpha, 10*right)*math.Pow(10, float64(power)), 1))
	}
	return rates
}
