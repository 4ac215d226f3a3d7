package insight_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent/optim"
	"downhill/internal/i18n"
	"downhill/internal/insight"
	"downhill/internal/lab/labtest"
)

// On this bowl the gradient is (x, 10y).
const bowl = "surface=bowl&start=1,1&steps=5&"

func look(t *testing.T, query string) *insight.Insight {
	t.Helper()
	o := labtest.Outcome(t, "see=step,curvature&"+query)
	moves, err := o.Replay(t.Context(), o.At(), o.At())
	if err != nil {
		t.Fatal(err)
	}
	found, err := insight.At(t.Context(), i18n.Languages[0], o, &moves[0])
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestArrowsWorkedByHand(t *testing.T) {
	for query, want := range map[string][3][]float64{
		"at=0":                             {{-0.1, -1}, {-0.1, -1}, nil},
		"at=1&optimizer=momentum&beta=0.5": {{-0.14, -0.5}, {-0.09, 0}, {-0.05, -0.5}},
		"at=1&optimizer=nesterov&beta=0.5": {{-0.1525, 0.5}, {-0.1275, 0.75}, {-0.025, -0.25}},
		"at=0&optimizer=newton&start=3,4":  {{-0.3, -0.4}, {-1.5 / math.Hypot(3, 40), -20 / math.Hypot(3, 40)}, nil},
		// The gradient (3, 4) is cut to a fifth.
		"at=0&optimizer=momentum&clip=1&start=3,0.4": {{-0.06, -0.08}, {-0.06, -0.08}, {0, 0}},
	} {
		parts := look(t, bowl+query).Parts
		for i, got := range [][]float64{parts.Move, parts.Downhill, parts.Carried} {
			if !floats.EqualApprox(got, want[i], 1e-12) {
				t.Errorf("%s: arrow %d is %v, want %v", query, i, got, want[i])
			}
		}
	}
}

func TestOwnRatesWorkedByHand(t *testing.T) {
	for query, want := range map[string][2]string{
		"optimizer=adam&at=0":     {"0.1", "0.01"},
		"optimizer=adamw&at=0":    {"0.1", "0.01"},
		"optimizer=rmsprop&at=0":  {"1", "0.1"},
		"optimizer=adadelta&at=0": {"0.000316", "3.16×10⁻⁵"},
		"optimizer=adagrad&at=1":  {"0.0743", "0.00743"}, // 0.1/√(1 + 0.9²)
	} {
		if got := look(t, bowl+query).Parts.Rates; !slices.Equal(got, []string{"rate for x: " + want[0], "rate for y: " + want[1]}) {
			t.Errorf("%s: %q", query, got)
		}
	}
}

func TestALineSearchShowsTheTriesThatFailed(t *testing.T) {
	parts := look(t, bowl+"optimizer=line-search&alpha=0.4&at=0").Parts
	// The loss is 5.5, and ‖g‖² is 101: t = 0.1 gives 0.405, which is within 5.5 − 5.05.
	if len(parts.Trials) != 2 || !floats.EqualApprox(parts.Trials[0].At, []float64{0.6, -3, 45.18}, 1e-12) || parts.Trials[1].Label != "t = 0.2" {
		t.Errorf("trials %v", parts.Trials)
	}
	if !strings.Contains(parts.Note, "enough is t = 0.1.") {
		t.Error(parts.Note)
	}
}

func TestTheNoteAccountsForTheWholeMove(t *testing.T) {
	const follows, nothing = "Each parameter follows its recent mean gradient, at a rate of its own.", "There is nothing to try: the gradient or α is 0 here."
	for query, want := range map[string]string{
		bowl + "optimizer=adamw&weight_decay=5&at=0":                          follows + " Weight decay adds a pull towards 0.",
		bowl + "optimizer=adamw&weight_decay=0&at=0":                          follows,
		bowl + "optimizer=line-search&schedule=exponential&decay=1e-200&at=3": nothing,
		"surface=bowl&start=0,0&optimizer=line-search&steps=3&at=0":           nothing,
	} {
		if got := look(t, query).Parts.Note; got != want {
			t.Errorf("%s: %q, want %q", query, got, want)
		}
	}
}

func TestThePassesBatchesAverageToAllTheRows(t *testing.T) {
	parts := look(t, "data=ten-points&batch=2&shuffle=1&alpha=0.01&l2=0.5&at=7").Parts
	sum := slices.Clone(parts.Downhill)
	for _, arrow := range parts.Fan {
		floats.Add(sum, arrow)
	}
	if floats.Scale(0.2, sum); len(parts.Fan) != 4 || !floats.EqualApprox(sum, parts.Whole, 1e-12) {
		t.Errorf("%d other batches average %v, and all rows give %v", len(parts.Fan), sum, parts.Whole)
	}
}

func TestCurvatureInWords(t *testing.T) {
	for query, want := range map[string]string{
		"data=ten-points&alpha=0.04":                 "λ = 39.3 at most, 0.21 at least. Condition number 187. α = 0.04 < 2/λ = 0.0509.",
		"surface=himmelblau&start=3,2&alpha=0.1":     "λ = 82.3 at most, 25.7 at least. Condition number 3.2. α = 0.1 > 2/λ = 0.02431.",
		"surface=saddle&start=0,0":                   "Saddle-shaped here: curvature λ = 2 one way, −2 another.",
		"surface=parabola&start=1&alpha=1":           "Curvature here: λ = 2. α = 1 = 2/λ = 1.",
		bowl + "optimizer=momentum&alpha=0.3":        "2/λ = 0.2, but momentum changes the limit: α = 0.3 < 0.38.",
		bowl + "optimizer=adam":                      "2/λ = 0.2 limits the α of plain descent, not of this method.",
		bowl + "warmup=4&alpha=0.4":                  "α = 0.1 < 2/λ = 0.2.",
		"formula=-x^2&start=1&steps=3":               "upward in no direction here: its curvature goes down to −2.",
		"formula=x%2By&start=0,0&steps=3":            "does not curve",
		"formula=(x%2By)^2&start=1,0&steps=3":        "λ = 4 one way, and none another.",
		"formula=x^1.5%2By^2&start=0,1&steps=3":      "no curvature to show",
		"formula=abs(x)%2By^2&start=0,1&steps=3":     "has a corner here",
		"formula=abs(x-y)%2By^2&start=2,2&steps=3":   "has a corner here",
		"formula=abs(x)%2By^2&start=0.001,1&steps=3": "λ = 2 one way, and none another.",
		"formula=abs(x)^3%2By^2&start=0,1&steps=3":   "λ = 2 one way, and none another.",
	} {
		if got := look(t, query+"&at=0").Curvature.Note; !strings.Contains(got, want) {
			t.Errorf("%s: %q, want %q", query, got, want)
		}
	}
	if got := look(t, bowl+"hide=zones").Curvature.Note; strings.Contains(got, "2/λ") {
		t.Errorf("gives the limit away: %s", got)
	}
}

func TestEveryOptimiserIsTakenApartAtEveryKindOfStep(t *testing.T) {
	for _, optimizer := range optim.Optimizers {
		for _, query := range []string{"surface=beale&start=1,1&alpha=1000&steps=40&at=2", "surface=bowl&start=0,0&steps=3&at=1", "surface=parabola&start=1&steps=3", "data=hundred-features&steps=3&at=1"} {
			found := look(t, query+"&optimizer="+optimizer.Name)
			if text := found.Parts.Note + found.Curvature.Note + strings.Join(found.Parts.Rates, ""); found.Parts.Note == "" || strings.Contains(text, "NaN") {
				t.Errorf("%s with %s: %q", query, optimizer.Name, text)
			}
		}
	}
}

func TestStraightLinesThroughTheRatesFollowTheSchedule(t *testing.T) {
	for query, rate := range map[string]func(k float64) float64{
		"schedule=step&every=130":    func(k float64) float64 { return 0.1 * math.Pow(0.5, math.Floor(k/130)) },
		"schedule=cosine&warmup=150": func(k float64) float64 { return 0.05 * (1 + math.Cos(math.Pi*k/1000)) * min(1, (k+1)/150) },
	} {
		rates := insight.RatesOf(labtest.Outcome(t, "surface=bowl&start=1,1&"+query).Run)
		for i := 1; i < len(rates.Steps); i++ {
			from, to := rates.Steps[i-1], rates.Steps[i]
			for k := from; k <= to; k++ {
				drawn := rates.Values[i-1] + (rates.Values[i]-rates.Values[i-1])*float64(k-from)/float64(to-from)
				if math.Abs(drawn-rate(float64(k))) > 0.001 {
					t.Fatalf("%s: step %d is drawn at %v, want %v", query, k, drawn, rate(float64(k)))
				}
			}
		}
		if last := rates.Steps[len(rates.Steps)-1]; last != 999 || len(rates.Steps) > 120 {
			t.Errorf("%s: %d points, to step %d", query, len(rates.Steps), last)
		}
	}
	if insight.RatesOf(labtest.Outcome(t, bowl).Run) != nil {
		t.Error("a constant α is drawn")
	}
}
