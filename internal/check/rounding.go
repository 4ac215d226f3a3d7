package check

import (
	"math"
	"slices"
)

// format is the usual precision of some numbers. It tells a 0.5 that stands for 0.500000 from a rounded one.
type format struct{ place, digits int }

// formatsOf gives the median precision of the plain numbers and of those with an exponent.
func formatsOf(fields []field) map[bool]format {
	formats := map[bool]format{}
	for _, scientific := range []bool{false, true} {
		var places, digits []int
		for _, f := range fields {
			if f.scientific == scientific {
				places, digits = append(places, f.place), append(digits, f.digits)
			}
		}
		if slices.Sort(places); len(places) > 0 {
			slices.Sort(digits)
			formats[scientific] = format{places[(len(places)-1)/2], digits[len(digits)/2]}
		}
	}
	return formats
}

// radius is half a unit of the last digit that the format would have printed, whether
// it fixes the decimals or the significant digits.
func (usual format) radius(f field) float64 {
	place := usual.place
	if f.factored {
		place = f.place
	}
	if f.value != 0 {
		place = max(place, f.place+f.digits-usual.digits)
	}
	return 0.5 * math.Pow10(min(f.place, place))
}

// roundingOf gives how far each number may be from the one that the program held.
func roundingOf(rows [][]field) [][]float64 {
	if len(rows) == 0 {
		return nil
	}
	columns, moving := make([][]field, len(rows[0])), make([]bool, len(rows[0]))
	var telling []field
	for j := range columns {
		for _, row := range rows {
			columns[j], moving[j] = append(columns[j], row[j]), moving[j] || row[j].value != rows[0][j].value
		}
		if moving[j] {
			telling = append(telling, columns[j]...)
		}
	}
	if telling == nil {
		telling = rows[0]
	}
	const fewDigits = 2
	shared, radii := formatsOf(telling), make([][]float64, len(rows))
	tiny := slices.IndexFunc(telling, func(f field) bool { return f.scientific && f.value != 0 && math.Abs(f.value) < 1e-3 })
	for j, column := range columns {
		own := formatsOf(slices.Compact(slices.Clone(column))) // nor does one that comes to rest at 6
		for i, f := range column {
			usual, ok := shared[f.scientific]
			if len(rows) == 1 && f.digits > fewDigits { // so many seldom come of dropping zeros, and each value may have its own format
				usual = format{f.place, f.digits}
			} else if moving[j] || !ok { // a column stuck at 0.0 shows nothing of its own format
				usual = own[f.scientific]
			}
			if f.value == 0 && f.place >= -1 && !f.scientific && tiny >= 0 { // anything else would have been written as that one is
				f = telling[tiny]
				usual = shared[true]
			}
			radii[i] = append(radii[i], usual.radius(f))
		}
	}
	return radii
}

// likelyNoise is the coarsest arithmetic that may have printed the trace.
func (t *trace) likelyNoise() float64 {
	if t.maybeSingle() {
		return singleNoise
	}
	return doubleNoise
}

// maybeSingle tells whether the program may have worked in float32, as PyTorch does.
func (t *trace) maybeSingle() bool {
	for _, point := range t.points {
		for j, v := range point.Values {
			if math.Abs(float64(float32(v))-v) > point.radius[j]+1e-15*math.Abs(v) && (t.shows != Losses || math.Abs(v) < math.MaxFloat32) {
				return false
			}
		}
	}
	return true
}
