package descent

import (
	"slices"
	"testing"
)

func TestFewScoresRoundAsOneRowAtATimeDoes(t *testing.T) {
	x, y := randomTable(1, fewRows, 5, Squared)
	rows, params := regress(t, x, y, Model{}).Train, []float64{0.1, -0.7, 1.3, 1e3, -1e-3, 0.9}
	for count := range fewRows {
		z := make([]float64, count)
		rows.scores(z, params, 1)
		for i, got := range z {
			if want := rows.Score(1+i, params); got != want {
				t.Errorf("row %d of %d scores %v, want %v", i, count, got, want)
			}
		}
	}
}

func TestRecallingSavesWorkAndChangesNoDigit(t *testing.T) {
	x, y := randomTable(1, 5000, 3, Log)
	p := regress(t, x, y, Model{Loss: Log})
	m, objective, calls := plain(p, 3, 1000), p.Objective(), 0
	run := descend(t, p, m)
	recalled := recalling(func(params, gradient []float64) float64 { calls++; return objective(params, gradient) })
	params, gradient := make([]float64, p.Size()), make([]float64, p.Size())
	for step, loss := range run.Losses {
		recalled(params, gradient)
		if objective(params, gradient) != loss || !slices.Equal(params, run.Params(step)) {
			t.Fatalf("step %d is at %v, want %v", step, run.Params(step), params)
		}
		for j := range params {
			params[j] -= m.Alpha * gradient[j]
		}
	}
	if calls > m.Steps/2 {
		t.Errorf("%d of %d steps were computed", calls, m.Steps)
	}
}

func TestATrialShowsNothingOfTheOneBefore(t *testing.T) {
	x, y := randomTable(1, 30, 2, Squared)
	p := regress(t, x, y, Model{})
	for _, m := range []*Method{plain(p, 0.1, 300), plain(p, 1e9, 300), plain(p, 0.2, 100)} {
		want, same := descend(t, p, m), false
		err := Try(t.Context(), p, m, func(got *Run) {
			same = got.Stopped == want.Stopped && slices.Equal(got.Losses, want.Losses) && slices.Equal(got.params, want.params)
		})
		if err != nil || !same {
			t.Errorf("the trial at %v differs from the run (%v)", m.Alpha, err)
		}
	}
}

func TestARunThatEndsEarlyHoldsOnlyItsSteps(t *testing.T) {
	p := surface(t, "x^2")
	m := plain(p, 100, 100_000)
	m.Start = []float64{1}
	if run := descend(t, p, m); run.Bytes() > 32*run.Steps() {
		t.Errorf("%d steps hold %d bytes", run.Steps(), run.Bytes())
	}
}
