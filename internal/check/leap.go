package check

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// On a squared loss, or with a stale gradient, a program's pass is an affine map of its state, so many passes take a few products of matrices.

// mostInALeap is the longest state that is leapt.
const mostInALeap = 16

// affine holds a row for each number of the state: its coefficients, then a constant.
type affine []float64

func (a affine) apply(state []float64) {
	var before [mostInALeap]float64
	n := copy(before[:], state)
	for i := range state {
		row := a[i*(n+1):][:n+1]
		state[i] = row[n]
		for j, coefficient := range row[:n] {
			state[i] += coefficient * before[j]
		}
	}
}

// after is a applied to the result of b.
func (a affine) after(b affine, n int) affine {
	product := make(affine, len(a))
	for i := range n {
		row := product[i*(n+1):][:n+1]
		row[n] = a[i*(n+1)+n]
		for k := range n {
			floats.AddScaled(row, a[i*(n+1)+k], b[k*(n+1):][:n+1])
		}
	}
	return product
}

func (m *imitator) canLeap(p *program) bool {
	return p.isAffine() && 2*m.size <= mostInALeap
}

// expectMany makes even single passes leap, which pays for a program that is run over and over.
func (m *imitator) expectMany(p *program) {
	n := m.size
	if p.remembers() {
		n *= 2
	}
	if m.canLeap(p) {
		m.leap(p, n, 1)
	}
}

// leap is the map of so many of the program's passes.
func (m *imitator) leap(p *program, n, passes int) affine {
	if m.budget -= float64(20 + n*n); m.leaper != p {
		m.leaper = p
		clear(m.leaps)
	}
	a := m.leaps[passes]
	if a != nil {
		return a
	}
	switch {
	case passes == 1:
		a = m.onePass(p, n)
	case passes%2 == 1:
		a = m.leap(p, n, 1).after(m.leap(p, n, passes-1), n)
	default:
		half := m.leap(p, n, passes/2)
		a = half.after(half, n)
	}
	if m.budget -= float64(100 + 10*n*n); !m.spent() {
		m.leaps[passes] = a
	}
	return a
}

func (m *imitator) onePass(p *program, n int) affine {
	a, constant := make(affine, n*(n+1)), make([]float64, n)
	m.pass(p, constant)
	far := math.Ldexp(1, 30+math.Ilogb(1+largest(constant))) // so that the constant takes none of a coefficient's digits
	for j := range n {
		state := make([]float64, n)
		state[j] = far
		m.pass(p, state)
		for i := range n {
			a[i*(n+1)+j], a[i*(n+1)+n] = (state[i]-constant[i])/far, constant[i]
		}
	}
	return a
}
