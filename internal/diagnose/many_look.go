package diagnose

import (
	"math"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/kernel"
	"downhill/internal/model"
	"downhill/internal/number"
)

// This file holds the rules by which a survey lets a run go. A test holds them to Judge.

// motion is what a look finds of a run: its loss, its slope's size, and how far its point and its slope have moved since the last.
type motion struct{ loss, steep, moved, bent float64 }

// isLevelWithin guesses from the last two looks whether the slope ends within a distance.
func (m motion) isLevelWithin(distance float64) bool {
	return m.moved <= 30*distance && m.steep*m.moved <= m.bent*distance
}

// look returns the fate of run i, or 0 while that is open.
func (w *watch) look(i int, r *watched) FateKind {
	now, count := motion{loss: w.Losses[i]}, len(w.Entries)
	for j := range r.point {
		value, slope := w.Params[j*count+i], w.Slopes[j*count+i]
		now.steep, now.moved, now.bent = now.steep+math.Abs(slope), now.moved+math.Abs(value-r.point[j]), now.bent+math.Abs(slope-r.slope[j])
		r.point[j], r.slope[j] = value, slope
	}
	if !number.Finite(now.loss + now.steep + now.moved) {
		return Diverges
	}
	if r.climbs++; now.loss > r.loss && w.Number > 0 {
		r.isRough = true
	} else {
		r.climbs = 0
	}
	if r.loss = now.loss; now.loss > r.highest {
		r.highest = now.loss
	}
	if now.steep > r.peak {
		r.peak = now.steep
	}
	if w.track(i, r, now); r.goal != nil {
		isHeld := w.isHeld(i, r)
		switch {
		case r.since <= w.method.Steps && (isHeld || w.hasStayed(r)):
			r.fate = Fate{Target: &r.goal.Point, Saddle: r.goal.Saddle, Arrived: r.since}
			return Rests
		case r.since <= w.method.Steps:
			return 0
		case isHeld:
			return Wanders
		}
	}
	return w.lookAtUnsettled(r, now)
}

// track notes which goal the run is at, if any, and since when.
func (w *watch) track(i int, r *watched, now motion) {
	const deep = 0.1
	if r.goal == nil || !r.goal.Reached(r.point, now.loss) {
		if r.goal = w.goalAt(r, now); r.goal == nil {
			return
		}
		r.since, r.deepSince = w.Number+1-len(w.trail), w.Number+1-len(w.trail)
	}
	for back, step := 0, len(w.trail)-1; step >= 0; back, step = back+1, step-1 {
		miss := r.goal.Miss(descent.Gather(w.point, w.trail[step].params, i), w.trail[step].losses[i])
		if !(miss < deep) {
			r.deepSince = max(r.deepSince, w.Number-back+1)
		}
		if !(miss <= 1) {
			r.since = w.Number - back + 1
			return
		}
	}
}

// goalAt finds the goal that the run has reached. Only where it has come to rest elsewhere is the problem asked for a new one.
func (w *watch) goalAt(r *watched, now motion) *model.Goal {
	if w.shape.Convex {
		if w.goals[0].Reached(r.point, now.loss) {
			return w.goals[0]
		}
		return nil
	}
	near, isLast := model.CloseEnough*(0.1+sumOfSizes(r.point)), w.Number == w.method.Steps
	if !w.timed && !isLast && !(now.moved <= 30*near) {
		return nil
	}
	isBeside := false
	for _, g := range w.goals {
		if math.Abs(r.point[0]-g.Params[0]) < 5*near && math.Abs(r.point[len(r.point)-1]-g.Params[len(r.point)-1]) < 5*near {
			if isBeside = true; g.Reached(r.point, now.loss) {
				return g
			}
		}
	}
	isStill := w.Number > 0 && now.isLevelWithin(1e-4*near) && (now.moved > 0 || now.steep < 1e-9)
	if !(isStill && !r.hasSearched || isLast && (isStill || !isBeside && now.isLevelWithin(2*near))) {
		return nil
	}
	r.hasSearched = true
	g := w.goalFrom(r)
	if g.Ending != model.Hollow || !g.Reached(r.point, now.loss) {
		return nil
	}
	w.goals = append(w.goals, g)
	return g
}

func (w *watch) goalFrom(r *watched) *model.Goal {
	w.cost += goalCost * w.problem.Cost()
	return w.problem.Goal(slices.Clone(r.point))
}

// isHeld is true of a run that has been well inside its goal for long enough to have lost its speed,
// at a rate at which the goal holds it.
func (w *watch) isHeld(i int, r *watched) bool {
	m, o := w.method, w.method.Optimizer
	memory := 0.0
	if w.usesBeta {
		memory = 2 / (1 - m.Beta)
	}
	pull := r.alpha * w.factor * r.goal.Steepest
	switch {
	case float64(w.Number-r.deepSince) < max(lookEvery-1, memory):
		return false
	case o.UsesHessian:
		return r.alpha*w.factor < 0.99*m.Stability()
	case r.goal.Saddle, w.shrinks:
		return false
	case o.Steadiness == nil:
		return o.Searches || pull < 0.99*m.Stability()
	}
	if w.steadiness == nil {
		w.steadiness = o.Steadiness(w.Step, max(w.Number, w.probation))
	}
	for j := range r.point {
		if !(pull < w.steadiness(j*len(w.Entries)+i)) {
			return false
		}
	}
	return true
}

func (w *watch) hasStayed(r *watched) bool {
	if w.Number < w.method.Steps {
		return false
	}
	return w.Number >= w.horizon || w.Number >= w.probation && !r.goal.Saddle || w.method.RateLeft(w.Number) == 0
}

// lookAtUnsettled tells a run that diverges from one that merely has not arrived. After its last step
// it is followed for as long as its slope grows or it bounces about, since it may yet fly off.
func (w *watch) lookAtUnsettled(r *watched, now motion) FateKind {
	const leastLooked = 96
	m, beyond := w.method, w.Number-w.method.Steps
	explosive := m.Clip == 0 && r.alpha*w.farCurvature > w.stability
	// Far out, Newton's method may as well stall or come back, and any method may leave a formula's domain.
	isForetold := m.Optimizer.Stride == optim.Proportional && !w.mayLeave || r.alpha > w.exactLimit
	switch isSteady := !w.decays && w.Number > m.Warmup; {
	case isSteady && explosive && r.climbs >= 2 && now.loss > farOut*farOut*r.ordinary:
		return divergesIf(isForetold)
	case isSteady && explosive && m.Optimizer.Stride == optim.Proportional && w.Number > lookEvery && now.moved < 1e-9*min(r.alpha*now.steep, sumOfSizes(r.point)):
		return Wanders // it is going round a cycle
	case beyond%w.stretch != 0 && w.Number < w.horizon:
		return 0
	}
	if r.rises++; !(r.peak-r.peakBefore > 1e-9*r.peak) {
		r.rises = 0
	}
	isRough := r.isRough
	r.peak, r.peakBefore, r.isRough = 0, r.peak, false
	switch {
	case beyond < 0:
		return 0
	case (w.decays || isRough) && beyond == 0 && w.problem.Best() == nil:
		return Unclear // it may yet bounce over a ridge, and fall for ever
	case w.decays && explosive && now.loss > r.ordinary && beyond == 0:
		return divergesIf(w.shape.Convex && r.highest > 100*r.ordinary) // its highest loss may have come between looks
	case w.decays && m.RateLeft(w.Number) == 0:
		return Wanders
	case !w.decays && w.fallsForEver(r, beyond):
		return divergesIf(!w.shrinks)
	case m.Optimizer.Compounds && w.Number < w.horizon:
		return 0
	case m.Optimizer.Compounds && math.Abs(now.loss) > r.ordinary:
		return Unclear
	case !explosive:
		return Wanders
	case w.Number < max(leastLooked, min(m.Warmup+w.stretch, w.horizon)):
		return 0
	case r.rises >= 2 && (now.loss > farOut*r.ordinary || r.alpha > w.exactLimit):
		return divergesIf(isForetold)
	case w.Number >= w.horizon:
		if isRough && (r.rises > 4 || w.escaped > w.Number/2) {
			return Unclear
		}
	case r.rises > 0, r.alpha > w.limit, isRough && math.IsNaN(w.exactLimit):
		return 0
	}
	return Wanders
}

func divergesIf(isPlain bool) FateKind {
	if isPlain {
		return Diverges
	}
	return Unclear
}

// fallsForEver asks once, at the last step, where a formula has no lowest minimum. Newton's method need not go downhill.
func (w *watch) fallsForEver(r *watched, beyond int) bool {
	return beyond == 0 && w.problem.Best() == nil && !w.method.Optimizer.UsesHessian &&
		kernel.Largest(r.slope) > 0 && (r.loss < -farOut*r.ordinary || w.goalFrom(r).Ending == model.Bottomless)
}
