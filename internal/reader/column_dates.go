package reader

import (
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
	"downhill/internal/notation"
)

// readDates reads the column as dates, if it is one. Cells such as 03/04/2025 wait for settleOrder.
func (c *columnReader) readDates() bool {
	if !c.startsWithDates() {
		return false
	}
	days := make([][3]float64, len(c.Values))
	var counts [3]int
	for row := range days {
		days[row], _ = notation.ReadDate(c.cell(row))
		for order, day := range days[row] {
			if !math.IsNaN(day) {
				counts[order]++
			}
		}
	}
	most := slices.Max(counts[:])
	first := slices.Index(counts[:], most)
	for order, count := range counts {
		c.orders[order] = count == most
	}
	for row, by := range days {
		if c.Values[row] = by[first]; math.IsNaN(by[first]) && !isGap(c.cell(row)) {
			c.strays = append(c.strays, row)
		}
		for order, day := range by {
			if c.orders[order] && day != by[first] && !(math.IsNaN(day) && math.IsNaN(by[first])) {
				c.undecided = append(c.undecided, row)
				break
			}
		}
	}
	c.Kind = dataset.Date
	return c.tolerates(most)
}

func (c *columnReader) startsWithDates() bool {
	dates, others := 0, 0
	for row := 0; row < len(c.Values) && dates+others < 20; row++ {
		_, isDate := notation.ReadDate(c.cell(row))
		_, isNumber := notation.ReadNumeral(c.cell(row))
		switch {
		case isDate && (!isNumber || c.cell(row)[0] == '0'): // 01.2024 is a month, 11.2024 may be a number
			dates++
		case !isDate && !isGap(c.cell(row)):
			others++
		}
	}
	return dates > others
}

// settleOrder reads cells such as 03/04/2025 in the one order that fits the whole column, else
// as the option says, else as the other columns prove. It then counts days from the earliest.
func (c *columnReader) settleOrder(all []*columnReader, option string, report *Report) error {
	if len(c.undecided) > 0 {
		order, err := c.chooseOrder(all, option)
		if err != nil {
			return err
		}
		for _, row := range c.undecided {
			by, _ := notation.ReadDate(c.cell(row))
			c.Values[row] = by[order]
		}
		if example := c.undecided[0]; !math.IsNaN(c.Values[example]) {
			report.note("dataset.read_as", "Name", c.Name, "Cell", c.cell(example), "Value", notation.ShowDay(c.Values[example]))
		}
	}
	earliest, _, _ := c.Extent(math.NaN())
	earliest = math.Floor(earliest)
	floats.AddConst(-earliest, c.Values)
	c.Since = notation.ShowDay(earliest)[:len(time.DateOnly)]
	return nil
}

func (c *columnReader) chooseOrder(all []*columnReader, option string) (int, error) {
	if order := slices.Index(notation.OrderNames[:], option); order >= 0 && c.orders[order] {
		return order, nil
	}
	var shared []int
	var answers []Answer
	example := c.undecided[0]
	by, _ := notation.ReadDate(c.cell(example))
	for order, fits := range c.orders {
		if !fits {
			continue
		}
		if !slices.ContainsFunc(all, func(other *columnReader) bool { return other.Kind == dataset.Date && !other.orders[order] }) {
			shared = append(shared, order)
		}
		sample := ""
		if !math.IsNaN(by[order]) {
			sample = notation.ShowDay(by[order])
		}
		answers = append(answers, answer(notation.OrderNames[order], sample))
	}
	switch {
	case len(shared) == 1:
		return shared[0], nil
	case c.orders[notation.DMY] && strings.Count(c.cell(example), ".") == 2: // where dots are used, the day comes first
		return notation.DMY, nil
	}
	return 0, ask("dates", i18n.M("dataset.which_dates", "Name", c.Name, "Line", c.line(example), "Cell", c.cell(example)), answers...)
}
