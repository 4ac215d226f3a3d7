package explain

import (
	"downhill/internal/descent"
	"downhill/internal/number"
)

// directions writes each optimiser's own working for one parameter: it adds the lines
// that update its memory, and returns its direction as a formula and with the numbers filled in.
var directions = map[*descent.Optimizer]func(u update) (formula, filled Math){
	descent.Plain: func(u update) (Math, Math) { return u.g, u.gradient() },
	descent.Fixed: func(u update) (Math, Math) { return call("sign", "sign", u.g), u.direction() },
	descent.Momentum: func(u update) (Math, Math) {
		u.layVelocity()
		return u.v, u.direction()
	},
	descent.Nesterov: func(u update) (Math, Math) {
		u.layVelocity()
		return bracketed(u.g, plus, beta, u.v), bracketed(u.gradient(), plus, u.beta(), times, u.factor(u.velocityAfter))
	},
	descent.AdaGrad: func(u update) (Math, Math) {
		u.equation(Move, row(u.s, gets, u.s, plus, squared(bracketed(u.g))),
			row(u.value(u.squaresBefore), plus, squared(u.gradient())), u.value(u.squaresAfter))
		return overRoot(u.g, u.s), overRoot(u.gradient(), u.value(u.squaresAfter))
	},
	descent.RMSProp: func(u update) (Math, Math) {
		u.laySquares(descent.RMSPropDecay)
		return overRoot(u.g, u.s), overRoot(u.gradient(), u.value(u.squaresAfter))
	},
	descent.Adam: func(u update) (Math, Math) {
		m, rest := u.memory("m", "mean_gradient"), numeral(number.Show(1-u.e.Method.Beta))
		u.equation(Move, row(m, gets, beta, m, plus, bracketed(numeral("1"), minus, beta), u.g),
			row(u.beta(), times, u.factor(u.velocityBefore), plus, rest, times, u.gradient()), u.value(u.velocityAfter))
		u.laySquares(descent.AdamBeta2)
		corrected := func(of quantity, squares bool) Math {
			return u.value(func(m *descent.Move) float64 {
				meanShare, squareShare := descent.AdamShares(u.e.Method.Beta, m.From+1)
				if squares {
					return of(m) / squareShare
				}
				return of(m) / meanShare
			})
		}
		return overRoot(hatted("m"), hatted("s")), overRoot(corrected(u.velocityAfter, false), corrected(u.squaresAfter, true))
	},
}

var beta = symbol("β", "beta")

func hatted(letter string) Math {
	return Math{Tag: "mover", Kids: []Math{symbol(letter, ""), sign("^")}, Meaning: "corrected"}
}

func overRoot(top, squares Math) Math {
	return over(top, row(root(squares), plus, symbol("ε", "epsilon")))
}

// update is the sheet while it writes the move of parameter j.
type update struct {
	*Sheet
	j       int
	g, v, s Math
}

func (s *Sheet) layUpdate(j int) {
	u := update{Sheet: s, j: j, g: s.derivative(j)}
	u.v, u.s = u.memory("v", "velocity"), u.memory("s", "squares")
	formula, filled := directions[s.e.Method.Optimizer](u)
	s.equation(Move,
		row(s.param(j), gets, s.param(j), minus, symbol("α", "rate"), formula),
		row(s.value(func(m *descent.Move) float64 { return m.Before[j] }), minus,
			s.factor(func(m *descent.Move) float64 { return m.Alpha }), times, filled),
		s.value(func(m *descent.Move) float64 { return m.After[j] }).meaning("moved"))
}

func (u update) memory(letter, meaning string) Math {
	return below(symbol(letter, ""), u.param(u.j).meaning("")).meaning(meaning)
}

func (u update) beta() Math { return numeral(number.Exact(u.e.Method.Beta)) }

func (u update) gradient() Math {
	return u.factor(func(m *descent.Move) float64 { return m.Gradient[u.j] }).meaning("gradient")
}

func (u update) direction() Math {
	return u.factor(func(m *descent.Move) float64 { return m.Direction[u.j] })
}

func (u update) velocityBefore(m *descent.Move) float64 { return m.MemoryBefore.Velocity[u.j] }
func (u update) velocityAfter(m *descent.Move) float64  { return m.MemoryAfter.Velocity[u.j] }
func (u update) squaresBefore(m *descent.Move) float64  { return m.MemoryBefore.Squares[u.j] }
func (u update) squaresAfter(m *descent.Move) float64   { return m.MemoryAfter.Squares[u.j] }

func (u update) layVelocity() {
	u.equation(Move, row(u.v, gets, beta, u.v, plus, u.g),
		row(u.beta(), times, u.factor(u.velocityBefore), plus, u.gradient()), u.value(u.velocityAfter))
}

func (u update) laySquares(keep float64) {
	old, fresh := numeral(number.Show(keep)), numeral(number.Show(1-keep))
	u.equation(Move, row(u.s, gets, old, u.s, plus, fresh, squared(bracketed(u.g))),
		row(old, times, u.factor(u.squaresBefore), plus, fresh, times, squared(u.gradient())), u.value(u.squaresAfter))
}
