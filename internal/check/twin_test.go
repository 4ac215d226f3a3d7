package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/number"
)

// A twin is a program with another verdict that prints the same numbers. Where one exists, no checker can decide.
// It is looked for with the learner's own loops, and without the checker.

// numbers lists what the lines show of a run.
func (p printer) numbers(l learner) (numbers []float64) {
	path, losses := p.printed(l)
	for i, params := range path {
		if strings.Contains(p.style, "{b}") {
			numbers = append(numbers, params[0])
		}
		if strings.Contains(p.style, "{w}") {
			numbers = append(numbers, params[1:]...)
		}
		if strings.Contains(p.style, "{loss}") {
			numbers = append(numbers, losses[i])
		}
	}
	return numbers
}

// shown gives the printed numbers, and how far another may be from each and still count as the same: it must round to it,
// unless digits are printed that depend on the order of the sums. Those begin at the 13th, or the 7th in float32.
func (p printer) shown(l learner) (numbers, slack []float64) {
	arithmetic := map[bool]float64{false: 1e-12, true: 2e-7}[l.single]
	for _, exact := range p.numbers(l) {
		value, _ := strconv.ParseFloat(fmt.Sprintf(p.verb, exact), 64)
		half := map[string]float64{"%.6f": 5e-7, "%.8f": 5e-9, "%.6g": 5e-6 * math.Pow(10, math.Floor(math.Log10(math.Abs(value))))}[p.verb]
		numbers, slack = append(numbers, value), append(slack, max(half, arithmetic*math.Abs(value), 1e-300))
	}
	return numbers, slack
}

// rivals are the student's program with its bug mended, or with one put in or in its place. They may also have a b where it has none, or the reverse.
func (s student) rivals() (rivals []learner) {
	kept := slices.DeleteFunc(slices.Clone(s.slips), func(d Difference) bool { return !d.IsConvention() })
	turned := append(slices.Clone(kept), NoIntercept)
	if s.does(NoIntercept) {
		turned = slices.DeleteFunc(turned, func(d Difference) bool { return d == NoIntercept })
	}
	for _, conventions := range [][]Difference{kept, turned} {
		mended := s
		if mended.slips, mended.habit = conventions, ""; s.faulty() {
			rivals = append(rivals, mended.learner)
		}
		for _, bug := range everyBug {
			other := mended.learner
			other.slips = append(slices.Clone(conventions), bug)
			for variant := range map[Difference]int{Uneven: 5, InTurn: 1, RowLeftOut: 1, SigmoidTwice: 1, NoReset: 2}[bug] + 1 {
				if other.variant, other.bLast = variant, variant == 1; mended.canMake(bug) && !s.does(bug) {
					rivals = append(rivals, other)
				}
			}
		}
	}
	return rivals
}

// printers are the ways in which another program could print lines that look like these.
func (p printer) printers(rows int) []printer {
	printers := []printer{p}
	add := func(first, every int) {
		other := p
		other.first, other.every = first, every
		printers = append(printers, other)
	}
	switch {
	case p.lines == 1:
	case !strings.Contains(p.style, "{i}"):
		add(0, 1)
		add(0, p.every)
		add(p.first*rows, p.every*rows)
	case p.first > 0: // it counts from 1 and prints before the step
		add(p.first-1, p.every)
	}
	return printers
}

// twin describes one, or gives "". It has another start only if the student's is neither zero nor given.
func (s student) twin(p paste) string {
	numbers, slack := p.shown(s.learner)
	if !number.Finite(floats.Sum(numbers)) {
		return ""
	}
	isKnown, own := largest(s.start) == 0 || strings.Contains(p.query, "&start="), s.path(5)[5]
	for _, rival := range s.rivals() {
		// A bug that changes nothing on this data is no other verdict.
		if distance(own, rival.path(5)[5]) <= 1e-13*largest(own) {
			continue
		}
		for _, other := range p.printers(len(s.y)) {
			misses := func(start []float64) []float64 {
				if rival.start = slices.Clone(start); rival.does(NoIntercept) {
					rival.start[0] = 0
				}
				misses := other.numbers(rival)
				floats.Sub(misses, numbers[:len(misses)])
				floats.Div(misses, slack[:len(misses)])
				return misses
			}
			for _, start := range [][]float64{slices.Clone(s.start), s.path(p.first)[p.first]} {
				fits := func(lines int) bool {
					other.lines = min(lines, p.lines)
					return largest(misses(start)) <= 1 || !isKnown && solves(misses, start)
				}
				if fits(5) && fits(p.lines) && number.Finite(floats.Sum(misses(start))) { // the first lines end most
					return fmt.Sprint(rival.slips, " from ", rival.start)
				}
				if isKnown || p.first == 0 {
					break
				}
			}
		}
	}
	return ""
}

// solves moves the start by Gauss–Newton steps, and tells whether that leaves no miss above 1.
func solves(misses func(start []float64) []float64, start []float64) bool {
	before := math.Inf(1)
	for range 12 {
		now := misses(start)
		miss := floats.Norm(now, 2)
		if settled := math.Abs(miss-before) < miss/100; settled || !number.Finite(miss) || largest(now) <= 1 {
			return largest(now) <= 1
		}
		before = miss
		slopes := mat.NewDense(len(now), len(start), nil)
		for j := range start {
			moved, by := slices.Clone(start), 1e-3*(math.Abs(start[j])+1e-3)
			moved[j] += by
			column := floats.SubTo(make([]float64, len(now)), now, misses(moved))
			floats.Scale(1/by, column)
			slopes.SetCol(j, column)
		}
		var svd mat.SVD
		if !number.Finite(mat.Sum(slopes)) || !svd.Factorize(slopes, mat.SVDThin) || svd.Rank(1e-10) == 0 {
			return false
		}
		var step mat.VecDense
		svd.SolveVecTo(&step, mat.NewVecDense(len(now), now), svd.Rank(1e-10))
		floats.Add(start, step.RawVector().Data)
	}
	return false
}
