package descent

import "math"

// Optimizer turns a gradient into a direction; the step is then θ ← θ − α·direction.
// The definitions and constants are PyTorch's.
type Optimizer struct {
	Name string
	// direct updates the memory and fills in the direction. Steps count from 1.
	direct func(direction, gradient []float64, memory Memory, beta float64, step int)
	// stability is the largest α·λ that settles on a parabola of curvature λ.
	// It is nil where the length of a step does not grow with the gradient.
	stability func(beta float64) float64
	// UsesBeta tells whether β has any effect.
	UsesBeta bool
}

// Memory is what an optimiser carries from step to step, per parameter.
type Memory struct {
	Velocity []float64 // v, or Adam's mean gradient m
	Squares  []float64 // s, the sum or mean of squared gradients
}

// Constants of the adaptive optimisers.
const (
	AdaGradEpsilon = 1e-10
	RMSPropDecay   = 0.99
	AdamBeta2      = 0.999
	Epsilon        = 1e-8
)

// Optimizers lists them all, the default first.
var Optimizers = []*Optimizer{Plain, Fixed, Momentum, Nesterov, AdaGrad, RMSProp, Adam}

// Plain is gradient descent: direction = g.
var Plain = &Optimizer{
	Name:      "gd",
	direct:    func(d, g []float64, _ Memory, _ float64, _ int) { copy(d, g) },
	stability: func(float64) float64 { return 2 },
}

// Fixed takes steps of one length: direction = sign(g).
var Fixed = &Optimizer{
	Name: "fixed",
	direct: func(d, g []float64, _ Memory, _ float64, _ int) {
		for j := range d {
			d[j] = sign(g[j])
		}
	},
}

// Momentum keeps rolling: v ← βv + g, direction = v.
var Momentum = &Optimizer{
	Name: "momentum",
	direct: func(d, g []float64, m Memory, beta float64, _ int) {
		for j := range d {
			m.Velocity[j] = beta*m.Velocity[j] + g[j]
			d[j] = m.Velocity[j]
		}
	},
	stability: func(beta float64) float64 { return 2 * (1 + beta) },
	UsesBeta:  true,
}

// Nesterov looks ahead: v ← βv + g, direction = g + βv.
var Nesterov = &Optimizer{
	Name: "nesterov",
	direct: func(d, g []float64, m Memory, beta float64, _ int) {
		for j := range d {
			m.Velocity[j] = beta*m.Velocity[j] + g[j]
			d[j] = g[j] + beta*m.Velocity[j]
		}
	},
	stability: func(beta float64) float64 { return 2 * (1 + beta) / (1 + 2*beta) },
	UsesBeta:  true,
}

// AdaGrad slows each parameter by its whole past: s ← s + g², direction = g/(√s + ε).
var AdaGrad = &Optimizer{
	Name: "adagrad",
	direct: func(d, g []float64, m Memory, _ float64, _ int) {
		for j := range d {
			m.Squares[j] += g[j] * g[j]
			d[j] = g[j] / (math.Sqrt(m.Squares[j]) + AdaGradEpsilon)
		}
	},
}

// RMSProp slows it by its recent past: s ← 0.99s + 0.01g², direction = g/(√s + ε).
var RMSProp = &Optimizer{
	Name: "rmsprop",
	direct: func(d, g []float64, m Memory, _ float64, _ int) {
		for j := range d {
			m.Squares[j] = RMSPropDecay*m.Squares[j] + (1-RMSPropDecay)*g[j]*g[j]
			d[j] = g[j] / (math.Sqrt(m.Squares[j]) + Epsilon)
		}
	},
}

// Adam averages both: m ← βm + (1−β)g, s ← β₂s + (1−β₂)g², direction = m̂/(√ŝ + ε).
var Adam = &Optimizer{
	Name: "adam",
	direct: func(d, g []float64, m Memory, beta float64, step int) {
		meanShare, squareShare := AdamShares(beta, step)
		for j := range d {
			m.Velocity[j] = beta*m.Velocity[j] + (1-beta)*g[j]
			m.Squares[j] = AdamBeta2*m.Squares[j] + (1-AdamBeta2)*g[j]*g[j]
			d[j] = m.Velocity[j] / meanShare / (math.Sqrt(m.Squares[j]/squareShare) + Epsilon)
		}
	},
	UsesBeta: true,
}

// AdamShares are 1 − βᵗ and 1 − β₂ᵗ. Dividing by them gives m̂ and ŝ, undoing the start at zero.
func AdamShares(beta float64, step int) (mean, squares float64) {
	return 1 - math.Pow(beta, float64(step)), 1 - math.Pow(AdamBeta2, float64(step))
}
