package scene

import (
	"context"
	"math"
	"strings"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// PathMap is a network's loss surface: the slice that holds most of its path. It depends on α, so it is no part of the Scene.
type PathMap struct {
	// Map is missing where there is no path, and the Note then says so.
	Map *SurfaceMap `json:"map,omitzero"`
	// Paths has the run on the slider, then each pinned one. One on another surface has no steps.
	Paths []chart.Path `json:"paths"`
	Note  string       `json:"note"`
}

// bareMap stands in a Scene for the PathMap that is to come.
func bareMap(l *i18n.Lang) *SurfaceMap {
	names := [2]string{l.T("plane.across"), l.T("plane.up")}
	return &SurfaceMap{Option: chart.Axes(names[0], names[1]), Axes: []int{0, 1}, Names: names, Window: [2][2]float64{{-1, 1}, {-1, 1}}, Minima: []Marker{}}
}

// NewPathMap slices the surface of a table's model along its run, and along the pinned runs that share it.
func NewPathMap(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*PathMap, error) {
	if e.Network == nil {
		return nil, i18n.Refuse("hidden", "plane.no_network")
	}
	page, err := newPageRuns(ctx, l, e)
	if err != nil {
		return nil, err
	}
	var runs []*descent.Run
	var places []int
	drawn := &PathMap{Note: l.T("plane.still")}
	for i, run := range page.runs {
		if drawn.Paths = append(drawn.Paths, chart.Path{Steps: []int{}}); page.firstOn(i) == 0 {
			o, err := run.Run(ctx)
			if err != nil {
				return nil, err
			}
			runs, places = append(runs, o.Run), append(places, i)
		}
	}
	return drawn, e.Bench.Work(ctx, "features", min(1e9, chart.PlaneLosses*e.Problem.Cost()), func(context.Context) error {
		if plane := chart.NewPathPlane(e, runs); plane != nil {
			for k, run := range runs {
				drawn.Paths[places[k]] = plane.Shadow(run)
			}
			drawn.describe(l, e, plane, len(runs) < len(page.runs))
		}
		return nil
	})
}

func (m *PathMap) describe(l *i18n.Lang, e *experiment.Experiment, plane *chart.PathPlane, leavesOutPins bool) {
	percent := math.Floor(1000*plane.Share+1e-6) / 10 // nearly all is not all
	m.Map = bareMap(l)
	m.Map.Title, m.Map.Window, m.Map.Equal, m.Map.Bands = l.T("plane.label", "Percent", percent), plane.Window, plane.Equal, new(plane.Bands())
	notes := []string{l.T("plane.share", "Size", e.Problem.Size(), "Percent", percent)}
	if plane.IsCut {
		m.Map.Title, notes = l.T("plane.label_cut", "Percent", percent), append(notes, l.T("plane.cut"))
	}
	if plane.Sampled > 0 {
		notes = append(notes, l.T("note.sampled", "Sample", plane.Sampled, "Rows", e.Problem.Rows()))
	}
	if leavesOutPins {
		notes = append(notes, l.T("plane.other_models"))
	}
	m.Note = strings.Join(notes, " ")
}
