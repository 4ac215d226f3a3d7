package explain

import (
	"slices"
	"strconv"
	"strings"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/number"
)

// tableRows is how many of a step's rows are written out.
const tableRows = 4

// TableColumn is a column of the sheet's table. Cells and Total are slots; Total may be 0.
type TableColumn struct {
	Beat  int
	Head  Math
	Cells []int
	Total int
}

func batchSize(e *experiment.Experiment, m *descent.Move) int {
	if m.Batch == nil {
		return e.Problem.Rows()
	}
	return len(m.Batch)
}

// rowAt is the training row at place k among those that a move uses.
func rowAt(m *descent.Move, k int) int {
	if m.Batch == nil {
		return k
	}
	return m.Batch[k]
}

func (s *Sheet) layTable() {
	r := s.e.Regression
	column := func(beat int, head Math, total quantity, cell func(m *descent.Move, row int) string) {
		c := TableColumn{Beat: beat, Head: head}
		for k := range min(tableRows, s.e.Method.Batch) {
			c.Cells = append(c.Cells, s.text(func(m *descent.Move) string {
				if k >= batchSize(s.e, m) { // the last batch of a pass may be short
					return ""
				}
				return cell(m, rowAt(m, k))
			}))
		}
		if total != nil {
			c.Total = s.value(total).Slot
		}
		s.Columns = append(s.Columns, c)
	}
	numbers := func(beat int, head Math, total quantity, cell func(m *descent.Move, row int) float64) {
		column(beat, head, total, func(m *descent.Move, row int) string { return number.Show(cell(m, row)) })
	}
	score := func(m *descent.Move, row int) float64 { return r.Train.Score(row, m.Before) }

	column(Predict, symbol("i", "row"), nil, func(_ *descent.Move, row int) string { return strconv.Itoa(r.Fit().Sets[0][row] + 1) })
	if only := r.Size() - 1; only == r.Intercepts() {
		numbers(Predict, s.feature(only), nil, func(_ *descent.Move, row int) float64 { return r.Train.Columns[only][row] })
	}
	numbers(Predict, symbol("y", "target"), nil, func(_ *descent.Move, row int) float64 { return r.Train.Y[row] })
	without := map[bool]string{true: "_no_intercept"}[r.NoIntercept]
	if s.e.Logistic() {
		numbers(Predict, symbol("z", "score"+without), nil, score)
		numbers(Predict, symbol("p", "probability"), nil, func(m *descent.Move, row int) float64 { return r.Loss.Predict(score(m, row)) })
	} else {
		numbers(Predict, symbol("z", "prediction"+without), nil, score)
	}
	if r.Loss.Letter != "e" { // the slope is not the error itself
		numbers(MeasureErrors, symbol("e", "error"), nil, func(m *descent.Move, row int) float64 { return score(m, row) - r.Train.Y[row] })
	}
	if s.isWeight(s.shown[0]) {
		numbers(MeasureErrors, s.slope(), nil, func(m *descent.Move, row int) float64 { return s.rowSlope(m.Before, row) })
	}
	for _, j := range s.shown {
		beat, head := FindGradient, s.share(j).meaning("share")
		if !s.isWeight(j) {
			beat, head = MeasureErrors, s.share(j)
		}
		numbers(beat, head, s.total(j), s.rowShare(j))
	}
	s.TotalLabel = s.text(func(m *descent.Move) string { return s.lang.T("sheet.total", "Count", batchSize(s.e, m)) })
}

func (s *Sheet) feature(j int) Math {
	return s.indexed(symbol("x", ""), j).meaning(s.featureMeaning())
}

func (s *Sheet) featureMeaning() string {
	if s.e.Scaled() {
		return "scaled"
	}
	return "feature"
}

// slope is the symbol of a row's ∂ℓ/∂z.
func (s *Sheet) slope() Math { return symbol(s.e.Model.Loss.Letter, s.e.Model.Loss.Meaning) }

func (s *Sheet) rowSlope(params []float64, row int) float64 {
	r := s.e.Regression
	_, slope := r.Loss.Row(r.Train.Score(row, params), r.Train.Y[row])
	return slope
}

// share is the formula for what one row adds to the gradient of parameter j.
func (s *Sheet) share(j int) Math {
	if s.e.Network != nil {
		return row(symbol("∂", ""), rowLoss.meaning(""), words("/"), symbol("∂", ""), s.param(j).meaning("")).meaning("row_gradient")
	}
	slope := s.slope()
	if !s.isWeight(j) {
		return slope
	}
	if s.e.Method.InTurn && j > 0 {
		slope = row(slope.meaning(""), sign("′")).meaning("fresh_error")
	}
	return row(slope, times, s.feature(j))
}

func (s *Sheet) rowShare(j int) func(m *descent.Move, row int) float64 {
	return func(m *descent.Move, row int) float64 {
		params := m.Before
		if s.e.Method.InTurn {
			params = slices.Concat(m.After[:j], m.Before[j:])
		}
		return s.rowSlope(params, row) * s.e.Regression.Train.Columns[j][row]
	}
}

// total is the sum of the rows' shares, read back from the gradient so that no row is visited again.
func (s *Sheet) total(j int) quantity {
	return func(m *descent.Move) float64 {
		mean := m.Gradient[j]
		if s.isWeight(j) {
			mean -= s.e.Model.L2 * m.Before[j]
		}
		return mean * float64(batchSize(s.e, m))
	}
}

func (s *Sheet) batchNote(m *descent.Move) string {
	const mostListed = 12
	if m.Batch == nil {
		return ""
	}
	var rows []string
	for _, row := range m.Batch[:min(mostListed, len(m.Batch))] {
		rows = append(rows, strconv.Itoa(s.e.Fitted.Fit().Sets[0][row]+1))
	}
	if len(m.Batch) > mostListed {
		rows = append(rows, "…")
	}
	return s.lang.T("sheet.batch", "Pass", m.From/s.e.Method.Pass(s.e.Problem)+1, "Rows", strings.Join(rows, ", "))
}
