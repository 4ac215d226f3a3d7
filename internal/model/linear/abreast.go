package linear

import (
	"fmt"

	"downhill/internal/descent"
	"downhill/internal/expr"
	"downhill/internal/kernel"
)

// Formulas implements descent.Abreast for a squared loss that comes down to a few rows.
// They add up in the order of the Objective, so the digits are the same.
func (r *Regression) Formulas() *descent.Formulas {
	if !r.Loss.IsQuadratic() || r.train.Len() >= kernel.FewRows {
		return nil
	}
	f, params := &descent.Formulas{Loss: expr.Number(0), Total: true}, make([]*expr.Node, r.Size())
	for j := range params {
		params[j] = &expr.Node{Name: fmt.Sprint("param", j)}
		f.Variables, f.Slopes = append(f.Variables, params[j].Name), append(f.Slopes, expr.Number(0))
	}
	plus := func(sum, a, b *expr.Node) *expr.Node { return expr.Apply("+", sum, expr.Apply("*", a, b)) }
	for row, y := range r.train.Y {
		miss := expr.Number(0)
		for j, column := range r.train.Columns {
			miss = plus(miss, params[j], expr.Number(column[row]))
		}
		miss = expr.Apply("-", miss, expr.Number(y))
		for j, column := range r.train.Columns {
			f.Slopes[j] = plus(f.Slopes[j], miss, expr.Number(column[row]))
		}
		f.Loss = plus(f.Loss, expr.Apply("*", miss, miss), expr.Number(0.5))
	}
	rows, l2 := expr.Number(float64(r.Rows())), expr.Number(r.L2)
	f.Loss = expr.Apply("/", f.Loss, rows)
	for j, param := range params {
		if f.Slopes[j] = expr.Apply("/", f.Slopes[j], rows); r.L2 > 0 && !r.IsBias(j) {
			f.Slopes[j] = plus(f.Slopes[j], l2, param)
			f.Loss = plus(f.Loss, expr.Apply("*", expr.Apply("*", l2, param), param), expr.Number(0.5))
		}
	}
	return f
}
