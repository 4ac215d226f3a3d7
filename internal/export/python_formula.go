package export

import (
	"slices"
	"strings"

	"downhill/internal/descent"
)

func (s *script) surface() {
	formula := s.Surface.Formula
	names := variables[:formula.Size]
	d := &differentiator{guarded: hasPole(formula.Root)}
	var slopes, code []string
	for _, d.variable = range names {
		slopes = append(slopes, "d"+d.variable)
		code = append(code, "d"+d.variable+" = "+d.slope(formula.Root).text)
	}
	if strings.Contains(strings.Join(code, ""), "chain(") {
		s.line("\ndef chain(inner, outer):")
		s.lines("    ", docstring(s.say("export.chain")), "return inner * outer if inner != 0 else 0.0\n")
	}
	s.line("\ndef loss(%s):\n    return %s", strings.Join(names, ", "), translate(formula.Root).text)
	s.line("\n\ndef gradient(%s):", strings.Join(names, ", "))
	s.lines("    ", docstring(s.say("export.gradient")))
	s.lines("    ", code...)
	s.line("    return np.array([%s], dtype=float)", strings.Join(slopes, ", "))
}

func isConstant(e *descent.Expression) bool {
	return !slices.Contains(variables, e.Name) && !slices.ContainsFunc(e.Operands, func(o *descent.Expression) bool { return !isConstant(o) })
}

// hasPole tells whether some part can have an infinite slope at a finite point.
func hasPole(e *descent.Expression) bool {
	switch {
	case isConstant(e):
		return false
	case e.Name == "sqrt", e.Name == "log",
		e.Name == "/" && !isConstant(e.Operands[1]),
		e.Name == "^" && (!isConstant(e.Operands[1]) || e.Operands[1].At(0, 0) < 1):
		return true
	}
	return slices.ContainsFunc(e.Operands, hasPole)
}

// translate works out constant parts itself, because Python's own numbers raise errors where NumPy's give NaN.
func translate(e *descent.Expression) term {
	switch {
	case isConstant(e):
		return constant(e.At(0, 0))
	case len(e.Operands) == 0:
		return term{e.Name, atomRank}
	case len(e.Operands) == 1:
		return call("np."+e.Name, translate(e.Operands[0]))
	}
	return operate(translate(e.Operands[0]), e.Name, translate(e.Operands[1]))
}

// functionSlopes give f′(u).
var functionSlopes = map[string]func(u term) term{
	"sin":  func(u term) term { return call("np.cos", u) },
	"cos":  func(u term) term { return minus(zero, call("np.sin", u)) },
	"exp":  func(u term) term { return call("np.exp", u) },
	"log":  func(u term) term { return operate(one, "/", u) },
	"sqrt": func(u term) term { return operate(constant(0.5), "/", call("np.sqrt", u)) },
	"abs":  func(u term) term { return call("np.sign", u) },
	"tanh": func(u term) term { return minus(one, operate(call("np.tanh", u), "^", constant(2))) },
}

// differentiator applies the rules of calculus, so the program's gradient is exact.
type differentiator struct {
	variable string
	// guarded keeps 0 × ∞ at 0, as the engine does at the tip of sqrt(x^2 + y^2).
	guarded bool
}

func (d *differentiator) slope(e *descent.Expression) term {
	switch {
	case e.Name == d.variable:
		return one
	case len(e.Operands) == 0 || isConstant(e):
		return zero
	}
	a, da := translate(e.Operands[0]), d.slope(e.Operands[0])
	if len(e.Operands) == 1 {
		return d.chain(da, functionSlopes[e.Name](a))
	}
	b, db := translate(e.Operands[1]), d.slope(e.Operands[1])
	switch e.Name {
	case "+":
		return plus(da, db)
	case "-":
		return minus(da, db)
	case "*":
		return plus(d.chain(da, b), d.chain(db, a))
	case "/":
		if isConstant(e.Operands[1]) && da != zero {
			return operate(da, "/", b)
		}
		return minus(d.chain(da, operate(one, "/", b)), d.chain(db, operate(operate(a, "/", b), "/", b)))
	}
	lowered := minus(b, one)
	if isConstant(e.Operands[1]) {
		lowered = constant(e.Operands[1].At(0, 0) - 1)
	}
	return plus(d.chain(da, d.chain(b, operate(a, "^", lowered))), d.chain(db, d.chain(translate(e), call("np.log", a))))
}

func (d *differentiator) chain(inner, outer term) term {
	if d.guarded && !inner.isNumber() && !outer.isNumber() {
		return call("chain", inner, outer)
	}
	return times(inner, outer)
}
