package scene

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"downhill/internal/chart"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// cast is the runs that share a page: the one on the slider, then the pinned ones.
type cast struct {
	lang        *i18n.Lang
	runs        []*experiment.Experiment
	differences []string
	// numbered is set where labels would bury a chart, so that numbers stand in for them.
	numbered bool
	fit      *chart.Fit
}

func newCast(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*cast, error) {
	pinned, err := e.Pinned(ctx)
	c := &cast{lang: l, runs: append([]*experiment.Experiment{e}, pinned...)}
	if len(pinned) > 0 {
		const longestTag = 26
		c.differences = explain.Differences(c.runs)
		c.numbered = slices.ContainsFunc(pinned, func(pin *experiment.Experiment) bool { return utf8.RuneCountInString(c.label(pin)) > longestTag })
	}
	if e.Regression != nil {
		c.fit = chart.NewFit(e)
	}
	return c, err
}

// label names a run by what sets it apart. It leaves out a rate that all the pins share.
func (c *cast) label(e *experiment.Experiment) string {
	parts := explain.Label(c.lang, e, c.differences)
	differs := func(pin *experiment.Experiment) bool { return pin.Method.Alpha != e.Method.Alpha }
	if parts == nil || slices.ContainsFunc(c.runs[1:], differs) {
		parts = slices.Insert(parts, 0, "α = "+number.Show(e.Method.Alpha))
	}
	return strings.Join(parts, ", ")
}

// name gives the frame of run i its label, its tag on the charts and its heading in the table.
func (c *cast) name(f *Frame, i int, e *experiment.Experiment) {
	f.Label = c.label(e)
	f.Tag, f.Heading = f.Label, f.Label
	if !c.numbered {
		return
	}
	if f.Tag = "#" + strconv.Itoa(i); i == 0 {
		f.Tag = c.lang.T("chart.live_run")
	}
	f.Heading = f.Tag + " " + f.Label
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
	number   int
	paint    func(params []float64) chart.Model
	equation func(params []float64) string
	cutting  *chart.Plane
}

// leads is true of the run on the slider, which alone is worked in numbers.
func (a *artist) leads() bool { return a.number == 0 }

func (c *cast) artist(ctx context.Context, i int) *artist {
	e := c.runs[i]
	a := &artist{cast: c, number: i}
	if c.fit != nil {
		a.paint, a.equation = c.fit.Painter(e.Regression), explain.Equation(c.lang, e)
	}
	if a.leads() && e.Display.View == "slice" && e.Problem.Size() > 1 {
		a.cutting = c.plane(ctx, i)
	}
	return a
}
