package network

import "gonum.org/v1/gonum/floats"

// Layout says where each parameter stands: layer by layer and unit by unit, each unit as (b, w₁, …).
// Layer 0 is the inputs, and the last is the output. Units and inputs count from 0.
type Layout struct {
	// Sizes counts the units of each layer.
	Sizes []int
	// Biases is 1, or 0 where no unit has one.
	Biases int
}

// Bias stands in the place of an input, for a unit's bias.
const Bias = -1

// Depth counts the layers that have parameters, and so is the number of the last.
func (l Layout) Depth() int { return len(l.Sizes) - 1 }

// IsDeep tells whether there is a hidden layer.
func (l Layout) IsDeep() bool { return l.Depth() > 1 }

// perUnit counts the parameters of one unit of a layer.
func (l Layout) perUnit(layer int) int { return l.Biases + l.Sizes[layer-1] }

// Span gives a layer's parameters as from…to−1.
func (l Layout) Span(layer int) (from, to int) {
	for k := 1; k <= layer; k++ {
		from, to = to, to+l.Sizes[k]*l.perUnit(k)
	}
	return from, to
}

// of is a layer's part of the parameters, or of a gradient.
func (l Layout) of(layer int, params []float64) []float64 {
	from, to := l.Span(layer)
	return params[from:to]
}

// Size counts the parameters.
func (l Layout) Size() int {
	_, size := l.Span(l.Depth())
	return size
}

// Index finds the weight with which a unit takes an input, or its Bias.
func (l Layout) Index(layer, unit, input int) int {
	from, _ := l.Span(layer)
	return from + unit*l.perUnit(layer) + l.Biases + input
}

// Place is the inverse of Index.
func (l Layout) Place(j int) (layer, unit, input int) {
	for layer = 1; j >= l.Sizes[layer]*l.perUnit(layer); layer++ {
		j -= l.Sizes[layer] * l.perUnit(layer)
	}
	return layer, j / l.perUnit(layer), j%l.perUnit(layer) - l.Biases
}

// IsBias implements descent.Biased.
func (l Layout) IsBias(j int) bool {
	_, _, input := l.Place(j)
	return input == Bias
}

// Unit picks out one unit's parameters.
func (l Layout) Unit(params []float64, layer, unit int) (bias float64, weights []float64) {
	if l.Biases == 1 {
		bias = params[l.Index(layer, unit, Bias)]
	}
	return bias, params[l.Index(layer, unit, 0):][:l.Sizes[layer-1]]
}

// Lengths measures a gradient in each layer, starting with layer 1.
func (l Layout) Lengths(gradient []float64) []float64 {
	lengths := make([]float64, l.Depth())
	for k := range lengths {
		lengths[k] = floats.Norm(l.of(k+1, gradient), 2)
	}
	return lengths
}

// UnitCount counts the units after the inputs.
func (l Layout) UnitCount() (count int) {
	for _, size := range l.Sizes[1:] {
		count += size
	}
	return count
}
