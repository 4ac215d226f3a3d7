package export

import (
	"math"
	"strconv"
	"strings"

	"downhill/internal/number"
)

// term is a Python expression, with how tightly it binds.
type term struct {
	text string
	rank int
}

const (
	sumRank = iota
	productRank
	signRank
	powerRank
	atomRank
)

var zero, one = constant(0), constant(1)

func constant(v float64) term {
	switch {
	case v == 0:
		return term{"0", atomRank}
	case v < 0:
		return term{"-" + constant(-v).text, signRank}
	case v == math.Pi:
		return term{"np.pi", atomRank}
	case math.IsNaN(v):
		return term{"np.nan", atomRank}
	case !number.Finite(v):
		return term{"np.inf", atomRank}
	}
	return term{literal(v), atomRank}
}

func (t term) number() (float64, bool) {
	v, err := strconv.ParseFloat(t.text, 64)
	return v, err == nil
}

func (t term) isNumber() bool { _, ok := t.number(); return ok }

// atLeast brackets the term if it binds less tightly than the rank.
func (t term) atLeast(rank int) string {
	if t.rank < rank {
		return "(" + t.text + ")"
	}
	return t.text
}

func call(function string, args ...term) term {
	var texts []string
	for _, arg := range args {
		texts = append(texts, arg.text)
	}
	return term{function + "(" + strings.Join(texts, ", ") + ")", atomRank}
}

// operate joins two terms by one of a formula's signs, keeping the order in which they are worked out.
func operate(a term, sign string, b term) term {
	switch {
	case sign == "^" && b == one, sign == "/" && b == one:
		return a
	case sign == "^":
		return term{a.atLeast(atomRank) + "**" + b.atLeast(signRank), powerRank}
	case sign == "/" && b == zero:
		return call("np.divide", a, b)
	case sign == "*" || sign == "/":
		return term{a.atLeast(productRank) + " " + sign + " " + b.atLeast(signRank), productRank}
	case a == zero && sign == "+":
		return b
	case a == zero:
		return term{"-" + b.atLeast(signRank), signRank}
	}
	return term{a.text + " " + sign + " " + b.atLeast(productRank), sumRank}
}

// plus, minus and times leave out the zeros and ones that differentiating brings.

func plus(a, b term) term {
	if b == zero {
		return a
	}
	return operate(a, "+", b)
}

func minus(a, b term) term {
	if b == zero {
		return a
	}
	return operate(a, "-", b)
}

func times(a, b term) term {
	x, aIsNumber := a.number()
	y, bIsNumber := b.number()
	switch {
	case a == zero || b == zero:
		return zero
	case aIsNumber && bIsNumber:
		return constant(x * y)
	case a == one:
		return b
	case b == one:
		return a
	case x == -1:
		return minus(zero, b)
	case bIsNumber:
		return operate(b, "*", a)
	}
	return operate(a, "*", b)
}
