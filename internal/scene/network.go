package scene

import (
	"slices"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
)

// Network is the part of a network's diagram that no step changes.
type Network struct {
	// Layers has the inputs first and the outputs last.
	Layers [][]Unit `json:"layers"`
	Biased bool     `json:"biased"`
	// Chosen is the parameter whose chain rule is worked, or −1 where there is no choice.
	Chosen int          `json:"chosen"`
	Tiles  *chart.Tiles `json:"tiles"`
	// Histories names the charts by step that the run has, and Sliced tells that its surface is a PathMap.
	Histories []string `json:"histories"`
	Sliced    bool     `json:"sliced"`
	// UnderLoss is the one of the Histories that a large screen shows first.
	UnderLoss string `json:"underLoss"`
	// Words are the texts that only the script of a network needs.
	Words map[string]string `json:"words"`
}

// Unit is one input, hidden unit or output.
type Unit struct {
	Symbol string `json:"symbol"`
	// Title adds the column or the class that it stands for, if any.
	Title string `json:"title"`
	// Role is the colour of a class's output.
	Role string `json:"role,omitempty"`
}

// Wiring is the network at one step. Units are counted straight through the layers, from the first hidden one.
type Wiring struct {
	Params chart.Brief `json:"params"`
	Tiles  string      `json:"tiles"`
	// Off lists the units that are off on every training row.
	Off []int `json:"off,omitempty"`
}

// Flow is the row that the worked step follows. Units are counted from the first input.
type Flow struct {
	// Values has the inputs, the hidden units' outputs and the last layer's scores. Errors has each unit's δ, and 0 for an input.
	Values chart.Brief `json:"values,omitempty"`
	Errors chart.Brief `json:"errors,omitempty"`
	// Points holds the row's place among the data chart's points, if it is drawn there.
	Points []int `json:"points"`
	// Move is the chosen parameter before the step, its gradient on this row, and the parameter after.
	Move chart.Series `json:"move"`
}

// More units than this leave no room for their numbers.
const mostNumbered = 48

// HasDiagram tells whether the model is drawn as a network. One without layers is, if the link asks for that.
func HasDiagram(e *experiment.Experiment) bool {
	return e.Network != nil || e.Fitted != nil && (e.Query.Has("hidden") || slices.Contains(e.Display.Show, "network"))
}

func newNetwork(l *i18n.Lang, e *experiment.Experiment, tiles *chart.Tiles) *Network {
	n := e.AsNetwork()
	drawn := &Network{Biased: n.Biases > 0, Chosen: -1, Tiles: tiles, Histories: historiesOf(e), Sliced: e.Network != nil, UnderLoss: firstHistory(e), Words: map[string]string{}}
	if e.Network != nil && e.Display.Shows("numbers") {
		drawn.Chosen = explain.Chosen(e)
	}
	for layer, size := range n.Sizes {
		units := make([]Unit, size)
		for i := range units {
			units[i] = Unit{Symbol: explain.UnitName(e, layer, i), Title: explain.UnitTitle(l, e, layer, i)}
			if layer == n.Depth() && e.Softmax() {
				units[i].Role = chart.ClassRole(i)
			}
		}
		drawn.Layers = append(drawn.Layers, units)
	}
	for _, id := range []string{"diagram.from", "diagram.to", "diagram.bias", "diagram.positive", "diagram.negative", "diagram.count", "diagram.output_of", "plane.waits"} {
		drawn.Words[id] = l.T(id)
	}
	return drawn
}

func (d *runDrawer) flow(e *experiment.Experiment, move *descent.Move) *Flow {
	n := e.Network
	if n == nil || !e.Display.Shows("numbers") {
		return nil
	}
	row, j := explain.Followed(e, move), explain.Chosen(e)
	trace := n.Trace(move.Before, n.Train, row)
	flow := &Flow{Points: d.fit.Among([]int{row}, n.Fit().Sets[0]), Move: chart.Series{move.Before[j], explain.RowGradient(n, trace, j), move.After[j]}}
	if n.Sizes[0]+n.UnitCount() <= mostNumbered {
		flow.Values = append(slices.Concat(trace.A[:n.Depth()]...), trace.Z[n.Depth()]...)
		flow.Errors = append(make([]float64, n.Sizes[0]), slices.Concat(trace.Delta[1:]...)...)
	}
	return flow
}
