// Package export writes a run as a CSV table, or as a NumPy or PyTorch program that repeats it.
package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/number"
)

// CSV writes a header and a line per step: the step, the loss, the parameters, any validation loss,
// and, where the parameters are scaled, the same in the data's own units.
func CSV(w io.Writer, o *experiment.Outcome) error {
	run, out := o.Run, bufio.NewWriter(w)
	header := append([]string{"step", "loss"}, parameterHeaders(o.Experiment)...)
	if run.Validation != nil {
		header = append(header, "validation_loss")
	}
	if o.Scaled() {
		for _, name := range parameterHeaders(o.Experiment) {
			header = append(header, "own_units_"+name)
		}
	}
	if err := csv.NewWriter(out).WriteAll([][]string{header}); err != nil {
		return err
	}
	// Numbers need no quoting, and a string for each of 20 million would double the memory in use.
	var line []byte
	add := func(value float64) { line = strconv.AppendFloat(append(line, ','), value, 'g', -1, 64) }
	for step, loss := range run.Losses {
		line = strconv.AppendInt(line[:0], int64(step), 10)
		add(loss)
		for _, value := range run.Params(step) {
			add(value)
		}
		if run.Validation != nil {
			add(run.Validation[step])
		}
		if o.Scaled() {
			for _, value := range o.Coefficients(run.Params(step)) {
				add(number.Clamp(value))
			}
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A spreadsheet may start a new cell at any of these, whatever the quotes say.
var cellBreaks = strings.NewReplacer(";", " ", ",", " ", "\t", " ", "\r", " ", "\n", " ")

// parameterHeaders starts each with a letter, so that no column's name can be taken for a formula.
func parameterHeaders(e *experiment.Experiment) (headers []string) {
	for j, p := range e.Problem.Params() {
		parts := []string{p.Symbol}
		if e.Network != nil {
			layer, unit, input := e.Network.Place(j)
			if parts = append(parts, explain.PlainUnitName(e, layer, unit)); layer > 1 && input != network.Bias {
				parts = append(parts, explain.PlainUnitName(e, layer-1, input))
			}
		}
		if term := termOf(e, j); term != nil {
			parts = append(parts, cellBreaks.Replace(product(term, e.Source.Features, "*", "^")))
		}
		headers = append(headers, strings.Join(parts, "_"))
	}
	return headers
}

// termOf is the product of features that parameter j multiplies, or nil if it multiplies none.
func termOf(e *experiment.Experiment, j int) linear.Term {
	if e.Problem.Params()[j].Role != model.Weight {
		return nil
	}
	if e.Network == nil {
		return e.Design.Terms[j]
	}
	if layer, _, input := e.Network.Place(j); layer == 1 {
		return e.Design.Terms[e.Model.Intercepts()+input]
	}
	return nil
}

// product writes a term such as a²b, given the features' names and the signs for times and power.
func product(term linear.Term, names []string, times, power string) string {
	return term.Write(func(feature int) string { return names[feature] }, times, func(exponent int) string { return power + strconv.Itoa(exponent) })
}
