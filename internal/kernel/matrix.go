package kernel

import "github.com/tphakala/simd/f64"

// Lanes is the number of points that the widest loop takes at once.
const Lanes = 8

// Matrix has a row for each unit of a layer, and a column for each point. Its Width is a multiple of Lanes.
type Matrix struct {
	Cells         []float64
	Height, Width int
}

// Row is one unit's numbers.
func (m Matrix) Row(i int) []float64 { return m.Cells[i*m.Width:][:m.Width] }

// From leaves out the rows before i.
func (m Matrix) From(i int) Matrix { return Matrix{m.Cells[i*m.Width:], m.Height - i, m.Width} }

// Weights is a matrix within a list of parameters. Entry (i, k) is Values[i·Down + k·Across].
type Weights struct {
	Values       []float64
	Down, Across int
}

// Product sets out to w·in.
func Product(out Matrix, w Weights, in Matrix) {
	if isWide {
		wideProduct(out, w, in)
		return
	}
	clear(out.Cells)
	for i := range out.Height {
		for k := range in.Height {
			f64.AddScaled(out.Row(i), w.Values[i*w.Down+k*w.Across], in.Row(k))
		}
	}
}

// AddDots adds a·bᵀ to sums, row after row.
func AddDots(sums []float64, a, b Matrix) {
	if isWide {
		wideAddDots(sums, a, b)
		return
	}
	for i := range a.Height {
		for k := range b.Height {
			sums[i*b.Height+k] += Dot(a.Row(i), b.Row(k))
		}
	}
}

// ProductCost estimates the nanoseconds for each point that Product or AddDots takes, with w of that shape.
func ProductCost(height, width int) float64 {
	if isWide { // it takes four rows at once
		return 0.045 * float64((height+3)/4*4*(width+1))
	}
	return 0.2 * float64(height*width)
}
