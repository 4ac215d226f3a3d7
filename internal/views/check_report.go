package views

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/check"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// CheckReport is the answer to a check.
type CheckReport struct {
	*i18n.Lang
	Experiment *experiment.Experiment
	Result     *check.Result
	// Right holds the settings of the right run, or is nil.
	Right url.Values
}

// fate borrows a verdict's colour and shape. What is neither sound nor faulty keeps the neutral ones.
func (r CheckReport) fate() string {
	switch {
	case r.Result.Faulty():
		return "diverged"
	case r.Result.TooLarge || r.Result.NaNCause != "":
		return "oscillating"
	case r.Result.Sound():
		return "converged"
	}
	return "unknown"
}

// expectedHeading does not call wrong what may be a convention.
func (r CheckReport) expectedHeading() string {
	if !r.Result.Faulty() {
		return r.T("check.page.ours")
	}
	return r.T("check.page.expected")
}

// mostValues are shown of one line.
const mostValues = 6

// valueNames says what the first few values of a point are.
func (r CheckReport) valueNames() (names []string) {
	if r.Result.Shows == check.Losses {
		return []string{r.T("check.read.loss")}
	}
	params := r.Experiment.Problem.Params()
	for _, param := range params[len(params)-len(r.Result.Points[0].Values):] {
		names = append(names, explain.Symbol(param))
	}
	return names[:min(len(names), mostValues)]
}

// wrongRows lists the values of the line that differs: name, printed, expected.
func (r CheckReport) wrongRows() (rows [][3]string) {
	printed, expected := r.Result.WrongNumbers()
	for j, name := range r.valueNames() {
		rows = append(rows, [3]string{name, printed[j], expected[j]})
	}
	return rows
}

// readRows is the heading, the first points and the last as they were read.
func (r CheckReport) readRows() (head []string, rows [][]string) {
	const first = 2
	points, names := r.Result.Points, r.valueNames()
	head = []string{r.T("check.read.line")}
	if r.Result.Numbered {
		head = append(head, r.T("check.read.pass"))
	}
	for i, point := range points {
		if i == first && len(points) > first+1 {
			rows = append(rows, slices.Repeat([]string{"⋮"}, len(rows[0])))
		}
		if i >= first && i < len(points)-1 {
			continue
		}
		row := []string{strconv.Itoa(point.Line), strconv.Itoa(point.Number)}[:len(head)]
		for _, value := range point.Values[:len(names)] {
			row = append(row, strconv.FormatFloat(value, 'g', 7, 64))
		}
		rows = append(rows, row)
	}
	return append(head, names...), rows
}

// assumptions says what was taken for granted in reading the lines.
func (r CheckReport) assumptions() (notes []string) {
	result := r.Result
	if result.Shows == check.Losses && result.RightLosses != nil && r.Experiment.Regression != nil {
		notes = append(notes, r.T("check.read.measure."+result.Measure.Name))
		if result.Measure.Running {
			notes = append(notes, r.T("check.read.running"))
		}
	}
	if result.Start != nil {
		var values []string
		for j, param := range r.Experiment.Problem.Params()[:min(len(result.Start), mostValues)] {
			values = append(values, explain.Symbol(param)+"\u00a0=\u00a0"+number.Show(result.Start[j]))
		}
		notes = append(notes, r.T("check.read.start", "Start", strings.Join(values, ", ")))
	} else if result.RightLosses != nil {
		notes = append(notes, r.T("check.read.free_start"))
	}
	return notes
}
