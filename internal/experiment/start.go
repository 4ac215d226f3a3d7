package experiment

import (
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// settleStart gives every parameter its first value.
func (e *Experiment) settleStart() error {
	m, size, scale := &e.Method, e.Problem.Size(), 1.0
	if e.Network != nil {
		scale = e.InitScale
		if !e.Query.Has("start") { // a built-in table's own start is for its line
			m.Start, e.RandomStart = nil, e.IsDeep()
		}
	}
	switch {
	case e.RandomStart:
		m.Start = model.RandomStart(e.Problem, m.Seed, scale)
	case m.Start == nil || len(m.Start) != size && !e.Query.Has("start"):
		m.Start = make([]float64, size)
	case len(m.Start) != size:
		return i18n.Refuse("start", "refuse.start_size", "Count", size, "Given", len(m.Start))
	}
	return nil
}

// startText spells a start that the link leaves out. A network's has too many numbers to list.
func (e *Experiment) startText() string {
	switch {
	case e.Network == nil:
		return number.ExactList(e.Method.Start)
	case e.RandomStart:
		return "random"
	}
	return "zero"
}
