package tune

import (
	"math"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
)

// SliderStops counts the rates on the slider.
const SliderStops = 201

// Slider is the range of rates worth trying. It does not depend on the experiment's own rate.
type Slider struct {
	Rates []float64
	// Limit is the stability limit, which is Rates[LimitStop] exactly. It may be nil.
	Limit     *diagnose.Limit
	LimitStop int
}

// NewSlider spaces rates evenly on a log scale around the stability limit.
func NewSlider(e *experiment.Experiment) Slider {
	limit, anchor := diagnose.LimitOf(e.Problem, &e.Method), diagnose.TypicalRate(e.Problem, &e.Method)
	// In powers of ten. The more steps there are, the smaller a rate must be to count as too small.
	below, above := max(2, min(4, 0.3+math.Log10(float64(e.Method.Steps)))), 1.0
	switch {
	case e.IsLayered():
		// Units that level off bear far more than unscaled columns would suggest.
		below, above = 2.7, max(1.3, min(4, -math.Log10(anchor)))
	case limit == nil:
		below = 4
	case limit.Kind != model.Guaranteed:
		above = 0.4
	case e.Problem.Shape().FarCurvature < math.Inf(1): // a bounded gradient takes far more than the guaranteed rate to throw the run about
		above = 2.5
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
