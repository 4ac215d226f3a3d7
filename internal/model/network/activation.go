package network

import (
	"math"

	"downhill/internal/descent/loss"
	"downhill/internal/kernel"
)

// Activation is the bend that a hidden unit gives its sum: a = f(z).
type Activation struct {
	Name  string
	Value func(z float64) float64
	// Slope is f′(z), found from the unit's output a.
	Slope func(a float64) float64
	// Saturates tells a function that levels off on both sides. Any other is off below 0.
	Saturates bool

	// bend is f″/f′ = bend[0] + bend[1]·a.
	bend [2]float64
	// apply and chain are Value, and multiplying by Slope, for many points at once.
	apply func(z kernel.Matrix)
	chain func(delta, a kernel.Matrix)
}

// The activations.
var (
	Tanh = &Activation{
		Name: "tanh", Value: math.Tanh, Slope: func(a float64) float64 { return 1 - a*a }, Saturates: true,
		bend: [2]float64{0, -2}, apply: kernel.Tanh, chain: func(delta, a kernel.Matrix) { kernel.TimesHump(delta, a, -1) },
	}
	ReLU = &Activation{
		Name: "relu", Value: func(z float64) float64 { return max(0, z) }, Slope: kernel.Sign,
		apply: kernel.ReLU, chain: kernel.TimesStep,
	}
	Sigmoid = &Activation{
		Name: "sigmoid", Value: loss.Log.Probability, Slope: func(a float64) float64 { return a * (1 - a) }, Saturates: true,
		bend: [2]float64{1, -2}, apply: kernel.Sigmoid, chain: func(delta, a kernel.Matrix) { kernel.TimesHump(delta, a, 0) },
	}

	Activations = []*Activation{Tanh, ReLU, Sigmoid}
)
