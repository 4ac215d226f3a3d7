package reader

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
	"downhill/internal/notation"
)

// maxRecord bounds one record, for which encoding/csv spends 40 bytes a cell.
const maxRecord = 1 << 20

// splitText cuts text into cells, at the named separator or at the one that fits.
func splitText(text, name string) (*grid, error) {
	text, sep := cutSepLine(text)
	if i := slices.Index(separatorNames(), name); i >= 0 {
		sep = separators[i]
	} else if sep.mark == 0 {
		sep = fittingSeparator(text)
	}
	return sep.split(text, maxLines)
}

// split stops with a refusal, and the rows so far, when there are more than limit.
func (s separator) split(text string, limit int) (*grid, error) {
	if s.prepare != nil {
		text = s.prepare(text)
	}
	lines := min(strings.Count(text, "\n"), limit) + 1
	g := newGrid(s.name, lines, lines+strings.Count(text, string(s.mark)))
	g.text.Grow(len(text))
	g.quoted = strings.Contains(text, `"`)
	source := &io.LimitedReader{}
	buffer := bufio.NewReader(source)
	open := func(text string) *csv.Reader {
		source.R, source.N = strings.NewReader(text), maxRecord
		buffer.Reset(source)
		reader := csv.NewReader(buffer)
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = s.mark, -1, true
		reader.TrimLeadingSpace = s.mark != '\t' // it would swallow the tabs of empty cells
		return reader
	}
	reader, line, offset := open(text), 1, 0
	for len(g.rows) <= limit {
		rest := strings.TrimLeft(text[offset:], "\n") // the reader skips these too
		if rest == "" {
			return g, nil
		}
		line += len(text) - offset - len(rest)
		start := len(text) - len(rest)
		source.N = maxRecord + int64(start-offset)
		cells, err := reader.Read()
		record := text[start:max(start, int(reader.InputOffset()))]
		offset = int(reader.InputOffset())
		_, damaged := errors.AsType[*csv.ParseError](err)
		if damaged {
			record, text, _ = strings.Cut(rest, "\n")
		}
		if len(record) >= maxRecord {
			return g, i18n.Refuse("file", "dataset.long_line", "Line", line, "Limit", dataset.MaxColumns)
		}
		if damaged {
			// A stray quotation mark must not swallow the lines after it, so its line is read alone.
			reader = open(strings.ReplaceAll(strings.TrimRight(record, " "), `" `+string(s.mark), `"`+string(s.mark)))
			reader.LazyQuotes = true
			cells, _ = reader.Read()
			reader, offset = open(text), 0
		}
		g.add(line, cells)
		line += max(1, strings.Count(record, "\n"))
	}
	return g, tooManyRows()
}

// cutSepLine blanks Excel's "sep=;" line and gives the separator that it names.
func cutSepLine(text string) (string, separator) {
	first, _, _ := strings.Cut(text, "\n")
	mark, ok := strings.CutPrefix(strings.ToLower(strings.Trim(notation.Clip(first), `"`)), "sep=")
	if !ok || mark == "" {
		return text, separator{}
	}
	var sep separator
	if i := slices.IndexFunc(separators, func(s separator) bool { return strings.HasPrefix(mark, string(s.mark)) }); i >= 0 {
		sep = separators[i]
	} else if len(mark) == 1 && mark[0] > '"' {
		sep = separator{name: mark, mark: rune(mark[0])}
	}
	return text[len(first):], sep
}
