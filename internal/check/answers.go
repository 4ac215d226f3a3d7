package check

import (
	"math"
	"regexp"
	"slices"
)

// Programs often print a known answer beside their own. Taken for theirs, it would pass any loop.

var (
	reference = regexp.MustCompile(`^\D*(?:sklearn|scikit|normal eq|closed.form|analytic|exact|polyfit|lstsq|least.squares|\bols\b|\btrue\b|actual|reference|` +
		`точн(?:ое|ый|ые)|аналит|нормальн|истинн|эталон|解析|精确解|真实|正规方程)`)
	beginning = regexp.MustCompile(`init|start|before|начальн|старт|初始|开始`)
)

// withoutReferences blanks the known answers that follow other numbers. It gives nil if there are none.
func (s *sheet) withoutReferences(size int) *sheet {
	own := &sheet{slices.Clone(s.lines), slices.Clone(s.plain), s.log}
	begun, found, due := false, false, 0
	for i, r := range s.lines {
		if begun && reference.MatchString(s.plain[i]) {
			found, due = true, size
		}
		if begun = begun || len(r.fields) > 0; due > 0 {
			due -= len(r.fields)
			own.lines[i], own.plain[i] = record{line: r.line}, ""
		}
	}
	if !found {
		return nil
	}
	return own
}

// isSure tells of a nan, or of numbers that can hardly be anything but a program's progress or its answer.
func (r *reading) isSure() bool {
	return r.broken != nil || slices.ContainsFunc(slices.Concat(r.paths, r.losses, r.finals), func(t *trace) bool { return t.footing != guessed })
}

// followsAnotherAnswer tells that a final answer comes after other parameters, which are neither a start nor a step on the way to it.
func (s *sheet) followsAnotherAnswer(r *reading) bool {
	final := r.finals[0].last()
	if r.broken != nil && r.broken.inParameters && r.broken.line < final.Line {
		return true
	}
	if len(r.paths) > 0 && r.paths[0].footing == labelled && len(r.paths[0].points) > 2 && r.paths[0].promise() == 0 { // a loop that stands still
		return slices.ContainsFunc(r.paths[0].last().Values, func(v float64) bool { return !final.isNear(v) })
	}
	const startDigits = 2
	isAnswer := func(f field) bool { return (f.role == intercept || f.role == weight) && f.digits > startDigits }
	for i, earlier := range s.lines[:final.Line-1] {
		words := s.plain[i]
		if i > 0 && len(s.lines[i-1].fields) == 0 { // a heading
			words = s.plain[i-1] + words
		}
		if beginning.MatchString(words) || reference.MatchString(words) || earlier.holds(func(f field) bool { return f.role == stepNumber }) {
			return false
		}
		if earlier.holds(func(f field) bool { return isAnswer(f) && !final.isNear(f.value) }) {
			return true
		}
	}
	return false
}

// isNear tells that one of the values is within 1% of this one.
func (p Point) isNear(value float64) bool {
	return slices.ContainsFunc(p.Values, func(v float64) bool { return math.Abs(v-value) <= math.Abs(v)/100 })
}
