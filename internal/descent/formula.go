package descent

import "math"

// dual is a value with its exact partial derivatives by x and by y.
type dual struct{ value, dx, dy float64 }

// Expression is part of a formula.
type Expression struct {
	// Name is an operator's sign, a function or a variable. It is empty for a number.
	Name     string
	Operands []*Expression
	compute  func(x, y float64) dual
}

// At is the expression's value.
func (e *Expression) At(x, y float64) float64 { return e.compute(x, y).value }

// Formula is a typed function of x, or of x and y.
type Formula struct {
	Text string
	// Size counts the variables: 1 or 2.
	Size int
	Root *Expression
}

// Evaluate is the formula's Objective. Outside its domain the value or the gradient is not finite.
func (f *Formula) Evaluate(params, gradient []float64) float64 {
	result := f.Root.compute(params[0], params[f.Size-1])
	copy(gradient, []float64{result.dx, result.dy})
	return result.value
}

// chain is the chain rule for a result that changes by slopeA with a and by slopeB with b.
func chain(value float64, a dual, slopeA float64, b dual, slopeB float64) dual {
	return dual{value, through(a.dx, slopeA) + through(b.dx, slopeB), through(a.dy, slopeA) + through(b.dy, slopeB)}
}

// through lets a constant stay constant where the outer slope is undefined, as for the 2 of (−3)^2.
func through(inner, outer float64) float64 {
	if inner == 0 {
		return 0
	}
	return inner * outer
}

var operators = map[rune]func(a, b dual) dual{
	'+': func(a, b dual) dual { return dual{a.value + b.value, a.dx + b.dx, a.dy + b.dy} },
	'-': func(a, b dual) dual { return dual{a.value - b.value, a.dx - b.dx, a.dy - b.dy} },
	'*': func(a, b dual) dual { return chain(a.value*b.value, a, b.value, b, a.value) },
	'/': func(a, b dual) dual { return chain(a.value/b.value, a, 1/b.value, b, -a.value/b.value/b.value) },
	'^': power,
}

func power(a, b dual) dual {
	if b == (dual{value: 2}) { // by far the commonest, and ten times faster than Pow
		return chain(a.value*a.value, a, 2*a.value, b, 0)
	}
	value, byExponent := math.Pow(a.value, b.value), 0.0
	if b.dx != 0 || b.dy != 0 {
		byExponent = through(value, math.Log(a.value))
	}
	return chain(value, a, through(b.value, math.Pow(a.value, b.value-1)), b, byExponent)
}

// functions give a value and its slope.
var functions = map[string]func(v float64) (float64, float64){
	"sin":  math.Sincos,
	"cos":  func(v float64) (float64, float64) { return math.Cos(v), -math.Sin(v) },
	"exp":  func(v float64) (float64, float64) { e := math.Exp(v); return e, e },
	"log":  func(v float64) (float64, float64) { return math.Log(v), 1 / v },
	"sqrt": func(v float64) (float64, float64) { s := math.Sqrt(v); return s, 0.5 / s },
	"abs":  func(v float64) (float64, float64) { return math.Abs(v), sign(v) },
	"tanh": func(v float64) (float64, float64) { c := math.Cosh(v); return math.Tanh(v), 1 / (c * c) },
}
