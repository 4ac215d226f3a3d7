package scene

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/tune"
)

// Scene is all that the slider does not change, with a first frame.
type Scene struct {
	Slider Slider `json:"slider"`
	View   string `json:"view"`
	// Maps has one entry for each different surface. The first is that of the run on the slider.
	Maps    []*SurfaceMap `json:"maps"`
	Fit     *Fit          `json:"fit,omitzero"`
	Network *Network      `json:"network,omitzero"`
	// Curve and Weights are the charts by step.
	Curve   chart.Option `json:"curve"`
	Weights chart.Option `json:"weights,omitzero"`
	Symbols []string     `json:"symbols"`
	// Start is the whole starting point, of which a drag changes the two parameters on show.
	Start []float64 `json:"start"`
	Pass  int       `json:"pass"`
	// Block is how many steps one request brings.
	Block int `json:"block"`
	// Pin is the value of the pin setting that would keep the run, less its rate.
	Pin string `json:"pin"`
	// Source is what a pin must add to keep this data once its link has other data.
	Source string `json:"source"`
	// KeptFromPins names the settings whose change on the page leaves the pins as they were.
	// Where the user cannot pin there are none: the pins are the author's, and follow the link.
	KeptFromPins []string `json:"keptFromPins"`
	// Method words the optimiser and its recipe, unless that is plain descent.
	Method string `json:"method,omitzero"`
	// Identity is the same for runs that differ at most in α.
	Identity string `json:"identity"`
	Frame    *Frame `json:"frame"`
	Pins     []Pin  `json:"pins"`
	// Points is the data, if it is small enough to edit.
	Points *experiment.Points `json:"points,omitzero"`
}

// Pin is a pinned run and the map that it is on, or −1.
type Pin struct {
	Map      int    `json:"map"`
	Identity string `json:"identity"`
	Number   int    `json:"number"`
	Colour   int    `json:"colour"`
	// OnData is false where the data chart shows other columns than the run's own.
	OnData bool   `json:"onData"`
	Frame  *Frame `json:"frame"`
}

// Slider holds the rates, and how many of them the page should fetch ahead of need.
type Slider struct {
	Rates      []float64 `json:"rates"`
	LimitStop  int       `json:"limitStop"`
	LimitLabel string    `json:"limitLabel"`
	Batch      int       `json:"batch"`
	Reach      int       `json:"reach"`
}

// Fit is the data chart.
type Fit struct {
	*chart.Fit
	Option   chart.Option `json:"option"`
	Names    [2]string    `json:"names"`
	Logistic bool         `json:"logistic"`
	// Key names the classes of a network.
	Key []Class `json:"key,omitempty"`
}

// Class is a class with the colour and shape of its points.
type Class struct {
	Name string `json:"name"`
	Role string `json:"role"`
	Mark string `json:"mark"`
}

// New builds the scene, running the experiment and each of its pins.
func New(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*Scene, error) {
	page, err := newPageRuns(ctx, l, e)
	if err != nil {
		return nil, err
	}
	s := &Scene{
		Slider: newSlider(l, e), View: e.Display.View, Fit: page.dataChart(), Pins: []Pin{}, Points: e.Points(),
		Curve: chart.Axes(l.T("chart.step"), l.T("chart.loss")),
		Start: e.Method.Start, Pass: e.Method.Pass(e.Problem), Block: descent.ReplayBlock,
		Pin:    experiment.Encode(experiment.Within(e.Changed(experiment.Changes{"alpha": ""}), experiment.ModelScope, experiment.MethodScope)),
		Source: experiment.Encode(e.SourceSettings()), KeptFromPins: keptFromPins(e), Method: explain.Method(l, e), Identity: identityOf(e),
	}
	if HasDiagram(e) {
		s.Network = newNetwork(l, e, page.tiles)
	}
	if e.Network != nil {
		s.View, s.Symbols = "map", []string{}
	} else {
		for _, param := range e.Problem.Params() {
			s.Symbols = append(s.Symbols, explain.Symbol(param))
		}
	}
	if hasWeightsChart(e) {
		name := ""
		if e.Scaled() {
			name = l.T("lab.scaled_weights")
		}
		s.Weights = chart.Axes(l.T("chart.step"), name)
	}
	mapOf := map[int]int{}
	for i, run := range page.runs {
		frame, err := page.drawerOf(ctx, i).frame(ctx, run)
		if err != nil {
			return nil, err
		}
		// A network's surface is no map that could stand beside others, so a page with one shows only the first.
		mapOf[i] = -1
		if page.firstOn(i) == i && (i == 0 || e.Network == nil && run.Network == nil) {
			surface, err := page.newMap(ctx, i)
			if err != nil {
				return nil, err
			}
			mapOf[i], s.Maps = len(s.Maps), append(s.Maps, surface)
		}
		if i == 0 {
			s.Frame = frame
		} else {
			s.Pins = append(s.Pins, Pin{Map: mapOf[page.firstOn(i)], Identity: identityOf(run), Number: page.numbers[i-1], OnData: page.isOnData(run), Frame: frame})
		}
	}
	colourPins(s.Pins, &e.Display)
	return s, nil
}

func keptFromPins(e *experiment.Experiment) []string {
	names := []string{}
	for _, s := range experiment.Settings {
		if s.Scope == experiment.SourceScope && e.Display.Shows("compare") {
			names = append(names, s.Name)
		}
	}
	return names
}

// identityOf is short, though the experiment's own may hold every point.
func identityOf(e *experiment.Experiment) string {
	sum := sha256.Sum256([]byte(e.Identity()))
	return hex.EncodeToString(sum[:8])
}

// BatchSize is how many frames one request may bring: as many as take a few milliseconds.
func BatchSize(e *experiment.Experiment) int { return max(1, min(16, int(6e6/frameCost(e)))) }

func frameCost(e *experiment.Experiment) float64 {
	return e.JudgedCost() + 1e5 + 1e4*float64(e.Problem.Size())
}

func newSlider(l *i18n.Lang, e *experiment.Experiment) Slider {
	const prefetchBudget = 3e8
	stops := tune.NewSlider(e)
	slider := Slider{Rates: stops.Rates, LimitStop: -1, Batch: BatchSize(e), Reach: int(prefetchBudget / frameCost(e) / 2)}
	if stops.Limit != nil {
		slider.LimitStop, slider.LimitLabel = stops.LimitStop, l.T("limit."+string(stops.Limit.Kind), "Limit", stops.Limit.Alpha)
	}
	return slider
}

func (p *pageRuns) dataChart() *Fit {
	if p.fit == nil {
		return nil
	}
	l, e := p.lang, p.runs[0]
	names := [2]string{explain.Column(l, e, e.Source.Features[0]), explain.Target(l, e)}
	switch p.fit.Kind {
	case chart.Boundary:
		names[1] = explain.Column(l, e, e.Source.Features[1])
		if HasDiagram(e) && names == [2]string{"x1", "x2"} {
			names = [2]string{"x₁", "x₂"} // as the diagram has them
		}
	case chart.Confusion:
		names = [2]string{l.T("diagram.predicted"), l.T("diagram.actual")}
	case chart.Predicted:
		names = [2]string{l.T("chart.predicted"), l.T("chart.actual", "Name", names[1])}
	case chart.Curve:
		if story := e.Builtin; story != nil && story.Storied {
			names = [2]string{l.T("story." + story.ID + ".x"), l.T("story." + story.ID + ".y")}
		}
	}
	fit := &Fit{Fit: p.fit, Option: chart.Axes(names[0], names[1], p.fit.Dots()...), Names: names, Logistic: e.Logistic()}
	classes := e.Source.Labels // which only a softmax has
	if e.Network != nil && e.Logistic() && p.fit.Kind == chart.Boundary {
		classes = e.Source.Classes[:]
	}
	for k, class := range classes {
		fit.Key = append(fit.Key, Class{explain.Column(l, e, class), chart.ClassRole(k), chart.ClassMark(k)})
	}
	return fit
}
