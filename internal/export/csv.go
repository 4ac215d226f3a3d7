// Package export writes a run as a CSV table, or as a NumPy program that repeats it.
package export

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/descent"
	"downhill/internal/experiment"
)

// CSV writes a header and a line per step: the step, the loss, the parameters, and any validation loss.
func CSV(w io.Writer, o *experiment.Outcome) error {
	run, table := o.Run, csv.NewWriter(w)
	line := append([]string{"step", "loss"}, parameterHeaders(o.Experiment)...)
	if run.Validation != nil {
		line = append(line, "validation_loss")
	}
	if err := table.Write(line); err != nil {
		return err
	}
	for step, loss := range run.Losses {
		line = append(line[:0], strconv.Itoa(step), literal(loss))
		for _, value := range run.Params(step) {
			line = append(line, literal(value))
		}
		if run.Validation != nil {
			line = append(line, literal(run.Validation[step]))
		}
		if err := table.Write(line); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

// literal writes a finite number with every digit, in a form that spreadsheets and Python read.
func literal(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }

// A spreadsheet may start a new cell at any of these, whatever the quotes say.
var cellBreaks = strings.NewReplacer(";", " ", ",", " ", "\t", " ", "\r", " ", "\n", " ")

// parameterHeaders starts each with a letter, so that no column's name can be taken for a formula.
func parameterHeaders(e *experiment.Experiment) []string {
	if e.Surface != nil {
		return variables[:e.Problem.Size()]
	}
	headers := []string{"b"}
	for _, term := range e.Regression.Terms[1:] {
		headers = append(headers, "w_"+cellBreaks.Replace(product(term, e.Source.Features, "*", "^")))
	}
	return headers
}

var variables = []string{"x", "y"}

// product writes a term such as a²b, given the features' names and the signs for times and power.
func product(term descent.Term, names []string, times, power string) string {
	var factors []string
	for _, feature := range slices.Compact(slices.Clone(term)) {
		factor, exponent := names[feature], 0
		for _, other := range term {
			if other == feature {
				exponent++
			}
		}
		if exponent > 1 {
			factor += power + strconv.Itoa(exponent)
		}
		factors = append(factors, factor)
	}
	return strings.Join(factors, times)
}
