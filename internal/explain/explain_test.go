package explain

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/expr"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
)

func run(t *testing.T, query string) *experiment.Outcome {
	t.Helper()
	e, err := labtest.New(nil).OpenQuery(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	o, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return o
}

var plainDigits = strings.NewReplacer("×10", "*10^", "−", "-", "⋅", "*", "⁻", "-", "⌊", "floor(", "⌋", ")", "π", "pi",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

// typed writes MathML as a student would type it into a calculator.
func typed(m Math, values []string) string {
	var kids []string
	for _, kid := range m.Kids {
		kids = append(kids, typed(kid, values))
	}
	switch {
	case m.Slot > 0:
		return plainDigits.Replace(values[m.Slot-1])
	case m.Tag == "mfrac":
		return "((" + kids[0] + ")/(" + kids[1] + "))"
	case m.Tag == "msup":
		return "(" + kids[0] + ")^" + kids[1]
	case len(kids) == 2 && kids[0] == "min": // of 1 and something else
		other := "(" + strings.TrimPrefix(kids[1], "(1,")
		return "((1+" + other + "-abs(1-" + other + "))/2)"
	case m.Tag == "msqrt":
		return "sqrt(" + kids[0] + ")"
	}
	return plainDigits.Replace(m.Text) + strings.Join(kids, "")
}

func calculate(t *testing.T, text string, epsilon float64) float64 {
	t.Helper()
	return expr.MustParse(strings.TrimPrefix(text, "=")).At(func(name string) float64 {
		if name != "ε" {
			t.Fatalf("%s has no value in %s", name, text)
		}
		return epsilon
	})
}

// A student who checks any line of the sheet with a calculator must get the result that it shows.
func TestEveryLineOfTheSheetAddsUp(t *testing.T) {
	queries := []string{"update=in-turn", "l2=0.3&batch=5&shuffle=1", "loss=huber&schedule=cosine", "loss=absolute&schedule=exponential&decay=0.9",
		"data=rings&degree=2&l2=0.1", "surface=himmelblau&start=1,1&alpha=0.01", "alpha_until=9:0.05&schedule=exponential",
		"intercept=0&l2=0.5", "intercept=0&degree=2&update=in-turn&optimizer=gd", "schedule=step&every=2&warmup=7", "optimizer=line-search&alpha=9&warmup=4", "clip=0.5"}
	for _, optimizer := range optim.Optimizers {
		queries = append(queries, "alpha=0.05&beta=0.8&optimizer="+optimizer.Name)
	}
	for _, query := range queries {
		o := run(t, query)
		sheet := NewSheet(i18n.English, o.Experiment)
		values, checked := sheet.Values(moveAt(t, o, 2)), 0
		for _, line := range sheet.Lines {
			if len(line.Pieces) == 3 && !strings.Contains(typed(line.Pieces[0], values), "H") {
				working, shown := typed(line.Pieces[1], values), typed(line.Pieces[2], values)
				if got, want := calculate(t, working, o.Method.Optimizer.Epsilon), calculate(t, shown, 0); math.Abs(got-want) > 2e-3*max(math.Abs(want), 0.1) {
					t.Errorf("%s: %s is %v, but the sheet says %s", query, working, got, shown)
				}
				checked++
			}
		}
		if checked < 2 {
			t.Errorf("%s: only %d lines of working", query, checked)
		}
	}
}

// On x² + x·y + 2y² from (1, 2), H is ((2, 1), (1, 4)) and g is (4, 9), so d is the point itself.
func TestNewtonsLineShowsItsMatrix(t *testing.T) {
	o := run(t, "formula=x^2%2Bx*y%2B2*y^2&start=1,2&optimizer=newton")
	sheet := NewSheet(i18n.English, o.Experiment)
	if got, want := typed(row(sheet.Lines[2].Pieces...), sheet.Values(moveAt(t, o, 0))), "d=(H)^-1g=((2114))^-1(49)=(12)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheTablesRowsAddUpToItsTotals(t *testing.T) {
	for _, query := range []string{"data=three-points", "data=three-points&update=in-turn&l2=1", "data=temperatures&alpha=0.001",
		"loss=absolute&batch=3&shuffle=1", "data=three-points&loss=huber&degree=2&alpha=0.01"} {
		o := run(t, query)
		sheet := NewSheet(i18n.English, o.Experiment)
		values := sheet.Values(moveAt(t, o, 1))
		for _, column := range sheet.Columns[len(sheet.Columns)-2:] {
			sum := 0.0
			for _, cell := range column.Cells {
				sum += calculate(t, plainDigits.Replace(values[cell-1]), 0)
			}
			if total := calculate(t, plainDigits.Replace(values[column.Total-1]), 0); math.Abs(sum-total) > 0.02 {
				t.Errorf("%s: the rows add up to %v, but the total is %v", query, sum, total)
			}
		}
	}
}

func TestEachRunIsToldWithItsEvidence(t *testing.T) {
	var xs, ys []string
	for x := 1; x <= 100; x++ {
		xs, ys = append(xs, strconv.Itoa(x)), append(ys, strconv.FormatFloat(5+0.75*float64(x), 'f', -1, 64))
	}
	uncentred := "x=" + strings.Join(xs, ",") + "&y=" + strings.Join(ys, ",") + "&start=1,1&alpha=0.00001&steps=2000"
	seen := map[diagnose.Verdict]bool{}
	for query, parts := range map[string][]string{
		uncentred:                   {"looks flat", "is 1.017 and should be 5", "more steps", "varies by about 28.87"},
		"data=ten-points":           {"Converged in", "Above α = 0.0509"},
		"data=ten-points&alpha=0.1": {"too large for a computer", "above the limit of 0.0509"},
		"data=temperatures":         {"Bouncing", "below 0.005666", "can be separated"},
		"data=temperatures&alpha=0.001&stop_loss_change=0.0001":                 {"Stopped too soon", "fired at step 2"},
		"data=temperatures&scale=standard&alpha=1":                              {"no minimum"},
		"optimizer=fixed&alpha=0.5":                                             {"never get shorter"},
		"batch=1&alpha=0.1&steps=1200":                                          {"only 1 row"},
		"surface=double-well&start=1.5,1&alpha=0.05":                            {"local minimum", "−0.3054"},
		"surface=saddle&start=1,0":                                              {"saddle", "−1"},
		"formula=x^3&start=1&steps=5000":                                        {"ledge"},
		"formula=sqrt(x)&start=1":                                               {"no value"},
		"formula=x^2-y^2&start=-0.66,0.47&optimizer=adadelta&alpha=7&steps=100": {"no bottom"},
		"formula=x^2-y^2&start=2,1&optimizer=line-search&steps=100":             {"no bottom"},
		"formula=x^2-y^2&start=1,-1&optimizer=newton&alpha=6&steps=300":         {"Diverged"},
		"data=hundred-features&optimizer=adadelta&alpha=0.141":                  {"Too slow"},
		"surface=rastrigin&alpha=0.00944&clip=0.5&start=1.7,-1.3&steps=60":      {"Too slow"},
		"formula=-x^2&start=1&steps=20":                                         {"no bottom"},
		"x=1,2,3&x=5,5,5&y=1,2,4&alpha=0.01":                                    {"“x2” is the same in every row, so it does the job of the intercept"},
		"x=1,2,3&x=2,4,6&y=1,2,4&alpha=0.01":                                    {"repeat"},
		"x=1,2,3&y=1,1,1&model=logistic":                                        {"same class"},
		"formula=exp(x)":                                                        {"no minimum this way", "nears 0 for ever"},
		"formula=x*exp(-x^2)&start=1":                                           {"levels out at loss 0,", "−0.4289"},
		"formula=sqrt(x)&start=1&alpha=1e-7":                                    {"Heading for a point where the formula has no value"},
		"data=three-points&alpha=0.2564":                                        {"α = 0.2564 is above the limit of 0.25639"},
		"alpha=1.01&start=3.5,0.7&steps=2":                                      {"It will diverge"},
		"alpha=0.01&schedule=exponential&decay=0.9&steps=300":                   {"Stalled: the schedule"},
		"surface=saddle&start=-2,0.001&optimizer=rmsprop&alpha=1.5&steps=100":   {"ouncing"},
		"alpha=1e-20":                     {"too short to change any digit"},
		"alpha=1.43&schedule=exponential": {"Blew up", "ends at 119500"},
		"formula=sin(2*x)%2Bx^2/4%2By^2/2&start=-2.2,2&alpha=0.698&steps=100":                   {"out again at step 101"},
		"surface=bowl&start=-2.6,1.2&alpha=0.2":                                                 {"Bouncing", "right at the limit"},
		"optimizer=fixed&alpha=0.05&start=5,5":                                                  {"It will not settle"},
		"data=penguins":                                                                         {"“body mass” varies by about 804"},
		"data=global-temperature":                                                               {"“year” is not centred (its mean is 1952)"},
		"data=global-temperature&scale=standard&start=0,0&steps=12":                             {"should be"},
		"data=wave&degree=5&scale=standard":                                                     {"terms of this polynomial"},
		"x=1,2,3,4,5,6,7&x=0,0,0,0,0,0,1&y=0,1,0,1,1,0,1&model=logistic&scale=standard&alpha=1": {"1 of the 7 rows can be split off"},
		"x=0,0,1,1&x=0,1,0,1&y=0,1,1,0&model=logistic&alpha=0.5&start=0.3,-0.8,0.5":             {"Converged", "hardly better than guessing", "gives 0.6931"},
		"data=spirals&hidden=8,8&scale=standard&steps=100":                                      {"Not there", "cannot tell"},
		"x=1&y=2":                  {"more parameters (2) than rows (1)"},
		"data=wave&split=40,40,20": {"Underfitting: the model is too simple", "degree 3"},
		"data=wave&degree=11&scale=standard&split=40,40,20&seed=10&optimizer=momentum&alpha=0.2&steps=20000": {"Overfitting", "worse"},
	} {
		o := run(t, query)
		seen[o.Verdict] = true
		findings := o.Findings(t.Context())
		for _, lang := range i18n.Languages {
			told := Sentence(lang, o, findings) + " " + strings.Join(Remarks(lang, o, findings), " ")
			lacking := slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(told, part) })
			if lang == i18n.English && lacking || strings.Contains(told, i18n.Missing) || strings.Contains(told, "<no value>") {
				t.Errorf("%.60s: told %q, want %q", query, told, parts)
			}
		}
	}
	if len(seen) != len(diagnose.Verdicts) {
		t.Errorf("only these verdicts are covered: %v", seen)
	}
}

func TestGridGrowth(t *testing.T) {
	if told := GridGrowth(i18n.English, run(t, "data=hundred-features").Experiment); !strings.Contains(told, "40¹⁰¹ ≈ 6.4×10¹⁶¹ points: 2×10¹⁴⁵ years") {
		t.Error(told)
	}
}

func TestARunWhoseRateChangesSaysSo(t *testing.T) {
	o := run(t, "alpha=1.5&alpha_until=50:0.3")
	if told := Sentence(i18n.English, o, nil); !strings.HasPrefix(told, "At step 50, α changes from 0.3 to 1.5.") || strings.Contains(told, "would diverge") {
		t.Error(told)
	}
}

func TestTypeset(t *testing.T) {
	if got, want := Typeset("(x^2 - 1)**12 + 2*x^0.5 + y^2^3"), "(x² − 1)¹² + 2·x^0.5 + y^2^3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func moveAt(t *testing.T, o *experiment.Outcome, step int) *descent.Move {
	t.Helper()
	moves, err := o.Replay(t.Context(), step, step)
	if err != nil {
		t.Fatal(err)
	}
	return &moves[0]
}

func TestAFixReadsAsASentence(t *testing.T) {
	if got := Fix(i18n.English, experiment.Changes{"steps": "200", "start": "0.3,-1.1"}); got != "Fix it: start at (0.3; −1.1), 200 steps" {
		t.Error(got)
	}
	if got := Fix(i18n.English, experiment.Changes{"hidden": "8,4"}); got != "Fix it: 8 + 4 hidden units" {
		t.Error(got)
	}
}

func TestAMethodIsNamedByHowItDiffersFromPlainDescent(t *testing.T) {
	for query, want := range map[string]string{
		"alpha=0.3&start=1,1&beta=0.5": "", "data=xor&hidden=4&init_scale=2": "",
		"optimizer=momentum": "Optimiser: momentum, β\u00a0=\u00a00.9", "data=ten-points&batch=2&warmup=5": "Warm-up steps: 5, Rows per step: 2",
	} {
		if got := Method(i18n.English, run(t, query).Experiment); got != want {
			t.Errorf("%s: %q", query, got)
		}
	}
}

func TestTheWordOfATableAgreesWithTheSentence(t *testing.T) {
	for query, want := range map[string]string{
		"optimizer=adam&alpha=5": "Still swinging", "stop_loss=3": "Stopped too soon", "alpha=0.01": "Too slow",
		"optimizer=rmsprop&alpha=1": "Will not settle", "alpha=1.01&start=3.5,0.7&steps=2": "Will diverge", "alpha=2": "Diverged",
	} {
		if got := Word(i18n.English, run(t, query)); got != want {
			t.Errorf("%s: %s, want %s", query, got, want)
		}
	}
}
