package tune

import (
	"flag"
	"math"
	"slices"
	"testing"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/lab/labtest"
	"downhill/internal/random"
)

var networksFixed = flag.Int("networks", 40, "random networks whose fixes are run")

// helpingFix fails unless the fix that is offered, if any, does what it is offered for. It returns the run after it.
func helpingFix(t *testing.T, o *experiment.Outcome) (Fix, *experiment.Outcome) {
	t.Helper()
	fix, err := FindFix(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	} else if fix == nil {
		return nil, nil
	}
	after := labtest.Outcome(t, experiment.Encode(o.Changed(fix)))
	found, left := o.Findings(t.Context()), after.Findings(t.Context())
	before, loss, fault := lastOf(o.Run.Losses), lastOf(after.Run.Losses), ""
	switch isThrown := o.Verdict == diagnose.Oscillating || o.Verdict == diagnose.Diverged; {
	case slices.Contains(found, diagnose.Overfit):
		if slices.Contains(left, diagnose.Overfit) || lastOf(after.Run.Validation) >= lastOf(o.Run.Validation) {
			fault = "still overfits"
		}
	case !after.Verdict.Cured():
		fault = "is no cure"
	case !isThrown && fix["l2"] == "" && loss > before+0.01*o.Fitted.Fit().Guess, o.Verdict.Cured() && loss >= before:
		fault = "ends higher"
	case slices.Contains(left, diagnose.Overfit) && lastOf(after.Run.Validation) > lastOf(o.Run.Validation):
		fault = "brings overfitting"
	case slices.ContainsFunc([]diagnose.Finding{diagnose.Symmetric, diagnose.DeadUnits, diagnose.Vanishing}, func(f diagnose.Finding) bool { return slices.Contains(left, f) }):
		fault = "leaves a fault"
	}
	if fault != "" {
		t.Errorf("%s is %s %v at %v. The fix %v %s: %s %v at %v", experiment.Encode(o.Query), o.Verdict, found, before, fix, fault, after.Verdict, left, loss)
	}
	return fix, after
}

func TestEveryFixOfANetworkDoesWhatItSays(t *testing.T) {
	t.Parallel()
	needed, offered := 0, 0
	for i := range *networksFixed {
		chance := random.New(uint32(i), 1)
		e := labtest.Open(t, labtest.AnyNetwork(chance))
		o, err := e.WithAlpha(NewSlider(e).Rates[chance.Next()%SliderStops]).Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if o.Fixable() {
			needed++
		}
		if fix, _ := helpingFix(t, o); fix != nil {
			offered++
		} else if o.Fixable() {
			t.Logf("%s is %s %v, and has no fix", experiment.Encode(o.Query), o.Verdict, o.Findings(t.Context()))
		}
	}
	if t.Logf("%d of %d runs that need a fix get one", offered, needed); 4*offered < 3*needed {
		t.Error("that is too few")
	}
}

// Each case is set up as a teacher would, on a new table for each seed.
func TestEachFaultOfANetworkIsNamedAloneAndUndone(t *testing.T) {
	t.Parallel()
	faults := []diagnose.Finding{diagnose.Symmetric, diagnose.DeadUnits, diagnose.Vanishing, diagnose.Underfit, diagnose.Overfit, diagnose.NeedsScaling}
	for seed := range uint32(max(2, *networksFixed/40)) {
		chance := random.New(seed, 2)
		table := func(rows int, size float64, target func(a, b float64) float64) string {
			return labtest.Points(chance, rows, size, target) + "&seed=" + string(rune('1'+seed%9))
		}
		quadrants := table(80, 2, labtest.Quadrants) + "&model=logistic&alpha=0.5"
		noisyLine := table(60, 2, func(a, _ float64) float64 { return math.Abs(math.Ceil((a + 0.6*chance.Normal()) / 100)) }) + "&model=logistic&alpha=0.5"
		ripple := table(60, 2, func(a, _ float64) float64 { return math.Sin(5 * a) })
		for _, c := range []struct {
			query   string
			want    diagnose.Finding
			changes string
		}{
			{quadrants + "&hidden=8", "", ""},
			{quadrants + "&hidden=8,8&activation=relu&alpha=0.1", "", ""},
			{quadrants + "&hidden=8&alpha=0.001", "", ""},
			{quadrants + "&hidden=8&optimizer=adam&alpha=0.03&batch=16&shuffle=1", "", ""},
			{noisyLine + "&hidden=1", "", ""},
			{noisyLine + "&model=softmax", "", ""},
			{table(90, 2, labtest.Sectors) + "&model=softmax&hidden=4&alpha=0.5", "", ""},
			{quadrants + "&hidden=6&start=zero", diagnose.Symmetric, "start"},
			{ripple + "&hidden=8&activation=sigmoid&init_scale=0", diagnose.Symmetric, "init_scale"},
			{quadrants + "&hidden=4,4&activation=relu&optimizer=adam&alpha=3", diagnose.DeadUnits, "alpha"},
			{quadrants + "&hidden=3&activation=relu&start=-9,1,1,-9,1,-1,-9,-1,1,0,1,1,1", diagnose.DeadUnits, "start"},
			{quadrants + "&hidden=4,4,4,4,4,4&activation=sigmoid", diagnose.Vanishing, "activation"},
			{quadrants + "&hidden=6,6,6,6&init_scale=0.05", diagnose.Vanishing, "init_scale"},
			{quadrants + "&hidden=1", diagnose.Underfit, "hidden"},
			{quadrants + "&model=softmax", diagnose.Underfit, "hidden"},
			{ripple + "&hidden=1&alpha=0.2", diagnose.Underfit, "hidden"},
			{quadrants + "&hidden=6&l2=1", diagnose.Underfit, "l2"},
			{noisyLine + "&hidden=16&optimizer=adam&alpha=0.03&split=50,50,0", diagnose.Overfit, "l2"},
			{table(80, 0.001, labtest.Quadrants) + "&model=logistic&hidden=6", diagnose.NeedsScaling, "scale"},
			{table(80, 300, labtest.Quadrants) + "&model=logistic&hidden=6&activation=relu&intercept=0&alpha=1e-7", diagnose.NeedsScaling, "scale"},
		} {
			o := labtest.Outcome(t, c.query)
			found := slices.DeleteFunc(o.Findings(t.Context()), func(f diagnose.Finding) bool { return !slices.Contains(faults, f) })
			name := c.query[len(c.query)-90:]
			if c.want == "" && len(found) > 0 || c.want != "" && !slices.Equal(found, []diagnose.Finding{c.want}) {
				t.Errorf("…%s: %s with %v, want %q", name, o.Verdict, found, c.want)
			} else if c.want != "" {
				if fix, after := helpingFix(t, o); fix[c.changes] == "" || c.want != diagnose.Overfit && lastOf(after.Run.Losses) > 0.75*o.Fitted.Fit().Guess {
					t.Errorf("…%s: the fix %v should change %s, and beat guessing", name, fix, c.changes)
				}
			}
		}
	}
}

func TestEveryNetworkExampleConverges(t *testing.T) {
	for _, example := range experiment.Examples {
		if example.Group == "networks" && example.ID != "sine" { // which is there to swing
			if o := labtest.Outcome(t, example.Query); o.Fixable() {
				t.Errorf("%s is %s %v", example.ID, o.Verdict, o.Findings(t.Context()))
			}
		}
	}
}

func TestAPenaltyIsNotTakenForUnscaledColumns(t *testing.T) {
	for _, query := range []string{"data=bowl&l2=100&alpha=0.001", "data=rings&l2=10&hidden=2&alpha=0.01"} {
		if slices.Contains(labtest.Outcome(t, query).Findings(t.Context()), diagnose.NeedsScaling) {
			t.Errorf("%s is called unscaled", query)
		}
	}
}

func TestNewtonKeepsSeparatedClassesApartPastTheLastDigit(t *testing.T) {
	o := labtest.Outcome(t, labtest.Points(random.New(1, 0), 100, 2, labtest.Sectors)+"&model=softmax&optimizer=newton&alpha=1&steps=200")
	if loss := lastOf(o.Run.Losses); o.Verdict != diagnose.NoMinimum || loss > 1e-60 {
		t.Errorf("it is %s at %v", o.Verdict, loss)
	}
}
