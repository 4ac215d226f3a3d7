package tune

import (
	"slices"
	"testing"

	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/lab/labtest"
)

func TestNoRateOnTheSliderBeatsThatOfTheRace(t *testing.T) {
	race, err := NewRace(t.Context(), labtest.Open(t, "surface=bowl&start=-2.6,1.2&steps=300&optimizer=nesterov"))
	if err != nil || len(race.Runs) != 6 || race.Own.Method.Optimizer != optim.Nesterov {
		t.Fatal(race, err)
	}
	for _, run := range race.Runs {
		name := run.Method.Optimizer.Name
		best, err := run.Run(t.Context())
		if err != nil || best.Verdict != diagnose.Converged {
			t.Fatal(name, err)
		}
		// Plain descent is best at 2/(1 + 10), where each step leaves 9/11 of the way: 2.6 becomes 0.001 in 40.
		if want, isKnown := map[string]int{"gd": 39, "newton": 1}[name]; isKnown && (best.Arrived < want || best.Arrived > want+want/10) {
			t.Errorf("%s takes %d steps at %v", name, best.Arrived, run.Method.Alpha)
		}
		for _, alpha := range NewSlider(run).Rates {
			// Where steps are searched or rescaled, a lone rate can be lucky.
			if other, _ := run.WithAlpha(alpha).Run(t.Context()); run.Method.IsProportional() && other.Verdict == diagnose.Converged && other.Arrived < best.Arrived {
				t.Errorf("%s takes %d steps at %v, but %d at %v", name, best.Arrived, run.Method.Alpha, other.Arrived, alpha)
			}
		}
	}
}

func TestNewtonRacesAtOneThoughTheSliderHasNoSuchStop(t *testing.T) {
	race, err := NewRace(t.Context(), labtest.Open(t, "data=ten-points&optimizer=newton"))
	if err != nil || race.Own.Method.Alpha != 1 {
		t.Fatal(race.Own.Method.Alpha, err)
	}
}

func TestARaceThatNobodyFinishesKeepsUnderTheLimits(t *testing.T) {
	race, err := NewRace(t.Context(), labtest.Open(t, "surface=rosenbrock&start=-1.2,1&steps=200"))
	if err != nil || race.Own.Method.Alpha >= 2/1001.6 || race.Own.Method.Alpha < 0.001 {
		t.Fatal(race.Own.Method.Alpha, err)
	}
}

func TestMethodsThatNeedAllRowsStayOutOfARaceInBatches(t *testing.T) {
	race, err := NewRace(t.Context(), labtest.Open(t, "batch=4"))
	if err != nil || len(race.Runs) != 3 || !slices.Equal(race.LeftOut, []Absence{{optim.Newton, "batch"}, {optim.LineSearch, "batch"}}) {
		t.Fatal(race, err)
	}
}
