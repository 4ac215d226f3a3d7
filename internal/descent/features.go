package descent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Term is one column of the model: the product of the features with these indices.
type Term []int

// CountTerms is len(Terms(features, degree)), found without listing them.
func CountTerms(features, degree int) float64 {
	count := 1.0
	for k := 1; k <= degree; k++ {
		count = count * float64(features+k) / float64(k)
	}
	return count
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

// Scaling maps a column to (x − shift) / spread.
type Scaling struct {
	Name string
	fit  func(column []float64) (shift, spread float64)
}

// The scalings.
var (
	Unscaled = &Scaling{"none", func([]float64) (float64, float64) { return 0, 1 }}
	Standard = &Scaling{"standard", meanAndDeviation}
	MinMax   = &Scaling{"minmax", func(c []float64) (float64, float64) { return floats.Min(c), floats.Max(c) - floats.Min(c) }}

	Scalings = []*Scaling{Unscaled, Standard, MinMax}
)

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
func expand(terms []Term, x [][]float64, y []float64, indices []int) Rows {
	rows := newRows(len(indices), len(terms))
	gather(rows.Y, y, indices)
	for j, term := range terms {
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

func fitFeatures(terms []Term, scaling *Scaling, train Rows) Features {
	f := Features{terms, make([]float64, len(terms)), filled(len(terms), 1)}
	for j := 1; j < len(terms); j++ {
		shift, spread := scaling.fit(train.Columns[j])
		f.Shift[j] = shift
		if spread > 0 { // a constant column becomes zeros
			f.Spread[j] = spread
		}
	}
	return f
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

// Of returns the model's columns for new points, given as one slice per feature.
func (f Features) Of(x [][]float64) Rows {
	n := len(x[0])
	return f.scale(expand(f.Terms, x, make([]float64, n), Sequence(n)))
}

// Coefficients restates params in the data's own units.
func (f Features) Coefficients(params []float64) []float64 {
	own, shifted := slices.Clone(params), 0.0
	for j := 1; j < len(own); j++ {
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
