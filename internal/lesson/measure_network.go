package lesson

import (
	"downhill/internal/number"
)

// This file has the measures that look inside a network, or at how well any model tells classes apart.

// percent drops the arithmetic's own error, so that 29 rows of 100 meet a bound of 29.
func percent(share float64) float64 { return number.Round(100*share, 12) }

func validationAccuracy(t trial) float64 {
	n := t.AsNetwork()
	_, share := n.Scorer(n.Validation)(t.params())
	return percent(share)
}

func units(t trial) (total int) {
	for _, size := range t.Hidden {
		total += size
	}
	return total
}

// deadUnits counts the ReLU units that are off on every training row.
func deadUnits(t trial) (total int) {
	if !isDeep(t) {
		return 0
	}
	for _, dead := range t.Network.DeadUnits(t.params()) {
		total += dead
	}
	return total
}

// layerGradients is the length of the gradient in each layer, on all training rows.
func (t trial) layerGradients() []float64 {
	gradient := make([]float64, t.Problem.Size())
	t.Problem.Objective()(t.params(), gradient)
	return t.Network.Lengths(gradient)
}
