package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"downhill/internal/i18n"
)

const maxFooter = 10

var (
	totalWords = wordSet("total totals subtotal итого итог всего 合计 总计 小计 合計 總計 gesamt summe")
	// These can also be labels, so they count only at the foot of a table.
	summaryWords = wordSet("sum grand average avg mean median count std stdev сумма среднее общий 平均 平均值 平均分 总和")
)

// The notes on lines that are left out, in the order in which they are shown.
var leftOutNotes = []string{"dataset.left_above", "dataset.left_comment", "dataset.left_units", "dataset.left_header", "dataset.left_words",
	"dataset.left_ragged", "dataset.left_total", "dataset.left_below"}

// findBody keeps those of the rows below the header that are data, and notes every other line.
func (l *layout) findBody(rows []row, report *Report) error {
	if len(rows) == 0 {
		return nil
	}
	why := map[int]string{} // by line
	end := l.tableEnd(rows)
	for _, r := range rows[end:] {
		why[r.line] = "dataset.left_below"
	}
	short, totals := 0, 0
	for _, r := range rows[:end] {
		if r.written < l.width {
			short++
		}
		if l.isTotal(r) {
			totals++
		}
	}
	// Where many rows are short, whatever wrote them omits empty last cells.
	omitsBlanks := l.separator == "" || !isAligned(l.separator) && short > 2 && 5*short > end
	var ragged lineList
	l.body = make([]row, 0, end)
	for i, r := range rows[:end] {
		switch {
		case i == 0 && l.header != nil && l.isUnits(r):
			why[r.line] = "dataset.left_units"
		case l.header != nil && l.same(r, *l.header):
			why[r.line] = "dataset.left_header"
		case totals > 0 && totals <= end/5+1 && l.isTotal(r): // more would be a category, as in men, women, total
			why[r.line] = "dataset.left_total"
		case l.isProse(r):
			why[r.line] = "dataset.left_words"
		case r.used > l.width, r.written < l.width && !omitsBlanks && !l.lacksOnlyText(r):
			why[r.line] = "dataset.left_ragged"
			ragged.add(r.line)
		default:
			l.body = append(l.body, r)
		}
	}
	if ragged.count > 0 && ragged.count >= len(l.body) {
		return i18n.Refuse("file", "dataset.ragged", "Line", ragged.ranges[0][0], "Cells", l.width)
	}
	for n := 0; n < maxFooter && len(l.body) > 1; n++ {
		note := l.footer()
		if note == "" {
			break
		}
		why[l.body[len(l.body)-1].line] = note
		l.body = l.body[:len(l.body)-1]
	}
	l.noteLeftOut(why, rows[0].line, report)
	var padded lineList
	for _, r := range l.body {
		if r.written < l.width && l.separator != "" {
			padded.add(r.line)
		}
	}
	report.noteLines("dataset.padded", padded)
	return nil
}

func (l *layout) noteLeftOut(why map[int]string, start int, report *Report) {
	lines := make([]lineList, len(leftOutNotes))
	body := l.body
	for _, r := range l.rows {
		note := why[r.line]
		switch {
		case len(body) > 0 && body[0].line == r.line:
			body = body[1:]
			continue
		case l.header != nil && l.header.line == r.line:
			continue
		case note != "":
		case r.line < start && l.commentMark(r) == "":
			note = "dataset.left_above"
		default:
			note = "dataset.left_comment"
		}
		lines[slices.Index(leftOutNotes, note)].add(r.line)
	}
	for i, note := range leftOutNotes {
		report.noteLines(note, lines[i], "Cells", l.width)
	}
}

// tableEnd finds where a second table starts: after a gap, under a header of its own.
func (l *layout) tableEnd(rows []row) int {
	for i := 2; i < len(rows)-1; i++ {
		afterGap := rows[i].line > rows[i-1].line+1 && rows[i-1].line == rows[i-2].line+1 || rows[i-1].used == 1
		if afterGap && l.isNames(rows[i]) && (l.header == nil || !l.same(rows[i], *l.header)) {
			return i
		}
	}
	return len(rows)
}

// isProse reports whether a row has words where numbers belong, and no numbers.
func (l *layout) isProse(r row) bool {
	if first := slices.Index(l.numeric, true); first < 0 || isValue(l.cell(r, first)) {
		return false
	}
	t := l.tally(r)
	return t.values == 0 && t.words > 0 || strings.Contains(l.cell(r, r.used-1), "----") && t.values == 0
}

func (l *layout) isUnits(r row) bool {
	cells := l.filled(r)
	return slices.Contains(l.numeric, true) && l.tally(r).values == 0 && areUnits(cells) && !slices.ContainsFunc(cells, isMissing)
}

func (l *layout) lacksOnlyText(r row) bool {
	return r.used > 1 && !isAligned(l.separator) && !slices.Contains(l.numeric[min(r.written, len(l.numeric)):], true)
}

func (l *layout) isTotal(r row) bool {
	cell, _ := l.lead(r)
	return len(cell) < 20 && !isDigit(cell[0]) && totalWords[fold(strings.TrimRight(cell, ":："))]
}

// footer gives the note for the body's last row, if that is not data.
func (l *layout) footer() string {
	last, above := l.body[len(l.body)-1], l.body[:len(l.body)-1]
	cell, column := l.lead(last)
	word := firstWord(cell)
	switch {
	case totalWords[word] || summaryWords[word] || l.isNumeric(column) && (word == "min" || word == "max"):
		if !slices.ContainsFunc(above, func(r row) bool { return firstWord(l.cell(r, column)) == word }) {
			return "dataset.left_total"
		}
	case !isValue(cell) && strings.Contains(cell, ": ") && !strings.Contains(l.cell(above[len(above)-1], column), ":") &&
		(l.isNumeric(column) || last.line > above[len(above)-1].line+1): // Source: our survey, 2024
		return "dataset.left_words"
	case last.used == column+1 && !isValue(cell) && !isGap(cell) && strings.ContainsAny(cell, " :："):
		if len(l.filled(above[0])) > 1 && len(l.filled(above[len(above)-min(len(above), 10)])) > 1 {
			return "dataset.left_words"
		}
	case l.sumsUp(last, above):
		return "dataset.left_total"
	}
	return ""
}

func firstWord(cell string) string {
	if end := strings.IndexFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		cell = cell[:end]
	}
	return fold(cell)
}

// sumsUp reports whether each number in the last row is the sum of its column. With few rows
// that happens by chance (1, 2, 3), so it then takes an empty cell as well.
func (l *layout) sumsUp(last row, above []row) bool {
	if len(above) < 3 || len(above) < 8 && len(l.filled(last)) == l.width {
		return false
	}
	proven := false
	for column := range l.numeric {
		total, ok := readNumeral(l.cell(last, column))
		if !ok {
			continue
		}
		var sums [2]float64
		size, terms := 0.0, 0
		for _, r := range above {
			if n, ok := readNumeral(l.cell(r, column)); ok && n.value(point) != 0 {
				sums[point], sums[comma] = sums[point]+n.value(point), sums[comma]+n.value(comma)
				size, terms = max(size, math.Abs(n.value(point))), terms+1
			}
		}
		matches := func(mark int) bool { return math.Abs(sums[mark]-total.value(mark)) <= 1e-6*math.Abs(sums[mark]) }
		if !matches(point) && !matches(comma) {
			return false
		}
		proven = proven || terms >= 3 && math.Abs(total.value(point)) > size
	}
	return proven
}
