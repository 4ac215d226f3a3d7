package descent

import "slices"

// Below this many nanoseconds, an objective is about as quick to compute as to look up.
const worthRecalling = 2000

// recalling answers from memory at the last few points. A run that has converged to the last digit stands still
// or hops between neighbouring floats, so its remaining steps cost almost nothing and come out exactly the same.
func recalling(objective Objective) Objective {
	var kept [4]struct {
		params, gradient []float64
		loss             float64
	}
	oldest := 0
	return func(params, gradient []float64) float64 {
		for i := range kept {
			if point := &kept[i]; len(point.gradient) >= len(gradient) && slices.Equal(point.params, params) {
				copy(gradient, point.gradient)
				return point.loss
			}
		}
		point := &kept[oldest]
		oldest = (oldest + 1) % len(kept)
		point.loss = objective(params, gradient)
		point.params, point.gradient = append(point.params[:0], params...), append(point.gradient[:0], gradient...)
		return point.loss
	}
}
