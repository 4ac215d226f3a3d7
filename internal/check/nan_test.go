package check

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"downhill/internal/i18n"
)

const tenRows = "x=1,2,3,4,5,6,7,8,9,10&y=2,3,4,5,6,7,8,9,10,11" // the limit is 0.0509

func TestNaNIsExplainedByItsCause(t *testing.T) {
	const wide, narrow = "x=20,35,50,80,110&y=0,1,0,1,1&model=logistic", "x=0.2,0.35,0.5,0.8,1.1&y=0,1,0,1,1&model=logistic"
	for _, c := range []struct {
		query, output string
		want          Cause
	}{
		{tenRows + "&alpha=0.1", "w = nan, b = nan", Rate},
		{tenRows + "&alpha=0.1", "[nan nan]", Rate},
		{tenRows + "&alpha=0.1", "Epoch 900: loss nan\nEpoch 1000: loss nan", Rate},
		{tenRows + "&alpha=0.1", "main.py:8: RuntimeWarning: overflow encountered in square\n  loss = np.mean(e ** 2)\ntheta =\n NaN\n NaN", Rate},
		{tenRows + "&alpha=0.001", "epoch 1: w=nan, b=nan\nepoch 2: w=nan, b=nan", MissingValue},
		{tenRows + "&alpha=0.001", "Epoch 1/3\n1/1 - 0s - loss: nan\nEpoch 2/3\n1/1 - 0s - loss: nan", MissingValue},
		{tenRows + "&alpha=0.06", "epoch 1: w=nan, b=nan\nepoch 2: w=nan, b=nan", MissingValue}, // no rate overflows so soon
		{tenRows + "&alpha=0.001", "w = nan, b = nan", ""},                                      // a wrong sign would do it too
		{tenRows + "&alpha=0.001", "epoch 1: loss inf\nepoch 2: loss inf", ""},
		{tenRows + "&alpha=0.1", "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    print(e ** 2)\nOverflowError: (34, 'Result too large')", Rate},
		{tenRows + "&alpha=0.1", "Epoch 10, Loss: 1.2e17\nEpoch 20, Loss: inf\nEpoch 30, Loss: inf", Rate}, // so soon only without the ½
		{tenRows + "&alpha=0.04", "w = nan, b = nan", ""},
		{tenRows + "&alpha=9&optimizer=adam", "w = nan, b = nan", ""},
		{wide + "&alpha=0.5", "0 loss 0.6931\n1 loss nan\n2 loss nan", LogZero},
		{wide + "&alpha=0.5", "J = 0.6931\nJ = Inf\nJ = 12.25\nJ = NaN", LogZero},
		{wide + "&alpha=0.5", "1 w=nan b=nan\n2 w=nan b=nan", MissingValue},
		{narrow + "&alpha=0.1", "0 loss nan\n1 loss nan", MissingValue},
		{wide + "&alpha=0.5", "0.25 -0.5\nnan nan\nnan nan", ""}, // a missing value spares the start too
		{tenRows + "&alpha=0.001", "step 0: loss=nan w=0.31 b=-1.2\nstep 1: loss=nan w=nan b=nan\nstep 2: loss=nan w=nan b=nan", MissingValue},
		{narrow + "&alpha=0.1", "step 0: loss=nan w=0.31 b=-1.2\nstep 1: loss=nan w=nan b=nan", MissingValue},
		{wide + "&alpha=0.1", "step 0: loss=nan w=0.31 b=-1.2\nstep 1: loss=nan w=nan b=nan", ""}, // the start's score is 33, so it may be log 0
		{narrow + "&alpha=0.1&steps=100", "w = nan, b = nan", MissingValue},
		{narrow + "&alpha=5&steps=100", "w = nan, b = nan", ""}, // it overflows if the sigmoid is left out
	} {
		if result := checked(t, c.query, c.output); result.NaNCause != c.want || result.Sound() || result.BrokenLine == 0 {
			t.Errorf("%s, %q: the cause is %q, want %q", c.query, c.output, result.NaNCause, c.want)
		}
	}
}

func TestNaNAfterNumbers(t *testing.T) {
	for _, c := range []struct {
		alpha float64
		slips []Difference
		want  Cause
	}{{0.9, nil, Rate}, {0.1, []Difference{Doubled}, Rate}, {0.1, []Difference{Sign}, ""}} {
		l := sevenRows(c.slips...)
		l.alpha = c.alpha
		for _, output := range []string{printing(l.path(1500), "{i} {b} {w}", "%.8g", 1), logOf(l.losses(900), "{i} loss {loss}", "%.8g", 10)} {
			if result := checkOutput(t, l, output); result.NaNCause != c.want || !result.Overflowed {
				t.Errorf("%v: the cause is %q, and overflowed is %v, in %.60q", c.slips, result.NaNCause, result.Overflowed, output)
			}
		}
	}

	l := sevenRows()
	result := checked(t, l.query(), printing(l.path(5), "b={b} w={w}", "%.8f", 1)+"b=nan w=nan")
	if result.Outcome != Unclear || result.NaNCause != "" || result.TooLarge || result.BrokenLine != 7 {
		t.Errorf("a sudden nan gives %+v", result)
	}

	l = learner{x: [][]float64{{20, 35, 50, 80, 110}}, y: []float64{0, 1, 0, 1, 1}, logistic: true, alpha: 0.1, start: []float64{0, 0}}
	if result := checkOutput(t, l, printing(l.path(8)[1:], "{i} loss=nan w={w} b={b}", "%.6f", 1)); result.NaNCause != LogZero {
		t.Errorf("finite weights beside a nan give %q", result.NaNCause)
	}
}

func TestTheRateIsJudgedFromTheDataAlone(t *testing.T) {
	// The steepest curvature is the larger eigenvalue of [[1, 5.5], [5.5, 38.5]].
	limit := 2 / (19.75 + math.Hypot(18.75, 5.5))
	for settings, want := range map[string]Prospect{
		"alpha=0.02": Works, "alpha=0.04": NeedsHalf, "alpha=0.051": Fails, "alpha=0.5&scale=standard": Works,
		"alpha=0.01&batch=1": Safe, "alpha=0.04&batch=1": Risky, "alpha=0.04&optimizer=adam": Unknown, "alpha=0.1&clip=1": Unknown,
	} {
		e, err := bench.OpenQuery(t.Context(), tenRows+"&"+settings)
		if err != nil {
			t.Fatal(err)
		}
		advice, err := AdviseRate(t.Context(), e)
		if err != nil || advice.Prospect != want {
			t.Fatalf("%s: %+v, %v, want %s", settings, advice, err, want)
		}
		if !strings.Contains(settings, "&") && (math.Abs(advice.Limit-limit) > 1e-12 || math.Abs(advice.ScaledLimit-2) > 1e-12) {
			t.Errorf("%s: %+v, want the limits %v and 2", settings, advice, limit)
		}
		for _, lang := range i18n.Languages {
			if words := fmt.Sprint(advice.Explain(lang)); strings.Contains(words, i18n.Missing) || strings.Contains(words, "<no value>") {
				t.Error(words)
			}
		}
	}
}

func TestRowsWithGapsAreMentionedBesideTheRate(t *testing.T) {
	e, err := bench.OpenQuery(t.Context(), "data=penguins") // the sex of 11 was not recorded
	if err != nil {
		t.Fatal(err)
	}
	if advice, err := AdviseRate(t.Context(), e); err != nil || !strings.Contains(fmt.Sprint(advice.Explain(i18n.English)), "left out here: 11.") {
		t.Errorf("%+v, %v", advice, err)
	}
}

func TestTheLimitWithoutTheHalfIsGivenWhereTheLossIsNotKnown(t *testing.T) {
	l := sevenRows()
	l.alpha = 0.9
	for output, want := range map[string]bool{
		"w = nan, b = nan": true, "Epoch 10, Loss: 1.2e17\nEpoch 20, Loss: inf": true, printing(l.path(5), "b={b} w={w}", "%.8f", 1): false,
	} {
		result := checked(t, l.query(), output)
		if told := strings.Contains(fmt.Sprint(result.Explain(i18n.English).Notes), "PyTorch"); !result.TooLarge || told != want || want && 2*result.HalvedLimit != result.Limit {
			t.Errorf("%q: the limits are %v and %v", output, result.Limit, result.HalvedLimit)
		}
	}
}
