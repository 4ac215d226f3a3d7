package expr

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
)

// vectorForms do an operation at many points, to the same digits as apply does at each.
var vectorForms = map[string]func(to, a, b []float64){
	"+": f64.Add, "-": f64.Sub, "*": f64.Mul, "/": f64.Div,
	"sqrt": func(to, a, _ []float64) { f64.Sqrt(to, a) },
	"abs":  func(to, a, _ []float64) { f64.Abs(to, a) },
}

func oneByOne(apply func(a, b float64) float64) func(to, a, b []float64) {
	return func(to, a, b []float64) {
		for i := range to {
			to[i] = apply(a[i], b[i])
		}
	}
}

// constant is the value in a register that no variable or instruction fills, and otherwise NaN.
func (f *Formula) constant(register int) float64 {
	if register < f.Size() || slices.ContainsFunc(f.instructions, func(i instruction) bool { return i.to == register }) {
		return math.NaN()
	}
	return f.registers[register]
}

func (f *Formula) vectorForm(i instruction, isTotal bool) func(to, a, b []float64) {
	slowly := oneByOne(i.apply)
	switch exponent := f.constant(i.b); {
	case vectorForms[i.name] != nil:
		return vectorForms[i.name]
	case i.name == chain && (math.Abs(f.constant(i.a)) > 0 || isTotal):
		return f64.Mul
	case i.name == chain:
		return func(to, a, b []float64) {
			if f64.Mul(to, a, b); math.IsNaN(f64.Sum(to)) { // some 0 may have met a slope with no value
				slowly(to, a, b)
			}
		}
	case i.name == "^" && exponent == 2:
		return func(to, a, _ []float64) { f64.Mul(to, a, a) }
	case i.name == "^" && exponent == 3:
		return func(to, a, _ []float64) { f64.Mul(to, a, a); f64.Mul(to, to, a) }
	case i.name == "^" && exponent == 4:
		return func(to, a, _ []float64) { f64.Mul(to, a, a); f64.Mul(to, to, to) }
	}
	return slowly
}

// Abreast returns Evaluate for up to so many points at once. Params and gradient hold all the x, then all the y.
// With no room for the values it works out only what the gradient needs.
func (f *Formula) Abreast(most int) func(params, gradient, values []float64) {
	registers, forms := make([][]float64, len(f.registers)), make([]func(to, a, b []float64), len(f.instructions))
	for r, value := range f.registers {
		registers[r] = slices.Repeat([]float64{value}, most)
	}
	isTotal := f.IsTotal() // its slopes have values until they overflow
	inGradient := make([]bool, len(registers))
	for _, r := range f.results[1:] {
		inGradient[r] = true
	}
	for k, i := range slices.Backward(f.instructions) {
		if forms[k] = f.vectorForm(i, isTotal); inGradient[i.to] {
			inGradient[i.a], inGradient[i.b] = true, true
		}
	}
	return func(params, gradient, values []float64) {
		count := len(params) / f.Size()
		for j := range f.Size() {
			registers[j] = params[j*count:]
		}
		for k := range f.instructions {
			if i := &f.instructions[k]; values != nil || inGradient[i.to] {
				forms[k](registers[i.to][:count], registers[i.a][:count], registers[i.b][:count])
			}
		}
		for j, r := range f.results[1:] {
			copy(gradient[j*count:], registers[r][:count])
		}
		copy(values, registers[f.results[0]][:count])
	}
}

// IsTotal tells a formula that has a value and a slope everywhere, unless they are too large.
func (f *Formula) IsTotal() bool {
	return !slices.ContainsFunc(f.instructions[:f.forValue], func(i instruction) bool {
		switch b := f.constant(i.b); i.name {
		case "/":
			return !(math.Abs(b) > 0)
		case "^":
			return !(b >= 0 && b == math.Floor(b) || f.constant(i.a) > 0)
		}
		return i.name == "log" || i.name == "sqrt"
	})
}
