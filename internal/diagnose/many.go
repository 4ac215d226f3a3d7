package diagnose

import (
	"context"
	"math"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/model"
	"downhill/internal/number"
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
}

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
	if s.abreast {
		s.stepCost /= 10
	}
	return s
}

// StepCost estimates the nanoseconds of one step of one run.
func (s *Survey) StepCost() float64 { return s.stepCost }

// Fates runs the method from each entry, and fills in its fate. Its cost counts the work done, and does not depend on the machine.
func (s *Survey) Fates(ctx context.Context, m *descent.Method, entries []descent.Entry, fates []Fate) (cost float64) {
	together, goals := 1, slices.Clip(s.goals)
	if s.abreast {
		together = len(entries)
	}
	for part := range slices.Chunk(entries, together) {
		w := s.watch(ctx, m, part, goals)
		if s.timed && len(w.goals) > len(goals) { // runs had arrived there before it was known
			cost += w.cost
			w = s.watch(ctx, m, part, w.goals)
		}
		for i := range w.runs {
			fates[i] = w.runs[i].fate
		}
		fates, goals, cost = fates[len(part):], w.goals, cost+w.cost
	}
	return cost
}

// lookEvery is the number of steps between looks. It is a multiple of the commonest cycles' lengths.
const lookEvery = 8

// watch follows a flock until every run's fate is plain.
type watch struct {
	*Survey
	*descent.Flock
	method *descent.Method
	shape  model.Shape
	// goals grow by those that runs come upon.
	goals []*model.Goal
	runs  []watched
	cost  float64

	// These are the method's, kept at hand. A limit that is not known is NaN.
	usesBeta, decays                           bool
	stability, farCurvature, limit, exactLimit float64
	// mayLeave tells that the loss has no value somewhere, and shrinks that weight decay can pull a run off its goal.
	mayLeave, shrinks bool
	// The runs are followed to horizon at most, and must stay at a goal until probation.
	horizon, probation, stretch int
	// trail holds the measured steps since the last look, the latest last.
	trail []footprint
	// escaped is the last step at which a run was seen to diverge, and so others like it may yet.
	escaped int
	// waiting tells that some run is at its goal, and must be seen to stay there at every step.
	waiting bool
	// factor is the schedule's at this look, and steadiness the optimiser's.
	factor       float64
	steadiness   func(j int) float64
	point, slope []float64
}

type footprint struct{ params, losses []float64 }

// watched is what is remembered of one run.
type watched struct {
	fate  Fate
	alpha float64
	// point, slope and loss are those of the last look, and stepLoss that of the last step.
	point, slope      []float64
	loss, stepLoss    float64
	ordinary, highest float64

	// It has been at its goal from the step since, and well inside it from deepSince.
	goal             *model.Goal
	since, deepSince int
	hasSearched      bool

	// peak is the steepest slope of this stretch. Rises counts the stretches running in which it has grown.
	peak, peakBefore float64
	rises            int
	// climbs counts the looks running at which the loss was higher, and isRough tells whether it ever was in this stretch.
	climbs  int
	isRough bool
}

func (s *Survey) watch(ctx context.Context, m *descent.Method, entries []descent.Entry, goals []*model.Goal) *watch {
	size := s.problem.Size()
	ahead, _ := lookAhead(s.problem, m, m.Steps)
	w := &watch{
		Survey: s, Flock: descent.NewFlock(s.problem, m, entries), method: m, shape: s.problem.Shape(), goals: goals,
		runs: make([]watched, len(entries)), point: make([]float64, size), slope: make([]float64, size),
		horizon: m.Steps + usualLook(ahead), probation: stayUntil(s.problem, m, m.Steps, ahead), stretch: lookEvery * max(4, m.Steps/4/lookEvery),
	}
	w.usesBeta, w.decays, w.stability, w.farCurvature = m.Optimizer.Uses("beta"), m.Decays(), m.Stability(), m.Felt(w.shape.FarCurvature)
	w.limit, w.exactLimit = math.NaN(), math.NaN()
	if limit := LimitOf(s.problem, m); limit != nil {
		if w.limit = limit.Alpha * (1 + limitRounding); limit.Kind == model.Exact {
			w.exactLimit = w.limit
		}
	}
	room := make([]float64, 2*size*len(entries))
	for i, entry := range entries {
		loss := w.Losses[i]
		w.runs[i] = watched{alpha: entry.Alpha, stepLoss: loss, ordinary: max(math.Abs(loss), w.shape.Baseline), point: room[2*size*i:][:size], slope: room[2*size*i+size:][:size]}
		if !number.Finite(loss + sumOfSizes(descent.Gather(w.slope, w.Slopes, i))) {
			w.runs[i].fate.Kind = NoStart
		}
	}
	total, ok := s.problem.(interface{ IsTotal() bool })
	w.mayLeave, w.shrinks = ok && !total.IsTotal(), m.Optimizer.Uses("weight_decay") && m.WeightDecay > 0
	for w.tread(); w.lookAtAll() && ctx.Err() == nil; {
		w.walk()
	}
	return w
}

// walk takes the steps up to the next look. The runs' last step is always looked at.
func (w *watch) walk() {
	steps := lookEvery
	if w.Number == 0 && w.method.Steps%lookEvery > 0 {
		steps = w.method.Steps % lookEvery
	}
	w.trail, w.cost = w.trail[:0], w.cost+float64(steps*len(w.Entries))*w.stepCost
	for left := steps - 1; left >= 0; left-- {
		measure := left == 0 || w.mayLeave || w.timed && w.Number < w.method.Steps || w.waiting && w.Number >= w.method.Steps
		if w.Advance(measure); measure {
			w.tread()
		}
		if w.mayLeave {
			w.checkDomain()
		}
	}
}

func (w *watch) tread() {
	w.trail = slices.Grow(w.trail, 1)[:len(w.trail)+1]
	last := &w.trail[len(w.trail)-1]
	last.params, last.losses = append(last.params[:0], w.Params...), append(last.losses[:0], w.Losses...)
}

// checkDomain must see every step, since a run can step out of a formula's domain and back.
func (w *watch) checkDomain() {
	for i, entry := range w.Entries {
		r := &w.runs[entry]
		if r.fate.Kind == 0 && !number.Finite(w.Losses[i]+sumOfSizes(descent.Gather(w.slope, w.Slopes, i))) {
			isFarOut := w.Number > w.method.Steps && math.Abs(r.stepLoss) >= farOut*r.ordinary
			if r.fate.Kind = Diverges; w.Ended(i, r.stepLoss) == descent.LeftDomain && !isFarOut {
				r.fate.Kind = Wanders
			}
		}
		r.stepLoss = w.Losses[i]
	}
}

// lookAtAll settles the fates that are plain, and reports whether any run is left.
func (w *watch) lookAtAll() bool {
	w.factor, w.steadiness, w.waiting = w.method.WarmRate(w.Number)/w.method.Alpha, nil, false
	var room [256]int
	left := room[:0]
	for i, entry := range w.Entries {
		r := &w.runs[entry]
		if r.fate.Kind != 0 {
			continue
		}
		if r.fate.Kind = w.look(i, r); r.fate.Kind == 0 {
			left, w.waiting = append(left, i), w.waiting || r.goal != nil
		} else if r.fate.Kind == Diverges {
			w.escaped = w.Number
		}
	}
	if len(left) > 0 && len(left) < len(w.Entries) {
		w.Keep(left)
	}
	return len(left) > 0
}

func sumOfSizes(values []float64) (sum float64) {
	for _, value := range values {
		sum += math.Abs(value)
	}
	return sum
}
