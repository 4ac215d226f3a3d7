package experiment

import (
	"context"
	"slices"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/number"
)

// ThreeRates returns the experiment at a rate too small, one just right and one too large.
// Where no rate converges in its own steps and some would in five times as many, it takes those.
func (e *Experiment) ThreeRates(ctx context.Context) (three [3]*Experiment, err error) {
	sweep, err := e.Sweep(ctx)
	if err != nil {
		return three, err
	}
	if !sweep.Best().Verdict.Cured() && e.Cost() < worthKeeping/5 {
		if longer, err := e.With(ctx, Fix{"steps": strconv.Itoa(min(MaxSteps, 5*max(10, e.Method.Steps)))}); err == nil {
			if again, err := longer.Sweep(ctx); err != nil {
				return three, err
			} else if again.Best().Verdict.Cured() {
				e, sweep = longer, again
			}
		}
	}
	right := sweep.justRight(descent.TypicalRate(e.Problem, &e.Method))
	for i, rate := range []float64{sweep.tooSmall(right), right, sweep.tooLarge(right)} {
		three[i] = e.WithAlpha(rate)
	}
	return three, nil
}

func (s Sweep) justRight(typical float64) float64 {
	best := s.Best()
	suits := func(t Trial) bool {
		if best.Verdict == descent.NoMinimum { // with nowhere to arrive, no rate is fastest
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

func (s Sweep) tooSmall(right float64) float64 {
	small := min(s[0].Alpha, right/20)
	for _, t := range s {
		if t.Alpha <= right/15 && !t.Verdict.Cured() {
			small = t.Alpha
		}
	}
	return number.Round(small, 2)
}

// tooLarge is just past the first rate that fails for good, which overshoots slowly enough to be watched.
func (s Sweep) tooLarge(right float64) float64 {
	for _, failure := range []struct {
		verdict descent.Verdict
		beyond  float64
	}{{descent.Diverged, 1.02}, {descent.Oscillating, 1.5}} {
		if i := slices.IndexFunc(s, func(t Trial) bool { return t.Alpha > right && t.Verdict == failure.verdict }); i >= 0 {
			return number.Round(failure.beyond*s[i].Alpha, 3)
		}
	}
	return max(s[len(s)-1].Alpha, 10*right)
}
