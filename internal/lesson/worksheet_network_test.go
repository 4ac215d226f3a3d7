package lesson

import (
	"math"
	"strconv"
	"testing"

	"downhill/internal/i18n"
	"downhill/internal/number"
)

func TestNetworkWorksheetsAcceptTheEnginesNumbersAndRoundedWorking(t *testing.T) {
	for _, s := range []*Screen{screenAt(t, "backpropagation/forward"), screenAt(t, "backpropagation/backward")} {
		problems := map[string]bool{}
		for seed := 1; seed < 60; seed++ {
			changes := "seed=" + strconv.Itoa(seed)
			run := trialOf(t, s, changes)
			problems[run.ProblemKey+run.Text("start")] = true
			move := moveAt(t, run.Outcome, 0)
			trace := run.Network.Trace(move.Before, run.Network.Train, 0)
			engine := known{
				"z1": trace.Z[1][0], "z2": trace.Z[1][1], "h1": trace.A[1][0], "h2": trace.A[1][1], "output": trace.A[2][0], "row_loss": move.LossBefore,
				"output_error": move.Gradient[6], "dv1": move.Gradient[7], "dv2": move.Gradient[8], "d1": move.Gradient[0], "d2": move.Gradient[3],
				"s1": move.Gradient[0] / move.Gradient[6] / move.Before[7], "s2": move.Gradient[3] / move.Gradient[6] / move.Before[8],
				"unit_dw": move.Gradient[1], "unit_w": move.After[1],
			}
			// A student rounds each number to two digits, and goes on from the rounded one.
			exact, own, rounded := map[string]string{}, known{}, map[string]string{}
			for _, line := range Sheet(run.Experiment) {
				for _, cell := range line.Cells {
					if own[cell.Name] = number.Round(math.Round(cell.value(own)*1e9)/1e9, 2); line.Given {
						own[cell.Name] = number.Round(engine[cell.Name], GivenDigits)
					}
					exact[cell.Name], rounded[cell.Name] = number.Exact(engine[cell.Name]), number.Exact(own[cell.Name])
				}
			}
			for _, answers := range []map[string]string{exact, rounded} {
				if report := judged(t, s, changes, Attempt{Answers: answers}); !report.Met {
					t.Errorf("%s, seed %d: %v is marked %v", s.ID(), seed, answers, report.Marks)
				}
			}
		}
		if len(problems) < 55 {
			t.Errorf("%s has only %d different problems", s.ID(), len(problems))
		}
	}
}

func TestSlipsOfBackpropagationAreNamed(t *testing.T) {
	s := screenAt(t, "backpropagation/backward")
	// In turn: y − ŷ, the slope left out, v's sign left out, the input left out, and a step uphill.
	for _, c := range []struct{ cell, typed, note string }{
		{"output_error", "1.73", "sign"}, {"d1", "-5.19", "slip.unit_error"}, {"d2", "-0.34", "sign"}, {"unit_dw", "-1.3", "slip.unit_dw"}, {"unit_w", "0.24", "slip.unit_w"},
	} {
		want := Mark{Note: i18n.English.T("course.sheet." + c.note)}
		if got := judged(t, s, "", Attempt{Answers: map[string]string{c.cell: c.typed}}).Marks[c.cell]; got != want {
			t.Errorf("%s = %q: got %+v, want %+v", c.cell, c.typed, got, want)
		}
	}
	if report := judged(t, s, "", Attempt{Answers: map[string]string{"h1": "0.5", "output": "1.27"}}); report.Needs[0].Value != "0" {
		t.Errorf("numbers that were given count as %s", report.Needs[0].Value)
	}
}
