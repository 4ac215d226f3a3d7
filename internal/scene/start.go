package scene

import (
	"context"

	"downhill/internal/chart"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// NewAtStart builds the scene of runs that take no steps, less all that foretells what steps would do.
// The gradient stays only where the map draws it, and the page is told to fetch nothing ahead.
func NewAtStart(ctx context.Context, l *i18n.Lang, unrun *experiment.Experiment) (*Scene, error) {
	s, err := New(ctx, l, unrun)
	if err != nil {
		return nil, err
	}
	s.Slider.LimitStop, s.Slider.LimitLabel, s.Slider.Reach = -1, "", 0
	frames := []*Frame{s.Frame}
	for _, pin := range s.Pins {
		frames = append(frames, pin.Frame)
	}
	for _, f := range frames {
		f.Verdict, f.Zone, f.Sentence, f.Effort, f.Fixable = "", "", "", "", false
		f.Remarks, f.Summary, f.Marks, f.Step.Values, f.Step.Flow = []string{}, []string{"?", "?", "?", "?"}, []Mark{}, nil, nil
		if !unrun.Display.Shows("surface") || unrun.Display.Hides("gradient") {
			f.Uphill, f.Step.Gradient = chart.Series{0, 0}, chart.Series{0, 0}
		}
	}
	return s, nil
}
