package scene

import (
	"context"
	"slices"

	"downhill/internal/chart"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// newWithheld builds a scene with no limit on its slider, and with only what keep gives of each frame.
// The page is told to fetch nothing ahead.
func newWithheld(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, keep func(*Frame, *experiment.Experiment) *Frame) (*Scene, error) {
	s, err := New(ctx, l, e)
	if err != nil {
		return nil, err
	}
	s.Slider.LimitStop, s.Slider.LimitLabel, s.Slider.Reach = -1, "", 0
	s.Frame = keep(s.Frame, e)
	for i := range s.Pins {
		s.Pins[i].Frame = keep(s.Pins[i].Frame, e)
	}
	return s, nil
}

// NewAtStart builds the scene of runs that take no steps, less all that foretells what steps would do.
func NewAtStart(ctx context.Context, l *i18n.Lang, unrun *experiment.Experiment) (*Scene, error) {
	return newWithheld(ctx, l, unrun, (*Frame).atStart)
}

// atStart keeps the gradient only where the map draws it.
func (f *Frame) atStart(e *experiment.Experiment) *Frame {
	f.Verdict, f.Zone, f.Sentence, f.Effort, f.Fixable = "", "", "", "", false
	f.Remarks, f.Summary, f.Marks, f.Step.Values, f.Step.Flow = []string{}, []string{"?", "?", "?", "?"}, []Mark{}, nil, nil
	if !e.Display.Shows("surface") || e.Display.Hides("gradient") {
		f.Uphill, f.Step.Gradient = chart.Series{0, 0}, chart.Series{0, 0}
	}
	return f
}

// NewSoFar builds a scene that holds nothing of its runs after the step on show, for a class that is to guess the rest.
func NewSoFar(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*Scene, error) {
	s, err := newWithheld(ctx, l, e, (*Frame).soFar)
	if err != nil {
		return nil, err
	}
	for i, rate := range s.Slider.Rates {
		s.Slider.Rates[i] = number.Round(rate, 3) // the limit stands out by its digits
	}
	return s, nil
}

// soFar names what it keeps, so that a new field is withheld until it is known to be safe.
func (f *Frame) soFar(e *experiment.Experiment) *Frame {
	step := f.Step
	if step.At >= f.Last {
		return f
	}
	known, _ := slices.BinarySearch(f.Path.Steps, step.At+1)
	upTo := func(line chart.Series) chart.Series { return line[:min(known, len(line))] } // a path may lack a line
	cut := &Frame{
		Alpha: f.Alpha, Label: f.Label, Tag: f.Tag, Heading: f.Heading, Uphill: f.Uphill,
		Remarks: []string{}, Summary: []string{"?", "?", "?", "?"},
		Last:  max(e.Method.Steps, step.At+1), // an early end would tell of an overflow
		Marks: slices.DeleteFunc(f.Marks, func(mark Mark) bool { return mark.Step > step.At || mark.NeedsEnd }),
		Path:  chart.Path{Steps: f.Path.Steps[:known], X: upTo(f.Path.X), Y: upTo(f.Path.Y), Loss: upTo(f.Path.Loss), Validation: upTo(f.Path.Validation)},
	}
	if f.Weights != nil {
		known, _ := slices.BinarySearch(f.Weights.Steps, step.At+1)
		cut.Weights = &chart.Weights{Steps: f.Weights.Steps[:known]}
		for _, line := range f.Weights.Lines {
			cut.Weights.Lines = append(cut.Weights.Lines, line[:known])
		}
	}
	// Where the worked step can be seen, so can the move that it works out.
	if !e.Display.Shows("numbers") || e.Display.Large == "surface" {
		step.Next, step.Worked = nil, Worked{}
	}
	cut.Step = step
	return cut
}
