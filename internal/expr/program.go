package expr

import "math"

// program is formulas as one list of instructions, so that what they share is worked out once.
// Its registers begin with the variables. Each of the others holds a constant, or is filled by one instruction.
type program struct {
	registers    []float64
	instructions []instruction
	isConstant   map[int]bool
	known        map[term]int
	visited      map[*Node]int
}

type instruction struct {
	name     string
	apply    func(a, b float64) float64
	to, a, b int
}

// term is a node whose operands are registers.
type term struct {
	name  string
	a, b  int
	value float64
}

func newProgram(variables []string) *program {
	p := &program{registers: make([]float64, len(variables)), isConstant: map[int]bool{}, known: map[term]int{}, visited: map[*Node]int{}}
	for register, name := range variables {
		p.name(name, register)
	}
	return p
}

// name makes a variable stand for a register in the formulas that follow.
func (p *program) name(variable string, register int) {
	p.known[term{name: variable}] = register
	clear(p.visited)
}

// compile adds the instructions that a formula still lacks, and returns the register of its value.
func (p *program) compile(n *Node) int {
	if register, found := p.visited[n]; found {
		return register
	}
	t := term{name: n.Name, value: n.Value}
	if len(n.Operands) > 0 {
		t.a, t.b = p.compile(n.Operands[0]), p.compile(n.Operands[len(n.Operands)-1])
	}
	register, found := p.known[t]
	if !found && n.IsNumber() {
		register, p.registers = len(p.registers), append(p.registers, n.Value)
		p.isConstant[register] = true
	} else if !found {
		register = p.emit(n.Name, t.a, t.b)
	}
	p.known[t], p.visited[n] = register, register
	return register
}

func (p *program) emit(name string, a, b int) (register int) {
	register, p.registers = len(p.registers), append(p.registers, 0)
	p.instructions = append(p.instructions, instruction{name, operations[name].apply, register, a, b})
	return register
}

// constant is the value in a register that holds a constant, and otherwise NaN.
func (p *program) constant(register int) float64 {
	if !p.isConstant[register] {
		return math.NaN()
	}
	return p.registers[register]
}
