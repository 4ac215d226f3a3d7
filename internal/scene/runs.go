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
)

// pageRuns is the runs that share a page: the one on the slider, then the pinned ones.
type pageRuns struct {
	lang       *i18n.Lang
	runs       []*experiment.Experiment
	landscapes []string
	contrast   *explain.Contrast
	// numbers are the pins'. They stand in for the labels on the charts if numbered is set.
	numbers  []int
	numbered bool
	// isRace tells that several pins each have an optimiser of their own, whose name is enough on the charts.
	isRace bool
	fit    *chart.Fit
	// tiles are those of the run on the slider, if it has a diagram.
	tiles *chart.Tiles
}

func newPageRuns(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*pageRuns, error) {
	pinned, err := e.Pinned(ctx)
	if err != nil {
		return nil, err
	}
	p := &pageRuns{lang: l, runs: append([]*experiment.Experiment{e}, pinned...), numbers: numbersOf(e.Display.Pins)}
	p.contrast = explain.NewContrast(l, slices.Concat(pinned, p.runs[:1]))
	for _, run := range p.runs {
		p.landscapes = append(p.landscapes, run.Landscape())
	}
	optimizers := map[string]bool{}
	for _, run := range pinned {
		optimizers[run.Method.Optimizer.Name] = true
	}
	p.isRace = len(pinned) > 2 && len(optimizers) == len(pinned)
	p.numbered = len(pinned) > 0 && !p.isRace && p.needsNumbers()
	if e.Fitted != nil {
		p.fit = chart.NewFit(e)
	}
	if HasDiagram(e) {
		p.tiles = chart.NewTiles(p.fit, e.AsNetwork())
	}
	return p, nil
}

// isOnData tells whether a run's model can be drawn on the page's data chart.
func (p *pageRuns) isOnData(run *experiment.Experiment) bool {
	e := p.runs[0]
	return e.SharesColumns(run) && e.Softmax() == run.Softmax() && (!e.Softmax() || e.Network.Classes == run.Network.Classes)
}

// needsNumbers tells whether labels would bury a chart, or were cut too short to tell two runs apart.
func (p *pageRuns) needsNumbers() bool {
	const longestTag = 32
	named := map[string]string{}
	for _, run := range p.runs {
		// The slider's rate is left out, so that the answer holds at every stop.
		label := p.label(run.WithAlpha(p.runs[1].Method.Alpha))
		if other, taken := named[label]; taken && other != run.Identity() || utf8.RuneCountInString(label) > longestTag {
			return true
		}
		named[label] = run.Identity()
	}
	return false
}

// label names a run by its rate and by what else sets it apart. A rate that all share and nobody can change is left out.
func (p *pageRuns) label(e *experiment.Experiment) string {
	parts := p.contrast.Choices(e, experiment.MethodScope)
	differs := func(run *experiment.Experiment) bool {
		return run.Method.Alpha != e.Method.Alpha || !slices.Equal(run.Method.Earlier, e.Method.Earlier)
	}
	if parts == nil || e.Display.Shows("alpha") || slices.ContainsFunc(p.runs, differs) {
		parts = slices.Insert(parts, 0, p.contrast.Rate(e, p.runs[1:]))
	}
	if at := slices.Index(parts, p.optimizerOf(e)); p.isRace && at > 0 {
		parts = slices.Concat(parts[at:at+1], parts[:at], parts[at+1:])
	}
	return strings.Join(parts, ", ")
}

func (p *pageRuns) optimizerOf(e *experiment.Experiment) string {
	return explain.Choice(p.lang, experiment.FindSetting("optimizer"), e.Method.Optimizer.Name)
}

// name gives the frame of run i its label, its tag on the charts and its heading in the table.
func (p *pageRuns) name(f *Frame, i int, e *experiment.Experiment) {
	f.Label = p.label(e)
	f.Tag, f.Heading = f.Label, f.Label
	if p.isRace && i > 0 {
		f.Tag = p.optimizerOf(e)
	}
	if !p.numbered {
		return
	}
	if f.Tag = p.lang.T("chart.live_run"); i > 0 {
		f.Tag = "#" + strconv.Itoa(p.numbers[i-1])
	}
	f.Heading = f.Tag + ": " + f.Label
}

// firstOn is the first run that descends the same surface as run i.
func (p *pageRuns) firstOn(i int) int { return slices.Index(p.landscapes, p.landscapes[i]) }

// plane frames the surface of run i around every run on it.
func (p *pageRuns) plane(ctx context.Context, i int) *chart.Plane {
	var starts [][]float64
	for k, e := range p.runs {
		if p.landscapes[k] == p.landscapes[i] {
			starts = append(starts, e.Method.Start)
		}
	}
	return chart.NewPlane(ctx, p.runs[p.firstOn(i)], starts...)
}

// runDrawer draws one of the page's runs, at any rate and step.
type runDrawer struct {
	*pageRuns
	index      int
	paint      func(params []float64) chart.Model
	equation   func(params []float64) string
	slicePlane *chart.Plane
}

// isOnSlider is true of the run on the slider, which alone is worked in numbers.
func (d *runDrawer) isOnSlider() bool { return d.index == 0 }

func (p *pageRuns) drawerOf(ctx context.Context, i int) *runDrawer {
	e := p.runs[i]
	d := &runDrawer{pageRuns: p, index: i}
	if p.isOnData(e) {
		d.paint, d.equation = p.fit.Painter(e), explain.Equation(p.lang, e)
	}
	if d.isOnSlider() && e.Display.View == "slice" && e.Problem.Size() > 1 && e.Network == nil {
		d.slicePlane = p.plane(ctx, i)
	}
	return d
}
