package dataset

import (
	"math"
	"slices"
	"strings"
	"time"

	"downhill/internal/i18n"
	"downhill/internal/notation"
	"downhill/internal/number"
)

// Input is a column whose value a prediction needs.
type Input struct {
	*Column
	// Example is a value from the table, as a person would type it.
	Example string
}

// Inputs lists the columns behind the features of a Selection, each once.
func (t *Table) Inputs(features []string) (inputs []Input) {
	for _, name := range features {
		feature, err := t.feature(name)
		if err == nil && !slices.ContainsFunc(inputs, func(input Input) bool { return input.Column == feature.Column }) {
			first := slices.IndexFunc(feature.Values, number.Finite)
			inputs = append(inputs, Input{feature.Column, feature.Show(feature.Values[first])})
		}
	}
	return inputs
}

// Encode turns one typed value for each of Inputs into the numbers that the model takes.
func (t *Table) Encode(features, typed []string) ([]float64, error) {
	inputs := t.Inputs(features)
	if len(typed) != len(inputs) {
		return nil, i18n.Refuse("value", "data.typed.count", "Wanted", len(inputs), "Given", len(typed))
	}
	values := map[*Column]float64{}
	for i, input := range inputs {
		value, err := input.parse(notation.Trim(typed[i]))
		if err != nil {
			return nil, err
		}
		values[input.Column] = value
	}
	encoded := make([]float64, len(features))
	for j, name := range features {
		feature, err := t.feature(name)
		if err != nil {
			return nil, err
		}
		encoded[j] = feature.encode(values[feature.Column])
	}
	return encoded, nil
}

// parse reads a value as a cell of this column would be read, but has no other cells to settle a doubt by.
func (c *Column) parse(text string) (float64, error) {
	switch c.Kind {
	case Label:
		class, err := c.indicator("value", text)
		return class.value, err
	case Date:
		return c.parseDate(text)
	}
	return c.parseNumber(number.Narrow(text))
}

func (c *Column) parseNumber(text string) (float64, error) {
	n, ok := notation.ReadNumeral(text)
	low, high, _ := c.Extent(math.NaN())
	isInRange := func(v float64) bool { return low <= v && v <= high }
	switch {
	case !ok:
		return 0, i18n.Refuse("value", "data.typed.number", "Name", c.Name)
	case n.Ambiguous() && (strings.Contains(text, ",") || isInRange(n.By[notation.Comma]) && !isInRange(n.By[notation.Point])):
		return 0, twoWays(c.Name, text, number.Exact(n.By[notation.Point]), number.Exact(n.By[notation.Comma]))
	case n.Unit == "" || n.Unit == c.Unit:
		return n.Value(notation.Point), nil
	case n.Unit == "%" && c.Percent:
		return n.Value(notation.Point) / 100, nil
	case n.Unit == "%":
		return 0, twoWays(c.Name, text, number.Exact(number.Round(n.Value(notation.Point)/100, notation.SpreadsheetDigits)), number.Exact(n.Value(notation.Point)))
	}
	return 0, i18n.Refuse("value", "data.typed.unit", "Name", c.Name, "Unit", notation.Clip(n.Unit))
}

// twoWays offers each reading in a spelling that has only one: 1.234 becomes 1.2340.
func twoWays(name, text string, readings ...string) error {
	for i, reading := range readings {
		if n, _ := notation.ReadNumeral(reading); n.Ambiguous() {
			readings[i] += "0"
		}
	}
	return i18n.Refuse("value", "data.typed.two_ways", "Name", name, "Text", notation.Clip(text), "First", readings[0], "Second", readings[1])
}

func (c *Column) parseDate(text string) (float64, error) {
	by, ok := notation.ReadDate(text)
	if strings.Count(text, ".") == 2 && !math.IsNaN(by[notation.DMY]) { // where dots are used, the day comes first
		by[notation.MDY], by[notation.YMD] = by[notation.DMY], by[notation.DMY]
	}
	days := slices.Compact(slices.DeleteFunc(by[:], math.IsNaN))
	if !ok || len(days) != 1 {
		return 0, i18n.Refuse("value", "data.typed.date", "Name", c.Name, "Example", c.Since)
	}
	return days[0] - c.firstDay(), nil
}

func (c *Column) firstDay() float64 {
	since, _ := time.Parse(time.DateOnly, c.Since)
	return notation.DayOf(since)
}

// Show writes one of the column's values as a person would: a number, a date or a label.
func (c *Column) Show(value float64) string {
	switch {
	case math.IsNaN(value):
		return ""
	case c.Kind == Label:
		return c.Labels[int(value)]
	case c.Kind == Date:
		return notation.ShowDay(c.firstDay() + value)
	}
	return number.Exact(value)
}
