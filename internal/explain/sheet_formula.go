package explain

import (
	"math"
	"slices"

	"downhill/internal/expr"
	"downhill/internal/number"
)

// writer sets an equation as MathML, in symbols or with its numbers filled in.
type writer struct {
	*Sheet
	scope scope
	fills bool
	// afterSign is set where a negative number would need brackets, and inCall where a fraction would be too tall.
	afterSign, inCall bool
}

func isSum(n *expr.Node) bool { return n.Name == "+" || n.Name == "-" }

// factor writes what follows a sign of multiplication.
func (w writer) factor(n *expr.Node) Math {
	w.afterSign = true
	return w.tight(n)
}

// tight brackets a sum.
func (w writer) tight(n *expr.Node) Math {
	if isSum(n) && !w.folds(n) {
		w.afterSign = false
		return bracketed(w.write(n))
	}
	return w.write(n)
}

// folds is true of a part that is filled in as one number because no step changes it, such as 1 − β.
func (w writer) folds(n *expr.Node) bool {
	return w.fills && (n.IsNumber() || w.scope[n.Name].fixed != nil ||
		len(n.Operands) > 0 && !slices.ContainsFunc(n.Operands, func(operand *expr.Node) bool { return !w.folds(operand) }))
}

func (w writer) write(n *expr.Node) Math {
	v, inner := w.scope[n.Name], w
	inner.afterSign = false
	switch {
	case n.IsNumber() && n.Value == math.Pi:
		return symbol("π", "")
	case n.IsNumber():
		return numeral(number.Show(n.Value))
	case len(n.Operands) == 0 && !w.fills:
		return v.symbol
	case v.fixed != nil:
		return *v.fixed
	case w.folds(n) && n.Uses("beta"):
		return w.value(w.scope.valueOf(n))
	case w.folds(n):
		return numeral(number.Show(w.scope.valueOf(n)(nil)))
	case n.Name == "g":
		return w.Sheet.factor(v.value).meaning("gradient")
	case len(n.Operands) == 0 && !w.afterSign:
		return w.value(v.value)
	case len(n.Operands) == 0, w.fills && n.Name == "sign":
		return w.Sheet.factor(w.scope.valueOf(n))
	case n.Name == "floor":
		inner.inCall = true
		return row(sign("⌊"), inner.write(n.Operands[0]), sign("⌋"))
	case n.Name == "sqrt":
		return root(inner.write(n.Operands[0]))
	case len(n.Operands) == 1:
		inner.inCall = true
		return call(n.Name, map[string]string{"sign": "sign"}[n.Name], inner.write(n.Operands[0]))
	}
	a, b := n.Operands[0], n.Operands[1]
	switch {
	case isSum(n):
		return row(w.write(a), map[string]Math{"+": plus, "-": minus}[n.Name], w.factor(b))
	case n.Name == "^":
		return Math{Tag: "msup", Kids: []Math{w.factor(a), inner.write(b)}}
	case n.Name == "/" && w.inCall:
		return row(w.tight(a), sign("/"), w.factor(b))
	case n.Name == "/":
		return over(inner.write(a), inner.write(b))
	case len(b.Operands) == 0 && a.Name == b.Name:
		return w.square(b)
	case len(b.Operands) == 0 && a.Name == "*" && a.Operands[1].Name == b.Name:
		return w.product(w.tight(a.Operands[0]), w.square(b))
	}
	return w.product(w.tight(a), w.factor(b))
}

func (w writer) product(a, b Math) Math {
	if w.fills {
		return row(a, times, b)
	}
	return row(a, b)
}

func (w writer) square(n *expr.Node) Math {
	if w.fills {
		return squared(w.factor(n))
	}
	return squared(bracketed(w.write(n)))
}
