package chart

import (
	"math"

	"downhill/internal/descent"
)

// Model is a model at one step, as drawn on a Fit.
type Model struct {
	// Values are the predictions: at a Curve's Probes, only at its two ends if it is straight, or for each Predicted row.
	Values Series `json:"values,omitempty"`
	// Region is where a Boundary's model predicts class 1, and Wrong lists the points that it gets wrong.
	Region []Ring `json:"region,omitempty"`
	Wrong  []int  `json:"wrong,omitempty"`
}

// Painter returns a function that draws the regression's model for any parameters.
func (f *Fit) Painter(r *descent.Regression) func(params []float64) Model {
	points := make([][]float64, len(f.source.X))
	for j, column := range f.source.X {
		points[j] = pick(column, f.Rows)
	}
	switch {
	case f.Kind == Boundary:
		return f.boundaryPainter(r, r.Of(points))
	case f.Kind == Curve && r.Degree == 1 && r.Loss != descent.Log:
		points[0] = f.Window[0][:]
	case f.Kind == Curve:
		points[0] = f.Probes
	}
	rows := r.Of(points)
	return func(params []float64) Model {
		values := make(Series, rows.Len())
		for i := range values {
			values[i] = r.Loss.Predict(rows.Score(i, params))
		}
		return Model{Values: values}
	}
}

func (f *Fit) boundaryPainter(r *descent.Regression, points descent.Rows) func(params []float64) Model {
	count := 2 // a straight boundary needs only the corners
	if r.Degree > 1 {
		count = 40
	}
	grid, features := &field{columns: count, rows: count, values: make([]float64, count*count)}, make([][]float64, 2)
	for i := range grid.values {
		x, y := float64(i%count)/float64(count-1), float64(i/count)/float64(count-1)
		grid.x, grid.y = append(grid.x, x), append(grid.y, y)
		for k, share := range []float64{x, y} {
			features[k] = append(features[k], f.Window[k][0]+share*(f.Window[k][1]-f.Window[k][0]))
		}
	}
	probes := r.Of(features)
	return func(params []float64) Model {
		for i := range grid.values {
			grid.values[i] = -probes.Score(i, params)
		}
		model := Model{Region: grid.below(0)}
		for i, class := range f.Classes {
			if (points.Score(i, params) > 0) != (class == 1) {
				model.Wrong = append(model.Wrong, i)
			}
		}
		return model
	}
}

// Strayed returns the prediction furthest from the window, if the model is so far off that little of it shows.
func (f *Fit) Strayed(model Model) (furthest float64, strayed bool) {
	span := f.Window[1]
	middle, half := (span[0]+span[1])/2, (span[1]-span[0])/2
	far, above, below := 0, 0, 0
	for _, value := range model.Values {
		if !(math.Abs(value-middle) <= math.Abs(furthest)) {
			furthest = value - middle
		}
		if !(math.Abs(value-middle) < 10*half) {
			far++
		}
		if value > span[1] {
			above++
		} else if value < span[0] {
			below++
		}
	}
	n := len(model.Values)
	return furthest + middle, n > 0 && (above == n || below == n || 2*far >= n)
}
