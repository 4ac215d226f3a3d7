package check

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
)

// conclude gives the result, and the guess that it is told by.
func (s *search) conclude(guesses []*guess) (*Result, *guess) {
	var result *Result
	var g *guess
	if guesses == nil {
		result, g = s.unexplained()
	} else {
		result, g = s.weigh(guesses), guesses[0]
	}
	ends := s.traces // a final answer may be at rest however it is read
	if len(g.points) > 1 {
		ends = nil
		if result.Outcome == Unclear && g.bugs == 0 && g.shows != Losses && g.footing != guessed {
			ends = []*trace{g.trace}
		}
	}
	for i := 0; i < len(ends) && !result.Explained(); i++ {
		// Any lone number may be near some minimum's weight, but correct steps do not lead to its six digits by chance.
		isLedTo := guesses != nil && g.bugs == 0 && g.trace == ends[i] && g.last().hasSixDigits()
		if ends[i].shows == Weights && ends[i].footing == guessed && !isLedTo {
			continue
		}
		if resting := s.atRest(ends[i]); resting != nil && resting.bugs == 0 {
			result, g = &Result{Outcome: Arrived, Differences: resting.differences}, resting
			if resting.shows == Parameters && resting.has(NoIntercept) { // a b that is printed as 0 may have been meant to move
				result = &Result{Outcome: Tied, Ties: [][]Difference{resting.differences, {FrozenIntercept}}}
			}
		} else if resting != nil && len(g.points) == 1 && ends[i].footing != guessed { // a loss near 0 would pass for a weight of 0
			result, g = &Result{Outcome: Differs, Differences: resting.differences}, resting
		}
	}
	return result, g
}

// unexplained gives what can still be said where no guess fits, and the reading that it is said of.
func (s *search) unexplained() (*Result, *guess) {
	t := s.likeliest()
	g := &guess{trace: t, program: s.plain, pacing: t.usualPacing(), noise: t.likelyNoise()}
	if leads := g.leads(); !t.isPath() && leads == nil {
		return &Result{Outcome: Unclear, Undated: true}, g
	}
	if other, alpha := s.atOtherAlpha(g); other != nil {
		g.origin, g.measure = other.origin, other.measure
		return &Result{Outcome: Unexplained, OtherAlpha: alpha}, g
	}
	if !t.isPath() {
		s.assumeStart(g)
	}
	if g.isPath() && s.isLostBy(g, min(s.follow(g), len(g.points)-1)) || !g.isPath() && s.isLostBy(g, len(g.points)-1) {
		return &Result{Outcome: Unclear, Chaotic: true}, g
	}
	if t.shows == Losses && g.spareNumbers(s.size) < 2 { // correct code may print them from some other start
		return &Result{Outcome: Unclear}, g
	}
	return &Result{Outcome: Unexplained}, g
}

// assumeStart gives the guess the likely start and the measure that come nearest to its first value.
func (s *search) assumeStart(g *guess) {
	nearest, other := math.Inf(1), *g
	g.origin, g.measure, other.start = origin{start: s.starts[0], lead: g.leads()[0]}, s.measuresFor(g.trace, g.program)[0], s.starts[0]
	for _, other.measure = range s.measuresFor(g.trace, g.program) {
		for _, other.lead = range g.leads() {
			s.replay(&other, other.start, func(_ int, values []float64) bool {
				if miss := distance(values, g.points[0].Values); miss < nearest && g.shows == Losses {
					nearest, g.origin, g.measure = miss, other.origin, other.measure
				}
				return false
			})
		}
	}
}

// atOtherAlpha finds a round learning rate at which correct code prints the trace.
func (s *search) atOtherAlpha(plain *guess) (*guess, float64) {
	proposers := []proposer{s.asNumbered}
	if s.canLeap(s.plain) {
		proposers = append(proposers, s.fromAnyStart)
	}
	for _, alpha := range s.likelyAlphas(plain) {
		bare := *plain.faster(alpha / s.alpha)
		for _, propose := range proposers {
			if g := s.firstFitting(bare, propose); g != nil && (g.isPath() || s.showsSteps(g)) && !s.spent() {
				return g, alpha
			}
		}
	}
	return nil, 0
}

func (s *search) likelyAlphas(g *guess) (alphas []float64) {
	if len(g.points) > 1 && g.straight() {
		return nil
	}
	if !g.isPath() {
		for _, power := range []int{0, -1, 1, -2, 2} {
			for _, digit := range []float64{1, 2, 3, 4, 5, 6} {
				alphas = append(alphas, number.Round(digit*math.Pow10(power+int(math.Floor(math.Log10(s.alpha)))), 1))
			}
		}
		return alphas
	}
	first := g.points[0].Values
	expected, seen := s.predict(g, 1, first), slices.Clone(g.points[1].Values)
	floats.Sub(expected, first)
	floats.Sub(seen, first)
	estimate := s.alpha * floats.Dot(seen, expected) / floats.Dot(expected, expected)
	for digits := 1; digits <= 3 && estimate > 0; digits++ {
		alphas = append(alphas, number.Round(estimate, digits))
	}
	return alphas
}

// describe adds the points to the result, with what correct code would print and what becomes of the run.
func (s *search) describe(g *guess, result *Result) {
	result.take(g.trace)
	result.Value = g.value
	if !g.isPath() && g.start != nil && !g.free {
		result.Start, result.Points[0].Step = g.start, g.lead
	} else if g.every == 0 {
		result.FirstNumber = g.counts[0]
	}
	for i := 1; i < len(g.points); i++ {
		result.Points[i].Step = result.Points[i-1].Step + g.passes(i)
	}
	if result.Sound() || result.Faulty() {
		if g.every > 1 {
			result.Every = g.every
		}
		if result.Faulty() && within(bugs(g.differences), Sum, DividedTwice, DividedByOneLess) && s.regression != nil {
			result.OtherAlpha = s.alpha * g.pace / s.mended(g.program).pace
		}
	}
	s.compareWithRight(g, result)
	if result.Sound() || result.Faulty() || result.Outcome == Unclear && g.bugs == 0 && (g.grows() || result.Chaotic || result.TurnsChaotic) {
		s.judgeAlpha(g, result)
	} else if result.Outcome == Unexplained && result.OtherAlpha == 0 && g.grows() {
		if limit := s.limitOf(s.plain, s.problem); limit != nil && limit.Kind == model.Exact && s.alpha > limit.Alpha {
			result.TooLarge, result.Limit = true, limit.Alpha
		}
	}
}

// allowForDoubled adds the lower limit that PyTorch and Keras have, where ours is given for a program that is not known.
func (s *search) allowForDoubled(result *Result) {
	if result.Limit == 0 || result.Explained() || !s.plain.isQuadratic() {
		return
	}
	if limit := s.limitOf(s.plain, s.problem); limit != nil && limit.Alpha == result.Limit {
		result.HalvedLimit = result.Limit / 2
	}
}

// methodOf is the program as the engine would run it, on its own problem.
func (m *imitator) methodOf(p *program) *descent.Method {
	method := &descent.Method{Optimizer: optim.Plain, Schedule: optim.Constant, Alpha: m.alpha * p.pace, Batch: cmp.Or(p.batch, m.problem.Rows()), InTurn: p.has(InTurn)}
	if p.has(Momentum) {
		method.Optimizer, method.Beta = optim.Momentum, p.kept
	} else if p.has(Decay) {
		method.Schedule, method.Decay, method.Every = optim.Stairs, p.decay, method.Pass(m.problem)
	}
	return method
}

func (m *imitator) limitOf(p *program, problem model.Problem) *diagnose.Limit {
	return diagnose.LimitOf(problem, m.methodOf(p))
}

// judgeAlpha has the engine run the learner's method, where that is a form of descent at all.
func (s *search) judgeAlpha(g *guess, result *Result) {
	start := g.start
	if g.isPath() {
		start = g.points[0].Values
	}
	if start == nil || !within(bugs(g.differences), Sum, InTurn) {
		return
	}
	problem := s.problemOf(g.program)
	if problem == nil {
		return
	}
	method, limit := s.methodOf(g.program), s.limitOf(g.program, problem)
	if surelyStable(method.Alpha, limit) {
		return
	}
	const enoughPasses = 200
	method.Start = start[s.size-problem.Size():]
	method.Steps = min(max(result.last().Step, enoughPasses)*method.Pass(problem), experiment.MaxSteps, int(budget/4/problem.StepCost(method)))
	result.TooLarge = limit != nil && limit.Kind == model.Exact // what theory says, should time run out
	if run, err := descent.Descend(s.ctx, problem, method); err == nil {
		if judgement := diagnose.Judge(s.ctx, run); s.ctx.Err() == nil {
			result.TooLarge = tooLarge(judgement)
		}
	}
	if result.TooLarge && limit != nil && limit.Alpha < method.Alpha {
		result.Limit = limit.Alpha / g.pace
	}
}

func surelyStable(alpha float64, limit *diagnose.Limit) bool {
	const rounding = 1e-9
	return limit != nil && limit.Kind != model.Local && alpha < limit.Alpha*(1-rounding)
}

func tooLarge(j *diagnose.Judgement) bool {
	return j.Verdict == diagnose.Diverged || j.Verdict == diagnose.Oscillating
}
