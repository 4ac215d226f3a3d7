package diagnose

import (
	"context"
	"math"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
)

// This file tells the fates of thousands of runs, each in far less time than Judge would take.

// Fate is a verdict with less detail.
type Fate struct {
	Kind FateKind
	// Target is where a run rests. It is nil where no such point is known.
	Target *descent.Point
	Saddle bool
	// Stuck tells a network that is trapped, at no known point, and Separates a run that has separated its classes.
	Stuck, Separates bool
	// Arrived is the step from which it rests there, if the runs were timed.
	Arrived int
}

// FateKind groups the verdicts.
type FateKind int

// The kinds of fate.
const (
	// Wanders is any run that has neither arrived by its last step nor diverges.
	Wanders FateKind = iota + 1
	// Rests is one that has arrived and stays: it has converged, or is trapped.
	Rests
	Diverges
	// NoStart is a start where the loss has no value.
	NoStart
	// Unclear is a run that a survey leaves to Judge.
	Unclear
)

// Fate sums up the judgement.
func (j *Judgement) Fate() Fate {
	switch {
	case j.Verdict == Diverged:
		return Fate{Kind: Diverges}
	case j.Verdict.Cured() && j.Arrived >= 0, j.Verdict == Trapped && j.Arrived >= 0 && j.Target != nil:
		return Fate{Kind: Rests, Target: j.Target, Saddle: j.Saddle, Separates: j.Verdict == NoMinimum, Arrived: j.Arrived}
	case j.Verdict == Trapped && j.Training != nil:
		return Fate{Kind: Rests, Stuck: true}
	}
	return Fate{Kind: Wanders}
}

// Survey finds the fates of runs on one problem that differ in their start, α and β. It is safe to share.
type Survey struct {
	problem model.Problem
	// goals are those known beforehand.
	goals    []*model.Goal
	timed    bool
	abreast  bool
	stepCost float64
	// mayLeave tells that the loss has no value somewhere.
	mayLeave bool
}

// Of runs that go abreast, one in runsPerScout is followed as far as a verdict would. The others are let go once their
// slopes stop growing, unless some run is seen to escape so late. It is odd, so that scouts do not stand in columns.
const runsPerScout = 33

// goalCost estimates the nanoseconds of following a formula's slope to its end, in calls of its objective.
const goalCost = 400

// NewSurvey returns nil where only Judge can tell: for a run in batches or phases, one that a rule may stop,
// and a problem with no one best point or list of separate minima. Only a timed survey finds the step of arrival.
func NewSurvey(p model.Problem, m *descent.Method, timed bool) *Survey {
	if m.Pass(p) > 1 || m.Stops != nil || m.Earlier != nil {
		return nil
	}
	s := &Survey{problem: p, timed: timed, abreast: descent.GoesAbreast(p, m), stepCost: p.StepCost(m)}
	if hilly, ok := p.(model.Hilly); ok {
		if len(hilly.Minima()) > 1 && p.Spectrum() != nil && len(p.Spectrum().Values) < p.Size() { // a valley's floor
			return nil
		}
		for _, minimum := range hilly.Minima() {
			s.goals = append(s.goals, p.Goal(minimum.Params))
		}
	} else if p.Shape().Convex && p.Best() != nil && len(p.Spectrum().Values) == p.Size() {
		s.goals = append(s.goals, p.Goal(p.Best().Params))
	} else {
		return nil
	}
	total, ok := p.(interface{ IsTotal() bool })
	if s.mayLeave = ok && !total.IsTotal(); s.abreast {
		s.stepCost /= 10
	}
	return s
}

// StepCost estimates the nanoseconds of one step of one run.
func (s *Survey) StepCost() float64 { return s.stepCost }

// MostCost bounds the nanoseconds of one run. It is infinite for the methods and problems that can leave many runs to Judge.
func (s *Survey) MostCost(m *descent.Method) float64 {
	if m.Optimizer.Stride != optim.Proportional || m.Decays() || s.mayLeave || s.problem.Best() == nil {
		return math.Inf(1)
	}
	ahead, _ := lookAhead(s.problem, m, m.Steps)
	return float64(m.Steps+usualLook(ahead)) * s.stepCost
}

// Fates runs the method from each entry, and fills in its fate. Its cost counts the work done, and does not depend on the machine.
func (s *Survey) Fates(ctx context.Context, m *descent.Method, entries []descent.Entry, fates []Fate) (cost float64) {
	together, scoutEvery, goals := 1, 1, slices.Clip(s.goals)
	if s.abreast {
		together, scoutEvery = len(entries), runsPerScout
	}
	for part := range slices.Chunk(entries, together) {
		w := s.watch(ctx, m, part, goals, fates, scoutEvery)
		if s.timed && len(w.goals) > len(goals) { // runs had arrived there before it was known
			cost += w.cost
			w = s.watch(ctx, m, part, w.goals, fates, scoutEvery)
		}
		if w.escaped > w.firstSpared {
			cost += s.followSpared(ctx, w, part)
		}
		fates, goals, cost = fates[len(part):], w.goals, cost+w.cost
	}
	return cost
}

// followSpared runs again, to the end, those that a watch let go too soon.
func (s *Survey) followSpared(ctx context.Context, w *watch, entries []descent.Entry) (cost float64) {
	again, fates := make([]descent.Entry, len(w.spared)), make([]Fate, len(w.spared))
	for k, entry := range w.spared {
		again[k] = entries[entry]
	}
	cost = s.watch(ctx, w.method, again, w.goals, fates, 1).cost
	for k, entry := range w.spared {
		w.fates[entry] = fates[k]
	}
	return cost
}
