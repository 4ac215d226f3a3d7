package check

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/model"
	"downhill/internal/number"
)

// Cause is why a program prints nan or inf.
type Cause string

// The causes.
const (
	Rate         Cause = "rate"
	MissingValue Cause = "missing-value"
	LogZero      Cause = "log-zero"
)

// breakage is the first nan or inf of an output.
type breakage struct {
	line int
	// step is the number printed with it, or −1.
	step int
	// earlier counts the lines like it before it, and later those after it.
	earlier, later int
	// inParameters tells that a parameter is not finite, and recovers that a later line is whole again.
	inParameters, recovers bool
	// besideNumbers tells that its line still holds a number that may be a parameter.
	besideNumbers bool
	// largest is the size of the largest such number on any line.
	largest float64
	// afterLoss tells that a loss was printed before it or beside it, which no data with a gap allows.
	afterLoss bool
	// infinite tells that its line holds no nan, which is what a gap would give.
	infinite bool
	warnings
}

// warnings are what NumPy says of its own accord. A nan that was in the data brings none.
type warnings struct{ logOfZero, logOfNegative, overflow bool }

func warningsIn(output string) warnings {
	count := func(words string) int { return strings.Count(output, words) }
	return warnings{
		logOfZero: count("divide by zero encountered in log") > 0, logOfNegative: count("invalid value encountered in log") > 0,
		overflow: count("overflow encountered in") > count("overflow encountered in exp"), // a sigmoid survives that one
	}
}

func isBroken(f field) bool { return !number.Finite(f.value) && f.role != other }

// mayBeFiniteParameter passes over whole numbers, which more likely count something.
func mayBeFiniteParameter(f field) bool {
	return f.role.mayBeParameter() && number.Finite(f.value) && f.place < 0
}

func (s *sheet) firstBreak(steps table) *breakage {
	at := slices.IndexFunc(s.lines, func(r record) bool { return slices.ContainsFunc(r.fields, isBroken) })
	if at < 0 {
		return nil
	}
	first := s.lines[at]
	b := &breakage{line: first.line, step: -1, warnings: s.warnings, infinite: !slices.ContainsFunc(first.fields, func(f field) bool { return math.IsNaN(f.value) })}
	for _, r := range steps {
		if r.line <= first.line {
			b.step = int(r.fields[0].value)
		}
	}
	b.besideNumbers = first.holds(mayBeFiniteParameter)
	for i, f := range first.fields {
		if (f.role == stepNumber || i == 0 && f.role == unlabelled && f.place == 0) && b.step < 0 && 0 <= f.value && f.value <= mostSteps {
			b.step = int(f.value)
		}
	}
	isUnlabelled := slices.ContainsFunc(first.fields, func(f field) bool { return isBroken(f) && f.role == unlabelled })
	for i, r := range s.lines {
		isLike, broken := r.wording == first.wording && len(r.fields) == len(first.fields), slices.ContainsFunc(r.fields, isBroken)
		if isLike && i < at {
			b.earlier++
		} else if isLike && i > at {
			b.later, b.recovers = b.later+1, b.recovers || !broken
		}
		if isLike && isUnlabelled && len(r.fields) == 1 && r.fields[0].value < 0 && !broken { // no loss is negative
			b.inParameters = true
		}
		b.afterLoss = b.afterLoss || i <= at && r.holds(func(f field) bool { return f.role == lossValue && !isBroken(f) })
		var count int
		for _, f := range r.fields {
			if mayBeFiniteParameter(f) {
				b.largest = max(b.largest, math.Abs(f.value))
			} else if isBroken(f) {
				count++
				b.inParameters = b.inParameters || f.role == intercept || f.role == weight || count > 1 && f.role == unlabelled || isUnlabelled && f.role == lossValue
			}
		}
	}
	return b
}

const (
	// nearOverflow is a parameter whose square, or a few products, overflow float32.
	nearOverflow = 1e15
	// saturating is a score whose sigmoid is exactly 1 in float32. In float64 that takes 37.
	saturating = 16.6
)

// explainBreak names the cause of the first nan or inf, where the output and the data decide it. G is nil if no numbers were read.
// Passes is how many the learner says were made, or 0.
func (s *search) explainBreak(b *breakage, g *guess, result *Result, passes int) {
	if b == nil {
		return
	}
	const unknown = 10_000
	atOnce := false
	switch {
	case b.step >= 0:
		passes = b.step + 1
	case g != nil && len(g.points) > 1 && !g.cut && (result.Sound() || result.Faulty()):
		passes = result.last().Step + g.passes(len(g.points)-1)
	case b.earlier > 0:
		passes = unknown // they may skip passes
	case passes == 0:
		passes, atOnce = unknown, b.later > 0
	}
	result.BrokenLine = b.line
	isEarly := b.step == 0 || b.step == 1
	isFirst := b.earlier == 0 && !b.afterLoss && (g == nil || g.points[0].Line > b.line || len(g.points) == 1 && isEarly) || b.earlier == 1 && b.step == 1 && !b.afterLoss
	spoiltAtOnce := b.inParameters && isFirst && isEarly
	// What came before may be the start alone, on a line for each parameter.
	mayLackValue := !b.afterLoss && b.earlier <= s.size && (g == nil || !g.isPath())
	switch classifies := s.classifies(); {
	case b.logOfNegative: // a nan goes through a logarithm with no warning
		result.NegativeLog = true
	case classifies && b.logOfZero:
		result.NaNCause = LogZero
	case classifies && !spoiltAtOnce && s.reachesLogZero(g, passes):
		// A missing value would have spoilt the parameters at once, and a log of 0 spoils them only on the next pass.
		// A column of nan without step numbers may begin at the first pass, when only a missing value would give it.
		if !b.inParameters && (!atOnce || s.reachesLogZero(g, 2)) || !isFirst && !mayLackValue && s.reachesLogZero(g, passes-1) {
			result.NaNCause = LogZero
		}
	case g != nil && !isFirst && len(g.points) > 1:
		if result.Overflowed = s.leadsToOverflow(g, result); result.Overflowed && result.TooLarge && !result.Faulty() {
			result.NaNCause = Rate
		}
	case !classifies && (s.breaks(s.plain, passes) || b.afterLoss && s.diverges() && s.breaks(s.twice(), passes)):
		result.NaNCause, result.Overflowed, result.TooLarge = Rate, true, true
		if limit := s.limitOf(s.plain, s.problem); limit != nil && limit.Alpha < s.alpha {
			result.Limit = limit.Alpha
		}
	case isFirst && !b.recovers && !b.infinite && !b.overflow && (b.inParameters || !b.besideNumbers) && s.regression != nil && s.isHarmless(b.largest) &&
		(classifies && b.inParameters && (spoiltAtOnce || atOnce || s.staysBounded(passes)) || !s.mayBreak(passes) || atOnce && !s.breaks(s.twice(), passes) && !s.mayBreak(2)):
		result.NaNCause = MissingValue
	case !classifies && s.regression != nil && s.breaks(s.twice(), passes):
		if limit := s.limitOf(s.plain, s.problem); limit != nil {
			result.DoubledLimit = limit.Alpha / 2
		}
	}
	// A program that breaks where its steps do not lead is not passed, however right they were. With a missing value it took no step to judge.
	if !result.Overflowed && result.NaNCause != LogZero && (result.Sound() || result.Outcome == Arrived) || result.NaNCause == MissingValue {
		result.Outcome, result.Differences, result.Ties, result.Rivals, result.Wrong = Unclear, []Difference{}, nil, nil, nil
	}
	result.Overflowed = result.Overflowed || b.overflow && result.Points != nil
}

// isHarmless tells that parameters of this size give a finite loss on whole data, in whatever order they are.
func (s *search) isHarmless(size float64) bool {
	if !s.classifies() {
		return size < nearOverflow
	}
	score := 0.0
	for _, column := range s.regression.Train.Columns {
		score += size * largest(column)
	}
	return score < saturating
}

func (s *search) twice() *program { return guess{program: s.plain}.faster(2).program }

// diverges tells that correct code overflows sooner or later, with the ½ or without.
func (s *search) diverges() bool {
	limit := s.limitOf(s.plain, s.problem)
	return limit != nil && limit.Kind == model.Exact && s.alpha > limit.Alpha
}

// breaks tells whether, within so many passes, the program's numbers get too large for float32 or for its sigmoid.
func (s *search) breaks(p *program, passes int) bool { return s.breaksFrom(p, s.starts[0], passes) }

func (s *search) breaksFrom(p *program, start []float64, passes int) bool {
	state := s.begin(p, start, nil)
	for done, stride := 0, 1; done < passes && !s.spent(); done += stride {
		if !s.hasSigmoid(p) { // what overflows stays so, where a sigmoid may recover
			stride = min(done+1, passes-done)
		}
		if s.advance(p, state, stride); !(largest(state) < nearOverflow) || s.saturates(p, state[:s.size]) {
			return true
		}
	}
	return false
}

// mayBreak tells whether a program with one or two of the commonest differences could, or that there was no time to see.
func (s *search) mayBreak(passes int) bool {
	for p := range s.programs(2) {
		if p.length > 2 {
			break
		}
		if within(p.differences, Doubled, PerRow, Sign, Sum, NoSigmoid) && s.breaks(p, passes) {
			return true
		}
	}
	return s.spent()
}

// staysBounded tells that a logistic program cannot overflow. Its sigmoid bounds the gradient, unless there is a penalty or the sigmoid was left out.
func (s *search) staysBounded(passes int) bool {
	for p := range s.programs(1) {
		if p.has(NoSigmoid) && s.breaks(p, passes) {
			return false
		}
	}
	return s.regression.L2 == 0 && !s.spent()
}

// leadsToOverflow tells that the last point is huge, or that the next one was due to be.
func (s *search) leadsToOverflow(g *guess, result *Result) bool {
	last, before := largest(g.last().Values), largest(g.points[len(g.points)-2].Values)
	if g.isStepwise() && result.Outcome != Unexplained {
		return last > nearOverflow || !(largest(s.predict(g, len(g.points)-1, g.last().Values)) <= nearOverflow)
	}
	return g.grows() && last*max(1, last/before) > nearOverflow
}

func (m *imitator) classifies() bool { return m.regression != nil && m.regression.Loss.Classifies() }

func (m *imitator) hasSigmoid(p *program) bool { return m.classifies() && !p.has(NoSigmoid) }

// saturates tells that some row's sigmoid is exactly 0 or 1.
func (s *search) saturates(p *program, params []float64) bool {
	if !s.hasSigmoid(p) {
		return false
	}
	train, own := s.regression.Train, s.inOwnUnits(p, params)
	s.budget -= float64(train.Len() * s.size)
	for i := range train.Len() {
		if math.Abs(train.Score(i, own)) > saturating {
			return true
		}
	}
	return false
}

// reachesLogZero tells that the sigmoid saturates at the printed parameters, or else within so many passes of the likeliest run.
func (s *search) reachesLogZero(g *guess, passes int) bool {
	switch {
	case g != nil && g.shows == Parameters:
		return slices.ContainsFunc(g.points, func(point Point) bool { return !s.spent() && s.saturates(g.program, point.Values) }) ||
			s.breaksFrom(g.program, g.last().Values, max(1, g.passes(len(g.points)-1)))
	case g != nil && g.start != nil:
		return s.breaksFrom(g.program, g.start, passes)
	}
	return s.breaks(s.plain, passes)
}
