package explain

import (
	"strconv"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model/network"
	"downhill/internal/number"
)

// unitIndex tells a unit from the others of its kind, and is empty for a lone input or output.
// Hidden units are numbered straight through the layers, so that no symbol needs a layer's number too.
// Classes get letters, which no hidden unit's number can be taken for.
func unitIndex(n *network.Network, layer, unit int) string {
	switch {
	case (layer == 0 || layer == n.Depth()) && n.Sizes[layer] == 1:
		return ""
	case layer == n.Depth():
		return classLetter(unit)
	}
	for before := 1; before < layer; before++ {
		unit += n.Sizes[before]
	}
	return strconv.Itoa(unit + 1)
}

// classLetter counts from A. There are at most dataset.MaxClasses.
func classLetter(k int) string { return string(rune('A' + k)) }

func unitName(n *network.Network, layer, unit int, lower func(int) string) string {
	letter, index := "h", unitIndex(n, layer, unit)
	switch layer {
	case 0:
		letter = "x"
	case n.Depth():
		letter = "z"
	}
	if index == "" {
		return letter
	}
	if k, err := strconv.Atoi(index); err == nil {
		return letter + lower(k)
	}
	return index
}

// UnitName is a unit's short name: x₁, h₂, z, or a class's letter. Layer 0 is the inputs.
func UnitName(e *experiment.Experiment, layer, unit int) string {
	return unitName(e.AsNetwork(), layer, unit, number.Subscript)
}

// PlainUnitName is UnitName in ASCII, for files.
func PlainUnitName(e *experiment.Experiment, layer, unit int) string {
	return unitName(e.AsNetwork(), layer, unit, strconv.Itoa)
}

// UnitTitle is UnitName with the column or the class that the unit stands for: "x₁ (area)", "A (Adelie)".
func UnitTitle(l *i18n.Lang, e *experiment.Experiment, layer, unit int) string {
	name, standsFor := UnitName(e, layer, unit), ""
	if layer == 0 {
		standsFor = Term(l, e, e.Model.Intercepts()+unit)
	} else if e.Softmax() && layer == e.Network.Depth() {
		standsFor = Class(l, e, unit)
	}
	if standsFor == "" || standsFor == name || standsFor == PlainUnitName(e, layer, unit) {
		return name
	}
	return l.T("network_name.stands_for", "Unit", name, "Name", standsFor)
}

func networkParam(l *i18n.Lang, e *experiment.Experiment, j int) string {
	layer, unit, input := e.Network.Place(j)
	if input == network.Bias {
		return l.T("network_name.bias", "Unit", UnitTitle(l, e, layer, unit))
	}
	return l.T("network_name.weight", "From", UnitTitle(l, e, layer-1, input), "Unit", UnitTitle(l, e, layer, unit))
}

// networkOutline gives a network's shape: "A 2–8–1 network with 33 parameters".
func networkOutline(l *i18n.Lang, e *experiment.Experiment) string {
	n := e.Network
	if !n.IsDeep() {
		scores := "b + W·x"
		if e.Model.NoIntercept {
			scores = "W·x"
		}
		return l.T("network_name.softmax", "Scores", scores, "Count", e.Problem.Size())
	}
	return l.T("network_name.outline", "Sizes", number.Join(n.Sizes, "–"), "Count", e.Problem.Size())
}
