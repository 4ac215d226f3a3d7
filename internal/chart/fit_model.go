package chart

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/experiment"
)

// Model is a model at one step, as drawn on a Fit.
type Model struct {
	// Values are the predictions: at a Curve's Probes, only at its two ends if it is straight, or for each Predicted row.
	Values Series `json:"values,omitempty"`
	// Regions are where a Boundary's model predicts each class. A logistic model's class 0 has none: it is the rest.
	Regions [][]Ring `json:"regions,omitempty"`
	// Chances has a fine tile for each output of a network, over a Boundary's window.
	Chances []string `json:"chances,omitempty"`
	// Wrong lists the points of a Boundary that the model gets wrong.
	Wrong []int `json:"wrong,omitempty"`
	// Counts has a Confusion's rows for each true class, and within that for each predicted one.
	Counts []int `json:"counts,omitempty"`
}

// Painter returns a function that draws the experiment's model for any parameters.
func (f *Fit) Painter(e *experiment.Experiment) func(params []float64) Model {
	fit, points := e.Fitted.Fit(), f.pointsAt(f.Rows)
	switch {
	case f.Kind == Boundary:
		return f.boundaryPainter(e)
	case f.Kind == Confusion:
		return f.confusionPainter(e)
	case f.Kind == Curve && fit.Straight && !fit.Loss.Classifies():
		points[0] = f.Window[0][:]
	case f.Kind == Curve:
		points[0] = f.Probes
	}
	outputs := outputsAt(e, points)
	return func(params []float64) Model {
		values := outputs(params)
		for i, score := range values {
			values[i] = fit.Loss.Predict(score)
		}
		return Model{Values: values}
	}
}

// pointsAt gives the features of some rows of the table, a slice for each.
func (f *Fit) pointsAt(rows []int) (points [][]float64) {
	for _, column := range f.source.X {
		points = append(points, pick(column, rows))
	}
	return points
}

// outputsAt returns a function that scores the points, for a model of one output.
func outputsAt(e *experiment.Experiment, points [][]float64) func(params []float64) []float64 {
	score := e.Fitted.Predictor(points)
	return func(params []float64) []float64 {
		scores := make([]float64, len(points[0]))
		for i := range scores {
			scores[i] = score(params, i)
		}
		return scores
	}
}

// Strayed returns the prediction furthest from the window, if the model is so far off that little of it shows.
func (f *Fit) Strayed(drawn Model) (furthest float64, strayed bool) {
	span := f.Window[1]
	middle, half := (span[0]+span[1])/2, (span[1]-span[0])/2
	for _, value := range drawn.Values {
		if !(math.Abs(value-middle) <= math.Abs(furthest)) {
			furthest = value - middle
		}
	}
	far := floats.Count(func(value float64) bool { return !(math.Abs(value-middle) < 10*half) }, drawn.Values)
	above := floats.Count(func(value float64) bool { return value > span[1] }, drawn.Values)
	below := floats.Count(func(value float64) bool { return value < span[0] }, drawn.Values)
	n := len(drawn.Values)
	return furthest + middle, n > 0 && (above == n || below == n || 2*far >= n)
}
