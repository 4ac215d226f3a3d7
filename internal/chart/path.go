package chart

import (
	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/random"
)

// Path is a run as it is drawn: at the listed steps, the two parameters on show and the losses.
type Path struct {
	Steps      []int  `json:"steps"`
	X          Series `json:"x"`
	Y          Series `json:"y"`
	Loss       Series `json:"loss"`
	Validation Series `json:"validation,omitempty"`
}

// MapAxes are the two parameters on the map. A network's map has none of its parameters as axes.
func MapAxes(e *experiment.Experiment) []int {
	if e.Network != nil {
		return nil
	}
	return e.Display.Axes
}

// NewPath keeps every step of a short run, and the envelope of a long one. Without axes it has only the losses.
func NewPath(run *descent.Run, axes []int) Path {
	path := Path{Steps: drawnSteps(run, 250, axes)}
	if axes != nil {
		path.X, path.Y = paramAt(run, axes[0], path.Steps), paramAt(run, axes[1], path.Steps)
	}
	path.Loss = pick(run.Losses, path.Steps)
	if run.Validation != nil {
		path.Validation = pick(run.Validation, path.Steps)
	}
	return path
}

// Weights is every parameter at the listed steps.
type Weights struct {
	Steps []int    `json:"steps"`
	Lines []Series `json:"lines"`
}

// NewWeights thins harder the more parameters there are.
func NewWeights(run *descent.Run, axes []int) *Weights {
	weights := &Weights{Steps: drawnSteps(run, max(30, min(120, 1500/run.Problem.Size())), axes)}
	for j := range run.Problem.Size() {
		weights.Lines = append(weights.Lines, paramAt(run, j, weights.Steps))
	}
	return weights
}

func drawnSteps(run *descent.Run, about int, axes []int) []int {
	if run.Steps() <= about {
		return random.Sequence(run.Steps() + 1)
	}
	return Thin(run, about/4, axes...)
}

func paramAt(run *descent.Run, j int, steps []int) Series {
	values := make(Series, len(steps))
	for i, step := range steps {
		values[i] = run.Params(step)[j]
	}
	return values
}

func pick[T any](values []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = values[i]
	}
	return picked
}
