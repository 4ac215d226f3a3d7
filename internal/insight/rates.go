package insight

import (
	"math"

	"downhill/internal/chart"
	"downhill/internal/descent"
)

// Rates is α by step, at enough steps that straight lines between them follow it.
type Rates struct {
	Steps  []int        `json:"steps"`
	Values chart.Series `json:"values"`
}

// RatesOf is nil for a run with neither a schedule nor a warm-up.
func RatesOf(run *descent.Run) *Rates {
	m := run.Method
	if m.Schedule.Equation == nil && m.Warmup <= 1 || run.Steps() < 2 {
		return nil
	}
	// Steps crowd towards the start, as they do on a long run's log axis, and a stretch that bends is split.
	const stretches, bend = 32, 0.002
	rates := &Rates{[]int{0}, chart.Series{m.Rate(0)}}
	var reach func(from, to int)
	reach = func(from, to int) {
		middle := (from + to) / 2
		straight := m.Rate(from) + (m.Rate(to)-m.Rate(from))*float64(middle-from)/float64(to-from)
		if math.Abs(m.Rate(middle)-straight) > bend*m.BaseRate(middle) && len(rates.Steps) < 400 {
			reach(from, middle)
			reach(middle, to)
			return
		}
		rates.Steps, rates.Values = append(rates.Steps, to), append(rates.Values, m.Rate(to))
	}
	for i := 1; i <= stretches; i++ {
		if from, to := rates.Steps[len(rates.Steps)-1], (run.Steps()-1)*i*i/(stretches*stretches); to > from {
			reach(from, to)
		}
	}
	return rates
}
