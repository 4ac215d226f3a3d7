package explain

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/number"
)

// layWhole writes what is done to the gradient as a whole, before any parameter moves.
func (s *Sheet) layWhole() {
	if s.e.Method.Clip > 0 {
		s.layClip()
	}
	if optimizer := s.e.Method.Optimizer; optimizer.UsesHessian {
		s.layNewton()
	} else if optimizer.Searches {
		s.laySearch()
	}
}

var lengthOfGradient = row(sign("‖"), symbol("∇", ""), symbol("L", ""), sign("‖")).meaning("gradient_length")

func (s *Sheet) layClip() {
	limit := s.e.Method.Clip
	length := func(m *descent.Move) float64 { return floats.Norm(m.Gradient, 2) }
	share := func(m *descent.Move) float64 { return min(1, limit/length(m)) }
	atMostOne := func(length Math) Math {
		return call("min", "", row(numeral("1"), sign(","), over(numeral(number.Exact(limit)), length)))
	}
	s.equation(Move, row(symbol("κ", "clip"), equals, atMostOne(lengthOfGradient)), atMostOne(s.value(length)), s.value(share))
	for _, j := range s.shown {
		s.equation(Move, row(s.gradientSeen(j), equals, symbol("κ", "clip"), s.derivative(j)),
			row(s.value(share), times, s.factor(func(m *descent.Move) float64 { return m.Gradient[j] }).meaning("gradient")),
			s.value(func(m *descent.Move) float64 { return m.Clipped[j] }))
	}
}

// gradientSeen is the symbol of the gradient that the optimiser gets.
func (s *Sheet) gradientSeen(j int) Math {
	if s.e.Method.Clip > 0 {
		return s.ofParam("g", j, "clipped")
	}
	return s.derivative(j)
}

// layNewton writes d = H⁻¹g, with every number where there are few enough.
func (s *Sheet) layNewton() {
	inverse := func(of Math) Math { return Math{Tag: "msup", Kids: []Math{of, numeral("−1")}} }
	formula := row(symbol("d", "direction"), equals, inverse(symbol("H", "hessian")), symbol("g", "gradient"))
	if s.Hidden > 0 {
		s.line(Move, formula)
		return
	}
	matrix := func(columns int, cell func(m *descent.Move, i, j int) float64) Math {
		table := Math{Tag: "mtable"}
		for i := range s.params {
			cells := Math{Tag: "mtr"}
			for j := range columns {
				cells.Kids = append(cells.Kids, Math{Tag: "mtd", Kids: []Math{s.value(func(m *descent.Move) float64 { return cell(m, i, j) })}})
			}
			table.Kids = append(table.Kids, cells)
		}
		return bracketed(table)
	}
	s.equation(Move, formula,
		row(inverse(matrix(len(s.params), func(m *descent.Move, i, j int) float64 { return m.Hessian.At(i, j) })),
			matrix(1, func(m *descent.Move, i, _ int) float64 { return m.Clipped[i] }).meaning("gradient")),
		matrix(1, func(m *descent.Move, i, _ int) float64 { return m.Direction[i] }))
}

// laySearch writes how often the line search halved α.
func (s *Sheet) laySearch() {
	first := func(m *descent.Move) float64 { return s.e.Method.Rate(m.From) }
	halvings := s.value(func(m *descent.Move) float64 { return math.Round(math.Log2(first(m) / m.Alpha)) })
	halved := func(rate, times Math) Math { return over(rate, Math{Tag: "msup", Kids: []Math{numeral("2"), times}}) }
	s.equation(Move, row(s.rateTaken(), equals, halved(symbol("α", "rate"), symbol("h", "halvings"))),
		halved(s.value(first), halvings), s.value(func(m *descent.Move) float64 { return m.Alpha }))
}

// rateTaken is the symbol of the rate by which the parameters move.
func (s *Sheet) rateTaken() Math {
	if s.e.Method.Optimizer.Searches {
		return symbol("t", "searched")
	}
	return symbol("α", "rate")
}
