package check

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"downhill/internal/i18n"
)

// examMarks is logistic regression on marks that are not scaled, as many courses set it.
func examMarks(alpha float64, slips ...Difference) learner {
	random := rand.New(rand.NewPCG(3, 4))
	l := learner{x: make([][]float64, 2), logistic: true, alpha: alpha, start: make([]float64, 3), slips: slips}
	for range 60 {
		first, second := float64(30+random.IntN(70)), float64(30+random.IntN(70))
		l.x[0], l.x[1] = append(l.x[0], first), append(l.x[1], second)
		l.y = append(l.y, max(0, math.Copysign(1, first+second+16*random.NormFloat64()-124)))
	}
	return l
}

func TestCodeThatBouncesIsJudgedByTheLinesThatCanBe(t *testing.T) {
	cut := 0
	for _, alpha := range []float64{0.002, 0.004, 0.0045, 0.0055} {
		for _, l := range []learner{examMarks(alpha), examMarks(alpha/60, Sum)} {
			for _, l.single = range []bool{false, true} {
				_, losses := printer{lines: 300, every: 1, factor: 1}.printed(l)
				result := checked(t, l.query(), logOf(losses, "Iteration {i}: cost {loss}", "%v", 1))
				if !result.Explained() || !sameSet(result.Differences, l.slips) || !result.TooLarge {
					t.Errorf("α = %v, %v, float32 %v: %s %v", alpha, l.slips, l.single, result.Outcome, result.Differences)
				}
				if result.TurnsChaotic {
					cut++
					if notes := fmt.Sprint(result.Explain(i18n.English).Notes); !strings.Contains(notes, fmt.Sprint("as far as line ", len(result.Points))) {
						t.Error(notes)
					}
				}
			}
		}
	}
	if cut == 0 {
		t.Error("no run turned chaotic")
	}
}

func TestLinesTooFarApartInAChaoticRunAreNotCalledWrong(t *testing.T) {
	l := examMarks(0.006)
	other := l
	other.alpha *= 1 + 1e-12
	if apart := distance(l.path(1000)[1000], other.path(1000)[1000]); apart < 1e-3 {
		t.Fatal("the run is not chaotic: ", apart)
	}
	for _, output := range []string{logOf(l.losses(9000), "Iteration {i}: cost {loss}", "%.6f", 1000), printing(l.path(9000), "{i} b={b} w={w}", "%.8f", 1000)} {
		result := checked(t, l.query(), output)
		isToldWhy := result.MayBeRight || slices.Contains(result.Explain(i18n.English).Notes, i18n.English.T("check.note.chaotic"))
		if result.Outcome != Unclear || result.Wrong != nil || !isToldWhy {
			t.Error(result.Outcome, result.Explain(i18n.English))
		}
	}
}

func TestChaosExcusesNoLineBeforeIt(t *testing.T) {
	l := examMarks(0.0045)
	losses := l.losses(300)
	losses[4] *= 1.001
	if result := checked(t, l.query(), logOf(losses, "Iteration {i}: cost {loss}", "%v", 1)); result.Explained() {
		t.Error(result.Outcome, result.Differences)
	}
}
