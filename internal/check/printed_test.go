package check

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"downhill/internal/i18n"
)

// The numbers in these outputs were printed by NumPy, Node.js and R.
const (
	fiveRows = "x=1,2,3,4,5&y=2,4,5,4,5&alpha=0.01"
	twoKinds = "x=0.2,0.35,0.5,0.8,1.1&y=0,1,0,1,1&model=logistic&alpha=0.1"
)

// summary words a check as its outcome, differences, cause and notes, or as its refusal.
func summary(t *testing.T, query, output string) string {
	t.Helper()
	if _, err := tryCheck(t, query, output); err != nil {
		refusal, _ := errors.AsType[*i18n.Refusal](err)
		return "refused: " + i18n.English.Say(refusal.Message)
	}
	r := checked(t, query, output)
	return fmt.Sprintf("%s %v %q of %d: %s", r.Outcome, r.Differences, r.NaNCause, len(r.Points), strings.Join(r.Explain(i18n.English).Notes, " "))
}

func expectSummaries(t *testing.T, cases [][3]string) {
	t.Helper()
	for _, c := range cases {
		if got := summary(t, c[0], c[1]); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%q\ngives %s\n want %s", c[1], got, c[2])
		}
	}
}

func TestAKnownAnswerBesideTheLearnersIsNotTakenForTheirs(t *testing.T) {
	const uphill, still = "Gradient descent: w=-2.304065 b=-0.672833\n", "epoch 0: w=0.000 b=0.000\nepoch 1: w=0.000 b=0.000\nepoch 2: w=0.000 b=0.000\n"
	const best, twoAnswers = "slope=0.600000 intercept=2.200000", "refused: This output seems to hold two answers"
	expectSummaries(t, [][3]string{
		{fiveRows + "&steps=10", uphill + "sklearn: " + best, "differs [sign]"},
		{fiveRows + "&steps=10", uphill + "Точное решение:\nнаклон 0.6\nсдвиг 2.2", "differs [sign]"},
		{fiveRows, still + "Normal equation: " + best, `unclear [] "" of 3: The numbers do not change`},
		{"x=650,785,1200&y=77,99,150&alpha=0.1", "Mine: w=nan b=nan\nsklearn: slope=0.130 intercept=-5.67", `unclear [] "rate" of 0`},
		// Words that the check does not know.
		{fiveRows + "&steps=10", uphill + "Bibliothek: " + best, twoAnswers},
		{fiveRows, still + "Bibliothek: " + best, twoAnswers},
		{fiveRows + "&alpha=9", "w=nan b=nan\nBibliothek: " + best, twoAnswers},
		{fiveRows, "-2.304065 -0.672833\n[0.600000 2.200000]", twoAnswers},
		{fiveRows, "w=-2.304065 b=-0.672833 | w=0.600000 b=2.200000", twoAnswers},
		{fiveRows + "&steps=10", "Without sklearn: w=-2.304065 b=-0.672833\nWith the library: " + best, "differs [sign]"},
		{fiveRows + "&steps=10", "w=1.041753 b=0.605116\nVergleich: w=-2.304065 b=-0.672833", twoAnswers},
		{fiveRows + "&steps=100", "w=1.041753 b=0.605116\nBaseline (mean): w = 0, b = 4.0", "correct"},
		{fiveRows + "&steps=100", "w = 1.041753 (true 0.6)\nb = 0.605116 (true 2.2)", "correct"},
		{fiveRows + "&scale=standard", "Scaled: w=0.848528 b=4.000000\nIn the data's units: " + best, "arrived"},
		{fiveRows, "w = 1.200000, b = 0.000000", "tied"},
		// These have one answer each.
		{fiveRows, "Data has 5 rows\nsklearn\n" + best, "arrived"},
		{fiveRows, "Initial: w=-2.304065 b=-0.672833\nFinal: " + best, "arrived"},
		{fiveRows, "Anfang: w=1.0 b=0.5\nEnde: " + best, "arrived"},
		{fiveRows, "Mine: w=0.600412 b=2.198512\nBibliothek: " + best, "arrived"},
	})
}

func TestALanguagesOwnWarningsTellWhatBroke(t *testing.T) {
	const column, warning = "pass 0: loss=nan\npass 1: loss=nan", "a.py:6: RuntimeWarning: %s encountered in log\n  loss = -np.mean(y * np.log(p))\n"
	expectSummaries(t, [][3]string{
		{twoKinds, column, `unclear [] "missing-value"`},
		{twoKinds, fmt.Sprintf(warning, "divide by zero") + column, `unclear [] "log-zero"`},
		{twoKinds, fmt.Sprintf(warning, "invalid value") + column, `unclear [] "" of 0: The warning says that a logarithm got a negative number`},
		{"x=22,25,47,52&y=0,1,0,1&model=logistic&alpha=0.5", "  File \"a.py\", line 6, in <module>\n    s -= math.log(p)\nValueError: math domain error", `unclear [] "log-zero"`},
		{fiveRows, "[1] \"Iteration 5 cost: NA\"\n[1] \"Iteration 10 cost: NA\"", `unclear [] "missing-value"`},
		{twoKinds, "a.py:4: RuntimeWarning: overflow encountered in exp\n" + column, `unclear [] "missing-value"`},
		{fiveRows, "a.py:4: RuntimeWarning: overflow encountered in square\n" + column, `unclear [] ""`},
		{fiveRows, strings.Repeat("a.py:4: RuntimeWarning: overflow encountered in square\n  for i in range(9): w -= a * g\n", 3) + column, `unclear [] ""`},
		// Data with a gap has no first loss.
		{fiveRows, "{ iteration: 0, m: NaN, b: NaN, loss: 17.2 }\n{ iteration: 1, m: NaN, b: NaN, loss: NaN }", `unclear [] ""`},
	})
}

func TestOutputsAreReadAsProgramsPrintThem(t *testing.T) {
	const right = `correct [] "" of `
	expectSummaries(t, [][3]string{
		{fiveRows + "&steps=100", "Weights: [1.04175305]\nBias: 0.6051164658853391", right + "1"},
		{fiveRows + "&steps=100", "Weights: [1.04175305]\nBias: 0.6051164658853391\nMSE: 0.9429888231434214\nR2 score: 0.21", right + "1"},
		{fiveRows, "Starting at b = 0, m = 0, error = 17.2\nAfter 100 iterations b = 0.6051164658853391, m = 1.0417530517794173, error = 0.9429888231434214", right + "1"},
		{fiveRows, "[\n  17.2, 13.620144000000002,\n  10.8367613472, 8.67254126003904,\n  6.989646213772907, 5.680924329233724\n]", right + "6"},
		{fiveRows, "First 5 costs: [17.2, 13.620144000000002, 10.8367613472, 8.67254126003904, 6.989646213772907]", right + "5"},
		{fiveRows, "iter\tw\tb\tcost\n0\t0.132000\t0.040000\t17.2\n1\t0.250680\t0.076440\t14.2\n2\t0.357398\t0.109684\t11.8\nResult: y = 1.35 * x + 0.60", `unexplained [] "" of 3`},
		{twoKinds, "Cost after iteration 0: -0.693147\nCost after iteration 100: -0.518883", "refused: Line 1 has a loss below 0"},
		{"x=650,785,1200,1400,1800,2100&y=77,99,150,180,220,275&alpha=0.1", "w=10.145000 b=16.683333\nw=19.169770 b=31.227815\nw=27.211768 b=43.899286", "differs [min-max]"},
	})
}

func TestALogThatIsNotTheLearnersRunIsNotJudgedAsIt(t *testing.T) {
	log := func(alpha float64, slips ...Difference) string {
		l := sevenRows(slips...)
		l.alpha *= alpha
		return printing(l.path(4), "epoch {i}: w={w} b={b}", "%.8f", 1)
	}
	l := sevenRows()
	expectSummaries(t, [][3]string{
		{l.query(), "Expected output:\n" + log(1) + "Your output:\n" + log(1, NoX), "differs [no-x]"},
		{l.query(), "Least squares by gradient descent\n" + log(1) + "Done", `correct [] "" of 5`},
		{l.query(), fmt.Sprintf("Learning rate: %.10g\n", 7*l.alpha) + log(7), `unexplained [] "" of 5: Correct code would print exactly this`},
		{l.query(), fmt.Sprintf("Learning rate: %.10g\n", l.alpha) + log(7), "differs [sum]"},
	})
}

func TestAnAnswerAtTheMinimumNeedsNoRun(t *testing.T) {
	l := someLearner(5, 3, true)
	l.l2 = 0.5
	end := l.path(3000)[3000]
	expectSummaries(t, [][3]string{{l.query() + "&steps=100000", printing([][]float64{end}, "w=[{w}] b={b}", "%.6f", 1), "arrived"}})
}

func TestLinesAfterTheLoopAreNoSecondRun(t *testing.T) {
	l := sevenRows()
	if result := checkOutput(t, l, logOf(l.losses(10), "Iteration {i}: Cost {loss}", "%.6f", 1)+"prediction: 6.97, target: 6.2\nprediction: 4.89, target: 4.57"); result.Unchecked {
		t.Error("it is said to be checked in part")
	}
}

func TestAHeadingAndASummaryAreNoPath(t *testing.T) {
	l := fromZero()
	l.habit = "x squared"
	path := l.path(12)
	output := "Start values: k = 0, b = 0\n" + printing(path[1:], "pass {i}: k = {w}, b = {b}, loss = {loss}", "%.6f", 1) + fmt.Sprintf("The line: y = %.2f * x + %.2f", path[12][1], path[12][0])
	if result := checked(t, l.query(), output); result.Outcome != Unexplained || len(result.Points) != 12 {
		t.Error(result.Outcome, len(result.Points))
	}
}

func TestAMinMaxPathIsDrawnBesideARunOnTheSameScale(t *testing.T) {
	const query = "x=650,785,1200,1400,1800,2100&y=77,99,150,180,220,275&alpha=0.1"
	result := checked(t, query, "w=10.145000 b=16.683333\nw=19.169770 b=31.227815\nw=27.211768 b=43.899286")
	e, _ := bench.OpenQuery(t.Context(), query)
	right, err := result.RightRun(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	if got := right.Run.Last(); distance(got, []float64{43.899286, 27.211768}) > 1e-5 {
		t.Errorf("the lab's run ends at %v", got)
	}
}
