package dataset

import (
	"math"
	"slices"
	"strings"
	"time"

	"downhill/internal/i18n"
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
	row := &Table{Rows: 1}
	for i, input := range inputs {
		value, err := input.parse(trim(typed[i]))
		if err != nil {
			return nil, err
		}
		row.Columns = append(row.Columns, Column{Name: input.Name, Kind: input.Kind, Labels: input.Labels, Values: []float64{value}})
	}
	encoded := make([]float64, len(features))
	for j, name := range features {
		feature, err := row.feature(name)
		if err != nil {
			return nil, err
		}
		encoded[j] = feature.gather([]int{0})[0]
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
	n, ok := readNumeral(text)
	switch {
	case !ok:
		return 0, i18n.Refuse("value", "data.typed.number", "Name", c.Name)
	case n.ambiguous() && strings.Contains(text, ","):
		return 0, i18n.Refuse("value", "data.typed.comma", "Name", c.Name, "Point", number.Exact(n.by[point]), "Comma", number.Exact(n.by[comma]))
	}
	return n.value(point), nil
}

func (c *Column) parseDate(text string) (float64, error) {
	by, ok := readDate(text)
	if strings.Count(text, ".") == 2 && !math.IsNaN(by[dmy]) { // where dots are used, the day comes first
		by[mdy], by[ymd] = by[dmy], by[dmy]
	}
	days := slices.Compact(slices.DeleteFunc(by[:], math.IsNaN))
	if !ok || len(days) != 1 {
		return 0, i18n.Refuse("value", "data.typed.date", "Name", c.Name, "Example", c.Since)
	}
	return days[0] - c.firstDay(), nil
}

func (c *Column) firstDay() float64 {
	since, _ := time.Parse(time.DateOnly, c.Since)
	return dayOf(since)
}
