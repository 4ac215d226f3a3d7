package dataset

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/number"
)

// readNumbers reads the column as numbers, if it is one. Cells such as 1,234 wait for settleMark.
func (d *draft) readNumbers() bool {
	units := d.scanNumbers(func(string) bool { return true })
	d.unit = ""
	for unit, count := range units {
		if count > units[d.unit] || count == units[d.unit] && unit < d.unit {
			d.unit = unit
		}
	}
	if len(units) > 1 {
		for unit := range units {
			if len(units) == 2 && units[""] > 0 && isUnit(unit) {
				d.unit = unit // written beside only some of the numbers
			}
		}
		// 5 kg and 300 g must not become 5 and 300.
		units = d.scanNumbers(func(unit string) bool { return unit == d.unit || unit == "" && isUnit(d.unit) })
	}
	count := 0
	for _, n := range units {
		count += n
	}
	if count == 0 {
		return false
	}
	d.Kind = Number
	// In 0, 1, 2+ or in 0, X the other cells are classes too.
	if classes := d.Classes(); len(d.strays) > 1 && classes != nil && (len(classes) == 1 || 9*len(d.strays) > count) {
		d.mixed = count > len(d.strays)
		return false
	}
	return d.tolerates(count)
}

// scanNumbers counts the numbers that it accepts, by unit.
func (d *draft) scanNumbers(accepts func(unit string) bool) map[string]int {
	d.open, d.strays, d.marks = nil, nil, [2]bool{}
	units, bare := map[string]int{}, 0
	workbook := d.layout.separator == ""
	for row := range d.Values {
		cell := d.cell(row)
		n, ok := readNumeral(cell)
		if !ok || !accepts(n.unit) {
			if d.Values[row] = math.NaN(); !isGap(cell) {
				d.strays = append(d.strays, row)
			}
			if 2*len(d.strays) > len(d.Values) {
				return nil
			}
			continue
		}
		switch d.Values[row] = n.value(point); {
		case workbook && !strings.Contains(cell, ","): // its own numbers have a point in every country
		case math.IsNaN(n.by[comma]):
			d.marks[point] = true
		case math.IsNaN(n.by[point]):
			d.marks[comma] = true
		case n.ambiguous():
			d.open = append(d.open, row)
		}
		if n.unit == "" {
			bare++
		} else {
			units[n.unit]++
		}
	}
	if bare > 0 {
		units[""] = bare
	}
	return units
}

// settleMark reads cells such as 1,234 by the mark that the column's other cells prove,
// else by the option, else by the mark that the other columns prove.
func (d *draft) settleMark(all []*draft, option string, report *Report) error {
	if len(d.open) == 0 {
		return nil
	}
	example := d.open[0]
	withComma := slices.IndexFunc(d.open, func(row int) bool { return strings.Contains(d.cell(row), ",") })
	if withComma >= 0 {
		example = d.open[withComma]
	}
	marks := d.marks
	if marks[point] == marks[comma] && option != "" {
		marks = [2]bool{option == "point", option == "comma"}
	}
	if marks == [2]bool{} {
		for _, other := range all {
			if other.Kind == Number {
				marks = [2]bool{marks[point] || other.marks[point], marks[comma] || other.marks[comma]}
			}
		}
	}
	// Semicolons come from countries where 1.234 can be a thousand; beside 950 it probably is.
	doubted := d.layout.separator == "semicolon" && marks == [2]bool{}
	if withComma < 0 && marks == [2]bool{} && (!doubted || len(d.open) == d.length()-d.Missing()) {
		marks[point] = true
	}
	n, _ := readNumeral(d.cell(example))
	if marks[point] == marks[comma] {
		return ask("decimal", i18n.M("dataset.which_decimal", "Name", d.Name, "Line", d.line(example), "Cell", d.cell(example),
			"Point", number.Exact(n.by[point]), "Comma", number.Exact(n.by[comma])),
			answer("point", number.Exact(n.by[point])), answer("comma", number.Exact(n.by[comma])))
	}
	mark := slices.Index(marks[:], true)
	if grouped := math.Abs(n.by[mark]) > math.Abs(n.by[1-mark]); grouped || doubted {
		report.note("dataset.read_as", "Name", d.Name, "Cell", d.cell(example), "Value", number.Exact(n.by[mark]))
	}
	for _, row := range d.open {
		n, _ := readNumeral(d.cell(row))
		d.Values[row] = n.by[mark]
	}
	return nil
}
