package views

import (
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Given is the Python that runs before a learner's own, and sets x, y and alpha.
type Given struct {
	Code string `json:"code"`
	// Shown is Code with its long lines cut short.
	Shown string `json:"shown"`
}

// GivenOf writes the training rows as descent sees them: x as a list of numbers, or with several features as a list of rows.
// A table too large for the editor is left out.
func GivenOf(e *experiment.Experiment) Given {
	const mostCells, longestShown = 20_000, 80
	var lines []string
	if r := e.Regression; r != nil && r.Rows()*r.Size() <= mostCells {
		columns, rows := r.Train.Columns[r.Intercepts():], make([]string, r.Rows())
		for i := range rows {
			var row []float64
			for _, column := range columns {
				row = append(row, column[i])
			}
			if rows[i] = spacedList(row); len(row) > 1 {
				rows[i] = "[" + rows[i] + "]"
			}
		}
		lines = []string{"x = [" + strings.Join(rows, ", ") + "]", "y = [" + spacedList(r.Train.Y) + "]"}
	}
	lines = append(lines, "alpha = "+number.Exact(e.Method.Alpha))
	code := strings.Join(lines, "\n")
	for i := range lines {
		lines[i] = i18n.Clip(lines[i], longestShown)
	}
	return Given{code, strings.Join(lines, "\n")}
}

// pythonKeys are hard to reach on a phone's keyboard.
var pythonKeys = strings.Fields("= + - * / ( ) [ ] :")
