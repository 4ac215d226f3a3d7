package network

import (
	"math"

	"downhill/internal/model"
)

// Params implements model.Problem. A random start has no biases.
func (n *Network) Params() []model.Param {
	params := make([]model.Param, n.Size())
	for j := range params {
		params[j] = model.Param{Role: model.Intercept, Symbol: "b", Index: j + 1}
		if layer, _, input := n.Place(j); input != Bias {
			bound := n.startBound(layer)
			params[j] = model.Param{Role: model.Weight, Symbol: "w", Index: j + 1, Random: [2]float64{-bound, bound}}
		}
	}
	return params
}

// startBound keeps the signal about as strong from layer to layer: Glorot's rule, or He's for ReLU, which drops half of it.
func (n *Network) startBound(layer int) float64 {
	if n.IsDeep() && !n.Activation.Saturates {
		return math.Sqrt(6 / float64(n.Sizes[layer-1]))
	}
	return math.Sqrt(6 / float64(n.Sizes[layer-1]+n.Sizes[layer]))
}
