package descent

import (
	"gonum.org/v1/gonum/floats"
)

// Sketch is a quick stand-in for the Objective's loss, for pictures that need thousands of values.
// Past limit rows it uses an even sample, tilted to agree with the true loss and gradient at the anchor.
func (r *Regression) Sketch(anchor []float64, limit int) (loss func(params []float64) float64, rows int) {
	exact := r.Objective()
	if r.train.Len() <= limit || r.Loss == Squared {
		return func(params []float64) float64 { return exact(params, nil) }, r.Rows()
	}
	sample := r.Train.Pick(Sample(r.Rows(), limit)).meanOver(limit, r.Loss, r.L2)
	tilt, sampleGradient := make([]float64, r.Size()), make([]float64, r.Size())
	lift := exact(anchor, tilt) - sample(anchor, sampleGradient)
	floats.Sub(tilt, sampleGradient)
	if r.best == nil {
		clear(tilt) // far from the anchor a tilt would outweigh a loss that tends to 0
	}
	lift -= floats.Dot(tilt, anchor)
	return func(params []float64) float64 { return sample(params, nil) + lift + floats.Dot(tilt, params) }, limit
}

// Sample picks at most limit of n rows, one at random from each of limit equal stretches.
func Sample(n, limit int) []int {
	indices := Sequence(min(n, limit))
	random := NewRandom(0, 0)
	for k := range indices {
		from, to := k*n/len(indices), (k+1)*n/len(indices)
		indices[k] = from + int(random.Next()%uint64(to-from))
	}
	return indices
}
