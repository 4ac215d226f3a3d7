package check

import (
	"math"
	"regexp"
	"slices"
	"strconv"
)

// Programs often print other answers beside their own: a library's, a baseline, another run's. A verdict on one of those would be false.

var (
	reference = regexp.MustCompile(`^\D*(?:sklearn|scikit|library|excel|regression\(\)|normal eq|closed.form|analytic|exact|polyfit|lstsq|least.squares|\b(?:ols|g?lm|true)\b|` +
		`actual|reference|expected|baseline|difference|точн(?:ое|ый|ые)|аналит|нормальн|истинн|эталон|ожида|мнк|解析|精确解|真实|正规方程|最小二乘|期望|预期)`)
	// homemade overrules it, as in "without sklearn".
	homemade  = regexp.MustCompile(`^\D*(?:\b(?:no|without|scratch|my|mine|ours?|descent)\b|без |спуск|梯度下降)`)
	beginning = regexp.MustCompile(`init|start|before|начальн|старт|初始|开始`)
	// statedRate is a learning rate that the program prints.
	statedRate = regexp.MustCompile(`(?:alpha|α|\blr|rate|\beta|скорость(?: обучения)?|学习率)\s*[=:：]?\s*(\d*\.?\d+(?:e-?\d+)?)`)
)

func isReference(text string) bool { return reference.MatchString(text) && !homemade.MatchString(text) }

// under marks the lines that some words announce: the rest of one answer if they stand beside numbers, or else all up to the next heading or gap.
func (s *sheet) under(announces func(text string) bool, size int) []bool {
	marked, due, begun := make([]bool, len(s.lines)), 0, false
	for i, r := range s.lines {
		switch {
		case r.wording != "" && announces(s.plain[i]):
			if due, begun = size, false; len(r.fields) == 0 {
				due = math.MaxInt
			}
		case begun && due > size && len(r.fields) == 0:
			due = 0
		case r.text != "" && r.wording == "" || len(r.fields) > 0:
			begun = true
		}
		marked[i], due = due > 0, max(0, due-len(r.fields))
	}
	return marked
}

// withoutReferences blanks the answers that are said to be somebody else's. It gives nil if there are none.
func (s *sheet) withoutReferences(size int) *sheet {
	theirs := s.under(isReference, size)
	if !slices.Contains(theirs, true) {
		return nil
	}
	own := &sheet{slices.Clone(s.lines), slices.Clone(s.plain), s.warnings}
	for i := range own.lines {
		if theirs[i] {
			own.lines[i], own.plain[i] = record{line: i + 1}, ""
		}
	}
	return own
}

// isSure tells of a nan, or of numbers that can hardly be anything but a program's progress or its answer.
func (r *reading) isSure() bool {
	return r.broken != nil || slices.ContainsFunc(slices.Concat(r.paths, r.losses, r.finals), func(t *trace) bool { return t.footing != guessed })
}

// holdsAnotherAnswer tells that the final answer comes after other parameters, which are neither a start nor a step on the way to it.
func (s *sheet) holdsAnotherAnswer(r *reading, size int) bool {
	final := r.finals[0].last()
	isFar := func(v float64) bool {
		return !slices.ContainsFunc(final.Values, func(own float64) bool { return math.Abs(own-v) <= math.Abs(own)/100 })
	}
	if r.broken != nil && r.broken.inParameters && r.broken.line < final.Line {
		return true
	}
	if len(r.paths) > 0 && r.paths[0].footing == labelled && len(r.paths[0].points) > 2 && r.paths[0].promise() == 0 { // a loop that stands still
		return slices.ContainsFunc(r.paths[0].last().Values, isFar)
	}
	const startDigits, tableRows = 2, 3
	starts, alike := s.under(beginning.MatchString, size), map[string]int{}
	look := func(r record) string { return r.wording + strconv.Itoa(len(r.fields)) }
	for _, line := range s.lines {
		alike[look(line)]++
	}
	for i, line := range s.lines[:final.Line] {
		free := len(table{line}.free(-1))
		isBareAnswer := i+1 < final.Line && (free == size || free == size+1) && alike[look(line)] < tableRows
		isOther := func(f field) bool {
			return (f.role == intercept || f.role == weight || f.role == unlabelled && f.place < 0 && isBareAnswer) && f.digits > startDigits && isFar(f.value)
		}
		if !starts[i] && !line.holds(func(f field) bool { return f.role == stepNumber }) && line.holds(isOther) {
			return true
		}
	}
	return false
}

// statedRates lists the learning rates that the output names.
func (s *sheet) statedRates() (rates []float64) {
	for _, text := range s.plain {
		if found := statedRate.FindStringSubmatch(text); found != nil {
			rate, _ := strconv.ParseFloat(found[1], 64)
			rates = append(rates, rate)
		}
	}
	return rates
}
