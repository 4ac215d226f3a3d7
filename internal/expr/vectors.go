package expr

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
)

// Assignment gives a variable a formula's value.
type Assignment struct {
	Name  string
	Value *Node
}

// Vectors carries out assignments at many points at once, to the same digits as at each alone.
type Vectors struct {
	// registers begin with the caller's columns. The rest are constants and room to work in.
	registers [][]float64
	steps     []vectorStep
	bound     []boundStep
}

type vectorStep struct{ to, a, b int }

type boundStep struct {
	form     func(to, a, b []float64)
	to, a, b []float64
}

// NewVectors serves up to so many points. Columns name the variables that the caller keeps, and any other lasts only for one Run.
// Total says that no slope is ever undefined.
func NewVectors(columns []string, assignments []Assignment, most int, total bool) *Vectors {
	p := newProgram(columns)
	homes := map[int]int{} // the column of each register that has one
	for column := range columns {
		homes[column] = column
	}
	for _, a := range assignments {
		before := len(p.instructions)
		register := p.compile(gathered(a.Value, total))
		if column := slices.Index(columns, a.Name); column >= 0 {
			if len(p.instructions) == before { // the value is somewhere already, and may be overwritten there
				register = p.emit("*", register, p.compile(Number(1)))
			}
			homes[register] = column
		}
		p.name(a.Name, register)
	}

	v, lastUse := &Vectors{registers: make([][]float64, len(columns))}, map[int]int{}
	for k, i := range p.instructions {
		lastUse[i.a], lastUse[i.b] = k, k
	}
	// Room is used again as soon as it is free, so that all of it stays in the processor's first cache.
	var free []int
	place := func(register int) int {
		if _, found := homes[register]; !found && len(free) > 0 && !p.isConstant[register] {
			homes[register], free = free[len(free)-1], free[:len(free)-1]
		} else if !found {
			homes[register], v.registers = len(v.registers), append(v.registers, slices.Repeat(p.registers[register:][:1], most))
		}
		return homes[register]
	}
	for k, i := range p.instructions {
		form, a, b := p.vectorForm(i)
		v.steps, v.bound = append(v.steps, vectorStep{a: place(a), b: place(b), to: place(i.to)}), append(v.bound, boundStep{form: form})
		for _, operand := range slices.Compact([]int{a, b}) {
			if lastUse[operand] == k && homes[operand] >= len(columns) && !p.isConstant[operand] {
				free = append(free, homes[operand])
			}
		}
	}
	return v
}

// Lanes is the count of numbers in the widest vector instruction.
const Lanes = 8

// Bind gives the columns for the Runs that follow. They are of one length, and must have room up to a multiple of Lanes,
// since working on idle numbers is quicker than stopping short.
func (v *Vectors) Bind(columns [][]float64) {
	copy(v.registers, columns)
	count := (len(columns[0]) + Lanes - 1) / Lanes * Lanes
	for k, s := range v.steps {
		b := &v.bound[k]
		b.to, b.a, b.b = v.registers[s.to][:count], v.registers[s.a][:count], v.registers[s.b][:count]
	}
}

// Run carries out the assignments in order.
func (v *Vectors) Run() {
	for k := range v.bound {
		s := &v.bound[k]
		s.form(s.to, s.a, s.b)
	}
}

var vectorForms = map[string]func(to, a, b []float64){
	"+": f64.Add, "-": f64.Sub, "*": f64.Mul, "/": f64.Div,
	"sqrt": func(to, a, _ []float64) { f64.Sqrt(to, a) },
	"abs":  func(to, a, _ []float64) { f64.Abs(to, a) },
}

// vectorForm returns a way to carry out an instruction, and the registers that it reads.
func (p *program) vectorForm(i instruction) (form func(to, a, b []float64), a, b int) {
	switch constant := p.constant(i.b); {
	case i.name == "*" && p.isConstant[i.b]:
		return func(to, a, _ []float64) { f64.Scale(to, a, constant) }, i.a, i.a
	case i.name == "^" && constant == 2:
		return f64.Mul, i.a, i.a
	case i.name == "^" && constant == 3:
		return func(to, a, _ []float64) { f64.Mul(to, a, a); f64.Mul(to, to, a) }, i.a, i.a
	case i.name == "^" && constant == 4:
		return func(to, a, _ []float64) { f64.Mul(to, a, a); f64.Mul(to, to, to) }, i.a, i.a
	case vectorForms[i.name] != nil:
		return vectorForms[i.name], i.a, i.b
	case i.name == chain:
		return func(to, a, b []float64) {
			if f64.Mul(to, a, b); math.IsNaN(f64.Sum(to)) { // some 0 may have met a slope with no value
				i.oneByOne(to, a, b)
			}
		}, i.a, i.b
	}
	return i.oneByOne, i.a, i.b
}

// oneByOne works out once what neighbours share, as they do a power of β.
func (i instruction) oneByOne(to, a, b []float64) {
	lastA, lastB, last := 0.0, 0.0, 0.0
	for k := range to {
		if a[k] != lastA || b[k] != lastB || lastA == 0 { // 0 has two signs
			lastA, lastB, last = a[k], b[k], i.apply(a[k], b[k])
		}
		to[k] = last
	}
}
