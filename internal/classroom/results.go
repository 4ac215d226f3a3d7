package classroom

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/i18n"
)

// Results is what every student has done on every screen.
type Results struct {
	Students []Student
	// Screens are in the order in which they were first answered. A caller that knows better may replace them.
	Screens []string

	answers map[cell]*Answer
}

type cell struct {
	student int
	screen  string
}

// Results reads a class's results.
func (s *Store) Results(ctx context.Context, code string) (*Results, error) {
	answers, err := readAnswers(ctx, s.DB, `TRUE`, code)
	if err != nil {
		return nil, err
	}
	results, began := &Results{answers: make(map[cell]*Answer, len(answers))}, map[string]int64{}
	for i, answer := range answers {
		results.answers[cell{answer.Student, answer.Screen}] = &answers[i]
		began[answer.Screen] = min(answer.firstAt, cmp.Or(began[answer.Screen], answer.firstAt))
	}
	results.Screens = slices.SortedFunc(maps.Keys(began), func(a, b string) int { return cmp.Or(cmp.Compare(began[a], began[b]), cmp.Compare(a, b)) })
	results.Students, err = s.Students(ctx, code)
	return results, err
}

// Of returns a student's answer on a screen, which has no attempts if they gave none.
func (r *Results) Of(student int, screen string) *Answer {
	if answer := r.answers[cell{student, screen}]; answer != nil {
		return answer
	}
	return &Answer{Student: student, Screen: screen}
}

// Column is a further column of the CSV.
type Column struct {
	Name string
	Text func(*Answer) string
}

// WriteCSV writes a row for each student and screen, as Excel expects it in the reader's language.
func (r *Results) WriteCSV(w io.Writer, lang *i18n.Lang, more ...Column) error {
	// Without the mark, Excel reads the system's old encoding.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.Comma, out.UseCRLF = rune(lang.T("class.csv_separator")[0]), true
	row := []string{"student", "screen", "first", "last", "attempts", "right", "first_right", "student_number"}
	for _, column := range more {
		row = append(row, column.Name)
	}
	_ = out.Write(row) // Error tells of any failure
	bit := map[bool]string{false: "0", true: "1"}
	for _, student := range r.Students {
		name := inert(student.Name, out.Comma)
		if looksNumeric.MatchString(name) {
			name = "'" + name
		}
		for _, screen := range r.Screens {
			a := r.Of(student.Number, screen)
			row = append(row[:0], name, inert(screen, out.Comma), inert(a.First, out.Comma), inert(a.Last, out.Comma),
				strconv.Itoa(a.Attempts), bit[a.Right], bit[a.FirstRight], strconv.Itoa(student.Number))
			for _, column := range more {
				row = append(row, inert(column.Text(a), out.Comma))
			}
			_ = out.Write(row)
		}
	}
	out.Flush()
	return out.Error()
}

var (
	// A spreadsheet would take such a name for a number, a date or a truth value, and drop its leading zeros.
	looksNumeric = regexp.MustCompile(`^(?i:[\d(.$][\d\s.,:/%()e+-]*|true|false)$`)
	plainNumber  = regexp.MustCompile(`^-[\d.]+(e[+-]?\d+)?$`)
)

// inert puts an apostrophe before anything that a spreadsheet would run as a formula. That includes what follows
// the other separator, where a spreadsheet set to another language starts a cell whatever the quotes say.
func inert(text string, separator rune) string {
	other := ";"
	if separator == ';' {
		other = ","
	}
	parts := strings.Split(text, other)
	for i, part := range parts {
		if bare := strings.TrimLeft(part, " \t\r\n\""); bare != "" && strings.ContainsRune("=+-@", rune(bare[0])) && !plainNumber.MatchString(bare) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, other)
}
