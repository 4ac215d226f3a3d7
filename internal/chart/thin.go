package chart

import (
	"math"
	"slices"

	"downhill/internal/descent"
)

// Thin picks the steps that draw the run: the first ones, the last, and from each of about
// `stretches` stretches the highest and lowest of the loss and of the given parameters.
// Every n-th step would instead turn a zigzag into a smooth line.
func Thin(r *descent.Run, stretches int, params ...int) (drawn []int) {
	widest := r.Steps()/stretches + 1
	// Each number's lowest and highest in the stretch so far, the loss's last.
	type extreme struct {
		step  int
		value float64
	}
	lows, highs := make([]extreme, len(params)+1), make([]extreme, len(params)+1)
	for from := 0; from <= r.Steps(); {
		// Stretches start narrow, because most of the way is covered in the first steps.
		step, to := from, min(from+min(widest, 1+4*from/stretches), r.Steps()+1)
		for ; step < to; step = r.NextKept(step + 1) {
			for k := range lows {
				here := extreme{step, r.Losses[step]}
				if k < len(params) {
					here.value = r.Params(step)[params[k]]
				}
				if step == from || here.value < lows[k].value {
					lows[k] = here
				}
				if step == from || here.value > highs[k].value {
					highs[k] = here
				}
			}
		}
		for k := range lows {
			drawn = append(drawn, lows[k].step, highs[k].step)
		}
		from = step
	}
	drawn = append(drawn, r.Steps())
	slices.Sort(drawn)
	return slices.Compact(drawn)
}

// SampleSteps picks about count steps up to the last one given, closer together early on. Only that one may need a replay.
func SampleSteps(r *descent.Run, last, count int) (steps []int) {
	for i := range count {
		step := max(i, int(float64(last)*math.Pow(float64(i)/float64(count), 1.7)))
		steps = append(steps, min(last, r.NextKept(step)))
	}
	return slices.Compact(append(steps, last))
}
