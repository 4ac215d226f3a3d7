package explain

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/i18n"
	"downhill/internal/model/network"
	"downhill/internal/number"
	"downhill/internal/random"
)

// activationNames are those that are not written as in a link.
var activationNames = map[*network.Activation]string{network.ReLU: "ReLU", network.Sigmoid: "σ"}

// ActivationSymbol is how formulas write an activation.
func ActivationSymbol(a *network.Activation) string { return cmp.Or(activationNames[a], a.Name) }

// missFormulas writes each loss of a number, and its slope, given z − y.
var missFormulas = map[*loss.Loss]func(miss Math) (value, slope Math){
	loss.Squared: func(miss Math) (Math, Math) { return row(numeral("½"), squared(bracketed(miss))), miss },
	loss.Absolute: func(miss Math) (Math, Math) {
		return row(sign("|"), miss, sign("|")), call("sign", "error_sign", miss)
	},
	loss.Huber: func(miss Math) (Math, Math) {
		return call("Huber", "huber", miss), call("clip", "error_clipped", miss)
	},
}

var rowLoss = symbol("ℓ", "row_loss")

func (f *follower) layForward() {
	f.layGiven()
	last := f.Depth()
	for layer := 1; layer < last; layer++ {
		for _, unit := range f.written(layer) {
			f.layScore(layer, unit)
			activated := call(ActivationSymbol(f.Activation), "activation_"+f.Activation.Name, f.score(layer, unit))
			f.equation(Predict, f.outputName(layer, unit), activated, f.output(layer, unit, alone))
		}
	}
	for _, unit := range f.written(last) {
		f.layScore(last, unit)
	}
	chance := func(unit int) Math { return f.output(last, unit, alone) }
	if f.e.Softmax() {
		names := f.list(last, func(unit int) Math { return f.named("p", last, unit, "class_chance") })
		scores := f.list(last, func(unit int) Math { return f.score(last, unit) })
		f.line(Predict, slices.Concat(commas(names), enclosed(commas(scores), equals, symbol("softmax", "softmax")), preceded(commas(f.list(last, chance)), equals))...)
	} else if f.e.Logistic() {
		f.equation(Predict, symbol("p", "probability"), call("σ", "activation_sigmoid", f.score(last, 0)), chance(0))
	}
	f.remark(Predict, "worked.forward")
	if !f.isSmall() {
		f.remark(Predict, "worked.other_units")
	}
	if f.e.Scaled() {
		f.remark(Predict, "worked.scaled")
	}
}

// layGiven writes the row itself.
func (f *follower) layGiven() {
	place := f.text(func(m *descent.Move) string {
		return f.lang.T("worked.row", "Number", strconv.Itoa(f.Fit().Sets[0][Followed(f.e, m)]+1))
	})
	target := Math{Tag: "mn", Slot: f.text(func(m *descent.Move) string {
		y := f.Train.Y[Followed(f.e, m)]
		if f.e.Softmax() {
			return i18n.Clip(UnitTitle(f.lang, f.e, f.Depth(), int(y)), 30)
		}
		return number.Show(y)
	})}
	given := f.list(0, func(input int) Math { return row(f.outputName(0, input), equals, f.output(0, input, alone)) })
	f.line(Predict, append([]Math{{Tag: "mtext", Slot: place}}, commas(append(given, row(symbol("y", "target"), equals, target)))...)...)
}

func (f *follower) layScore(layer, unit int) {
	terms := f.sum(layer-1,
		func(input int) Math {
			return row(f.parameter(layer, unit, input), times, f.output(layer-1, input, afterSign).meaning(f.outputName(layer-1, input).Meaning))
		},
		func(m *descent.Move, input int) float64 {
			return m.Before[f.Index(layer, unit, input)] * f.trace.A[layer-1][input]
		})
	if f.Biases > 0 {
		terms = slices.Insert(terms, 0, after(plus, f.parameter(layer, unit, network.Bias)))
	}
	f.line(Predict, append(opened(terms, f.scoreName(layer, unit), equals), row(equals, f.score(layer, unit)))...)
}

func (f *follower) layBackward() {
	f.layOutputError()
	for layer := f.Depth() - 1; layer > 0; layer-- {
		for _, unit := range f.written(layer) {
			terms := opened(f.passedBack(layer, unit))
			if len(terms) > 1 {
				terms = enclosed(terms)
			}
			terms = preceded(terms, f.errorName(layer, unit), equals)
			f.line(MeasureErrors, append(terms, after(times, f.unitSlope(layer, unit)), row(equals, f.unitError(layer, unit, alone)))...)
		}
	}
	if !f.IsDeep() {
		return
	}
	f.remark(MeasureErrors, "worked.backward."+f.Activation.Name)
	if f.Depth() > 2 {
		f.layErrorSizes()
	}
}

// layOutputError writes the row's loss, and its slope along each output's score.
func (f *follower) layOutputError() {
	last, lossValue := f.Depth(), f.value(func(*descent.Move) float64 { return f.trace.Loss })
	miss := func(unit int) Math {
		// An answer that is nearly right keeps the digits that tell it from the target.
		answer := f.text(func(m *descent.Move) string { return number.ShowApart(f.trace.A[last][unit], f.target(m, unit)) })
		return row(Math{Tag: "mn", Slot: answer}, minus, f.factor(func(m *descent.Move) float64 { return f.target(m, unit) }))
	}
	if !f.e.Classifies() {
		write := missFormulas[f.Loss]
		value, slope := write(row(f.scoreName(last, 0), minus, symbol("y", "target")))
		filledValue, filledSlope := write(miss(0))
		f.equation(MeasureErrors, row(rowLoss, equals, value), filledValue, lossValue)
		f.equation(MeasureErrors, row(f.errorName(last, 0), equals, slope), filledSlope, f.unitError(last, 0, alone))
		return
	}
	f.equation(MeasureErrors, row(rowLoss, equals, minus, symbol("ln\u2009", ""), below(symbol("p", ""), symbol("y", "")).meaning("right_chance")),
		row(minus, call("ln", "", Math{Tag: "mn", Slot: f.text(f.rightChance)})), lossValue)
	chance, target := "probability", "target"
	if f.e.Softmax() {
		chance, target = "class_chance", "class_target"
	}
	for _, unit := range f.listed(last) {
		f.equation(MeasureErrors, row(f.errorName(last, unit), equals, f.named("p", last, unit, chance), minus, f.named("y", last, unit, target)),
			miss(unit), f.unitError(last, unit, alone))
	}
}

// passedBack writes ∂ℓ/∂h of a hidden unit: the errors of the next layer, each times the weight that leads there.
func (f *follower) passedBack(layer, unit int) []Math {
	return f.sum(layer+1,
		func(next int) Math {
			return row(f.unitError(layer+1, next, afterSign), times, f.parameter(layer+1, next, unit))
		},
		func(m *descent.Move, next int) float64 { return f.passed(m, layer, unit, next) })
}

func (f *follower) passed(m *descent.Move, layer, unit, next int) float64 {
	return f.trace.Delta[layer+1][next] * m.Before[f.Index(layer+1, next, unit)]
}

// layErrorSizes gives one number for each layer, which shows an error fade or swell on its way.
func (f *follower) layErrorSizes() {
	sizes := f.text(func(*descent.Move) string {
		var sizes []string
		for layer := f.Depth(); layer > 0; layer-- {
			sizes = append(sizes, number.ShowDigits(floats.Norm(f.trace.Delta[layer], 2), 2))
		}
		return strings.Join(sizes, " → ")
	})
	f.remark(MeasureErrors, "worked.error_sizes")
	f.Lines[len(f.Lines)-1].Slot = sizes
}

// layChain writes the chain rule from the row's loss to the chosen parameter.
func (f *follower) layChain() {
	var rule, filled []Math
	link := func(top, bottom, value Math) {
		rule, filled = append(rule, after(times, partial(top, bottom))), append(filled, after(times, value))
	}
	z, h, next := f.scoreName(f.layer, f.unit), f.outputName(f.layer, f.unit), f.layer+1
	switch {
	case f.layer == f.Depth():
		link(rowLoss, z, f.unitError(f.layer, f.unit, afterSign))
	case f.Sizes[next] == 1: // there is one way on, so the chain shows it link by link
		link(rowLoss, f.scoreName(next, 0), f.unitError(next, 0, afterSign))
		link(f.scoreName(next, 0), h, f.parameter(next, 0, f.unit))
	default:
		link(rowLoss, h, f.factor(func(m *descent.Move) (sum float64) {
			for unit := range f.Sizes[next] {
				sum += f.passed(m, f.layer, f.unit, unit)
			}
			return sum
		}).meaning("passed_back"))
	}
	if f.layer < f.Depth() {
		link(h, z, f.unitSlope(f.layer, f.unit))
	}
	if f.input == network.Bias {
		link(z, f.param(f.j), numeral("1"))
	} else {
		link(z, f.param(f.j), f.output(f.layer-1, f.input, afterSign).meaning(f.outputName(f.layer-1, f.input).Meaning))
	}
	f.remark(FindGradient, "worked.chain", "Symbol", f.params[f.j].Symbol, "Name", Param(f.lang, f.e, f.j))
	f.line(FindGradient, row(partial(rowLoss.meaning(""), f.param(f.j).meaning("")).meaning("row_gradient"), row(opened(rule, equals)...)), row(opened(filled, equals)...), row(equals, f.ownShare()))
}

// RowGradient is ∂ℓ/∂θ of parameter j on a traced row: the error at its end times the value at its start.
func RowGradient(n *network.Network, t *network.Trace, j int) float64 {
	layer, unit, input := n.Place(j)
	if input == network.Bias {
		return t.Delta[layer][unit]
	}
	return t.Delta[layer][unit] * t.A[layer-1][input]
}

func (f *follower) shareIn(t *network.Trace) float64 { return RowGradient(f.Network, t, f.j) }

func (f *follower) ownShare() Math {
	return f.once(blank{of: "share"}, func(*descent.Move) float64 { return f.shareIn(f.trace) }).meaning("row_gradient")
}

// layShares adds the other rows' gradients to that of the followed one.
func (f *follower) layShares() {
	batch, total := f.e.Method.Batch, f.total(f.j)
	if batch == 1 {
		return
	}
	f.remark(FindGradient, "worked.mean")
	terms := []Math{row(symbol("Σ", "sum"), f.share(f.j), equals), labelled(f.ownShare(), words(f.lang.T("worked.this_row")))}
	if batch <= mostTerms && f.Train.Len()%batch == 0 { // no batch is short of a term
		own := Place(f.e) - 1
		for _, k := range slices.Delete(random.Sequence(batch), own, own+1) {
			share := f.factor(func(m *descent.Move) float64 { return f.shareIn(f.Trace(m.Before, f.Train, rowAt(m, k))) })
			terms = append(terms, after(plus, share.meaning("row_gradient")))
		}
	} else {
		rest := f.factor(func(m *descent.Move) float64 {
			const rounding = 1e-12
			if own := f.shareIn(f.trace); !(math.Abs(total(m)-own) <= rounding*math.Abs(own)) {
				return total(m) - own
			}
			return 0
		})
		terms = append(terms, after(plus, labelled(rest.meaning("rest"), words(f.lang.T("worked.other_rows")))))
	}
	f.line(FindGradient, append(terms, row(equals, f.value(total)))...)
}
