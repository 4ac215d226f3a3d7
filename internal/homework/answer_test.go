package homework

import (
	"net/url"
	"strings"
	"testing"

	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
	"downhill/internal/lesson"
)

func TestEveryGoalGoesOnFromItsStoredAnswer(t *testing.T) {
	for _, s := range lesson.Screens() {
		if s.Goal == nil {
			continue
		}
		judge := func(link url.Values, work lesson.Attempt) *lesson.Report {
			report, err := s.Judge(t.Context(), labtest.Shared, i18n.English, link, work)
			if err != nil {
				t.Fatalf("%s: %v", s.ID(), err)
			}
			return report
		}
		link, work := lesson.Apply(s.Opening(), s.Goal.Solution), s.Goal.Work
		work.Final = true
		stored := Encode(s, link, work, judge(link, work))
		if !judge(Resume(s, stored)).Met {
			t.Errorf("%s: the solution is stored as %q, which does not meet the goal", s.ID(), stored)
		}
		for _, l := range i18n.Languages {
			if said := say(l, s, nil, stored); said == "" || strings.Contains(said, i18n.Missing) || strings.Count(said, " = ") < len(work.Answers) {
				t.Errorf("%s: %q is worded %q", s.ID(), stored, said)
			}
		}
	}
}

func TestANetworksWorksheetIsWordedInItsOrder(t *testing.T) {
	got := say(i18n.English, lesson.Find("backpropagation", "backward"), nil, "cell.d1=-1.3&cell.output_error=-1.7&cell.s1=0.25&cell.unit_dw=-2.6")
	if want := "δ = -1.7, s₁ = 0.25, δ₁ = -1.3, ∂ℓ/∂w = -2.6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAddedWorkGoesOnFromAnAnswer(t *testing.T) {
	goal := &lesson.Screen{Goal: &lesson.Goal{}}
	for _, c := range []struct {
		earlier, next string
		want          bool
	}{
		{"route=33", "route=332", true},
		{"route=33", "route=3", false},
		{"cell.z1=0", "cell.z1=0&cell.z2=1", true},
		{"cell.z1=0", "cell.z1=1&cell.z2=1", false},
		{"cell.z1=0", "cell.z1=0&seed=2", false},
		{"degree=3", "degree=3&final=1", true},
		{"alpha=0.1", "alpha=0.1&scale=standard", false},
		{"nudge=1", "nudge=2", false},
	} {
		if got := GoesOnFrom(goal, c.next, c.earlier); got != c.want {
			t.Errorf("%s after %s: got %v", c.next, c.earlier, got)
		}
	}
}

func TestLongOutputIsCutBetweenLines(t *testing.T) {
	if got := wholeLines("0.125 1\n0.25 2\n0.375 3", 18); got != "0.125 1\n0.25 2" {
		t.Errorf("got %q", got)
	}
}

func TestTiesForTheCommonestAreCounted(t *testing.T) {
	if got, want := commonest(map[string]int{"C": 1, "D": 1, "B": 4, "A": 4}), (Commonest{"A", 4, 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
