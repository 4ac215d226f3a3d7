package views

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/model/network"
	"downhill/internal/number"
	"downhill/internal/scene"
)

// offersLayers tells whether the user may change the hidden layers.
func (l Lab) offersLayers() bool {
	return l.Fitted != nil && (l.Display.Show == nil || l.shows("hidden"))
}

// A new layer has as many units as the one before it, and the first has firstUnits.
const firstUnits = 4

func (l Lab) withLayer() []int {
	units := firstUnits
	if len(l.Hidden) > 0 {
		units = l.Hidden[len(l.Hidden)-1]
	}
	return append(slices.Clone(l.Hidden), units)
}

func (l Lab) withUnits(layer, more int) []int {
	hidden := slices.Clone(l.Hidden)
	hidden[layer] += more
	return hidden
}

// reshaping makes a button set the hidden layers. It is greyed if that changes nothing, or would be refused for the network's size.
func (l Lab) reshaping(hidden []int) templ.Attributes {
	if slices.Equal(hidden, l.Hidden) || !l.hasRoomFor(hidden) {
		return templ.Attributes{"aria-disabled": "true"}
	}
	resets := append([]string{"hidden"}, experiment.FindSetting("hidden").Resets...)
	return templ.Attributes{"data-hidden": cmp.Or(number.Join(hidden, ","), "none"), "data-resets": strings.Join(resets, " ")}
}

func (l Lab) hasRoomFor(hidden []int) bool {
	return len(hidden) <= network.MaxLayers && l.AsNetwork().Resized(hidden, l.Activation).Size() <= model.MaxParams &&
		!slices.ContainsFunc(hidden, func(units int) bool { return units < 1 || units > network.MaxUnits })
}

// layerLabel is a bare number where words would run together.
func (l Lab) layerLabel(layer int) string {
	if len(l.Hidden) > 3 {
		return strconv.Itoa(layer)
	}
	return l.T("history.layer", "Layer", layer)
}

func (l Lab) diagramNotes() string {
	notes := []string{l.T("diagram.widths"), l.T("diagram." + string(l.Scene.Network.Tiles.Kind))}
	if !l.Scene.Network.Biased {
		notes[0] = l.T("diagram.widths_alone")
	}
	if l.Scene.Network.Tiles.Watches() {
		notes = append(notes, l.T("diagram.crossed"))
	}
	return strings.Join(notes, " ")
}

func (l Lab) historyNote(name string) string {
	switch limit := scene.SharpnessLimit(l.Experiment); {
	case !scene.HasDiagram(l.Experiment):
		return ""
	case name == "gradients" && len(l.Display.Pins) > 0:
		return l.T("history.gradients_note") + " " + l.T("history.first_layers")
	case name == "gradients":
		return l.T("history.gradients_note")
	case limit == "":
		return l.T("history.sharpness_note") + " " + l.T("history.no_limit_note")
	default:
		return l.T("history.sharpness_note") + " " + l.T("history.limit_note", "Limit", limit)
	}
}
