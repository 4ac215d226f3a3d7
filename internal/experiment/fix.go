package experiment

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Fix holds settings to replace. An empty value removes one.
type Fix map[string]string

func (f Fix) and(more Fix) Fix {
	both := Fix{}
	maps.Copy(both, f)
	maps.Copy(both, more)
	return both
}

// Fix finds the smallest change that cures the run, and has run it. It is nil where none is needed or found.
func (o *Outcome) Fix(ctx context.Context) (Fix, error) {
	if o.Verdict.Cured() || o.Surface != nil && o.Problem.Best() == nil {
		return nil, nil
	}
	search := &fixSearch{from: o.Experiment, budget: min(maxCost, max(3e9, 4*o.Cost()))}
	// These keep the user's rate, so they come first; what follows is the same for every rate.
	for _, change := range o.rateKeepingFixes() {
		if cured, err := search.try(ctx, change); err != nil || cured != nil && cured.Verdict.Cured() {
			return change, err
		}
	}
	key := o.ProblemKey + Encode(Within(o.Changed(Fix{"alpha": ""}), MethodScope))
	fix, err := o.lab.fixes.Get(ctx, key, func() (Fix, error) { return search.widen(ctx) })
	if alpha, ok := number.Parse(fix["alpha"]); ok && alpha == o.Method.Alpha {
		fix = maps.Clone(fix)
		delete(fix, "alpha")
	}
	return fix, err
}

func (o *Outcome) rateKeepingFixes() (fixes []Fix) {
	if o.Run.StoppedByRule() {
		fixes = append(fixes, o.withoutStops())
	}
	if o.Verdict == descent.Trapped {
		fixes = append(fixes, o.betterStart())
	}
	return fixes
}

func (e *Experiment) withoutStops() Fix {
	fix := Fix{}
	for _, stop := range e.Method.Stops {
		fix[StopSetting(stop.Rule)] = ""
	}
	return fix
}

// betterStart is a round point beside the lowest minimum.
func (e *Experiment) betterStart() Fix {
	start := slices.Clone(e.Problem.Best().Params)
	for j := range start {
		start[j] = number.Round(1.2*start[j]+0.1, 2)
	}
	return Fix{"start": number.ExactList(start)}
}

// fixSearch tries ever larger changes within a budget of work.
type fixSearch struct {
	from   *Experiment
	budget float64
}

// widen goes through the changes from the smallest up, each with a ladder of rates.
func (s *fixSearch) widen(ctx context.Context) (Fix, error) {
	var tried []Fix
	for _, change := range s.from.changesToTry() {
		if slices.ContainsFunc(tried, func(other Fix) bool { return maps.Equal(other, change) }) {
			continue
		}
		tried = append(tried, change)
		if fix, err := s.climb(ctx, change); fix != nil || err != nil {
			return fix, err
		}
	}
	return nil, nil
}

// changesToTry starts with no change but the rate, then adds scaling, a calmer method, more steps and momentum.
func (e *Experiment) changesToTry() []Fix {
	m := &e.Method
	base := e.withoutStops()
	if m.Earlier != nil {
		base["alpha_until"] = ""
	}
	changes := []Fix{{}, base}
	if r := e.Regression; r != nil && r.Scaling != descent.Standard {
		if now, standardised := r.Conditions(); now > 1.5*standardised {
			base = base.and(Fix{"scale": descent.Standard.Name})
			changes = append(changes, base)
		}
	}
	if e.Query.Has("start") && e.Regression != nil {
		base = base.and(Fix{"start": ""})
		changes = append(changes, base)
	}
	cornered := e.Regression != nil && e.Regression.Loss == descent.Absolute || e.Problem.Spectrum() == nil
	if cornered || descent.LimitOf(e.Problem, m) == nil || inBatches(e) { // steps that do not shrink by themselves
		changes = append(changes, base.and(e.differing(Fix{"schedule": descent.Cosine.Name})))
	}
	calm := Fix{"batch": "all", "optimizer": descent.Plain.Name, "schedule": descent.Constant.Name}
	if cornered {
		calm["schedule"] = descent.Cosine.Name
	}
	if m.Optimizer == descent.Momentum || m.Optimizer == descent.Nesterov {
		delete(calm, "optimizer")
	}
	base = base.and(e.differing(calm))
	changes = append(changes, base)
	if e.Surface != nil && len(e.Surface.Minima) > 1 {
		changes = append(changes, base.and(e.betterStart()))
	}
	for steps := 10 * max(10, m.Steps); m.Steps < MaxSteps && steps < 10*MaxSteps; steps *= 10 {
		changes = append(changes, base.and(Fix{"steps": strconv.Itoa(min(steps, MaxSteps))}))
	}
	rolling := Fix{"optimizer": descent.Momentum.Name, "beta": "0.99", "update": "together", "steps": strconv.Itoa(MaxSteps)}
	return append(changes, base.and(e.differing(rolling)))
}

// differing drops what is in force already.
func (e *Experiment) differing(fix Fix) Fix {
	maps.DeleteFunc(fix, func(name, text string) bool { return e.Text(name) == text })
	return fix
}

// climb looks for a rate that cures the run after the change.
func (s *fixSearch) climb(ctx context.Context, change Fix) (Fix, error) {
	changed, err := s.from.With(ctx, change)
	if err != nil {
		return nil, unlessRefused(err)
	}
	for _, rate := range changed.ratesToTry() {
		fix := change.and(Fix{"alpha": number.Exact(rate)})
		o, err := s.try(ctx, fix)
		if o == nil {
			return nil, err
		}
		if o.Verdict.Cured() {
			return s.fewerSteps(ctx, fix, o)
		}
		if o.crawls() {
			break
		}
	}
	return nil, nil
}

// fewerSteps asks for no more steps than the cure needs, with some to spare.
func (s *fixSearch) fewerSteps(ctx context.Context, fix Fix, cured *Outcome) (Fix, error) {
	enough := int(number.Round(1.6*float64(cured.Arrived)+10, 1))
	if fix["steps"] == "" || enough >= cured.Method.Steps || enough <= s.from.Method.Steps {
		return fix, nil
	}
	shorter := fix.and(Fix{"steps": strconv.Itoa(enough)})
	if o, err := s.try(ctx, shorter); err != nil || o != nil && o.Verdict.Cured() {
		return shorter, err
	}
	return fix, nil
}

// try runs a fix. Its outcome is nil if the fix is refused or the budget is spent.
func (s *fixSearch) try(ctx context.Context, fix Fix) (*Outcome, error) {
	e, err := s.from.With(ctx, fix)
	if err != nil || e.Cost() > s.budget {
		return nil, unlessRefused(err)
	}
	s.budget -= e.Cost()
	o, err := e.try(ctx)
	return o, unlessRefused(err)
}

func unlessRefused(err error) error {
	if _, refused := errors.AsType[*i18n.Refusal](err); refused {
		return nil
	}
	return err
}
