package dataset

import (
	_ "embed"
	"encoding/csv"
	"math"
	"slices"
	"strings"
	"sync"

	"downhill/internal/number"
)

var (
	//go:embed builtin/penguins.csv
	penguinsCSV string
	//go:embed builtin/global-temperature.csv
	temperatureCSV string

	// Penguins has the columns species, bill_length, bill_depth, flipper_length, body_mass and sex.
	Penguins = builtin(penguinsCSV)
	// GlobalTemperature has the columns year and anomaly.
	GlobalTemperature = builtin(temperatureCSV)
)

// builtin reads a clean CSV, whose columns hold numbers or labels.
func builtin(content string) func() *Table {
	return sync.OnceValue(func() *Table {
		rows, err := csv.NewReader(strings.NewReader(content)).ReadAll()
		if err != nil {
			panic(err)
		}
		table := &Table{Rows: len(rows) - 1}
		for j, name := range rows[0] {
			c := Column{Name: name, Kind: Number}
			for _, row := range rows[1:] {
				value, isNumber := number.Parse(row[j])
				if row[j] == "" {
					value = math.NaN()
				} else if !isNumber {
					if !slices.Contains(c.Labels, row[j]) {
						c.Labels = append(c.Labels, row[j])
					}
					c.Kind, value = Label, float64(slices.Index(c.Labels, row[j]))
				}
				c.Values = append(c.Values, value)
			}
			table.Columns = append(table.Columns, c)
		}
		return table
	})
}
