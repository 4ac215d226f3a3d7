package lesson

import (
	"slices"

	"downhill/internal/experiment"
)

// Notes names what a student would otherwise misread in the screen's picture. Each has a text, "course.note.<name>".
func (s *Screen) Notes(e *experiment.Experiment) (notes []string) {
	if e.Fitted == nil {
		if best := e.Problem.Best(); best != nil && best.Loss < 0 {
			notes = append(notes, "negative")
		}
		return notes
	}
	if e.Logistic() && (e.Network == nil || s.showsLoss(e)) { // a network leaves a phone little room
		notes = append(notes, "log-loss")
	}
	showsParameters := s.Tool == Dials || slices.ContainsFunc([]string{"surface", "numbers"}, e.Display.Shows)
	if e.Scaled() && e.Display.Shows("fit") && showsParameters {
		notes = append(notes, "scaled")
	}
	return notes
}

func (s *Screen) showsLoss(e *experiment.Experiment) bool {
	isLoss := func(name string) bool {
		return name == "loss" || name == "training" || name == "validation" || name == "test"
	}
	return slices.ContainsFunc([]string{"curve", "surface", "numbers", "verdict"}, e.Display.Shows) || slices.ContainsFunc(s.Readout, isLoss) ||
		s.Goal != nil && slices.ContainsFunc(s.Goal.Needs, func(need Need) bool { return isLoss(need.Of) })
}
