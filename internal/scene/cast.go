package scene

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"downhill/internal/chart"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
)

// cast is the runs that share a page: the one on the slider, then the pinned ones.
type cast struct {
	lang        *i18n.Lang
	runs        []*experiment.Experiment
	differences []string
	fit         *chart.Fit
}

func newCast(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*cast, error) {
	pinned, err := e.Pinned(ctx)
	c := &cast{lang: l, runs: append([]*experiment.Experiment{e}, pinned...)}
	if len(pinned) > 0 {
		c.differences = explain.Differences(c.runs)
	}
	if e.Regression != nil {
		c.fit = chart.NewFit(e)
	}
	return c, err
}

// label leaves out the rate where all runs share it and the page has no way to change it.
func (c *cast) label(e *experiment.Experiment) string {
	differs := func(other *experiment.Experiment) bool { return other.Method.Alpha != e.Method.Alpha }
	if c.differences == nil || e.Display.Shows("alpha") || slices.ContainsFunc(c.runs, differs) {
		return explain.Label(c.lang, e, c.differences)
	}
	var choices []string
	for _, name := range c.differences {
		if e.Text(name) != "" {
			choices = append(choices, explain.Choice(c.lang, experiment.FindSetting(name), e.Text(name)))
		}
	}
	return cmp.Or(strings.Join(choices, ", "), explain.Label(c.lang, e, nil))
}

// firstOn is the first run that descends the same surface as run i.
func (c *cast) firstOn(i int) int {
	return slices.IndexFunc(c.runs, func(e *experiment.Experiment) bool { return e.ProblemKey == c.runs[i].ProblemKey })
}

// plane frames the surface of run i around every run on it.
func (c *cast) plane(ctx context.Context, i int) *chart.Plane {
	var starts [][]float64
	for _, e := range c.runs {
		if e.ProblemKey == c.runs[i].ProblemKey {
			starts = append(starts, e.Method.Start)
		}
	}
	return chart.NewPlane(ctx, c.runs[c.firstOn(i)], starts...)
}

// artist draws one run of the cast, at any rate and step.
type artist struct {
	*cast
	// leads is true of the run on the slider, which alone is worked in numbers.
	leads    bool
	paint    func(params []float64) chart.Model
	equation func(params []float64) string
	cutting  *chart.Plane
}

func (c *cast) artist(ctx context.Context, i int) *artist {
	e := c.runs[i]
	a := &artist{cast: c, leads: i == 0}
	if c.fit != nil {
		a.paint, a.equation = c.fit.Painter(e.Regression), explain.Equation(c.lang, e)
	}
	if a.leads && e.Display.View == "slice" && e.Problem.Size() > 1 {
		a.cutting = c.plane(ctx, i)
	}
	return a
}
