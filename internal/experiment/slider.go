package experiment

import (
	"math"

	"downhill/internal/descent"
	"downhill/internal/number"
)

// SliderStops counts the rates on the slider.
const SliderStops = 201

// Slider is the range of rates worth trying. It does not depend on the experiment's own rate.
type Slider struct {
	Rates []float64
	// Limit is the stability limit, which is Rates[LimitStop] exactly. It may be nil.
	Limit     *descent.Limit
	LimitStop int
}

// Slider spaces rates evenly on a log scale around the stability limit.
func (e *Experiment) Slider() Slider {
	limit, anchor := descent.LimitOf(e.Problem, &e.Method), descent.TypicalRate(e.Problem, &e.Method)
	below, above := 4.0, 1.0 // in powers of ten
	switch {
	case limit == nil:
	case limit.Kind != descent.Guaranteed:
		below, above = 2.5, 0.5
	case e.Regression.Loss == descent.Squared:
		below, above = 3, 1
	default: // a bounded gradient takes far more than the guaranteed rate to throw the run about
		below, above = 2.5, 2.5
	}
	stride := (below + above) / (SliderStops - 1)
	s := Slider{make([]float64, SliderStops), limit, int(math.Round(below / stride))}
	for i := range s.Rates {
		s.Rates[i] = number.Round(anchor*math.Pow(10, float64(i-s.LimitStop)*stride), 3)
	}
	if limit != nil {
		s.Rates[s.LimitStop] = limit.Alpha
	}
	return s
}
