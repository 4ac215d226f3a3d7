package descent

import "slices"

// Thin picks the steps that draw the run: the first ones, the last, and from each of about
// `stretches` stretches the highest and lowest of the loss and of the given parameters.
// Every n-th step would instead turn a zigzag into a smooth line.
func (r *Run) Thin(stretches int, params ...int) []int {
	var kept []int
	widest := r.Steps()/stretches + 1
	for from := 0; from <= r.Steps(); {
		// Stretches start narrow, because most of the way is covered in the first steps.
		to := min(from+min(widest, 1+4*from/stretches), r.Steps()+1)
		first := len(kept)
		kept = appendExtremes(kept, r.Losses, 1, from, to)
		for _, j := range params {
			kept = appendExtremes(kept, r.params[j:], r.size, from, to)
		}
		if to > r.Steps() {
			kept = append(kept, r.Steps())
		}
		slices.Sort(kept[first:])
		kept = kept[:first+len(slices.Compact(kept[first:]))]
		from = to
	}
	return kept
}

func appendExtremes(kept []int, values []float64, stride, from, to int) []int {
	lowest, highest := from, from
	for step := from + 1; step < to; step++ {
		if value := values[step*stride]; value < values[lowest*stride] {
			lowest = step
		} else if value > values[highest*stride] {
			highest = step
		}
	}
	return append(kept, lowest, highest)
}
