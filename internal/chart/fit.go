package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/random"
)

// FitKind says how a model is drawn on its data.
type FitKind string

// The kinds of fit chart.
const (
	Curve     FitKind = "curve"     // one feature: the line or curve through the points
	Boundary  FitKind = "boundary"  // two features and classes: where the prediction changes
	Confusion FitKind = "confusion" // many classes otherwise: how many training rows of each are taken for each
	Predicted FitKind = "predicted" // otherwise: each row's prediction against its target
)

// Fit is the part of the data chart that no step changes.
type Fit struct {
	Kind   FitKind   `json:"kind"`
	Window model.Box `json:"window"`
	// The points drawn, with each one's row of the table and its set: 0 training, 1 validation, 2 test.
	// Only a Curve and a Boundary have X.
	X    Series `json:"x"`
	Y    Series `json:"y"`
	Rows []int  `json:"rows"`
	Sets []int  `json:"sets"`
	// Classes holds the targets of a Boundary's points.
	Classes Series `json:"classes,omitempty"`
	// Probes are where a Curve is evaluated.
	Probes Series `json:"probes,omitempty"`
	// Sampled tells that only some of the rows are drawn.
	Sampled bool `json:"-"`

	source *experiment.Source
}

// NewFit picks the points to draw and a window around them. Test rows stay hidden until asked for.
func NewFit(e *experiment.Experiment) *Fit {
	source, limit := e.Source, experiment.MaxLinkRows
	f := &Fit{Kind: Predicted, source: source}
	switch {
	case len(source.X) == 2 && e.Classifies():
		f.Kind = Boundary
	case e.Softmax():
		f.Kind = Confusion
	case len(source.X) == 1:
		f.Kind = Curve
	default:
		limit = 200 // these travel with every step
	}
	for set, rows := range e.Fitted.Fit().Sets {
		if set == 2 && !e.Display.Test || set > 0 && f.Kind == Confusion {
			break
		}
		share := (limit*len(rows) + len(source.Y) - 1) / len(source.Y)
		f.Sampled = f.Sampled || share < len(rows)
		for _, i := range random.Sample(len(rows), share) {
			f.Rows, f.Sets = append(f.Rows, rows[i]), append(f.Sets, set)
		}
	}
	f.Y = pick(source.Y, f.Rows)
	f.Window = model.Box{padded(f.Y, 0.18), padded(f.Y, 0.18)}
	if e.Logistic() {
		f.Window = model.Box{{-0.05, 1.05}, {-0.15, 1.15}}
	}
	if f.Kind == Curve || f.Kind == Boundary {
		f.X = pick(source.X[0], f.Rows)
		f.Window[0] = padded(f.X, 0.08)
	}
	if f.Kind == Boundary {
		f.Classes, f.Y = f.Y, pick(source.X[1], f.Rows)
		f.Window[1] = padded(f.Y, 0.08)
	}
	if held := e.Display.DataWindow; held != nil && f.X != nil && spans(held[0], f.X) && spans(held[1], f.Y) {
		f.Window = *held
	}
	if f.Kind == Curve {
		f.Probes = spread(f.Window[0], 81)
		if len(f.X) <= 40 { // so that each error ends exactly on a wiggly curve
			f.Probes = append(f.Probes, f.X...)
			slices.Sort(f.Probes)
		}
	}
	return f
}

func spans(span [2]float64, values []float64) bool {
	return span[0] <= floats.Min(values) && floats.Max(values) <= span[1]
}

// padded adds a margin to the range of the values. Few points get more, to leave room for a line that misses them.
func padded(values []float64, margin float64) [2]float64 {
	low, high := floats.Min(values), floats.Max(values)
	room := max((margin+2/float64(len(values)*len(values)))*(high-low), 1e-6*math.Abs(high))
	if low == high {
		room = max(math.Abs(high)/2, 1)
	}
	return [2]float64{low - room, high + room}
}

// The shapes of the classes' points repeat, and so do the colours that the style sheet has for them.
var classShapes = []struct{ symbol, mark string }{{"circle", "●"}, {"triangle", "▲"}, {"rect", "■"}, {"diamond", "◆"}}

const classColours = 7

// ClassRole is the colour of a class, as a role in the page's theme.
func ClassRole(class int) string { return "class" + strconv.Itoa(class%classColours) }

// ClassMark is the shape of a class's points, as text.
func ClassMark(class int) string { return classShapes[class%len(classShapes)].mark }

// Dots sorts the points by their look: held-back rows are hollow, and each class has its own shape and colour.
func (f *Fit) Dots() []Dots {
	var dots []Dots
	for i := range f.X {
		kind := Dots{Role: []string{"data", "validation", "test"}[f.Sets[i]], Symbol: "circle"}
		if f.Kind == Boundary {
			class := int(f.Classes[i])
			kind = Dots{Role: ClassRole(class), Symbol: classShapes[class%len(classShapes)].symbol}
		}
		if f.Sets[i] > 0 {
			kind.Symbol = "empty" + strings.ToUpper(kind.Symbol[:1]) + kind.Symbol[1:]
		}
		k := slices.IndexFunc(dots, func(d Dots) bool { return d.Role == kind.Role && d.Symbol == kind.Symbol })
		if k < 0 {
			k, dots = len(dots), append(dots, kind)
		}
		dots[k].X, dots[k].Y = append(dots[k].X, f.X[i]), append(dots[k].Y, f.Y[i])
	}
	return dots
}

// Among lists the points that are in a batch, which indexes the training rows.
func (f *Fit) Among(batch, training []int) []int {
	points := []int{}
	heldBack, _ := slices.BinarySearch(f.Sets, 1)
	for _, i := range batch {
		if point, found := slices.BinarySearch(f.Rows[:heldBack], training[i]); found {
			points = append(points, point)
		}
	}
	return points
}
