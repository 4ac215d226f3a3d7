package check

import (
	"cmp"
	"slices"
	"strings"
)

// reading holds the ways to read an output, the likeliest of each kind first.
type reading struct {
	// paths show every parameter on several lines, where the others show only the losses or only the weights.
	paths, losses, weights []*trace
	// finals are a single set of parameters.
	finals []*trace
	// beforeFinal reads the lines before those, and is set only where they hold another answer.
	beforeFinal func() *reading
	statedRates func() []float64
	broken      *breakage
	// negativeLoss is the first line that has one, where no loss is, or 0.
	negativeLoss int
	// lossesBeside reads the losses that are labelled as such, even where a path makes them a last resort.
	lossesBeside func() []*trace
}

// shape is what the reader must know of the problem.
type shape struct {
	size int
	// hasIntercept tells that the first parameter is b, which a program may lack or leave unprinted.
	hasIntercept bool
	// signed allows a loss below 0.
	signed bool
}

const mostTraces = 24

func read(output string, problem shape) *reading {
	head := headOf(output)
	s := newSheet(head)
	var r *reading
	if own := s.withoutReferences(problem.size); own != nil {
		r = own.read(problem)
	}
	if r == nil || !r.isSure() {
		r = s.read(problem)
	}
	for _, t := range slices.Concat(r.paths, r.losses, r.weights) {
		t.cut = t.cut || len(head) < len(output)
	}
	return r
}

func (s *sheet) read(problem shape) *reading {
	tables, steps := s.tables(), stepLines(s.lines)
	r := &reading{broken: s.firstBreak(steps), statedRates: s.statedRates}
	r.paths = tracesIn(atLeast(tables, steps, problem.size), problem.size, Parameters, table.layouts)
	r.lossesBeside = func() []*trace {
		return slices.DeleteFunc(tracesIn(atLeast(tables, steps, 1), 1, Losses, table.lossLayouts), func(t *trace) bool { return t.footing != labelled })
	}
	const telling = 3
	if len(r.paths) > 0 && r.paths[0].footing != guessed && r.paths[0].promise() >= telling { // a heading and a summary are no second path
		r.paths = slices.DeleteFunc(r.paths, func(t *trace) bool { return len(t.points) < telling })
	}
	if len(r.paths) == 0 || r.paths[0].footing != labelled || r.paths[0].promise() < telling {
		r.losses = tracesIn(atLeast(append(tables, s.series(problem.size)...), steps, 1), 1, Losses, table.lossLayouts)
		r.losses = slices.DeleteFunc(r.losses, func(t *trace) bool {
			isVector := len(t.points) <= problem.size && t.counts == nil && t.footing != labelled
			return isVector || !problem.signed && t.isEverNegative()
		})
		if problem.hasIntercept {
			r.weights = tracesIn(atLeast(tables, steps, problem.size-1), problem.size-1, Weights, table.weightLayouts)
		}
	}
	if len(r.paths) == 0 || r.paths[0].promise() < telling || r.paths[0].footing == guessed {
		r.finals = s.finals(problem, slices.Concat(r.losses, r.weights))
	}
	if r.finals != nil && s.holdsAnotherAnswer(r, problem.size) {
		end := r.finals[0].last().Line - 1
		r.beforeFinal = func() *reading { return (&sheet{s.lines[:end], s.plain[:end], s.warnings}).read(problem) }
	}
	if !problem.signed {
		r.negativeLoss = s.firstOfNegativeLosses()
	}
	return r
}

// date gives the final answers the stated number of passes, unless that is 0 or they have their own.
func (r *reading) date(passes int) {
	for _, t := range r.finals {
		if t.counts == nil && passes > 0 {
			t.counts, t.points[0].Number = []int{passes}, passes
		}
	}
}

// firstOfNegativeLosses gives the line of the first, if the numbers labelled as a loss are all below 0, or else 0.
func (s *sheet) firstOfNegativeLosses() int {
	holds := func(wanted func(float64) bool) func(record) bool {
		return func(r record) bool {
			return r.holds(func(f field) bool { return f.role == lossValue && wanted(f.value) })
		}
	}
	if slices.ContainsFunc(s.lines, holds(func(v float64) bool { return v > 0 })) {
		return 0
	}
	return 1 + slices.IndexFunc(s.lines, holds(func(v float64) bool { return v < 0 }))
}

// kinds lists the kinds of reading that the output has, in the order to try them.
func (r *reading) kinds() [][]*trace {
	kinds := [][]*trace{r.paths, r.losses, r.weights, r.finals}
	switch {
	case r.weights != nil && r.weights[0].footing == labelled:
		kinds[1], kinds[2] = kinds[2], kinds[1]
	case r.paths != nil && len(r.losses) > 0 && r.losses[0].promise() > r.paths[0].promise() && r.losses[0].isMonotone():
		kinds[0], kinds[1] = kinds[1], kinds[0]
	}
	return slices.DeleteFunc(kinds, func(traces []*trace) bool { return len(traces) == 0 })
}

// headOf cuts an output of very many numbers or lines at the end of a line or a bracket, as each takes memory to read.
func headOf(output string) string {
	const most = 12 * mostPoints // runs of digits, line ends and closing brackets
	count, end, inDigits := 0, 0, false
	for i, character := range output {
		isDigit, isEnd := '0' <= character && character <= '9', strings.ContainsRune("\r\n])}", character)
		if isEnd || end == 0 && count == most {
			end = i + 1
		}
		if isEnd || isDigit && !inDigits {
			count++
		}
		if inDigits = isDigit; count > most {
			return output[:end]
		}
	}
	return output
}

func morePromising(a, b *trace) int { return cmp.Compare(b.promise(), a.promise()) }

// layouter lists the sets of width columns that a table may be read by, besides its counter.
type layouter func(t table, width, counter int) ([][]int, footing)

func tracesIn(tables []table, width int, shows Shown, layoutsOf layouter) (traces []*trace) {
	most := mostPoints
	if shows != Parameters {
		most = mostPartial
	}
	for _, t := range tables {
		counter, from, to := t.counter(width)
		layouts, footing := layoutsOf(t, width, counter)
		layouts = layouts[:min(len(layouts), mostTraces)]
		for _, columns := range layouts {
			tr := t[from:].trace(columns, counter, min(to-from, most, mostPerTable/len(layouts)))
			tr.footing, tr.shows = footing, shows
			if i := slices.IndexFunc(traces, tr.same); i >= 0 {
				traces[i].cut = traces[i].cut && tr.cut // or only stray lines follow
			} else if len(tr.points) >= 2 && len(traces) < mostTraces {
				traces = append(traces, tr)
			}
		}
		if len(traces) == mostTraces {
			break
		}
	}
	slices.SortStableFunc(traces, morePromising)
	return traces
}

// finals reads the last parameters that the output holds outside its series of losses: labelled ones, or else any.
func (s *sheet) finals(problem shape, partial []*trace) []*trace {
	taken := map[int]bool{}
	if len(partial) > 0 && (s.wordedAsLast(partial[0]) > problem.size || partial[0].footing == labelled && partial[0].counts != nil) {
		for _, point := range partial[0].points {
			taken[point.Line] = true
		}
	}
	records := s.joinBrackets()
	if records == nil {
		records = s.lines
	}
	isLabelled := func(f field) bool { return f.role == intercept || f.role == weight }
	isFraction := func(f field) bool { return f.role.mayBeParameter() && (f.place < 0 || f.scientific || f.factored) } // a whole number more likely counts something
	isInColumn := func(r record) bool { return r.holds(isFraction) || r.wording == "" && len(r.fields) == 1 }          // unless it stands alone, as in Octave
	var last table
	for _, wanted := range []func(record) bool{
		func(r record) bool { return r.holds(isLabelled) }, func(r record) bool { return r.holds(isFraction) }, isInColumn,
	} {
		found := lastRecords(records, taken, problem.size, wanted)
		if found == nil || !found[0].holds(isLabelled) && !found[0].holds(isFraction) {
			continue
		}
		if len(found.free(-1)) >= problem.size {
			last = found
			break
		}
		if last == nil {
			last = found
		}
	}
	if last == nil {
		return nil
	}
	counter := slices.IndexFunc(last[0].fields, func(f field) bool { return f.role == stepNumber && f.value <= mostSteps })
	shows := Parameters
	layouts, footing := last.layouts(problem.size, counter)
	if layouts == nil && problem.hasIntercept && (len(taken) == 0 || last[0].holds(isLabelled)) {
		shows = Weights
		layouts, footing = last.weightLayouts(problem.size-1, counter)
	}
	var traces []*trace
	for _, columns := range layouts[:min(len(layouts), mostTraces)] {
		if t := last.trace(columns, counter, 1); len(t.points) == 1 {
			t.footing, t.shows = footing, shows
			traces = append(traces, t)
		}
	}
	return traces
}

func (r record) holds(wanted func(field) bool) bool { return slices.ContainsFunc(r.fields, wanted) }

func (r record) isOfAnotherStep(other record) bool {
	isStep := func(f field) bool { return f.role == stepNumber }
	i, k := slices.IndexFunc(r.fields, isStep), slices.IndexFunc(other.fields, isStep)
	return i >= 0 && k >= 0 && r.fields[i].value != other.fields[k].value
}

// wordedAsLast counts the points whose lines have the words of the last one's, as those of one loop do.
func (s *sheet) wordedAsLast(t *trace) (count int) {
	for _, point := range t.points {
		if s.lines[point.Line-1].wording == s.lines[t.last().Line-1].wording {
			count++
		}
	}
	return count
}

// lastRecords joins, as a table of one, the last wanted records until they may hold size parameters.
func lastRecords(records []record, taken map[int]bool, size int, wanted func(record) bool) table {
	var parts []record
	for i, count := len(records)-1, 0; i >= 0 && count < size; i-- {
		r := records[i]
		if taken[r.line] || !wanted(r) {
			continue
		}
		if slices.ContainsFunc(parts, r.isOfAnotherStep) {
			break
		}
		parts, count = slices.Insert(parts, 0, r), count+len(table{r}.free(-1))
	}
	if parts == nil {
		return nil
	}
	return table{joined(parts)}
}
