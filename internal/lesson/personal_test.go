package lesson

import (
	"slices"
	"testing"
)

func personal(t *testing.T, s *Screen, seed uint32) *Screen {
	t.Helper()
	own, err := s.Personal(t.Context(), bench, seed)
	if err != nil {
		t.Fatalf("%s, seed %d: %v", s.ID(), seed, err)
	}
	return own
}

func TestStudentsGetTheirOwnSolvableNumbers(t *testing.T) {
	// These have real data or a fixed surface, and no minimum or a start that the student sets or resets.
	same := []string{"one-step/shorter", "logistic/sigmoid", "logistic/penalty", "traps/other-start", "overfitting/choose"}
	const students = 9
	for _, s := range goals() {
		before, problems, copied := s.Fingerprint(), map[string]bool{}, 0
		for seed := range uint32(students) {
			own := personal(t, s, seed)
			if problems[own.Lab] = true; (own == s) != slices.Contains(same, s.ID()) {
				t.Errorf("%s, seed %d: has the author's numbers is %v", s.ID(), seed, own == s)
			}
			if err := validateAlone(t, own); err != nil {
				t.Errorf("%s, seed %d: %v", s.ID(), seed, err)
			}
			if met, _ := own.Meets(t.Context(), bench, s.Goal.Solution, s.Goal.Work); met {
				copied++
			}
		}
		if !slices.Contains(same, s.ID()) && len(problems) < students*2/3 {
			t.Errorf("%s has only %d problems for %d students", s.ID(), len(problems), students)
		}
		if (s.Tool == Worksheet || s.Tool == Program) && copied > 0 {
			t.Errorf("%s takes the author's answers from %d students", s.ID(), copied)
		}
		if once := personal(t, s, 7); once.Fingerprint() != personal(t, s, 7).Fingerprint() || s.Fingerprint() != before {
			t.Errorf("%s differs for one seed, or has itself been changed", s.ID())
		}
	}
}

func TestAStudentCannotSwapTheirOwnWorksheet(t *testing.T) {
	own := personal(t, screenAt(t, "one-step/line"), 3)
	if !judged(t, own, "seed=9", own.Goal.Work).Met {
		t.Error("a seed in the link changes the problem")
	}
}

// validateAlone validates a changed copy of a screen, as the only one of its lesson.
func validateAlone(t *testing.T, s *Screen) error {
	return (&Lesson{Name: s.Lesson.Name, Texts: s.Lesson.Texts, Screens: []*Screen{s}}).Validate(t.Context(), bench)
}
