package kernel

import "math"

// Each of these changes a Matrix in place. Package simd has a tanh and a sigmoid too, but not to every digit.

// Tanh replaces each z by tanh z.
func Tanh(z Matrix) {
	if isWide {
		squash(z.Cells, 2, 1, -1, 1)
		return
	}
	for i, value := range z.Cells {
		z.Cells[i] = math.Tanh(value)
	}
}

// Sigmoid replaces each z by 1/(1 + e^−z).
func Sigmoid(z Matrix) {
	if isWide {
		squash(z.Cells, -1, 0, 1, 1)
		return
	}
	for i, value := range z.Cells {
		z.Cells[i] = 1 / (1 + math.Exp(-value))
	}
}

// expOfNegatives replaces each z ≤ 0 by eᶻ, or by 0 where that is under about 1e-304.
func expOfNegatives(z Matrix) {
	if isWide {
		squash(z.Cells, 1, 1, -1e-304, 0) // it stops at e⁻⁷⁰⁰, which is just under that
		rectify(z.Cells)
		return
	}
	expMinusAbs(z.Cells, z.Cells)
}

// ReLU replaces each z by max(0, z).
func ReLU(z Matrix) {
	if isWide {
		rectify(z.Cells)
		return
	}
	for i, value := range z.Cells {
		z.Cells[i] = max(0, value)
	}
}

// TimesHump multiplies each δ by (a − low)·(1 − a). That is the slope of tanh where low is −1, and the sigmoid's where it is 0.
func TimesHump(delta, a Matrix, low float64) {
	outputs := a.Cells[:len(delta.Cells)]
	if isWide {
		timesHump(delta.Cells, outputs, low)
		return
	}
	for i, output := range outputs {
		delta.Cells[i] *= (output - low) * (1 - output)
	}
}

// TimesStep multiplies each δ by the slope of ReLU: 1 where a is above 0, and 0 elsewhere.
func TimesStep(delta, a Matrix) {
	outputs := a.Cells[:len(delta.Cells)]
	if isWide {
		timesStep(delta.Cells, outputs)
		return
	}
	for i, output := range outputs {
		if !(output > 0) {
			delta.Cells[i] = 0
		}
	}
}

// SquashCost estimates the nanoseconds that Tanh or Sigmoid takes for a number.
func SquashCost() float64 {
	if isWide {
		return 0.65
	}
	return 8
}
