package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// Trial is how the run went at one stop of the slider.
type Trial struct {
	Stop    int
	Alpha   float64
	Verdict diagnose.Verdict
	Zone    string
	Arrived int
	// StartLoss and Loss are those of its first and last steps, and EarlyLoss that at EarlyStep or its last.
	StartLoss, EarlyLoss, Loss float64
}

// Sweep is the slider's range tried out, in order. Where runs are costly it has only some of the stops.
type Sweep []Trial

// NewSweep tries evenly spaced stops, then closes in on each change of verdict and on the fastest rate.
func NewSweep(ctx context.Context, e *experiment.Experiment) (Sweep, error) {
	return newSweep(ctx, e, func(s Sweep) (Trial, bool) { return s.Best(), s.Best().Verdict.Cured() })
}

// NewRangeTest is a sweep that closes in on the lowest loss.
func NewRangeTest(ctx context.Context, e *experiment.Experiment) (Sweep, error) {
	return newSweep(ctx, e, func(s Sweep) (Trial, bool) { return s.Lowest(), true })
}

// EarlyStep is a tenth of the way through a run.
func EarlyStep(e *experiment.Experiment) int { return e.Method.Steps / 10 }

// coarsest is the widest gap between the stops that a sweep tries first.
const coarsest = 20

func newSweep(ctx context.Context, e *experiment.Experiment, choose func(Sweep) (best Trial, found bool)) (Sweep, error) {
	const quick = 80e6
	affordable := int(experiment.MaxCost / e.Cost())
	if affordable <= SliderStops/coarsest {
		return nil, i18n.Refuse("steps", "refuse.sweep")
	}
	next := stopsApart(min(coarsest, 1+int(SliderStops*e.JudgedCost()/quick)))
	var sweep Sweep
	rates := NewSlider(e).Rates
	for len(next) > 0 && len(sweep)+len(next) <= max(affordable/4, len(next)) {
		trials, err := tryStops(ctx, e, rates, next, diagnose.Judge)
		if err != nil {
			return nil, err
		}
		sweep = append(sweep, trials...)
		slices.SortFunc(sweep, func(a, b Trial) int { return a.Stop - b.Stop })
		next = sweep.gaps(choose(sweep))
	}
	return sweep, nil
}

// stopsApart lists evenly spaced stops of the slider, with both ends.
func stopsApart(stride int) (stops []int) {
	for stop := 0; stop < SliderStops-1+stride; stop += stride {
		stops = append(stops, min(stop, SliderStops-1))
	}
	return stops
}

func tryStops(ctx context.Context, e *experiment.Experiment, rates []float64, stops []int, judge experiment.Judging) (Sweep, error) {
	trials := make(Sweep, len(stops))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2)
	for i, stop := range stops {
		group.Go(func() (err error) {
			trials[i], err = try(ctx, e.WithAlpha(rates[stop]), judge, func(o *experiment.Outcome) Trial {
				return Trial{stop, rates[stop], o.Verdict, o.Zone(), o.Arrived, o.Run.Losses[0], o.Run.Losses[min(EarlyStep(e), o.Run.Steps())], o.Run.Losses[o.Run.Steps()]}
			})
			return err
		})
	}
	return trials, group.Wait()
}

// gaps lists the stops half-way between neighbours that differ, or that flank the best.
func (s Sweep) gaps(best Trial, hasBest bool) (stops []int) {
	for i, after := range s[1:] {
		before := s[i]
		besideBest := hasBest && (before == best || after == best)
		if after.Stop-before.Stop > 1 && (before.Zone != after.Zone || besideBest) {
			stops = append(stops, (before.Stop+after.Stop)/2)
		}
	}
	return stops
}

// Lowest is the first trial that ends as low as any, rounding apart. One that diverges counts only if all do.
func (s Sweep) Lowest() Trial {
	sound := slices.DeleteFunc(slices.Clone(s), func(t Trial) bool { return t.Verdict == diagnose.Diverged || t.Verdict == diagnose.OutOfDomain })
	if len(sound) == 0 {
		sound = s
	}
	least := slices.MinFunc(sound, func(a, b Trial) int { return cmp.Compare(a.Loss, b.Loss) }).Loss
	return sound[slices.IndexFunc(sound, func(t Trial) bool { return t.Loss <= least+1e-12*math.Abs(t.StartLoss)+1e-6*math.Abs(least) })]
}

// Best is the trial that arrives first or, where none does, ends lowest without bouncing.
func (s Sweep) Best() Trial {
	rank := func(t Trial) int {
		switch {
		case t.Verdict.Cured():
			return 0
		case t.Verdict == diagnose.Oscillating || t.Verdict == diagnose.Diverged:
			return 2
		}
		return 1
	}
	return slices.MinFunc(s, func(a, b Trial) int {
		if a.Verdict.Cured() && b.Verdict.Cured() {
			return a.Arrived - b.Arrived // the smallest of equally fast rates is the safest
		}
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Loss, b.Loss))
	})
}
