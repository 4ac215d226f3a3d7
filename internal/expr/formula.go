package expr

import (
	"math"
	"slices"
	"sync"
)

// Variables are those of a typed formula, in the order of its parameters.
var Variables = []string{"x", "y"}

// Formula is a typed function of x, or of x and y, with its exact gradient.
type Formula struct {
	Text   string
	Root   *Node
	Slopes []*Node

	*program
	// results are the registers of the value and of each slope. The value needs only the first few instructions.
	results  []int
	forValue int
	// SlopeFormulas are the Slopes with gradients of their own, which are the second derivatives. Few runs need them.
	SlopeFormulas func() []*Formula
}

func newFormula(text string, root *Node, size int) *Formula {
	f := &Formula{Text: text, Root: root, program: newProgram(Variables[:size])}
	f.results = []int{f.compile(root)}
	f.forValue = len(f.instructions)
	for _, variable := range Variables[:size] {
		f.Slopes = append(f.Slopes, root.Slope(variable))
		f.results = append(f.results, f.compile(f.Slopes[len(f.Slopes)-1]))
	}
	f.known, f.visited = nil, nil // formulas are kept for long
	f.SlopeFormulas = sync.OnceValue(func() (formulas []*Formula) {
		for _, slope := range f.Slopes {
			formulas = append(formulas, newFormula("", slope, size))
		}
		return formulas
	})
	return f
}

// Size counts the variables: 1 or 2.
func (f *Formula) Size() int { return len(f.Slopes) }

// Evaluate returns the value and, unless gradient is nil, fills that in. Outside the domain, they are not all finite.
func (f *Formula) Evaluate(params, gradient []float64) float64 {
	var room [48]float64
	registers, instructions := append(room[:0], f.registers...), f.instructions
	copy(registers, params[:f.Size()])
	if gradient == nil {
		instructions = instructions[:f.forValue]
	}
	for _, i := range instructions {
		registers[i.to] = i.apply(registers[i.a], registers[i.b])
	}
	for j := range min(len(gradient), f.Size()) {
		gradient[j] = registers[f.results[1+j]]
	}
	return registers[f.results[0]]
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
