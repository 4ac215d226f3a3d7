package lesson

import (
	"net/url"
	"slices"
	"strconv"

	"downhill/internal/descent/loss"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/model/network"
	"downhill/internal/number"
)

// A network's worksheet takes one row through two inputs, two sigmoid units and an output.
// It goes forward, unless the screen's param names a weight from an input. Then it goes backward to that weight.

// suitsNetworkSheet tells whether the worksheet's formulas are true of the experiment.
func suitsNetworkSheet(e *experiment.Experiment) bool {
	n := e.Network
	if n == nil || !slices.Equal(n.Sizes, []int{2, 2, 1}) || n.Biases == 0 || n.Activation != network.Sigmoid {
		return false
	}
	layer, _, input := n.Place(explain.Chosen(e))
	return layer == 1 && input != network.Bias && len(e.Source.X) == 2 && len(e.Source.Y) == 1 && n.Loss == loss.Squared && n.L2 == 0 && !e.Scaled()
}

// byHand holds the numbers that a network's worksheet starts from.
type byHand struct {
	*experiment.Experiment
}

func (p byHand) x(input int) float64 { return p.Source.X[input][0] }

func (p byHand) start(layer, unit, input int) float64 {
	return p.Method.Start[p.Network.Index(layer, unit, input)]
}

func networkGivens(l *i18n.Lang, e *experiment.Experiment) (title string, columns []Column) {
	p := byHand{e}
	for unit := range 2 {
		columns = append(columns, Column{
			l.T("course.sheet.unit", "Name", explain.UnitName(e, 1, unit)),
			l.T("course.sheet.unit_given", "B", p.start(1, unit, network.Bias), "W1", p.start(1, unit, 0), "W2", p.start(1, unit, 1), "V", p.start(2, 0, unit)),
		})
	}
	id := "course.sheet.given_forward"
	if e.Query.Has("param") {
		id = "course.sheet.given_backward"
	}
	return l.T(id, "X1", p.x(0), "X2", p.x(1), "Y", e.Source.Y[0], "C", p.start(2, 0, network.Bias), "Alpha", e.Method.Alpha), columns
}

func networkSheet(e *experiment.Experiment) []Line {
	p, y := byHand{e}, e.Source.Y[0]
	score := func(_ known, unit int, _ string) float64 {
		return p.start(1, unit, network.Bias) + p.start(1, unit, 0)*p.x(0) + p.start(1, unit, 1)*p.x(1)
	}
	prediction := single("output", false, func(k known) float64 {
		return p.start(2, 0, network.Bias) + p.start(2, 0, 0)*k["h1"] + p.start(2, 0, 1)*k["h2"]
	})
	if !e.Query.Has("param") {
		return []Line{
			pair("unit_score", "z", score),
			pair("unit_output", "h", func(k known, _ int, unit string) float64 { return network.Sigmoid.Value(k["z"+unit]) }),
			prediction,
			single("row_loss", false, func(k known) float64 { return loss.Squared.Value(k["output"], y) }),
		}
	}
	outputs := pair("unit_output", "h", func(k known, i int, unit string) float64 { return network.Sigmoid.Value(score(k, i, unit)) })
	outputs.Given, prediction.Given = true, true
	_, chosenUnit, input := e.Network.Place(explain.Chosen(e))
	gradient := single("unit_dw", false, func(k known) float64 { return k["d"+strconv.Itoa(chosenUnit+1)] * p.x(input) })
	moved := single("unit_w", false, func(k known) float64 { return p.start(1, chosenUnit, input) - e.Method.Alpha*k["unit_dw"] })
	gradient.Blanks = []any{"Unit", number.Subscript(chosenUnit + 1), "Input", number.Subscript(input + 1)}
	moved.Blanks = gradient.Blanks
	return []Line{
		outputs, prediction,
		single("output_error", false, func(k known) float64 { return k["output"] - y }),
		pair("dv", "dv", func(k known, _ int, unit string) float64 { return k["output_error"] * k["h"+unit] }),
		pair("unit_slope", "s", func(k known, _ int, unit string) float64 { return network.Sigmoid.Slope(k["h"+unit]) }),
		pair("unit_error", "d", func(k known, i int, unit string) float64 { return k["output_error"] * p.start(2, 0, i) * k["s"+unit] }),
		gradient, moved,
	}
}

// freshNetwork keeps the target beyond the prediction's reach, so that rounding cannot swallow the error.
func freshNetwork(query url.Values, pick func(options ...string) string) url.Values {
	weight := func() string { return pick("-1", "-0.5", "0.5", "1") }
	unit := func() string { return weight() + "," + pick("-0.5", "0.5") + "," + weight() }
	return Apply(query, "data=&features=&target=&x="+pick("-2", "2", "3")+"&x="+pick("-1", "1")+"&y="+pick("-4", "4", "5")+
		"&start="+unit()+","+unit()+","+pick("-0.5", "0.5")+","+pick("-2", "2")+","+pick("-1", "0.5")+"&alpha="+pick("0.1", "0.2"))
}
