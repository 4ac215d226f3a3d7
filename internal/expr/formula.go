package expr

import "sync"

// Variables are those of a typed formula, in the order of its parameters.
var Variables = []string{"x", "y"}

// Formula is a typed function of x, or of x and y, with its exact gradient.
type Formula struct {
	Text   string
	Root   *Node
	Slopes []*Node

	// The value and the slopes are one list of instructions, so that what they share is worked out once.
	// Each fills the next of the registers, which begin with the variables and the constants.
	registers    []float64
	instructions []instruction
	// results are the registers of the value and of each slope. The value needs only the first few instructions.
	results  []int
	forValue int
	// SlopeFormulas are the Slopes with gradients of their own, which are the second derivatives. Few runs need them.
	SlopeFormulas func() []*Formula
}

type instruction struct {
	name     string
	apply    func(a, b float64) float64
	to, a, b int
}

func newFormula(text string, root *Node, size int) *Formula {
	f := &Formula{Text: text, Root: root, registers: make([]float64, size)}
	type key struct {
		name  string
		a, b  int
		value float64
	}
	known, visited := map[key]int{{name: "x"}: 0, {name: "y"}: 1}, map[*Node]int{}
	var compile func(n *Node) int
	compile = func(n *Node) int {
		if register, found := visited[n]; found {
			return register
		}
		k := key{name: n.Name, value: n.Value}
		if len(n.Operands) > 0 {
			k.a, k.b = compile(n.Operands[0]), compile(n.Operands[len(n.Operands)-1])
		}
		register, found := known[k]
		if !found {
			register, f.registers = len(f.registers), append(f.registers, n.Value)
			if known[k] = register; !n.IsNumber() {
				f.instructions = append(f.instructions, instruction{n.Name, operations[n.Name].apply, register, k.a, k.b})
			}
		}
		visited[n] = register
		return register
	}
	f.results = []int{compile(root)}
	f.forValue = len(f.instructions)
	for _, variable := range Variables[:size] {
		f.Slopes = append(f.Slopes, root.Slope(variable))
		f.results = append(f.results, compile(f.Slopes[len(f.Slopes)-1]))
	}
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
