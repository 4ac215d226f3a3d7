package explain

import (
	"slices"
	"strconv"
	"strings"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// The beats of one step.
const (
	Predict = 1 + iota
	MeasureErrors
	FindGradient
	Move
)

// Sheet is "This step, in numbers" with blanks. It is sent once; each step then sends only its Values.
type Sheet struct {
	// Title and Note are slots of plain text.
	Title, Note int
	// Columns is the table of rows, which a surface lacks.
	Columns []TableColumn
	// TotalLabel is the slot that names the table's last row.
	TotalLabel int
	Lines      []Line
	// Hidden counts the parameters that are not written out.
	Hidden int

	e      *experiment.Experiment
	lang   *i18n.Lang
	params []model.Param
	shown  []int
	slots  []func(*descent.Move) string
	// prepare, if there is one, does the work that the slots share.
	prepare func(*descent.Move)
}

// Line is one formula, in pieces between which it may wrap, or else a remark.
type Line struct {
	Beat   int
	Pieces []Math
	Remark i18n.Message
	// Slot, if not 0, is plain text that follows the remark.
	Slot int
}

// NewSheet lays out a step of the experiment's own model and optimiser.
func NewSheet(l *i18n.Lang, e *experiment.Experiment) *Sheet {
	s := &Sheet{e: e, lang: l, params: e.Problem.Params(), shown: slices.Compact(slices.Sorted(slices.Values(e.Display.Axes)))}
	if e.Network != nil {
		s.shown = []int{Chosen(e)}
	}
	s.Hidden = e.Problem.Size() - len(s.shown)
	s.Title = s.text(func(m *descent.Move) string { return strconv.Itoa(m.From) + " → " + strconv.Itoa(m.From+1) })
	s.Note = s.text(s.batchNote)
	if e.Regression != nil {
		s.layTable()
	} else if e.Network != nil {
		s.layNetwork()
	}
	s.layRate()
	for _, j := range s.shown {
		s.layGradient(j)
		if e.Method.InTurn { // each parameter moves before the next gradient is found
			s.layUpdate(j)
		}
	}
	s.layWhole()
	for _, j := range s.shown {
		if !e.Method.InTurn {
			s.layUpdate(j)
		}
	}
	s.line(Move, row(symbol("L", "loss"), sign(":"),
		s.value(func(m *descent.Move) float64 { return m.LossBefore }), sign("→"),
		s.value(func(m *descent.Move) float64 { return m.LossAfter })))
	return s
}

// Values fills in the blanks for one move.
func (s *Sheet) Values(move *descent.Move) []string {
	if s.prepare != nil {
		s.prepare(move)
	}
	values := make([]string, len(s.slots))
	for i, slot := range s.slots {
		values[i] = slot(move)
	}
	return values
}

// Symbols lists each meaning once: by its symbol, or by a blank where only numbers have it.
func (s *Sheet) Symbols() (symbols []Math) {
	var visit func(m Math)
	visit = func(m Math) {
		switch i := slices.IndexFunc(symbols, func(o Math) bool { return o.Meaning == m.Meaning }); {
		case m.Meaning == "":
		case i < 0:
			symbols = append(symbols, m)
		case symbols[i].Slot > 0 && m.Slot == 0:
			symbols[i] = m
		}
		for _, kid := range m.Kids {
			visit(kid)
		}
	}
	for _, column := range s.Columns {
		visit(column.Head)
	}
	for _, line := range s.Lines {
		visit(row(line.Pieces...))
	}
	return symbols
}

func (s *Sheet) text(slot func(*descent.Move) string) int {
	s.slots = append(s.slots, slot)
	return len(s.slots)
}

type quantity func(*descent.Move) float64

func (s *Sheet) value(of quantity) Math {
	return Math{Tag: "mn", Slot: s.text(func(m *descent.Move) string { return number.Show(of(m)) })}
}

// factor is a value that follows a sign, and so needs brackets if it is negative or has a power of ten.
func (s *Sheet) factor(of quantity) Math {
	return Math{Tag: "mn", Slot: s.text(func(m *descent.Move) string {
		text := number.Show(of(m))
		if strings.ContainsAny(text, "−×") {
			return "(" + text + ")"
		}
		return text
	})}
}

func (s *Sheet) line(beat int, pieces ...Math) {
	s.Lines = append(s.Lines, Line{Beat: beat, Pieces: pieces})
}

func (s *Sheet) remark(beat int, id string, args ...any) {
	s.Lines = append(s.Lines, Line{Beat: beat, Remark: i18n.M(id, args...)})
}

// equation writes "left = filled = result".
func (s *Sheet) equation(beat int, left, filled, result Math) {
	s.line(beat, left, row(equals, filled), row(equals, result))
}

func (s *Sheet) param(j int) Math {
	if s.e.Network != nil { // the sheet has just one, and names it in words
		return symbol(s.params[j].Symbol, "chosen")
	}
	return s.indexed(symbol(s.params[j].Symbol, ""), j).meaning(string(s.params[j].Role))
}

// indexed numbers a weight or a feature, where there are several.
func (s *Sheet) indexed(base Math, j int) Math {
	if s.params[j].Index == 0 {
		return base
	}
	return below(base, numeral(strconv.Itoa(s.params[j].Index)))
}

func (s *Sheet) isWeight(j int) bool { return s.params[j].Role == model.Weight }

func (s *Sheet) derivative(j int) Math {
	return partial(symbol("L", ""), s.param(j).meaning("")).meaning("gradient")
}

func (s *Sheet) layGradient(j int) {
	result := s.value(func(m *descent.Move) float64 { return m.Gradient[j] }).meaning("gradient")
	r := s.e.Design
	if r == nil {
		s.line(FindGradient, row(s.derivative(j), equals, result))
		return
	}
	formula := over(row(symbol("Σ", "sum"), s.share(j)), symbol("n", "rows"))
	filled := over(s.value(s.total(j)), s.value(func(m *descent.Move) float64 { return float64(batchSize(s.e, m)) }))
	if r.L2 > 0 && s.isWeight(j) {
		formula = row(formula, plus, symbol("λ", "penalty"), s.param(j))
		filled = row(filled, plus, numeral(number.Show(r.L2)), times, s.factor(func(m *descent.Move) float64 { return m.Before[j] }))
	}
	s.equation(FindGradient, row(s.derivative(j), equals, formula), filled, result)
}
