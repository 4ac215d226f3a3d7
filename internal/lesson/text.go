package lesson

import (
	"context"
	"strconv"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// Figure is a number in a screen's text: a measure of the screen's opening run.
type Figure struct {
	Of string
	// With holds changes to the settings, and At a step other than the last.
	With   string
	At     *int
	Digits int
	// Unit names what a count is of. The figure then comes with that noun, in the right plural form.
	Unit string
}

// Value runs the figure's experiment and measures it.
func (s *Screen) Value(ctx context.Context, lab *experiment.Lab, f Figure) (float64, error) {
	t, err := try(ctx, lab, Apply(s.Opening(), f.With))
	if err != nil {
		return 0, err
	}
	if f.At != nil {
		t.step = *f.At
	}
	return measures[f.Of].read(t), nil
}

// Blanks computes what fills the screen's texts, as arguments for Lang.T: its Figures, and the goal's bounds as Goal1, Goal2…
func (s *Screen) Blanks(ctx context.Context, lab *experiment.Lab) (blanks []any, err error) {
	for name, figure := range s.Figures {
		value, err := s.Value(ctx, lab, figure)
		if err != nil {
			return nil, err
		}
		blanks = append(blanks, name, withUnit(measures[figure.Of].worded(value, figure.Digits), figure.Unit))
	}
	if s.Goal != nil {
		for i, need := range s.Goal.Needs {
			blanks = append(blanks, "Goal"+strconv.Itoa(i+1), withUnit(measures[need.Of].worded(need.bound(), 0), need.Unit))
		}
	}
	return blanks, nil
}

func withUnit(count any, unit string) any {
	if unit == "" {
		return count
	}
	return i18n.M("course.unit."+unit, "Count", count)
}

// Message is one of the lesson's own texts: "title" or "summary".
func (l *Lesson) Message(part string) i18n.Message { return i18n.M("lesson." + l.Name + "." + part) }

// Message is one of the screen's texts, such as "title" or "reply.left".
func (s *Screen) Message(part string, blanks ...any) i18n.Message {
	return i18n.M("lesson."+s.Lesson.Name+"."+s.Name+"."+part, blanks...)
}
