package check

import (
	"context"
	"slices"
	"strconv"

	"downhill/internal/experiment"
	"downhill/internal/number"
)

// compareWithRight adds what correct code prints from the same start. It keeps the learner's conventions,
// unless they are all that differs and leave the loss as it is.
func (s *search) compareWithRight(g *guess, result *Result) {
	right := *g
	right.program, right.afterRows = s.mended(g.program), false
	switch {
	case !result.Explained():
		if g.isPath() {
			right.program = s.plain
		} else {
			right.program = s.stated(right.program)
		}
	case g.shows != Losses && g.isUnstated() && !g.has(MinMax): // the lab can scale so too
		right.program = s.stated(right.program)
	case g.shows == Parameters && result.Sound() && within(g.differences, Doubled, PerRow):
		right.program = s.plain
	}
	result.right = s.settingsOf(right.program)
	switch {
	case g.shows == Losses && g.start != nil:
		result.Measure, result.RightLosses = g.measure, make([]float64, len(g.points))
		s.replay(&right, g.start, func(i int, values []float64) bool {
			result.RightLosses[i] = values[0]
			return true
		})
		if s.spent() {
			result.RightLosses = nil
		}
	case g.shows == Losses:
	case result.Outcome == Differs || result.Outcome == Unexplained:
		s.findWrong(&right, result)
	}
	if g.shows == Parameters || g.shows == Weights && right.has(NoIntercept) && right.shift == nil {
		result.Path = s.pathOf(&right, result)
	}
}

func (s *search) findWrong(right *guess, result *Result) {
	var wrong *Wrong
	if right.isStepwise() {
		if i := s.follow(right); i < len(right.points) {
			wrong = &Wrong{i, s.predict(right, i, right.points[i-1].Values)}
		}
	} else if right.free = false; right.start != nil {
		first := s.shoot(right)
		s.replay(right, right.start, func(i int, values []float64) bool {
			if i == first {
				wrong = &Wrong{i, slices.Clone(values)}
			}
			return i < first
		})
	}
	if !s.spent() {
		result.Wrong = wrong
	}
}

// pathOf gives the points in the lab's terms, after the start where that was assumed.
func (s *search) pathOf(g *guess, result *Result) (path []Point) {
	if result.Start != nil && result.Points[0].Step > 0 {
		path = []Point{{Values: result.Start[s.size-len(g.points[0].Values):]}}
	}
	path = append(path, result.Points...)
	for i := 0; i < len(path) && g.widening != 1; i++ { // the lab divides by the population's deviation
		values := slices.Clone(path[i].Values)
		for j := len(values) - s.size + 1; j < len(values); j++ {
			values[j] /= g.widening
		}
		path[i].Values = values
	}
	return path
}

// settingsOf are the changes that make the lab run a sound program.
func (m *imitator) settingsOf(p *program) experiment.Changes {
	changes := experiment.Changes{"alpha": number.Exact(m.alpha * p.pace)}
	if p.has(PerRow) {
		changes["batch"], changes["shuffle"] = "1", "0"
	}
	switch {
	case p.has(Standardised):
		changes["scale"] = "standard"
	case p.has(MinMax):
		changes["scale"] = "minmax"
	case p.has(NoIntercept):
		changes["intercept"] = "0"
	}
	if p.l2 != m.plain.l2 {
		changes["l2"] = number.Exact(p.l2)
	}
	return changes
}

// RightRun is the run that the Path is held against: the experiment's own, or correct descent from the first point.
func (r *Result) RightRun(ctx context.Context, e *experiment.Experiment) (*experiment.Outcome, error) {
	changes := experiment.Changes{}
	for _, s := range experiment.Settings {
		if s.Scope == experiment.DisplayScope || r.right != nil && s.Scope == experiment.MethodScope && s.Name != "seed" {
			changes[s.Name] = ""
		}
	}
	for name, value := range r.right {
		changes[name] = value
	}
	if r.right != nil {
		steps := r.last().Step
		if changes["batch"] == "1" {
			steps *= e.Problem.Rows()
		}
		changes["start"] = number.ExactList(r.Path[0].Values)
		changes["steps"] = strconv.Itoa(min(steps, experiment.MaxSteps, int(budget/e.Problem.StepCost(&e.Method))))
	}
	right, err := e.With(ctx, changes)
	if err != nil {
		return nil, err
	}
	return right.Run(ctx)
}
