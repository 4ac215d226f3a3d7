package check

import (
	"math"
	"slices"
)

// counter finds the column of step numbers, or gives −1, and the records that it numbers.
// Where labelled step numbers start again, as when two runs were pasted, those are the first run's.
func (t table) counter(size int) (column, from, to int) {
	usual := t[len(t)/2].fields
	for _, role := range []role{stepNumber, unlabelled} {
		for column, f := range usual {
			if f.role == role && t.rising(column, 0) == len(t) && (role == stepNumber || len(t.free(-1)) > size || t.evenlySpaced(column)) {
				return column, 0, len(t)
			}
		}
	}
	for column, f := range usual {
		for from := range 2 { // the start may bear the same number as the first pass
			if to := t.rising(column, from); f.role == stepNumber && to-from >= 2 {
				return column, from, to
			}
		}
	}
	return -1, 0, len(t)
}

// stepLines gives the lines that announce a step, each with only its number.
func stepLines(lines []record) (steps table) {
	for _, t := range shapes(lines, func(r record) string { return r.wording }) {
		if column, from, to := t.counter(len(t[0].fields)); column >= 0 && to-from >= 2 && t[from].fields[column].role == stepNumber {
			for _, r := range t {
				steps = append(steps, record{line: r.line, fields: r.fields[column : column+1]})
			}
			break
		}
	}
	return steps
}

// numbered gives each record of a table without step numbers the one that was last announced.
// A start that comes before them all is left out.
func (t table) numbered(steps table, size int) (numbered table) {
	if column, _, _ := t.counter(size); column >= 0 || steps == nil {
		return t
	}
	for _, r := range t {
		for len(steps) > 1 && steps[1].line <= r.line {
			steps = steps[1:]
		}
		if steps[0].line <= r.line {
			r.fields = slices.Concat(r.fields, steps[0].fields)
			numbered = append(numbered, r)
		}
	}
	if len(numbered) < max(2, len(t)-1) {
		return t
	}
	return numbered
}

// rising gives the end of the records, from the given one, in which the column holds ever larger whole numbers.
func (t table) rising(column, from int) int {
	previous := -1.0
	for i := from; i < len(t); i++ {
		value := t[i].fields[column].value
		if value <= previous || value != math.Trunc(value) || value > mostSteps {
			return i
		}
		previous = value
	}
	return len(t)
}

// evenlySpaced leaves the first record out, as in 1, 100, 200, 300.
func (t table) evenlySpaced(column int) bool {
	gap := func(i int) float64 { return t[i].fields[column].value - t[i-1].fields[column].value }
	for i := 3; i < len(t); i++ {
		if gap(i) != gap(2) {
			return false
		}
	}
	return true
}

// free lists the columns that may hold parameters.
func (t table) free(counter int) (columns []int) {
	for column, f := range t[len(t)/2].fields {
		if column != counter && f.role.mayBeParameter() {
			columns = append(columns, column)
		}
	}
	return columns
}

// layouts lists the columns that may hold b and the weights. Labels settle it only where both kinds are
// there, because b alone is the slope of y = a + bx, and w0 is an intercept to some and a weight to others.
func (t table) layouts(size, counter int) (layouts [][]int, _ footing) {
	byRole := map[role][]int{}
	previous := unlabelled
	for column, f := range t[len(t)/2].fields {
		if f.role == unlabelled && previous == weight && len(byRole[weight]) < size-1 {
			f.role = weight // the rest of w=[1 2 3]
		}
		byRole[f.role], previous = append(byRole[f.role], column), f.role
	}
	if len(byRole[intercept]) == 1 && len(byRole[weight]) == size-1 {
		return [][]int{slices.Concat(byRole[intercept], byRole[weight])}, labelled
	}
	free := t.free(counter)
	for from := 0; from+size <= len(free) && len(layouts) < mostTraces; from++ {
		first := free[from : from+size]
		last, backwards := slices.Concat(first[size-1:], first[:size-1]), slices.Clone(first)
		slices.Reverse(backwards)
		layouts = append(layouts, [][]int{first, last, backwards}[:min(size, 3)]...)
	}
	if len(free) == size && !t[0].stacked {
		return layouts, sole
	}
	return layouts, guessed
}

// lossLayouts lists the columns that are labelled as a loss, or else the only one that is not labelled at all.
func (t table) lossLayouts(_, counter int) (layouts [][]int, _ footing) {
	usual := t[len(t)/2].fields
	for column, f := range usual {
		if f.role == lossValue {
			layouts = append(layouts, []int{column})
		}
	}
	free := slices.DeleteFunc(t.free(counter), func(column int) bool { return counter >= 0 && t.rising(column, 0) == len(t) }) // as beside a data frame's index
	if layouts != nil || len(free) != 1 || usual[free[0]].role != unlabelled {
		return layouts, labelled
	}
	if t[0].stacked {
		return [][]int{free}, guessed
	}
	return [][]int{free}, sole
}

// weightLayouts gives the columns of lines that hold the weights and no b, and at most one other number that could be either.
func (t table) weightLayouts(count, counter int) (layouts [][]int, _ footing) {
	usual, free := t[len(t)/2].fields, t.free(counter)
	switch {
	case len(free) < count || len(free) > count+1 || slices.ContainsFunc(usual, func(f field) bool { return f.role == intercept }):
		return nil, guessed
	case len(free) > count:
		return [][]int{free[:count], free[1:]}, guessed
	case usual[free[0]].role == weight:
		return [][]int{free}, labelled
	}
	return [][]int{free}, guessed
}
