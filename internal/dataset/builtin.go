package dataset

import (
	"bytes"
	_ "embed"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"sync"
)

var (
	//go:embed builtin/penguins.csv
	penguinsCSV []byte
	//go:embed builtin/global-temperature.csv
	temperatureCSV []byte

	penguins    = builtin(penguinsCSV)
	temperature = builtin(temperatureCSV)
)

// Penguins has the columns species, bill_length, bill_depth, flipper_length, body_mass and sex.
func Penguins() *Table { return penguins() }

// GlobalTemperature has the columns year and anomaly.
func GlobalTemperature() *Table { return temperature() }

func builtin(content []byte) func() *Table {
	return sync.OnceValue(func() *Table {
		rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
		if err != nil {
			panic(err)
		}
		table := &Table{Rows: len(rows) - 1}
		for j, name := range rows[0] {
			c := Column{Name: name, Kind: Number}
			for _, row := range rows[1:] {
				v, err := strconv.ParseFloat(row[j], 64)
				if row[j] == "" {
					v = math.NaN()
				} else if err != nil {
					if !slices.Contains(c.Labels, row[j]) {
						c.Kind, c.Labels = Label, append(c.Labels, row[j])
					}
					v = float64(slices.Index(c.Labels, row[j]))
				}
				c.Values = append(c.Values, v)
			}
			table.Columns = append(table.Columns, c)
		}
		return table
	})
}
