package scene

import (
	"context"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
)

// Scene is all that the slider does not change, with a first frame.
type Scene struct {
	Slider Slider `json:"slider"`
	View   string `json:"view"`
	// Maps has one entry for each different surface. The first is that of the run on the slider.
	Maps []*Map `json:"maps"`
	Fit  *Fit   `json:"fit"`
	// Curve and Weights are the charts by step.
	Curve   chart.Option `json:"curve"`
	Weights chart.Option `json:"weights"`
	Symbols []string     `json:"symbols"`
	// Start is the whole starting point, of which a drag changes the two parameters on show.
	Start []float64 `json:"start"`
	Pass  int       `json:"pass"`
	// Block is how many steps one request brings.
	Block int `json:"block"`
	// Pin is the value of the pin setting that would keep the run, less its rate.
	Pin   string `json:"pin"`
	Frame *Frame `json:"frame"`
	Pins  []Pin  `json:"pins"`
	// Points is the data, if it is small enough to edit.
	Points *experiment.Points `json:"points"`
}

// Pin is a pinned run and the map that it is on.
type Pin struct {
	Map   int    `json:"map"`
	Frame *Frame `json:"frame"`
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
}

// New builds the scene, running the experiment and each of its pins.
func New(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*Scene, error) {
	cast, err := newCast(ctx, l, e)
	if err != nil {
		return nil, err
	}
	s := &Scene{
		Slider: newSlider(l, e), View: e.Display.View, Fit: cast.dataChart(), Pins: []Pin{}, Points: e.Points(),
		Curve: chart.Axes(l.T("chart.step"), l.T("chart.loss")),
		Start: e.Method.Start, Pass: e.Method.Pass(e.Problem), Block: descent.ReplayBlock,
		Pin: experiment.Encode(experiment.Within(e.Changed(experiment.Fix{"alpha": ""}), experiment.ModelScope, experiment.MethodScope)),
	}
	for j := range e.Problem.Size() {
		s.Symbols = append(s.Symbols, explain.Symbol(e, j))
	}
	if e.Problem.Size() > 2 {
		s.Weights = chart.Axes(l.T("chart.step"), "")
	}
	mapOf := map[int]int{}
	for i, run := range cast.runs {
		frame, err := cast.artist(ctx, i).frame(ctx, run)
		if err != nil {
			return nil, err
		}
		if cast.firstOn(i) == i {
			surface, err := cast.newMap(ctx, i)
			if err != nil {
				return nil, err
			}
			mapOf[i], s.Maps = len(s.Maps), append(s.Maps, surface)
		}
		if i == 0 {
			s.Frame = frame
		} else {
			s.Pins = append(s.Pins, Pin{mapOf[cast.firstOn(i)], frame})
		}
	}
	return s, nil
}

// BatchSize is how many frames one request may bring: as many as take a few milliseconds.
func BatchSize(e *experiment.Experiment) int { return max(1, min(16, int(6e6/frameCost(e)))) }

func frameCost(e *experiment.Experiment) float64 {
	return e.Cost() + 1e5 + 1e4*float64(e.Problem.Size())
}

func newSlider(l *i18n.Lang, e *experiment.Experiment) Slider {
	const prefetchBudget = 3e8
	stops := e.Slider()
	slider := Slider{Rates: stops.Rates, LimitStop: -1, Batch: BatchSize(e), Reach: int(prefetchBudget / frameCost(e) / 2)}
	if stops.Limit != nil {
		slider.LimitStop, slider.LimitLabel = stops.LimitStop, explain.Limit(l, stops.Limit)
	}
	return slider
}

func (c *cast) dataChart() *Fit {
	if c.fit == nil {
		return nil
	}
	l, e := c.lang, c.runs[0]
	names := [2]string{explain.Column(l, e, e.Source.Features[0]), explain.Target(l, e)}
	switch c.fit.Kind {
	case chart.Boundary:
		names[1] = explain.Column(l, e, e.Source.Features[1])
	case chart.Predicted:
		names = [2]string{l.T("chart.predicted"), l.T("chart.actual", "Name", names[1])}
	case chart.Curve:
	}
	return &Fit{c.fit, chart.Axes(names[0], names[1], c.fit.Dots()...), names, e.Logistic()}
}
