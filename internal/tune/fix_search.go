package tune

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// fixSearch tries ever larger changes within a budget of work.
type fixSearch struct {
	from          *experiment.Experiment
	budget, spent float64
	// below is a loss that a cure must end under, or 0.
	below float64
	// further remedies follow the usual ones.
	further []Fix
	tried   []Fix
}

// widen adds one remedy after another until some rate cures the run, then takes back those that were not needed.
func (s *fixSearch) widen(ctx context.Context) (Fix, error) {
	change := Fix{}
	remedies := append(remedies(s.from, s.budget), s.further...)
	for i, remedy := range remedies {
		change = differing(s.from, change.And(remedy))
		fix, err := s.climb(ctx, change)
		if i == 0 && fix == nil && err == nil {
			fix, err = s.scan(ctx)
		}
		if fix != nil && err == nil {
			return s.prune(ctx, fix, remedies[:i], remedy)
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// prune drops each setting of the earlier remedies that the cure can do without.
func (s *fixSearch) prune(ctx context.Context, fix Fix, earlier []Fix, decisive Fix) (Fix, error) {
	for _, remedy := range slices.Backward(earlier) {
		for _, name := range slices.Sorted(maps.Keys(remedy)) {
			_, present := fix[name]
			if _, needed := decisive[name]; needed || !present {
				continue
			}
			change := maps.Clone(fix)
			delete(change, name)
			delete(change, "alpha")
			if smaller, err := s.climb(ctx, change); err != nil {
				return nil, err
			} else if smaller != nil {
				fix = smaller
			}
		}
	}
	return fix, nil
}

// climb looks for a rate that cures the run after the change.
func (s *fixSearch) climb(ctx context.Context, change Fix) (Fix, error) {
	if slices.ContainsFunc(s.tried, func(other Fix) bool { return maps.Equal(other, change) }) {
		return nil, nil
	}
	s.tried = append(s.tried, change)
	const dear = 30e6
	changed, err := s.from.With(ctx, change)
	// The rate alone gets a try even in a flat valley, where that is cheap: the start may lie on its floor.
	if err != nil || tooFlat(changed) && (len(change) > 0 || changed.Cost() > dear) {
		return nil, i18n.UnlessRefused(err)
	}
	for _, rate := range ratesToTry(changed) {
		fix := change.And(Fix{"alpha": number.Exact(rate)})
		tried, err := s.run(ctx, changed.WithAlpha(rate))
		if tried.cured {
			return s.fewerSteps(ctx, fix, tried.arrived)
		}
		if err != nil || tried.hopeless {
			return nil, err
		}
	}
	return nil, nil
}

// scan looks along the slider for a band of rates that cure the run, where theory cannot say and runs are cheap.
// It may step over a lone rate that cures by luck, which would teach nothing.
func (s *fixSearch) scan(ctx context.Context) (Fix, error) {
	const affordable, finest, coarsest = 6e6, 4, 12
	e := s.from
	stride := max(finest, 1+int(SliderStops*e.Cost()/affordable))
	limit := diagnose.LimitOf(e.Problem, &e.Method)
	if stride > coarsest || s.below > 0 || tooFlat(e) || limit != nil && limit.Kind == model.Exact && e.Method.Optimizer.IsPlain() {
		return nil, nil
	}
	sweep, err := tryStops(ctx, e, NewSlider(e).Rates, stopsApart(stride), diagnose.JudgeCure)
	if err != nil || !sweep.Best().Verdict.Cured() {
		return nil, err
	}
	return Fix{"alpha": number.Exact(sweep.Best().Alpha)}, nil
}

// fewerSteps asks for no more steps than the cure needs, with some to spare.
func (s *fixSearch) fewerSteps(ctx context.Context, fix Fix, arrived int) (Fix, error) {
	enough := int(number.Round(1.6*float64(arrived)+10, 1))
	if asked, _ := strconv.Atoi(fix["steps"]); enough >= asked || enough <= s.from.Method.Steps {
		return fix, nil
	}
	shorter := fix.And(Fix{"steps": strconv.Itoa(enough)})
	if tried, err := s.try(ctx, shorter); err != nil || tried.cured {
		return shorter, err
	}
	return fix, nil
}

// attempt is what the search learns from one run.
type attempt struct {
	cured   bool
	arrived int
	// hopeless tells that other rates are not worth a try.
	hopeless bool
}

// try runs a fix. One that is refused cures nothing.
func (s *fixSearch) try(ctx context.Context, fix Fix) (attempt, error) {
	e, err := s.from.With(ctx, fix)
	if err != nil {
		return attempt{}, i18n.UnlessRefused(err)
	}
	return s.run(ctx, e)
}

func (s *fixSearch) run(ctx context.Context, e *experiment.Experiment) (attempt, error) {
	if s.spent+e.Cost() > s.budget {
		return attempt{hopeless: true}, nil
	}
	s.spent += e.Cost()
	tried, err := try(ctx, e, diagnose.JudgeCure, func(o *experiment.Outcome) attempt {
		return attempt{o.Verdict.Cured() && (s.below == 0 || o.Run.Losses[o.Run.Steps()] < s.below), o.Arrived, !o.Verdict.Cured() && crawls(o)}
	})
	if err != nil {
		return attempt{hopeless: true}, i18n.UnlessRefused(err)
	}
	return tried, nil
}

// try makes one run of a search and returns what look finds in it.
func try[T any](ctx context.Context, e *experiment.Experiment, judge experiment.Judging, look func(*experiment.Outcome) T) (found T, err error) {
	err = e.Bench.Try(ctx, e, judge, func(o *experiment.Outcome) { found = look(o) })
	return found, err
}
