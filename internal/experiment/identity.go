package experiment

import (
	"cmp"
	"slices"
	"strings"

	"downhill/internal/model/linear"
	"downhill/internal/number"
)

// This file tells runs apart by what they do, however their links are spelt.

// InForce is a setting's value in one spelling, or empty where it has no effect. That of data stands for x, y and surface too.
func (e *Experiment) InForce(s *Setting) string {
	// Columns count even in a table that offers no choice of them, since a link can still swap them.
	isColumn := s.Name == "features" || s.Name == "target" || s.Name == "positive"
	switch {
	case isColumn && (e.Source == nil || e.Source.Table == nil), !isColumn && !s.Applies(e), s.Name == "x", s.Name == "y", s.Name == "surface":
		return ""
	case s.Toggle:
		return cmp.Or(e.Text(s.Name), "0")
	}
	switch s.Name {
	case "data":
		if e.Builtin != nil {
			return e.Builtin.ID
		}
		return cmp.Or(e.Example(), e.Data, strings.Join(slices.Concat(e.Query["x"], e.Query["y"]), " "))
	case "features":
		return strings.Join(e.Source.Features, "\n")
	case "target":
		return e.Source.Target
	case "positive":
		return e.Source.Positive
	case "hidden":
		return number.Join(e.Hidden, ",")
	case "start":
		if e.Network != nil && e.RandomStart {
			return "random"
		}
		if !slices.ContainsFunc(e.Method.Start, func(value float64) bool { return value != 0 }) {
			return "0"
		}
		return number.ExactList(e.Method.Start)
	case "split":
		if e.Model.Split == linear.AllTraining {
			return ""
		}
		return number.ExactList(e.Model.Split[:])
	}
	if value, isNumber := number.Parse(e.Text(s.Name)); isNumber {
		return number.Exact(value)
	}
	return e.Text(s.Name)
}

func (e *Experiment) inForceWhere(counts func(*Setting) bool) string {
	var values []string
	for _, s := range Settings {
		if counts(s) {
			values = append(values, e.InForce(s))
		}
	}
	return strings.Join(values, "\x00")
}

// Landscape is the same for experiments whose paths lie on one map.
func (e *Experiment) Landscape() string {
	splits := e.InForce(FindSetting("split")) != ""
	return e.inForceWhere(func(s *Setting) bool { return s.Scope <= ModelScope || s.Name == "seed" && splits })
}

// Identity is the same for experiments whose runs differ at most in α.
func (e *Experiment) Identity() string {
	return e.inForceWhere(func(s *Setting) bool { return s.Scope != DisplayScope && s.Name != "alpha" })
}

// SharesColumns tells whether the other's model can be drawn on this experiment's data.
func (e *Experiment) SharesColumns(other *Experiment) bool {
	a, b := e.Source, other.Source
	switch {
	case a == nil || b == nil || len(a.X) != len(b.X):
		return false
	case a.Table == nil || b.Table == nil: // edited points have lost their names
		return !a.hasSpareColumns() && !b.hasSpareColumns()
	}
	return slices.Equal(a.Features, b.Features) && a.Target == b.Target && a.Positive == b.Positive
}

func (s *Source) hasSpareColumns() bool { return s.Table != nil && len(s.Table.Columns) > len(s.X)+1 }
