package linear

import (
	"gonum.org/v1/gonum/floats"

	"downhill/internal/random"
)

// Sketch implements model.Fitted. On a large table it uses an even sample, tilted to agree with the true loss
// and gradient at the anchor.
func (r *Regression) Sketch(anchor []float64) (_ func(params []float64) float64, sampled int) {
	const cells = 8000 // bounds the work on one point of a picture
	limit := max(200, min(500, cells/r.Size()))
	exact := r.train.meanOver(r.Rows(), r.Loss, r.L2)
	if r.train.Len() <= limit || r.Loss.IsQuadratic() {
		return func(params []float64) float64 { return exact(params, nil) }, 0
	}
	sample := r.Train.Pick(random.Sample(r.Rows(), limit)).meanOver(limit, r.Loss, r.L2)
	tilt, sampleGradient := make([]float64, r.Size()), make([]float64, r.Size())
	lift := exact(anchor, tilt) - sample(anchor, sampleGradient)
	floats.Sub(tilt, sampleGradient)
	if r.best == nil {
		clear(tilt) // far from the anchor a tilt would outweigh a loss that tends to 0
	}
	lift -= floats.Dot(tilt, anchor)
	return func(params []float64) float64 { return sample(params, nil) + lift + floats.Dot(tilt, params) }, limit
}
