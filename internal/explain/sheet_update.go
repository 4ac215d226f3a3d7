package explain

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/descent"
	"downhill/internal/expr"
	"downhill/internal/number"
)

// This file writes the optimiser's and the schedule's own equations on the sheet.

// variable is a name in such an equation.
type variable struct {
	symbol Math
	value  quantity
	// fixed is how one that no step changes is filled in.
	fixed *Math
}

// scope holds the variables as they stand at some line.
type scope map[string]variable

func setting(name Math, value float64) variable {
	return variable{name, func(*descent.Move) float64 { return value }, new(numeral(number.Exact(value)))}
}

// beta is a setting that is filled in as a blank, since its slider moves without a new sheet.
func (s *Sheet) beta() variable {
	v := setting(symbol("β", "beta"), s.e.Method.Beta)
	if text := v.fixed.Text; s.e.Method.Optimizer.Uses("beta") {
		v.fixed = &Math{Tag: "mn", Slot: s.text(func(*descent.Move) string { return text })}
	}
	return v
}

func (sc scope) valueOf(n *expr.Node) quantity {
	sc = maps.Clone(sc)
	return func(m *descent.Move) float64 { return n.At(func(name string) float64 { return sc[name].value(m) }) }
}

// layRate shows how the schedule and the warm-up arrive at this step's α.
func (s *Sheet) layRate() {
	method := &s.e.Method
	sc := scope{
		"k":     {value: func(m *descent.Move) float64 { return float64(m.From) }},
		"steps": setting(Math{}, float64(method.Steps)), "decay": setting(Math{}, method.Decay), "every": setting(Math{}, float64(method.Every)),
	}
	var factors []Math
	if method.Schedule.Equation != nil {
		factors = append(factors, times, writer{Sheet: s, scope: sc, fills: true}.factor(method.Schedule.Equation))
	}
	if method.Warmup > 1 {
		warmed := s.value(func(m *descent.Move) float64 { return float64(min(m.From+1, method.Warmup)) })
		factors = append(factors, times, over(warmed, numeral(strconv.Itoa(method.Warmup))))
	}
	if factors != nil {
		s.equation(Move, symbol("α", "rate"), row(s.value(func(m *descent.Move) float64 { return method.BaseRate(m.From) }), row(factors...)),
			s.value(func(m *descent.Move) float64 { return method.Rate(m.From) }))
	}
}

// layUpdate writes what the optimiser remembers of parameter j, and then its move.
func (s *Sheet) layUpdate(j int) {
	optimizer, size, epsilon := s.e.Method.Optimizer, len(s.params), symbol("ε", "epsilon")
	sc := scope{
		"g":            {symbol: s.gradientSeen(j), value: func(m *descent.Move) float64 { return m.Clipped[j] }},
		"d":            {symbol: s.ofParam("d", j, "direction"), value: func(m *descent.Move) float64 { return m.Direction[j] }},
		"params":       {symbol: s.param(j), value: func(m *descent.Move) float64 { return m.Before[j] }},
		"beta2":        setting(below(symbol("β", ""), numeral("2")).meaning("beta2"), s.e.Method.Beta2),
		"weight_decay": setting(symbol("γ", "weight_decay"), s.e.Method.DecayOf(s.e.Problem, j)),
		"step":         {symbol: symbol("t", ""), value: func(m *descent.Move) float64 { return float64(m.From + 1) }},
		"beta":         s.beta(),
		"epsilon":      {epsilon, func(*descent.Move) float64 { return optimizer.Epsilon }, &epsilon},
	}
	remembered := optimizer.Remembered()
	for i, v := range remembered {
		sc[v.Name] = variable{symbol: s.ofParam(v.Letter, j, v.Meaning), value: func(m *descent.Move) float64 { return m.StateBefore[i*size+j] }}
	}
	symbols, numbers := writer{Sheet: s, scope: sc}, writer{Sheet: s, scope: sc, fills: true}
	for _, e := range optimizer.Equations {
		v := variable{symbol: s.ofParam(e.Letter, j, e.Meaning), value: sc.valueOf(e.Value)}
		if i := slices.Index(remembered, e.Variable); i >= 0 {
			v.value = func(m *descent.Move) float64 { return m.StateAfter[i*size+j] }
		}
		// A letter that ends in ^ wears a hat. It only corrects the line before, and gets none of its own.
		if letter, hatted := strings.CutSuffix(e.Letter, "^"); hatted {
			v.symbol = Math{Tag: "mover", Kids: []Math{symbol(letter, ""), sign("^")}, Meaning: e.Meaning}
		} else {
			s.equation(Move, row(v.symbol, gets, symbols.write(e.Value)), numbers.write(e.Value), s.value(v.value))
		}
		sc[e.Name] = v
	}
	s.equation(Move,
		row(s.param(j), gets, s.param(j), minus, s.rateTaken(), symbols.factor(optimizer.Direction)),
		row(s.value(func(m *descent.Move) float64 { return m.Before[j] }), minus,
			s.factor(func(m *descent.Move) float64 { return m.Alpha }), times, numbers.factor(optimizer.Direction)),
		s.value(func(m *descent.Move) float64 { return m.After[j] }).meaning("moved"))
}

// ofParam is a letter with parameter j below it.
func (s *Sheet) ofParam(letter string, j int, meaning string) Math {
	return below(symbol(letter, ""), s.param(j).meaning("")).meaning(meaning)
}
