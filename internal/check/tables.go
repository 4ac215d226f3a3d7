package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// table is a run of records with equally many fields.
type table []record

// tables lists the ways to read the output as a table.
// It need not choose among them: only the right one will follow the steps of any descent.
func (s *sheet) tables() (tables []table) {
	for _, records := range [][]record{s.lines, s.joinBrackets(), splitAtBrackets(s.plain)} {
		worded := shapes(records, func(r record) string { return r.wording })
		for _, t := range slices.Concat(worded, interleaved(worded), shapes(records, func(record) string { return "" })) {
			if len(t) >= 2 && !slices.ContainsFunc(tables, t.same) {
				tables = append(tables, t)
			}
		}
	}
	return tables
}

// atLeast gives the tables that can be read as so many fields wide, with their step numbers, the longest first.
func atLeast(tables []table, steps table, width int) (wide []table) {
	for _, t := range tables {
		if len(t[0].fields) == 1 && width > 1 {
			t = chunked(t, width)
		}
		if len(t) >= 2 && len(t[0].fields) >= width {
			wide = append(wide, t.numbered(steps, width))
		}
	}
	slices.SortStableFunc(wide, longestFirst)
	return wide
}

// series reads a history that was printed as one list, on however many lines, as a column.
// It gives none unless a line, or a flat list that wraps, holds more numbers than one pass would print.
func (s *sheet) series(size int) []table {
	const besideParameters = 2
	isLong := func(r record) bool { return len(table{r}.free(-1)) > size+besideParameters }
	from := slices.IndexFunc(s.lines, isLong)
	for _, list := range s.joinBrackets() {
		if from < 0 && strings.Count(list.text, "[") == 1 && isLong(list) {
			from = list.line - 1
		}
	}
	if from < 0 {
		return nil
	}
	var column table
	for i, r := range s.lines[from:] {
		if i > 0 && r.wording != "" || len(column) > mostPartial {
			break
		}
		if title, _, isList := strings.Cut(s.plain[from], "["); i == 0 && isList { // a title may hold a number too, as "first 5 costs" does
			_, inTitle := lex(title)
			r.fields = r.fields[min(len(inTitle), len(r.fields)):]
		}
		for _, f := range r.fields {
			if f.role == unlabelled || f.role == lossValue {
				f.role = unlabelled
				column = append(column, record{line: r.line, text: r.text, fields: []field{f}, stacked: r.wording == "" && i == 0 && !strings.Contains(r.text, "[")})
			}
		}
	}
	if len(column) < 2 {
		return nil
	}
	return []table{column}
}

// same tells whether two tables have the same numbers on the same lines.
func (t table) same(other table) bool {
	return slices.EqualFunc(t, other, func(a, b record) bool { return a.line == b.line && slices.Equal(a.fields, b.fields) })
}

func longestFirst(a, b table) int { return cmp.Compare(len(b), len(a)) }

func lexed(line int, shown, plain string) record {
	wording, fields := lex(plain)
	return record{line: line, text: strings.TrimSpace(shown), wording: wording, fields: fields}
}

func joined(parts []record) record {
	var texts, wordings []string
	var fields []field
	for _, part := range parts {
		texts, wordings, fields = append(texts, part.text), append(wordings, part.wording), append(fields, part.fields...)
	}
	return record{line: parts[0].line, text: strings.Join(texts, "\n"), wording: strings.Join(wordings, ""), fields: fields}
}

// joinBrackets makes one record of a column vector, or of an array that wraps. It gives nil if there are none.
func (s *sheet) joinBrackets() (records []record) {
	lines, plain := s.lines, s.plain
	if !slices.ContainsFunc(plain, func(text string) bool { return strings.Count(text, "[") > strings.Count(text, "]") }) {
		return nil
	}
	depth, from := 0, 0
	for i, text := range plain {
		if depth = max(0, depth+strings.Count(text, "[")-strings.Count(text, "]")); depth == 0 {
			records, from = append(records, joined(lines[from:i+1])), i+1
		}
	}
	return records
}

// splitAtBrackets makes a record of each item where a whole history was printed as one list.
func splitAtBrackets(plain []string) (records []record) {
	for i, text := range plain {
		for _, closing := range []string{"]", "}", ")"} {
			const fewest = 4 // a record's own brackets are rarely so many
			if items := strings.SplitAfter(text, closing); len(items) > fewest {
				for _, item := range items {
					records = append(records, lexed(i+1, strings.TrimLeft(item, ", "), item))
				}
				break
			}
		}
	}
	return records
}

// shapes groups the records that look alike, and keeps the largest few groups. The rest are stray lines.
func shapes(records []record, look func(record) string) (tables []table) {
	index, rank := map[string]int{}, 0
	for _, r := range records {
		if len(r.fields) == 0 {
			continue
		}
		r.rank, rank = rank, rank+1
		key := look(r) + strconv.Itoa(len(r.fields))
		if _, known := index[key]; !known {
			index[key], tables = len(tables), append(tables, nil)
		}
		tables[index[key]] = append(tables[index[key]], r)
	}
	slices.SortStableFunc(tables, longestFirst)
	const most = 8
	return tables[:min(len(tables), most)]
}

// interleaved joins the shapes that are about equally long, for programs that print a pass on several lines.
func interleaved(tables []table) (merged []table) {
	for len(tables) > 1 {
		count := 1
		for count < len(tables) && len(tables[count]) >= max(2, len(tables[0])-1) {
			count++
		}
		if count > 1 {
			merged = append(merged, zipped(tables[:count]))
		}
		tables = tables[count:]
	}
	return merged
}

// zipped takes the next record of each table in turn.
func zipped(tables []table) (zip table) {
	tables = slices.SortedFunc(slices.Values(tables), func(a, b table) int { return cmp.Compare(a[0].line, b[0].line) })
	for i := range len(slices.MaxFunc(tables, longestFirst)) { // the shortest
		var parts []record
		for _, t := range tables {
			parts = append(parts, t[i])
		}
		zip = append(zip, joined(parts))
	}
	return zip
}

// chunked reads a column of numbers as one parameter after another, unless other numbers come between them.
func chunked(t table, size int) (chunks table) {
	for parts := range slices.Chunk(t[:len(t)/size*size], size) {
		if parts[size-1].rank-parts[0].rank != size-1 {
			return nil
		}
		chunk := joined(parts)
		chunk.stacked = true
		chunks = append(chunks, chunk)
	}
	return chunks
}
