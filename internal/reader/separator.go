package reader

import (
	"slices"
	"strings"
)

const (
	sampleRows  = 500
	sampleBytes = 128 << 10
)

type separator struct {
	name    string
	mark    rune
	prepare func(string) string
}

// separators are in order of rank: a comma is more often part of a cell than a tab is.
var separators = []separator{
	{"tab", '\t', nil},
	{"semicolon", ';', nil},
	{"bar", '|', nil},
	{"comma", ',', nil},
	{"wide-comma", '，', nil},
	{"spaces", ' ', func(text string) string { return markGaps(text, 1, ' ') }},
	{"gaps", '\t', func(text string) string { return markGaps(text, 2, '\t') }}, // cells may hold single spaces
}

func separatorNames() (names []string) {
	for _, s := range separators {
		names = append(names, s.name)
	}
	return names
}

func isAligned(separator string) bool { return separator == "spaces" || separator == "gaps" }

// markGaps trims each line and puts one mark in place of each tab or long enough run of spaces.
func markGaps(text string, least int, mark byte) string {
	out := make([]byte, 0, len(text))
	gap := 0
	for _, b := range []byte(text) {
		switch {
		case b == ' ':
			gap++
			continue
		case b == '\t':
			gap += least
			continue
		case gap == 0 || b == '\n' || len(out) == 0 || out[len(out)-1] == '\n':
		case gap >= least:
			out = append(out, mark)
		default:
			out = append(out, ' ')
		}
		out, gap = append(out, b), 0
	}
	return string(out)
}

// fit measures how well a separator cuts the start of a file.
type fit struct {
	separator
	width  int     // the usual number of cells
	rows   int     // that have it
	wider  bool    // some row with a value has more
	values float64 // the share of the usual rows' cells that are numbers or dates
	valued int     // rows with a number or date
}

func measure(s separator, sample string) fit {
	g, _ := s.split(sample, sampleRows)
	rows := slices.DeleteFunc(g.withoutComments(g.rows), func(r row) bool { return r.written < 2 })
	f := fit{separator: s}
	f.width, f.rows = usualWidth(rows)
	for _, r := range rows {
		values := len(slices.DeleteFunc(g.filled(r), func(cell string) bool { return !isValue(cell) }))
		f.wider = f.wider || values > 0 && r.written > f.width
		if r.written == f.width {
			f.values += float64(values) / float64(f.width*f.rows)
			f.valued += min(values, 1)
		}
	}
	return f
}

// fittingSeparator takes the highest in rank of those that cut about as many rows into values
// as the best does. In a file without values, rows of equal length count instead.
func fittingSeparator(text string) separator {
	sample := text
	if len(text) > sampleBytes {
		line, _, _ := strings.Cut(text[sampleBytes:], "\n")
		sample = text[:sampleBytes+min(len(line), sampleBytes)]
	}
	var fits []fit
	mostValued, mostRows := 0, 0
	for _, s := range separators {
		f := measure(s, sample)
		fits = append(fits, f)
		mostValued, mostRows = max(mostValued, f.valued), max(mostRows, f.rows)
	}
	best := fits[slices.IndexFunc(fits, func(f fit) bool {
		if 3*mostValued > mostRows {
			return 2*f.valued > mostValued
		}
		return 2*f.rows > mostRows || mostRows == 0
	})]
	aligned, gaps := fits[len(fits)-2], fits[len(fits)-1]
	if gaps.rows > aligned.rows && gaps.valued >= aligned.valued || gaps.rows == aligned.rows && gaps.values > aligned.values {
		aligned = gaps
	}
	switch {
	case isAligned(best.name),
		best.name == "comma" && aligned.rows >= best.rows && aligned.values > best.values+0.01,      // the commas are decimal
		best.name == "tab" && best.wider && aligned.width == best.width && aligned.rows > best.rows: // tabs were doubled to line up
		return aligned.separator
	}
	return best.separator
}
