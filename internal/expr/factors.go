package expr

import "math"

// gathered is a formula with its signs and its factors of two moved into as few products as can be.
// Calculus strews them about, and moving them changes no digit short of an overflow.
// Total says that no slope is ever undefined, so that a chain is an ordinary product.
func gathered(n *Node, total bool) *Node {
	done := map[*Node]scaled{}
	var gather func(n *Node) scaled
	gather = func(n *Node) scaled {
		if len(n.Operands) == 0 {
			return scaled{1, n}
		}
		if _, found := done[n]; !found {
			operands := make([]scaled, len(n.Operands))
			for k, operand := range n.Operands {
				operands[k] = gather(operand)
			}
			name := n.Name
			if name == chain && (total || n.Operands[0].IsNumber()) {
				name = "*"
			}
			done[n] = join(name, operands)
		}
		return done[n]
	}
	return gather(n).whole()
}

// scaled is a factor times the rest of a formula.
type scaled struct {
	factor float64
	rest   *Node
}

func (s scaled) whole() *Node {
	if s.factor == 1 {
		return s.rest
	}
	return &Node{Name: "*", Operands: []*Node{s.rest, Number(s.factor)}}
}

// exact leaves outside only a factor that rounds nothing.
func (s scaled) exact() scaled {
	if isPowerOfTwo(s.factor) {
		return s
	}
	return scaled{1, s.whole()}
}

func (s scaled) times(factor float64) scaled {
	if !isPowerOfTwo(factor) {
		s = s.exact()
	}
	return scaled{s.factor * factor, s.rest}
}

// isPowerOfTwo leaves out those so large or small that a product of them could overflow.
func isPowerOfTwo(value float64) bool {
	fraction, exponent := math.Frexp(math.Abs(value))
	return fraction == 0.5 && -16 < exponent && exponent < 16
}

func join(name string, operands []scaled) scaled {
	a, b := operands[0], operands[len(operands)-1]
	switch {
	case name == "*" && a.rest.IsNumber():
		return b.times(a.rest.Value)
	case name == "*" && b.rest.IsNumber():
		return a.times(b.rest.Value)
	case name == "/" && b.rest.IsNumber() && isPowerOfTwo(b.rest.Value):
		return a.times(1 / b.rest.Value)
	case name == "-" && a.rest.is(0):
		return b.times(-1)
	case name == "*":
		a, b = a.exact(), b.exact()
		return scaled{a.factor * b.factor, &Node{Name: name, Operands: []*Node{a.rest, b.rest}}}
	case (name == "+" || name == "-") && isPowerOfTwo(a.factor):
		if b.factor /= a.factor; b.factor < 0 {
			name, b.factor = map[string]string{"+": "-", "-": "+"}[name], -b.factor
		}
		return scaled{a.factor, &Node{Name: name, Operands: []*Node{a.rest, b.whole()}}}
	}
	n := &Node{Name: name}
	for _, operand := range operands {
		n.Operands = append(n.Operands, operand.whole())
	}
	return scaled{1, n}
}
