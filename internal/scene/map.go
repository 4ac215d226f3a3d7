package scene

import (
	"context"
	"math"
	"slices"
	"strings"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/model"
)

// SurfaceMap is one loss surface, with what the view on show needs of it.
type SurfaceMap struct {
	// Title tells it from the maps beside it.
	Title  string       `json:"title"`
	Option chart.Option `json:"option"`
	Axes   []int        `json:"axes"`
	Names  [2]string    `json:"names"`
	Window model.Box    `json:"window"`
	Equal  bool         `json:"equal"`
	Minima []Marker     `json:"minima"`
	Bands  *chart.Bands `json:"bands,omitempty"`
	Mesh   *chart.Mesh  `json:"mesh,omitempty"`
	Cut    chart.Series `json:"cut,omitempty"`
	Arrows chart.Series `json:"arrows,omitempty"`
	Search *Search      `json:"search,omitempty"`
	// Scaled says that the parameters are not in the data's own units, if so.
	Scaled string `json:"scaled"`
	// Notes say what the picture leaves out.
	Notes []string `json:"-"`
	// GridGrowth follows the comparison of a grid search with descent.
	GridGrowth string `json:"-"`
}

// Marker is a labelled point: the two parameters on show and the loss.
type Marker struct {
	At    chart.Series `json:"at"`
	Label string       `json:"label"`
}

// Search is a grid search across the window.
type Search struct {
	Count int    `json:"count"`
	Best  Marker `json:"best"`
}

func (p *pageRuns) newMap(ctx context.Context, i int) (*SurfaceMap, error) {
	e := p.runs[i]
	if e.Network != nil {
		return bareMap(p.lang), nil
	}
	m, err := drawMap(ctx, p.lang, e, p.plane(ctx, i))
	if err != nil {
		return nil, err
	}
	m.Title = strings.Join(p.contrast.Choices(e, experiment.ModelScope), ", ")
	return m, nil
}

func drawMap(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, plane *chart.Plane) (*SurfaceMap, error) {
	m := &SurfaceMap{Axes: plane.Axes, Window: plane.Window, Equal: plane.Equal, Minima: []Marker{}}
	m.Names = [2]string{explain.Param(l, e, plane.Axes[0]), explain.Param(l, e, plane.Axes[1])}
	if !e.Display.Hides("minimum") {
		m.markMinima(l, e, plane)
	}
	switch e.Display.View {
	case "slice":
		m.Option, m.Cut = chart.Axes(m.Names[0], l.T("chart.loss")), plane.Cut(plane.Anchor, 2*cutPoints-1)
	case "3d":
		m.Option, m.Mesh = chart.Axes("", ""), plane.Mesh()
	default:
		m.Option, m.Bands = chart.Axes(m.Names[0], m.Names[1]), new(plane.Bands())
	}
	m.note(l, e, plane)
	if e.Display.Arrows && m.Bands != nil {
		m.Arrows = plane.Arrows()
	}
	if e.Display.Search {
		return m, m.search(ctx, l, e, plane)
	}
	return m, nil
}

func (m *SurfaceMap) marker(at descent.Point, label string) Marker {
	return Marker{chart.Series{at.Params[m.Axes[0]], at.Params[m.Axes[1]], at.Loss}, label}
}

func (m *SurfaceMap) markMinima(l *i18n.Lang, e *experiment.Experiment, plane *chart.Plane) {
	hilly, isHilly := e.Problem.(model.Hilly)
	if !isHilly {
		if plane.AtMinimum {
			m.Minima = append(m.Minima, m.marker(*e.Problem.Best(), l.T("chart.minimum")))
		}
		return
	}
	for _, minimum := range hilly.Minima()[:min(len(hilly.Minima()), 8)] {
		label := l.T("chart.local_minimum")
		if hilly.IsLowest(minimum.Loss) {
			label = l.T("chart.minimum")
		}
		m.Minima = append(m.Minima, m.marker(minimum, label))
	}
}

func (m *SurfaceMap) note(l *i18n.Lang, e *experiment.Experiment, plane *chart.Plane) {
	add := func(id string, pairs ...any) { m.Notes = append(m.Notes, l.T(id, pairs...)) }
	switch size := e.Problem.Size(); {
	case e.Display.View == "slice" && size > 1:
		add("note.cut")
	case size > 2 && plane.AtMinimum:
		add("note.slice", "Count", size-2)
	case size > 2:
		add("note.slice_open", "Count", size-2)
	}
	if e.Formula != nil {
		add("note.formula", "Formula", explain.Typeset(e.Formula.Text))
	} else if e.Scaled() {
		m.Scaled = l.T("note.scaled")
		add("note.scaled")
	}
	if plane.Sampled > 0 {
		add("note.sampled", "Sample", plane.Sampled, "Rows", e.Problem.Rows())
	}
}

func (m *SurfaceMap) search(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, plane *chart.Plane) error {
	count, axes := e.Display.Grid, slices.Compact(slices.Clone(plane.Axes))
	best, err := e.GridSearch(ctx, plane.Anchor, axes, plane.Window)
	if err != nil {
		return err
	}
	m.Search = &Search{count, m.marker(best, l.T("chart.grid_best"))}
	tried := int(math.Pow(float64(count), float64(len(axes))))
	m.Notes = append(m.Notes, l.T("search.grid", "Count", tried, "Loss", best.Loss))
	m.GridGrowth = explain.GridGrowth(l, e)
	return nil
}
