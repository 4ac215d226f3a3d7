package diagnose

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/model"
	"downhill/internal/number"
)

// This file takes a survey's steps, and says when to look at its runs.

// Looks are mostly a multiple of lookEvery steps apart, and so of the commonest cycles' lengths.
const lookEvery, longestGap = 8, 40

// watch follows a flock until every run's fate is plain.
type watch struct {
	*Survey
	// Flock is the part in hand.
	*descent.Flock
	method *descent.Method
	shape  model.Shape
	// goals grow by those that runs come upon. No run is at one while its loss is above ceiling.
	goals   []*model.Goal
	ceiling float64
	// runs, fates and seen go by entry. Seen has each run's point and slope at its last look.
	runs  []watched
	fates []Fate
	seen  []float64
	cost  float64

	// These are the method's, kept at hand.
	usesBeta, decays, hasExactLimit bool
	// shrinks tells that weight decay can pull a run off its goal.
	shrinks bool
	// The runs are followed to horizon at most, and must stay at a goal until probation.
	horizon, probation int
	// The steps are cut into stretches, of which one ends at the runs' last step.
	stretch, stretchEnd int
	// trail holds the steps measured since the last look, the latest last, each as its columns of Params and then its Losses.
	trail []float64
	// escaped is the last step at which a run was seen to diverge, and so others like it may yet.
	escaped int
	// spared lists the runs that were let go where a scout would not be, the first of them at step firstSpared.
	spared                  []int
	firstSpared, scoutEvery int
	// waiting tells that some run is at its goal, and must be seen to stay there at every step.
	waiting bool
	// factor is the schedule's at this look, and steadiness the optimiser's at steadyBeta.
	factor, steadyBeta float64
	steadiness         func(j int) float64
	point              []float64
}

// watched is what is remembered of one run.
type watched struct {
	// loss is that of the last look, and stepLoss that of the last step.
	loss, stepLoss, ordinary, highest float64
	// peak is the steepest slope of this stretch. Rises counts the stretches running in which it has grown.
	peak, peakBefore float64
	// stability is Method.Stability at its own β.
	alpha, beta, stability float64
	// It has been at its goal from the step since, and well inside it from deepSince.
	goal             *model.Goal
	since, deepSince int
	// climbs counts the looks running at which the loss was higher, and isRough tells whether it ever was in this stretch.
	climbs, rises int32
	isRough       bool
	// explosive tells a rate too large for the curvature far out.
	explosive, isOverLimit, hasSearched, isDone bool
}

func (s *Survey) watch(ctx context.Context, m *descent.Method, entries []descent.Entry, goals []*model.Goal, fates []Fate, scoutEvery int) *watch {
	size, flock := s.problem.Size(), descent.NewFlock(s.problem, m, entries)
	ahead, _ := lookAhead(s.problem, m, m.Steps)
	w := &watch{
		Survey: s, Flock: flock, method: m, shape: s.problem.Shape(), ceiling: math.Inf(-1), firstSpared: math.MaxInt, scoutEvery: scoutEvery, usesBeta: m.Optimizer.Uses("beta"), decays: m.Decays(),
		runs: make([]watched, len(entries)), fates: fates, seen: make([]float64, 2*size*len(entries)), point: make([]float64, size),
		horizon: m.Steps + usualLook(ahead), probation: stayUntil(s.problem, m, m.Steps, ahead), stretch: lookEvery * max(4, m.Steps/4/lookEvery),
	}
	for _, goal := range goals {
		w.addGoal(goal)
	}
	w.shrinks = m.Optimizer.Uses("weight_decay") && m.WeightDecay > 0
	w.enter(entries)
	w.stretchEnd = m.Steps % w.stretch
	for steps, left := 0, make([]int, 0, len(entries)); ctx.Err() == nil; steps = w.stepsToNextLook() {
		w.cost += float64(steps*len(flock.Entries)) * w.stepCost
		w.factor, w.steadiness, left = m.WarmRate(flock.Number+steps)/m.Alpha, nil, left[:0]
		from, wasWaiting := 0, w.waiting
		w.waiting = false
		flock.Walk(func(part *descent.Flock, advance func(bool)) {
			w.Flock = part
			w.walk(advance, steps, wasWaiting)
			left, from = w.lookAtAll(left, from), from+len(part.Entries)
		})
		if len(left) == 0 {
			break
		}
		if 8*len(left) <= 7*len(flock.Entries) { // a few idle runs cost less than closing ranks
			flock.Keep(left)
		}
	}
	return w
}

func (w *watch) addGoal(g *model.Goal) {
	w.goals, w.ceiling = append(w.goals, g), max(w.ceiling, g.Loss+1.001*max(g.LossTolerance, g.SameLoss))
}

// enter notes how each run starts, and how its α stands to what its β allows.
func (w *watch) enter(entries []descent.Entry) {
	m, stability, limit := *w.method, math.NaN(), math.NaN()
	farCurvature := m.Felt(w.shape.FarCurvature)
	for i, entry := range entries {
		if i == 0 || entry.Beta != m.Beta {
			m.Beta = entry.Beta
			stability = m.Stability()
			if known := LimitOf(w.problem, &m); known != nil {
				limit, w.hasExactLimit = known.Alpha*(1+limitRounding), known.Kind == model.Exact
			}
		}
		r, loss := &w.runs[i], w.Losses[i]
		r.alpha, r.beta, r.stability, r.stepLoss, r.ordinary = entry.Alpha, entry.Beta, stability, loss, max(math.Abs(loss), w.shape.Baseline)
		r.explosive, r.isOverLimit = m.Clip == 0 && entry.Alpha*farCurvature > stability, entry.Alpha > limit
		if !w.hasValue(i) {
			w.settle(i, NoStart)
		}
	}
}

func (w *watch) hasValue(i int) bool {
	return number.Finite(w.Losses[i] + floats.Norm(descent.Gather(w.point, w.Slopes, i), 1))
}

func (w *watch) settle(i int, kind FateKind) {
	entry := w.Entries[i]
	r := &w.runs[entry]
	r.isDone, w.fates[entry] = true, Fate{Kind: kind}
	if kind == Rests {
		w.fates[entry] = Fate{Kind: kind, Target: &r.goal.Point, Saddle: r.goal.Saddle, Arrived: r.since}
	}
}

// stepsToNextLook grow in number, since most fates show early, and a look costs as much as many steps.
func (w *watch) stepsToNextLook() int {
	if w.Number == w.stretchEnd {
		w.stretchEnd = min(w.Number+w.stretch, w.horizon)
	}
	left := w.stretchEnd - w.Number
	if w.stretchEnd == w.method.Steps && left > lookEvery { // the last look must tell whether a run is coming to rest
		left -= lookEvery
	}
	if w.Number < w.probation {
		left = min(left, w.probation-w.Number)
	}
	return min(left, max(lookEvery, min(w.Number/lookEvery*lookEvery, longestGap)))
}

// walk takes the steps up to the next look.
func (w *watch) walk(advance func(measure bool), steps int, isWaiting bool) {
	if w.trail = slices.Grow(w.trail[:0], longestGap*(len(w.Params)+1)*len(w.Entries)); steps == 0 {
		w.tread()
	}
	for left := steps - 1; left >= 0; left-- {
		measure := left == 0 || w.mayLeave || w.timed && w.Number < w.method.Steps || isWaiting && w.Number >= w.method.Steps
		measure = measure || isWaiting && w.usesBeta && left < lookEvery // it may be swinging through its goal at each look
		if advance(measure); measure {
			w.tread()
		}
		if w.mayLeave {
			w.checkDomain()
		}
	}
}

func (w *watch) tread() {
	for _, column := range w.Params {
		w.trail = append(w.trail, column...)
	}
	w.trail = append(w.trail, w.Losses...)
}

// checkDomain must see every step, since a run can step out of a formula's domain and back.
func (w *watch) checkDomain() {
	for i, entry := range w.Entries {
		r := &w.runs[entry]
		if !r.isDone && !w.hasValue(i) {
			isFarOut := w.Number > w.method.Steps && math.Abs(r.stepLoss) >= farOut*r.ordinary
			if w.Ended(i, r.stepLoss) == descent.LeftDomain && !isFarOut {
				w.settle(i, Wanders)
			} else {
				w.settle(i, Diverges)
			}
		}
		r.stepLoss = w.Losses[i]
	}
}

// lookAtAll settles the fates that are plain. It lists the other runs, which it numbers from the one given.
func (w *watch) lookAtAll(left []int, from int) []int {
	for i, entry := range w.Entries {
		r := &w.runs[entry]
		if r.isDone {
			continue
		}
		kind := w.look(i, r)
		if kind == 0 {
			left, w.waiting = append(left, from+i), w.waiting || r.goal != nil
		} else if w.settle(i, kind); kind == Diverges {
			w.escaped = w.Number
		}
	}
	return left
}
