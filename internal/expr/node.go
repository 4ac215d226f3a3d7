// Package expr reads, differentiates, works out and prints formulas.
package expr

import (
	"math"
	"slices"

	"downhill/internal/kernel"
)

// Node is a formula or a part of one. It is never changed, so parts can be shared.
type Node struct {
	// Name is an operator's sign, a function or a variable. It is empty for a number.
	Name     string
	Operands []*Node
	Value    float64
}

// operation is an operator or a function of a and b.
type operation struct {
	apply func(a, b float64) float64
	// slopes are its partial derivatives, as formulas in a and b. They are the app's only rules of calculus.
	slopes []string
	// hidden keeps it out of users' formulas.
	hidden bool
}

func function(f func(float64) float64, slope string) operation {
	return operation{apply: func(a, _ float64) float64 { return f(a) }, slopes: []string{slope}}
}

// chain multiplies an inner slope by an outer one. It lets a constant stay constant where the outer slope
// is undefined, as at the tip of sqrt(x^2 + y^2).
const chain = "chain"

var operations = map[string]operation{
	"+": {apply: func(a, b float64) float64 { return a + b }},
	"-": {apply: func(a, b float64) float64 { return a - b }},
	"*": {apply: func(a, b float64) float64 { return a * b }, slopes: []string{"b", "a"}},
	"/": {apply: func(a, b float64) float64 { return a / b }, slopes: []string{"1/b", "-(a/b/b)"}},
	"^": {apply: power, slopes: []string{"chain(b, a^(b - 1))", "chain(a^b, log(a))"}},

	"sin":  function(math.Sin, "cos(a)"),
	"cos":  function(math.Cos, "-sin(a)"),
	"exp":  function(math.Exp, "exp(a)"),
	"log":  function(math.Log, "1/a"),
	"sqrt": function(math.Sqrt, "0.5/sqrt(a)"),
	"abs":  function(math.Abs, "sign(a)"),
	"tanh": function(math.Tanh, "1/cosh(a)^2"),

	"sign":  {apply: func(a, _ float64) float64 { return kernel.Sign(a) }, hidden: true},
	"floor": {apply: func(a, _ float64) float64 { return math.Floor(a) }, hidden: true},
	"cosh":  {apply: func(a, _ float64) float64 { return math.Cosh(a) }, slopes: []string{"tanh(a)*cosh(a)"}, hidden: true},
	chain: {hidden: true, slopes: []string{"b", "a"}, apply: func(inner, outer float64) float64 {
		if inner == 0 {
			return 0
		}
		return inner * outer
	}},
}

// power multiplies out the commonest powers, as Pow does, but ten times faster.
func power(a, b float64) float64 {
	switch square := a * a; b {
	case 2:
		return square
	case 3:
		return a * square
	case 4:
		return square * square
	}
	return math.Pow(a, b)
}

// Number is a constant.
func Number(value float64) *Node { return &Node{Value: value} }

// IsNumber tells a constant.
func (n *Node) IsNumber() bool { return n.Name == "" }

func (n *Node) is(value float64) bool { return n.IsNumber() && n.Value == value }

// Apply joins operands by an operator or a function. It works out constants, and drops the zeros and ones
// that differentiating brings, but only where that changes no digit.
func Apply(name string, operands ...*Node) *Node {
	a, b := operands[0], operands[len(operands)-1]
	switch {
	case a.IsNumber() && b.IsNumber():
		return Number(operations[name].apply(a.Value, b.Value))
	case name == "+" && a.is(0), name == chain && a.is(1):
		return b
	case (name == "+" || name == "-") && b.is(0), (name == "^" || name == chain) && b.is(1), name == chain && a.is(0):
		return a
	case name == "+" && b.Name == "-" && b.Operands[0].is(0):
		return Apply("-", a, b.Operands[1])
	case name == chain && b.Name == "-" && b.Operands[0].is(0):
		return Apply("-", Number(0), Apply(chain, a, b.Operands[1]))
	}
	return &Node{Name: name, Operands: operands}
}

// Uses tells whether a variable or a function occurs in the formula.
func (n *Node) Uses(name string) bool {
	return n.Name == name || slices.ContainsFunc(n.Operands, func(operand *Node) bool { return operand.Uses(name) })
}

// With puts formulas in place of variables.
func (n *Node) With(replacements map[string]*Node) *Node {
	if len(n.Operands) == 0 {
		if replacement, found := replacements[n.Name]; found {
			return replacement
		}
		return n
	}
	operands := make([]*Node, len(n.Operands))
	for i, operand := range n.Operands {
		operands[i] = operand.With(replacements)
	}
	return Apply(n.Name, operands...)
}

// At works the formula out, given its variables' values. Formula.Evaluate is the fast way.
func (n *Node) At(variable func(name string) float64) float64 {
	switch {
	case n.IsNumber():
		return n.Value
	case len(n.Operands) == 0:
		return variable(n.Name)
	case len(n.Operands) == 1:
		return operations[n.Name].apply(n.Operands[0].At(variable), 0)
	}
	return operations[n.Name].apply(n.Operands[0].At(variable), n.Operands[1].At(variable))
}

// Slope is the derivative by a variable, from the chain rule.
func (n *Node) Slope(variable string) *Node {
	switch {
	case n.Name == variable:
		return Number(1)
	case len(n.Operands) == 0:
		return Number(0)
	case n.Name == "+" || n.Name == "-":
		return Apply(n.Name, n.Operands[0].Slope(variable), n.Operands[1].Slope(variable))
	}
	slope, operands := Number(0), map[string]*Node{"a": n.Operands[0], "b": n.Operands[len(n.Operands)-1]}
	for i, outer := range operations[n.Name].slopes {
		slope = Apply("+", slope, Apply(chain, n.Operands[i].Slope(variable), MustParse(outer).With(operands)))
	}
	return slope
}
