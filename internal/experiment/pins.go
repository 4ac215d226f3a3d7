package experiment

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
)

// Pin is a run kept beside the one on the slider.
type Pin struct {
	Query url.Values
	// Number and Colour are those that the run had before another was unpinned. They are −1 unless the link gives them.
	Number, Colour int
}

// A pin that names one of these has its own data. Any other takes from its link the SourceScope settings that it lacks.
var ownSources = []string{"data", "x", "surface", "formula"}

func readPin(v *Spec, text string) error {
	if len(v.Display.Pins) == MaxPins {
		return i18n.Refuse("", "refuse.pins", "Limit", MaxPins)
	}
	query, err := ParseQuery(text)
	if err != nil {
		return err
	}
	marks, _ := url.ParseQuery(text) // the marks are no settings, so they are not in query
	mark := func(name string) int {
		if value, err := strconv.Atoi(marks.Get(name)); err == nil {
			return value
		}
		return -1
	}
	v.Display.Pins = append(v.Display.Pins, Pin{Within(query, SourceScope, ModelScope, MethodScope), mark("number"), mark("colour")})
	return nil
}

// checkPinnedUploads keeps a stored reply from outliving a table that only a pin names.
func (e *Experiment) checkPinnedUploads() error {
	for i, pin := range e.Display.Pins {
		for _, id := range pin.Query["data"] {
			if dataset.FindBuiltin(id) == nil && !e.Bench.HasUpload(id) {
				return refusePin(i, NoSuchTable(id))
			}
		}
	}
	return nil
}

func refusePin(i int, cause *i18n.Refusal) error {
	return i18n.Refuse("pin", "refuse.in_pin", "Number", i+1, "Field", cause.Field, "Why", cause.Message)
}

// Pin is the value of the pin setting that keeps this run, in a link with the same data.
func (e *Experiment) Pin() string {
	return Encode(Within(e.WithAlpha(e.Method.Alpha).Query, ModelScope, MethodScope))
}

// Pinned opens the pinned runs, which share this experiment's picture.
func (e *Experiment) Pinned(ctx context.Context) ([]*Experiment, error) {
	var pinned []*Experiment
	for i, pin := range e.Display.Pins {
		query := url.Values{}
		if !slices.ContainsFunc(ownSources, pin.Query.Has) {
			query = Within(e.Query, SourceScope)
		}
		maps.Copy(query, pin.Query)
		other, err := Open(ctx, e.Bench, query)
		if refusal, ok := errors.AsType[*i18n.Refusal](err); ok {
			return nil, refusePin(i, refusal)
		} else if err != nil {
			return nil, err
		}
		other.sharePicture(e)
		pinned = append(pinned, other)
	}
	return pinned, nil
}

func (e *Experiment) sharePicture(with *Experiment) {
	own := e.Display
	e.Display = with.Display
	if e.Problem.Size() != with.Problem.Size() {
		e.Display.Axes = own.Axes
	}
	if e.Problem.Size() == 1 {
		e.Display.View = own.View
	}
	if e.Landscape() != with.Landscape() {
		e.Display.Window = nil
	}
}

// SourceSettings names the data so fully that a pin with them needs nothing from its link.
func (e *Experiment) SourceSettings() url.Values {
	query := Within(e.Query, SourceScope)
	if e.Builtin != nil {
		query.Set("data", e.Builtin.ID)
	}
	return query
}
