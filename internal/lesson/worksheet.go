package lesson

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/random"
)

// A worksheet is the first step of a run on two rows with one feature, or a network's pass over one row.

// Cell is one number of a worksheet.
type Cell struct {
	Name string
	// value works it out from the cells before it.
	value func(known map[string]float64) float64
	// isMean marks a cell where a sum is a likely slip.
	isMean bool
}

// known holds the values of cells by name.
type known = map[string]float64

// Line is the cells that one formula gives: one for each Column, or just one.
type Line struct {
	Name  string
	Cells []Cell
	// Blanks fill in the text of its formula.
	Blanks []any
	// Given marks a line that is filled in for the student.
	Given bool
}

// Column is a row of the data, or a network's hidden unit, with the numbers that are its own.
type Column struct{ Name, Numbers string }

func pair(name, symbol string, value func(k known, i int, number string) float64) Line {
	line := Line{Name: name}
	for i, number := range []string{"1", "2"} {
		line.Cells = append(line.Cells, Cell{Name: symbol + number, value: func(k known) float64 { return value(k, i, number) }})
	}
	return line
}

func single(name string, isMean bool, value func(k known) float64) Line {
	return Line{Name: name, Cells: []Cell{{name, value, isMean}}}
}

// Givens words the numbers that a worksheet starts from.
func Givens(l *i18n.Lang, e *experiment.Experiment) (title string, columns []Column) {
	if e.Network != nil {
		return networkGivens(l, e)
	}
	for i, y := range e.Source.Y {
		columns = append(columns, Column{l.T("course.sheet.row", "Number", i+1), "x = " + number.Show(e.Source.X[0][i]) + ", y = " + number.Show(y)})
	}
	return l.T("course.sheet.given", "W", e.Method.Start[1], "B", e.Method.Start[0], "Alpha", e.Method.Alpha), columns
}

// Sheet lays out the step in the order in which it is worked.
func Sheet(e *experiment.Experiment) []Line {
	if e.Network != nil {
		return networkSheet(e)
	}
	x, y, b, w, alpha := e.Source.X[0], e.Source.Y, e.Method.Start[0], e.Method.Start[1], e.Method.Alpha
	score := func(_ known, i int, _ string) float64 { return b + w*x[i] }
	miss := func(k known, i int, row string) float64 { return k["p"+row] - y[i] }
	lines := []Line{pair("prediction", "p", score), pair("miss", "e", miss)}
	if e.Logistic() {
		chance := func(k known, _ int, row string) float64 { return e.Model.Loss.Predict(k["z"+row]) }
		lines = []Line{pair("z", "z", score), pair("p", "p", chance), pair("e", "e", miss)}
	}
	return append(lines,
		single("dw", true, func(k known) float64 { return (k["e1"]*x[0] + k["e2"]*x[1]) / 2 }),
		single("db", true, func(k known) float64 { return (k["e1"] + k["e2"]) / 2 }),
		single("w", false, func(k known) float64 { return w - alpha*k["dw"] }),
		single("b", false, func(k known) float64 { return b - alpha*k["db"] }),
	)
}

// Solved gives the exact value of each of a worksheet's cells.
func Solved(e *experiment.Experiment) map[string]float64 {
	exact := known{}
	for _, line := range Sheet(e) {
		for _, cell := range line.Cells {
			exact[cell.Name] = cell.value(exact)
		}
	}
	return exact
}

func sheetAnswers(e *experiment.Experiment) map[string]string {
	answers := map[string]string{}
	for name, value := range Solved(e) {
		answers[name] = number.Exact(value)
	}
	return answers
}

// GivenDigits is how many significant digits a Given line shows.
const GivenDigits = 3

// Mark is the answer to one typed number.
type Mark struct {
	Right bool   `json:"right"`
	Note  string `json:"note"`
}

// markSheet counts the right numbers.
// It accepts the exact value of each cell, and the value that follows from the student's own rounded ones.
func (r *Report) markSheet(l *i18n.Lang, e *experiment.Experiment, answers map[string]string) (right int) {
	r.Marks = map[string]Mark{}
	exact, own := Solved(e), known{}
	for _, line := range Sheet(e) {
		for _, cell := range line.Cells {
			if own[cell.Name] = cell.value(own); line.Given {
				own[cell.Name] = number.Round(exact[cell.Name], GivenDigits)
				continue
			}
			text := strings.TrimSpace(answers[cell.Name])
			if text == "" {
				continue
			}
			typed, isNumber := number.Parse(text)
			near := func(want float64) bool { return isNumber && agrees(typed, want) }
			if near(exact[cell.Name]) || near(own[cell.Name]) {
				r.Marks[cell.Name], own[cell.Name] = Mark{Right: true}, typed
				right++
				continue
			}
			note, want := "course.sheet.slip."+line.Name, exact[cell.Name]
			switch {
			case !isNumber:
				note = "course.sheet.not_a_number"
			case near(-want):
				note = "course.sheet.sign"
			case cell.isMean && near(2*want):
				note = "course.sheet.sum"
			case hasOneDigit(text) && (isShortFor(typed, want) || isShortFor(typed, own[cell.Name])):
				note = "course.sheet.digits"
			}
			r.Marks[cell.Name] = Mark{Note: l.T(note)}
			kind, _, _ := strings.Cut(strings.TrimPrefix(note, "course.sheet."), ".")
			r.Slips = append(r.Slips, line.Name+":"+kind)
		}
	}
	r.Slips = slices.Compact(r.Slips)
	return right
}

// SaySlip gives a short name to one of a report's Slips.
func SaySlip(l *i18n.Lang, slip string) string {
	if line, kind, isCell := strings.Cut(slip, ":"); isCell {
		return l.T("lesson.at", "Place", i18n.M("course.sheet.name."+line), "Why", i18n.M("course.sheet.short."+kind))
	}
	if name := l.T("check.name." + slip); !strings.HasPrefix(name, i18n.Missing) {
		return name
	}
	return slip
}

// cellSymbols lists the cells of every worksheet in the order in which they are worked, each as its formula writes it.
var cellSymbols = [][2]string{
	{"z1", "z₁"}, {"z2", "z₂"}, {"p1", "p₁"}, {"p2", "p₂"}, {"e1", "e₁"}, {"e2", "e₂"}, {"dw", "∂L/∂w"}, {"db", "∂L/∂b"}, {"w", "w"}, {"b", "b"},
	{"h1", "h₁"}, {"h2", "h₂"}, {"output", "ŷ"}, {"row_loss", "ℓ"}, {"output_error", "δ"}, {"dv1", "∂ℓ/∂v₁"}, {"dv2", "∂ℓ/∂v₂"},
	{"s1", "s₁"}, {"s2", "s₂"}, {"d1", "δ₁"}, {"d2", "δ₂"}, {"unit_dw", "∂ℓ/∂w"}, {"unit_w", "w"},
}

// SayCells words what is typed in a worksheet: "z₁ = 0", "z₂ = 0.5".
func SayCells(answers map[string]string) (words []string) {
	for _, cell := range cellSymbols {
		if typed, isFilled := answers[cell[0]]; isFilled {
			words = append(words, cell[1]+" = "+typed)
		}
	}
	return words
}

// epsilon is more than the arithmetic's own error, and less than any digit that a student types.
const epsilon = 1e-9

// hasOneDigit tells whether a typed number has just one significant digit, as 0.6 has and 0.60 has not.
func hasOneDigit(text string) bool {
	mantissa, _, _ := strings.Cut(strings.ToLower(number.Narrow(text)), "e")
	return len(strings.TrimRight(strings.TrimLeft(mantissa, "+-−0.,"), ".,")) == 1
}

// isShortFor tells whether typed is want, rounded or cut short after its first significant digit.
func isShortFor(typed, want float64) bool {
	cut := (math.Abs(want) - math.Abs(typed)) / firstDigit(want)
	return typed*want > 0 && cut > -0.5-epsilon && cut < 1-epsilon
}

// agrees allows a value rounded or cut short anywhere after its second significant digit.
func agrees(typed, want float64) bool {
	return math.Abs(typed-want) < max(epsilon, min(lastDigit(typed), firstDigit(want)/10)-epsilon)
}

// firstDigit is the worth of the place of a number's first significant digit.
func firstDigit(value float64) float64 { return math.Pow(10, math.Floor(math.Log10(math.Abs(value)))) }

// lastDigit is the worth of a number's last decimal place.
func lastDigit(value float64) float64 {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
	return math.Pow(10, -float64(len(decimals)))
}

// withFreshProblem replaces the screen's own problem with the one that the seed stands for, from seed 2 on.
func withFreshProblem(query url.Values) url.Values {
	seed, err := strconv.ParseUint(query.Get("seed"), 10, 32)
	if err != nil || seed < 2 {
		return query
	}
	return freshProblem(query, random.New(uint32(seed), 0))
}

// isLogistic tells the kind of a worksheet before its experiment is opened.
func isLogistic(query url.Values) bool {
	if builtin := dataset.FindBuiltin(query.Get("data")); builtin != nil && !query.Has("model") {
		return Apply(nil, builtin.Defaults).Get("model") == "logistic"
	}
	return query.Get("model") == "logistic"
}

// freshProblem has numbers that are small enough for paper.
func freshProblem(query url.Values, chance *random.Source) url.Values {
	pick := func(options ...string) string { return options[chance.Next()%uint64(len(options))] }
	if query.Has("hidden") && query.Get("hidden") != "none" {
		return freshNetwork(query, pick)
	}
	problem := "data=&features=&target=&positive=&data_window=&x=" + pick("-2", "-1", "1") + "," + pick("2", "3", "4")
	if isLogistic(query) {
		return Apply(query, problem+"&model=logistic&y="+pick("0,1", "1,0")+
			"&start="+pick("-1", "-0.5", "0.5", "1")+","+pick("-0.5", "-0.2", "0.2", "0.5")+"&alpha="+pick("0.1", "0.2", "0.5"))
	}
	return Apply(query, problem+"&model=linear&y="+pick("-2", "1", "2", "3")+","+pick("4", "5", "6", "7")+
		"&start="+pick("-1", "1", "2")+","+pick("-1", "0.5", "1")+"&alpha="+pick("0.05", "0.1"))
}
