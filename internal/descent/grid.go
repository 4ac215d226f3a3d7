package descent

import (
	"context"
	"math"
)

// GridSearch tries count values of each of one or two parameters across the box,
// with the others as in base, and returns the best point tried.
func GridSearch(ctx context.Context, p Problem, base []float64, axes []int, box Box, count int) (Minimum, error) {
	objective := p.Objective()
	params := append([]float64(nil), base...)
	best := Minimum{append([]float64(nil), base...), math.MaxFloat64}
	for _, point := range gridPoints(box, len(axes), count) {
		for k, j := range axes {
			params[j] = point[k]
		}
		if loss := objective(params, nil); loss < best.Loss && !math.IsInf(loss, 0) {
			copy(best.Params, params)
			best.Loss = loss
		}
		if ctx.Err() != nil {
			return best, ctx.Err()
		}
	}
	return best, nil
}
