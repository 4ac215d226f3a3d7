package dataset

import (
	"math"
	"slices"
	"strings"
	"time"

	"downhill/internal/i18n"
)

// readDates reads the column as dates, if it is one. Cells such as 03/04/2025 wait for settleOrder.
func (d *draft) readDates() bool {
	if !d.startsWithDates() {
		return false
	}
	days := make([][3]float64, len(d.Values))
	var counts [3]int
	for row := range days {
		by, ok := readDate(d.cell(row))
		if !ok {
			by = [3]float64{math.NaN(), math.NaN(), math.NaN()}
		}
		days[row] = by
		for order, day := range by {
			if !math.IsNaN(day) {
				counts[order]++
			}
		}
	}
	most := slices.Max(counts[:])
	first := slices.Index(counts[:], most)
	for order, count := range counts {
		d.orders[order] = count == most
	}
	for row, by := range days {
		if d.Values[row] = by[first]; math.IsNaN(by[first]) && !isGap(d.cell(row)) {
			d.strays = append(d.strays, row)
		}
		for order, day := range by {
			if d.orders[order] && day != by[first] && !(math.IsNaN(day) && math.IsNaN(by[first])) {
				d.open = append(d.open, row)
				break
			}
		}
	}
	d.Kind = Date
	return d.tolerates(most)
}

func (d *draft) startsWithDates() bool {
	dates, others := 0, 0
	for row := 0; row < len(d.Values) && dates+others < 20; row++ {
		_, isDate := readDate(d.cell(row))
		_, isNumber := readNumeral(d.cell(row))
		switch {
		case isDate && (!isNumber || d.cell(row)[0] == '0'): // 01.2024 is a month, 11.2024 may be a number
			dates++
		case !isDate && !isGap(d.cell(row)):
			others++
		}
	}
	return dates > others
}

// settleOrder reads cells such as 03/04/2025 in the one order that fits the whole column, else
// as the option says, else as the other columns prove. It then counts days from the earliest.
func (d *draft) settleOrder(all []*draft, option string, report *Report) error {
	if len(d.open) > 0 {
		order, err := d.chooseOrder(all, option)
		if err != nil {
			return err
		}
		for _, row := range d.open {
			by, _ := readDate(d.cell(row))
			d.Values[row] = by[order]
		}
		if example := d.open[0]; !math.IsNaN(d.Values[example]) {
			report.note("dataset.read_as", "Name", d.Name, "Cell", d.cell(example), "Value", showDay(d.Values[example]))
		}
	}
	earliest := math.Inf(1)
	for _, day := range d.Values {
		if day < earliest {
			earliest = math.Floor(day)
		}
	}
	for row := range d.Values {
		d.Values[row] -= earliest
	}
	d.Since = showDay(earliest)[:len(time.DateOnly)]
	return nil
}

func (d *draft) chooseOrder(all []*draft, option string) (int, error) {
	if order := slices.Index(orderNames[:], option); order >= 0 && d.orders[order] {
		return order, nil
	}
	var shared []int
	var answers []Answer
	example := d.open[0]
	by, _ := readDate(d.cell(example))
	for order, fits := range d.orders {
		if !fits {
			continue
		}
		if !slices.ContainsFunc(all, func(other *draft) bool { return other.Kind == Date && !other.orders[order] }) {
			shared = append(shared, order)
		}
		sample := ""
		if !math.IsNaN(by[order]) {
			sample = showDay(by[order])
		}
		answers = append(answers, answer(orderNames[order], sample))
	}
	switch {
	case len(shared) == 1:
		return shared[0], nil
	case d.orders[dmy] && strings.Count(d.cell(example), ".") == 2: // where dots are used, the day comes first
		return dmy, nil
	}
	return 0, ask("dates", i18n.M("dataset.which_dates", "Name", d.Name, "Line", d.line(example), "Cell", d.cell(example)), answers...)
}
