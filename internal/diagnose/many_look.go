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

// motion is what a look finds of a run: the sizes of its slope and its point, and how far each has moved since the last.
type motion struct{ steep, size, bent, moved float64 }

// near is about how far from a goal a run is there.
func (m motion) near() float64 { return model.CloseEnough * (0.1 + m.size) }

// isLevelWithin guesses from the last two looks whether the slope ends within a distance.
func (m motion) isLevelWithin(distance float64) bool {
	return m.moved <= 30*distance && m.steep*m.moved <= m.bent*distance
}

// look returns the fate of run i, or 0 while that is open.
func (w *watch) look(i int, r *watched) FateKind {
	var now motion
	loss, seen := w.Losses[i], w.seen[2*len(w.Params)*w.Entries[i]:]
	for j, column := range w.Params {
		value, slope, before := column[i], w.Slopes[j][i], (*[2]float64)(seen[2*j:])
		now = motion{now.steep + math.Abs(slope), now.size + math.Abs(value), now.bent + math.Abs(slope-before[1]), now.moved + math.Abs(value-before[0])}
		before[0], before[1] = value, slope
	}
	if !number.Finite(loss + now.steep + now.moved) {
		return Diverges
	}
	if r.climbs++; loss > r.loss && w.Number > 0 {
		r.isRough = true
	} else {
		r.climbs = 0
	}
	if r.loss = loss; loss > r.highest {
		r.highest = loss
	}
	if now.steep > r.peak {
		r.peak = now.steep
	}
	if r.goal != nil || loss <= w.ceiling || w.Number == w.method.Steps || now.isLevelWithin(1e-4*now.near()) {
		w.track(i, r, now)
	}
	if r.goal != nil {
		isHeld := w.isHeld(i, r)
		switch {
		case r.since <= w.method.Steps && isHeld:
			return Rests
		case r.since <= w.method.Steps && w.hasStayed(r):
			if w.decays || r.goal.Saddle || !(r.alpha*w.method.Felt(r.goal.Steepest) > r.stability) {
				return Rests
			}
			if w.Number >= w.horizon || w.method.Clip > 0 {
				return Unclear
			}
			return 0 // the goal cannot hold it, however small its error is
		case r.since <= w.method.Steps:
			return 0
		case isHeld:
			return Wanders
		}
	}
	return w.lookAtUnsettled(i, r, now)
}

// track notes which goal the run is at, if any, and since when.
func (w *watch) track(i int, r *watched, now motion) {
	const deep = 0.1
	point, count := w.point, len(w.Entries)
	footprint := count * (len(point) + 1)
	if descent.Gather(w.point, w.Params, i); r.goal == nil || !r.goal.Reached(w.point, r.loss) {
		if r.goal = w.goalAt(r, now); r.goal == nil {
			return
		}
		r.since = w.Number + 1 - len(w.trail)/footprint
		r.deepSince = r.since
	}
	share := deep // going back, until it was not deep
	for at, step := len(w.trail)-footprint+i, w.Number; at >= 0; at, step = at-footprint, step-1 {
		for j := range point {
			point[j] = w.trail[at+j*count]
		}
		loss := w.trail[at+footprint-count]
		if r.goal.Within(share, point, loss) {
			continue
		}
		if share, r.deepSince = 1, max(r.deepSince, step+1); !r.goal.Reached(point, loss) {
			r.since = step + 1
			return
		}
	}
}

// goalAt finds the goal that the run has reached. Only where it has come to rest elsewhere is the problem asked for a new one.
func (w *watch) goalAt(r *watched, now motion) *model.Goal {
	hilly, isHilly := w.problem.(model.Hilly)
	if w.shape.Convex || !isHilly {
		if w.goals[0].Reached(w.point, r.loss) {
			return w.goals[0]
		}
		return nil
	}
	near, isLast := now.near(), w.Number == w.method.Steps
	if !w.timed && !isLast && !(now.moved <= 30*near) {
		return nil
	}
	isBeside := false
	for _, g := range w.goals {
		if math.Abs(w.point[0]-g.Params[0]) < 5*near && math.Abs(w.point[len(w.point)-1]-g.Params[len(w.point)-1]) < 5*near {
			if isBeside = true; g.Reached(w.point, r.loss) {
				return g
			}
		}
	}
	isStill := w.Number > 0 && now.isLevelWithin(1e-4*near) && (now.moved > 0 || now.steep < 1e-9)
	if !(isStill && !r.hasSearched || isLast && (isStill || !isBeside && now.isLevelWithin(2*near))) {
		return nil
	}
	r.hasSearched, w.cost = true, w.cost+goalCost*w.problem.Cost()
	g := hilly.GoalWithin(slices.Clone(w.point), 10*near)
	if g.Ending != model.Hollow || !g.Reached(w.point, r.loss) {
		return nil
	}
	w.addGoal(g)
	return g
}

// isHeld is true of a run that has been well inside its goal for long enough to have lost its speed,
// at a rate at which the goal holds it.
func (w *watch) isHeld(i int, r *watched) bool {
	o := w.method.Optimizer
	memory := 0.0
	if w.usesBeta {
		memory = 2 / (1 - r.beta)
	}
	pull := r.alpha * w.factor * r.goal.Steepest
	switch {
	case float64(w.Number-r.deepSince) < max(lookEvery-1, memory):
		return false
	case o.UsesHessian:
		return r.alpha*w.factor < 0.99*r.stability
	case r.goal.Saddle, w.shrinks:
		return false
	case o.Steadiness == nil:
		return o.Searches || pull < 0.99*r.stability
	}
	if step := w.Step(i); w.steadiness == nil || w.steadyBeta != r.beta {
		w.steadiness, w.steadyBeta = o.Steadiness(step, max(w.Number, w.probation)), r.beta
	}
	for j := range w.Params {
		if !(pull < w.steadiness(j)) {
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
func (w *watch) lookAtUnsettled(i int, r *watched, now motion) FateKind {
	const leastLooked = 96
	m, beyond := w.method, w.Number-w.method.Steps
	explosive, isOverExactLimit := r.explosive, r.isOverLimit && w.hasExactLimit
	// Far out, Newton's method may as well stall or come back, and any method may leave a formula's domain.
	isForetold := m.Optimizer.Stride == optim.Proportional && !w.mayLeave || isOverExactLimit
	switch isSteady := !w.decays && w.Number > m.Warmup; {
	case isSteady && explosive && r.climbs >= 2 && r.loss > farOut*farOut*r.ordinary:
		return divergesIf(isForetold)
	case isSteady && explosive && m.Optimizer.Stride == optim.Proportional && w.Number > lookEvery && now.moved < 1e-9*min(r.alpha*now.steep, now.size):
		return Wanders // it is going round a cycle
	case w.Number < w.stretchEnd:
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
	case w.problem.Best() == nil && (w.decays || isRough):
		return Unclear // it may yet bounce over a ridge, and fall for ever
	case w.decays && explosive && r.loss > r.ordinary && beyond == 0:
		return divergesIf(w.shape.Convex && r.highest > 100*r.ordinary) // its highest loss may have come between looks
	case w.decays && m.RateLeft(w.Number) == 0:
		return Wanders
	case !w.decays && w.fallsForEver(i, r, beyond):
		return divergesIf(!w.shrinks)
	case w.problem.Best() == nil && m.Optimizer.Stride != optim.Proportional:
		return Unclear // its steps do not shrink with the slope, so it may bounce later
	case m.Optimizer.Compounds && w.Number < w.horizon:
		return 0
	case m.Optimizer.Compounds && math.Abs(r.loss) > r.ordinary:
		return Unclear
	case !explosive:
		return Wanders
	case w.Number < max(leastLooked, min(m.Warmup+w.stretch, w.horizon)):
		return 0
	case r.rises >= 2 && (r.loss > farOut*r.ordinary || isOverExactLimit):
		return divergesIf(isForetold)
	case w.Number >= w.horizon:
		if isRough && (r.rises > 4 && r.loss > r.ordinary || w.escaped > w.Number/2 && w.isBesideEscape(i)) {
			return Unclear
		}
	case r.rises >= 2 && isRough:
		return 0
	case r.rises > 0, r.isOverLimit, isRough && !w.hasExactLimit:
		if (w.Entries[i]+1)%w.scoutEvery == 0 || isOverExactLimit || r.loss > r.ordinary || w.isBesideEscape(i) {
			return 0
		}
		w.spared, w.firstSpared = append(w.spared, w.Entries[i]), min(w.firstSpared, w.Number)
	}
	return Wanders
}

// isBesideEscape tells a run whose neighbour in the list diverges, which makes a late escape likelier.
func (w *watch) isBesideEscape(i int) bool {
	entry := w.Entries[i]
	return w.fates[max(0, entry-1)].Kind == Diverges || w.fates[min(entry+1, len(w.runs)-1)].Kind == Diverges
}

func divergesIf(isPlain bool) FateKind {
	if isPlain {
		return Diverges
	}
	return Unclear
}

// fallsForEver asks once, at the last step, where a formula has no lowest minimum. Newton's method need not go downhill.
func (w *watch) fallsForEver(i int, r *watched, beyond int) bool {
	if beyond != 0 || w.problem.Best() != nil || w.method.Optimizer.UsesHessian || kernel.Largest(descent.Gather(w.point, w.Slopes, i)) == 0 {
		return false
	}
	if r.loss < -farOut*r.ordinary {
		return true
	}
	w.cost += goalCost * w.problem.Cost()
	return w.problem.Goal(descent.Gather(w.point, w.Params, i)).Ending == model.Bottomless
}
