package check

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/number"
)

// Point is one printed set of parameters, or one loss.
type Point struct {
	Line int // of the output, from 1
	Text string
	// Step is the step of the right run that belongs beside it, and Number what the line itself calls that, if it does.
	Step, Number int
	// Values are in the engine's order: b, then the weights.
	Values []float64
	// radius is how far rounding may have moved each of them.
	radius []float64
}

// hasSixDigits tells that the values have as many between them.
func (p Point) hasSixDigits() bool {
	chance := 1.0
	for j, value := range p.Values {
		chance *= min(1, p.radius[j]/math.Abs(value))
	}
	return chance <= 5e-6
}

// Shown is what a point's values are.
type Shown int

// What a program may print.
const (
	Parameters Shown = iota
	Weights          // without b
	Losses
)

// trace is one way to read the output.
type trace struct {
	points []Point
	shows  Shown
	// counts holds the step number printed with each point, or is nil.
	counts  []int
	footing footing
	// cut tells that the output has more points than these.
	cut bool
}

// footing is how sure it is, before any steps are tried, that a reading's numbers are what it takes them for.
type footing int

const (
	guessed footing = iota // other numbers of the output could be meant
	sole                   // the lines hold just enough numbers
	labelled
)

const (
	mostPoints = 10_000
	// mostPartial are checked of lines that show only losses or weights.
	mostPartial = 1000
	mostSteps   = 1e9
	// mostPerTable is shared among the readings of one table, so that many columns do not multiply the work.
	mostPerTable = 4 * mostPoints
	// Past this size a program's own products overflow, each program's at another step.
	hugeParameter = 1e150
)

func (t *trace) last() Point { return t.points[len(t.points)-1] }

// isPath tells that the trace shows every parameter, more than once.
func (t *trace) isPath() bool { return t.shows == Parameters && len(t.points) > 1 }

// promise is the number of points, or 0 if they never move, as a date or a setting on every line would not.
func (t *trace) promise() int {
	if !moves(t.points) {
		return 0
	}
	return len(t.points)
}

// untilRest counts the points without the repeats at the end, which are no further evidence.
func (t *trace) untilRest() int {
	count := len(t.points)
	for count > 1 && slices.Equal(t.points[count-1].Values, t.points[count-2].Values) {
		count--
	}
	return count
}

func moves(points []Point) bool {
	return slices.ContainsFunc(points, func(p Point) bool { return !slices.Equal(p.Values, points[0].Values) })
}

func (t *trace) isEverNegative() bool {
	return slices.ContainsFunc(t.points, func(p Point) bool { return p.Values[0] < 0 })
}

func (t *trace) isMonotone() bool {
	rising := func(a, b Point) int { return cmp.Compare(a.Values[0], b.Values[0]) }
	return slices.IsSortedFunc(t.points, rising) || slices.IsSortedFunc(t.points, func(a, b Point) int { return rising(b, a) })
}

// grows tells that the values end far larger than they were near the beginning, and still gather pace.
func (t *trace) grows() bool {
	n := len(t.points)
	if n < 3 {
		return largest(t.last().Values) > nearOverflow
	}
	move := func(i int) float64 { return distance(t.points[i].Values, t.points[i-1].Values) }
	return largest(t.last().Values) > largest(t.points[0].Values) && move(n-1) > move(1)
}

func (t *trace) same(other *trace) bool {
	return slices.Equal(t.counts, other.counts) &&
		slices.EqualFunc(t.points, other.points, func(a, b Point) bool { return slices.Equal(a.Values, b.Values) })
}

// consecutive tells that no step number says that passes lie between the points.
func (t *trace) consecutive() bool {
	return t.counts == nil || t.counts[len(t.counts)-1]-t.counts[0] == len(t.counts)-1
}

// head is the trace cut to its first points.
func (t *trace) head(count int) *trace {
	if len(t.points) <= count {
		return t
	}
	return &trace{t.points[:count], t.shows, t.counts[:min(count, len(t.counts))], t.footing, true}
}

func (t table) trace(columns []int, counter, most int) *trace {
	count := min(len(t), most)
	tr, huge := &trace{points: make([]Point, 0, count), cut: len(t) > most}, false
	rows := make([][]field, 0, count)
	for _, r := range t[:count] {
		point, row := Point{Line: r.line, Text: r.text, Values: make([]float64, len(columns))}, make([]field, len(columns))
		for j, column := range columns {
			row[j], point.Values[j] = r.fields[column], r.fields[column].value
		}
		if isStray(row, columns, t[len(t)/2].fields) {
			continue
		}
		if slices.ContainsFunc(point.Values, func(v float64) bool { return !number.Finite(v) }) {
			tr.cut = false
			break
		}
		if huge = huge || largest(point.Values) > hugeParameter; huge && count > 1 {
			continue
		}
		if counter >= 0 {
			point.Number = int(r.fields[counter].value)
			tr.counts = append(tr.counts, point.Number)
		}
		rows, tr.points = append(rows, row), append(tr.points, point)
	}
	for i, radius := range roundingOf(rows) {
		tr.points[i].radius = radius
	}
	// Many programs print their result once more after the loop.
	if n := len(tr.points); n > 2 && counter < 0 && slices.Equal(tr.points[n-1].Values, tr.points[n-2].Values) {
		tr.points = tr.points[:n-1]
	}
	return tr
}

// isStray tells of a line that has as many numbers as the usual one, and labels them as something else.
func isStray(row []field, columns []int, usual []field) bool {
	for j, f := range row {
		expected := usual[columns[j]].role
		if f.role == stepNumber || f.role == other || f.role != unlabelled && expected != unlabelled && f.role.mayBeParameter() != expected.mayBeParameter() {
			return true
		}
	}
	return false
}

// straight tells whether the points may lie on one line at an even pace. Two points always do.
func (t *trace) straight() bool {
	first, last := t.points[0], t.points[len(t.points)-1]
	for i, point := range t.points {
		share := float64(i) / float64(len(t.points)-1)
		if t.counts != nil {
			share = float64(t.counts[i]-t.counts[0]) / float64(t.counts[len(t.counts)-1]-t.counts[0])
		}
		for j, value := range point.Values {
			blur := point.radius[j] + (1-share)*first.radius[j] + share*last.radius[j] + doubleNoise*largest(point.Values)
			if math.Abs((1-share)*first.Values[j]+share*last.Values[j]-value) > blur {
				return false
			}
		}
	}
	return true
}

// blurred is the trace with its rounding so many times coarser.
func (t trace) blurred(times float64) *trace {
	t.points = slices.Clone(t.points)
	for i, point := range t.points {
		t.points[i].radius = floats.ScaleTo(make([]float64, len(point.radius)), times, point.radius)
	}
	return &t
}
