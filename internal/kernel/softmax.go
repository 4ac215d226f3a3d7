package kernel

import (
	"math"

	"github.com/tphakala/simd/f64"
)

// Softmax replaces each point's scores by its chances, given the class y of each and room for two numbers a point.
// The padding gets 0.
// It returns the sum of their cross-entropies, which is finite for any finite scores.
func Softmax(z Matrix, y, room []float64) (sum float64) {
	highest, total := room[:len(y)], room[len(y):2*len(y)]
	clear(total)
	copy(highest, z.Row(0))
	for class := 1; class < z.Height; class++ {
		for i, score := range z.Row(class)[:len(y)] {
			highest[i] = max(highest[i], score)
		}
	}
	for class := range z.Height {
		row := z.Row(class)[:len(y)]
		f64.Sub(row, row, highest)
	}
	for i, class := range y {
		sum -= z.Cells[int(class)*z.Width+i]
	}
	expOfNegatives(z)
	// The point's own class is added to the total last, which keeps the digits of a tiny loss.
	own := highest
	for i, class := range y {
		cell := &z.Cells[int(class)*z.Width+i]
		own[i], *cell = *cell, 0
	}
	for class := range z.Height {
		f64.Add(total, total, z.Row(class)[:len(y)])
	}
	product := 0.0 // ∏ total − 1, so that one log serves many points
	for i, class := range y {
		rest := total[i] + (own[i] - 1)
		total[i], z.Cells[int(class)*z.Width+i] = 1+rest, own[i]
		if product = product*total[i] + rest; product > 1e200 {
			sum, product = sum+math.Log1p(product), 0
		}
	}
	for class := range z.Height {
		row := z.Row(class)[:len(y)]
		f64.Div(row, row, total)
		clear(z.Row(class)[len(y):])
	}
	return sum + math.Log1p(product)
}
