package linear

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/kernel"
)

// Term is one column of the model: the product of the features with these indices. The intercept's has none.
type Term []int

// Write spells a term such as a²b, given each feature's name, the sign for times and how to write a power.
func (t Term) Write(name func(feature int) string, times string, power func(exponent int) string) string {
	var factors []string
	for _, feature := range slices.Compact(slices.Clone(t)) {
		factor := name(feature)
		if exponent := len(t) - len(slices.DeleteFunc(slices.Clone(t), func(other int) bool { return other == feature })); exponent > 1 {
			factor += power(exponent)
		}
		factors = append(factors, factor)
	}
	return strings.Join(factors, times)
}

// Terms lists every product of features up to the degree, ordered 1, a, b, a², ab, b².
func Terms(features, degree int) []Term {
	terms := []Term{nil}
	for next := 0; next < len(terms) && len(terms[next]) < degree; next++ {
		shorter, first := terms[next], 0
		if len(shorter) > 0 {
			first = shorter[len(shorter)-1]
		}
		for feature := first; feature < features; feature++ {
			terms = append(terms, append(slices.Clone(shorter), feature))
		}
	}
	return terms
}

// Scaling maps a column to (x − shift) / spread. Without an intercept a shift would change the model,
// so the spread is then measured from 0.
type Scaling struct {
	Name     string
	fit      func(column []float64) (shift, spread float64)
	fromZero func(column []float64) (spread float64)
	// NumPy and NumPyFromZero say the same of the columns %[1]s.
	NumPy, NumPyFromZero string
}

// The scalings.
var (
	Unscaled = &Scaling{Name: "none"}
	Standard = &Scaling{"standard", meanAndDeviation, rootMeanSquare, "%[1]s.mean(axis=0), %[1]s.std(axis=0)", "np.sqrt(np.mean(%[1]s**2, axis=0))"}
	MinMax   = &Scaling{"minmax", lowestAndRange, kernel.Largest, "%[1]s.min(axis=0), np.ptp(%[1]s, axis=0)", "np.abs(%[1]s).max(axis=0)"}

	Scalings = []*Scaling{Unscaled, Standard, MinMax}
)

func lowestAndRange(column []float64) (float64, float64) {
	return floats.Min(column), floats.Max(column) - floats.Min(column)
}

func rootMeanSquare(column []float64) float64 {
	return floats.Norm(column, 2) / math.Sqrt(float64(len(column)))
}

// meanAndDeviation gives the population's, and exactly 0 as the deviation of a constant column.
func meanAndDeviation(column []float64) (mean, deviation float64) {
	if !slices.ContainsFunc(column, func(v float64) bool { return v != column[0] }) {
		return column[0], 0
	}
	return stat.PopMeanStdDev(column, nil)
}

// Features turns values in the data's own units into the columns that descent sees.
type Features struct {
	Terms         []Term
	Shift, Spread []float64 // per term
}

// expand multiplies out the terms for the given rows of x, before any scaling.
func (d *Design) expand(x [][]float64, y []float64, indices []int) Rows {
	rows := newRows(len(indices), len(d.Terms), d.Intercepts())
	gather(rows.Y, y, indices)
	for j, term := range d.Terms {
		column := rows.Columns[j]
		if len(term) == 0 {
			floats.AddConst(1, column)
			continue
		}
		gather(column, x[term[0]], indices)
		for _, feature := range term[1:] {
			for k, i := range indices {
				column[k] *= x[feature][i]
			}
		}
	}
	return rows
}

func (f *Features) fitScaling(scaling *Scaling, train Rows) {
	f.Shift, f.Spread = make([]float64, len(f.Terms)), slices.Repeat([]float64{1}, len(f.Terms))
	for j := train.intercepts; j < len(f.Terms) && scaling != Unscaled; j++ {
		if train.intercepts == 0 {
			f.Spread[j] = scaling.fromZero(train.Columns[j])
		} else {
			f.Shift[j], f.Spread[j] = scaling.fit(train.Columns[j])
		}
		f.Spread[j] = cmp.Or(f.Spread[j], 1) // a constant column becomes zeros
	}
}

func (f Features) scale(rows Rows) Rows {
	for j, column := range rows.Columns {
		if f.Shift[j] == 0 && f.Spread[j] == 1 {
			continue
		}
		for i := range column {
			column[i] = (column[i] - f.Shift[j]) / f.Spread[j]
		}
	}
	return rows
}

// Coefficients restates params in the data's own units.
func (f Features) Coefficients(params []float64) []float64 {
	own, shifted := slices.Clone(params), 0.0
	for j := range own {
		own[j] /= f.Spread[j]
		own[0] -= own[j] * f.Shift[j]
		shifted += math.Abs(own[j] * f.Shift[j])
	}
	if math.Abs(own[0]) < 5e-16*shifted { // all that is left is rounding
		own[0] = 0
	}
	return own
}

// params is the inverse of Coefficients.
func (f Features) params(coefficients []float64) []float64 {
	params := floats.MulTo(make([]float64, len(coefficients)), coefficients, f.Spread)
	params[0] += floats.Dot(coefficients, f.Shift)
	return params
}
