package export

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Model writes the fitted model at the step on show, a line for each coefficient. The outcome must be on a table.
func Model(w io.Writer, o *experiment.Outcome, lang *i18n.Lang) error {
	params := o.Run.Params(o.At())
	own := number.Clamped(o.Coefficients(params))
	lines := [][]string{{"parameter", "own_units", "scaled", "note"}}
	for j, name := range parameterHeaders(o.Experiment) {
		scaled := ""
		if o.Scaled() {
			scaled = literal(params[j])
		}
		lines = append(lines, []string{name, literal(own[j]), scaled, cellBreaks.Replace(noteOn(o, j, lang))})
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// noteOn starts with the catalogue's words, so a spreadsheet takes no column's name for a formula.
func noteOn(o *experiment.Outcome, j int, lang *i18n.Lang) string {
	var notes []string
	if j == 0 {
		notes = []string{explain.Predicts(lang, o.Experiment), explain.TargetCoding(lang, o.Experiment)}
	}
	for _, k := range slices.Compact(slices.Clone(termOf(o.Experiment, j))) {
		notes = append(notes, explain.FeatureCoding(lang, o.Experiment, k))
	}
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), " ")
}
