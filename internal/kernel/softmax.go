package kernel

import (
	"math"

	"github.com/tphakala/simd/f64"
)

// Softmax replaces each point's scores by its chances, given at most BlockRows points and the class y of each.
// It returns the sum of their cross-entropies, which is finite for any finite scores.
func Softmax(z Matrix, y []float64) (sum float64) {
	var highestRoom, restRoom [BlockRows]float64
	highest, rest := highestRoom[:len(y)], restRoom[:len(y)]
	copy(highest, z.Row(0))
	for class := 1; class < z.Height; class++ {
		for i, score := range z.Row(class)[:len(y)] {
			highest[i] = max(highest[i], score)
		}
	}
	for i, class := range y {
		sum += highest[i] - z.Cells[int(class)*z.Width+i]
	}
	// Rest is the sum of e^(z − highest), less the 1 of the highest itself. Adding that last keeps the digits of a tiny loss.
	var onesRoom [BlockRows]float64
	ones := onesRoom[:len(y)]
	for class := range z.Height {
		row := z.Row(class)[:len(y)]
		f64.Sub(row, row, highest)
		expMinusAbs(row, row)
		for i, e := range row {
			one := math.Floor(e)
			ones[i] += one
			rest[i] += e - one
		}
	}
	product := 0.0 // ∏(1 + rest) − 1, so that one log serves many points
	for i := range rest {
		rest[i] += ones[i] - 1
		if product = product*(1+rest[i]) + rest[i]; product > 1e200 {
			sum, product = sum+math.Log1p(product), 0
		}
	}
	f64.AddScalar(rest, rest, 1)
	for class := range z.Height {
		row := z.Row(class)[:len(y)]
		f64.Div(row, row, rest)
	}
	return sum + math.Log1p(product)
}
