package check

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/i18n"
	"downhill/internal/number"
)

// combinations lists the sets of up to three slips in which each slip has an effect.
func combinations(features int, logistic bool) (sets [][]Difference) {
	sets = [][]Difference{nil}
	for _, d := range []Difference{Sign, Sum, Doubled, PerRow, InTurn, NoX, FrozenIntercept, NoSigmoid} {
		for _, set := range sets {
			l := learner{slips: append(slices.Clone(set), d)}
			idle := l.does(Sum) && l.does(PerRow) || l.does(NoSigmoid) && !logistic || l.does(InTurn) && l.does(FrozenIntercept) && features == 1
			if len(l.slips) <= 3 && !idle {
				sets = append(sets, l.slips)
			}
		}
	}
	return sets
}

func TestNamesEveryCombination(t *testing.T) {
	seed := uint64(1000)
	for _, features := range []int{1, 3} {
		for _, logistic := range []bool{false, true} {
			for _, slips := range combinations(features, logistic) {
				if seed++; isThinnedOut(seed) || len(slips) == 3 && seed%3 > 0 {
					continue
				}
				l := someLearner(seed, features, logistic, slips...)
				if l.bLast = seed%2 == 0; logistic { // far out, the sigmoid is flat and hides the order of updates
					floats.Scale(0.1, l.start)
				}
				checkOutput(t, l, printing(l.path(8), "{b} {w}", "%v", 1))
				checkOutput(t, l, printing(l.path(8)[1:], "{i}: w={w} b={b}", "%.6f", 1))
			}
		}
	}
}

func TestFewDigitsNeverBringAFalseCharge(t *testing.T) {
	outcomes := map[Outcome]int{}
	for seed, slips := range slices.Repeat(combinations(1, false)[:12], 25) {
		if isThinnedOut(seed / 12) {
			continue
		}
		l := someLearner(uint64(seed), 1, seed%5 == 0, slips...)
		l.alpha = []float64{0.04, 0.003, 0.0001}[seed/12%3]
		result := checked(t, l.query(), printing(l.path(6), "w={w} b={b}", fmt.Sprintf("%%.%df", 1+seed/36%4), 1))
		outcomes[result.Outcome]++
		admitted := slices.ContainsFunc(result.Rivals, func(rival []Difference) bool { return slices.Equal(rival, slips) })
		charged := slices.ContainsFunc(result.Differences, func(d Difference) bool { return !l.does(d) })
		if result.Outcome == Unexplained || charged && !admitted || result.Outcome == Correct && len(slips) == 1 {
			t.Errorf("seed %d: %v gives %s %v, rivals %v", seed, slips, result.Outcome, result.Differences, result.Rivals)
		}
	}
	if outcomes[Unclear] == 0 || outcomes[Differs] == 0 {
		t.Errorf("the cases are one-sided: %v", outcomes)
	}
}

func TestSaysWhatTheDigitsCannotRuleOut(t *testing.T) {
	l := someLearner(1, 1, false)
	l.alpha = 0.001
	if result := checked(t, l.query(), printing(l.path(5), "{b} {w}", "%.4f", 1)); result.Outcome != Unclear {
		t.Error("four decimals hide whether it updates in turn, yet it is", result.Outcome)
	}
	checkOutput(t, l, printing(l.path(5), "{b} {w}", "%.8f", 1))
	l.slips, l.alpha = []Difference{Sum}, 0.0001
	if result := checked(t, l.query(), printing(l.path(5), "{b} {w}", "%.4f", 1)); result.Outcome != Unclear || result.Wrong != nil {
		t.Error("a step for each row looks the same, yet it is", result.Outcome)
	}
}

func TestTwoRowsTieSumWithDoubled(t *testing.T) {
	for _, slip := range []Difference{Sum, Doubled} {
		l := learner{x: [][]float64{{1, 2}}, y: []float64{2, 5}, alpha: 0.05, start: []float64{0, 0}, slips: []Difference{slip}}
		result := checked(t, l.query(), printing(l.path(5), "{b} {w}", "%.12g", 1))
		if result.Outcome != Tied || result.Sound() || result.Faulty() || fmt.Sprint(result.Ties) != "[[doubled] [sum]]" {
			t.Error(slip, result.Outcome, result.Ties)
		}
	}
}

func TestAnInterceptStuckAtZeroIsFrozen(t *testing.T) {
	l := someLearner(4, 1, false, FrozenIntercept)
	l.start = []float64{0, 0}
	checkOutput(t, l, printing(l.path(4), "{w} {b}", "%v", 1))
}

func TestOnlySomePassesPrinted(t *testing.T) {
	for seed, slips := range [][]Difference{nil, {Doubled}, {Sign}, {PerRow, InTurn}, {NoX}} {
		for _, every := range []int{37, 2, 10, 100}[:max(1, 4/thinning)] {
			l := someLearner(uint64(seed), 2, seed == 1, slips...)
			l.alpha = 0.002
			checkOutput(t, l, printing(l.path(5*every), "epoch {i}: {b} {w}", "%.7f", every))
			if result := checkOutput(t, l, printing(l.path(5*every), "{w} {b}", "%.7f", every)); result.Every != every {
				t.Errorf("every %d passes, want %d", result.Every, every)
			}
		}
	}
}

func TestALineAfterEveryRow(t *testing.T) {
	l := someLearner(5, 1, false, PerRow)
	path := [][]float64{l.start}
	for i := range 20 {
		path = append(path, l.update(path[i], []int{i % 7}, make([]float64, 2), 0))
	}
	checkOutput(t, l, printing(path, "{b} {w}", "%.6f", 1))
	checkOutput(t, l, printing(path[1:], "{i} {b} {w}", "%.6f", 1))
}

func TestSinglePrecision(t *testing.T) {
	for _, slips := range [][]Difference{nil, {InTurn}} {
		l := someLearner(6, 2, false, slips...)
		l.single = true
		for _, verb := range []string{"%v", "%.8g", "%.4f"} {
			checkOutput(t, l, printing(l.path(300)[1:], "{b} {w}", verb, 1))
		}
	}
}

func TestLongAndConvergedTraces(t *testing.T) {
	l := someLearner(7, 1, false)
	path := l.path(5000)
	for _, verb := range []string{"%v", "%.4f"} {
		if result := checkOutput(t, l, printing(path, "{b} {w}", verb, 1)); result.Outcome != Correct || result.Unchecked {
			t.Error(verb, result.Outcome, result.Unchecked)
		}
		if result := checkOutput(t, l, printing(path[4990:], "{b} {w}", verb, 1)); result.Outcome != Arrived {
			t.Error(verb, result.Outcome)
		}
		checkOutput(t, l, printing(path, "{i} {b} {w}", verb, 1000))
	}
	l.slips = []Difference{FrozenIntercept}
	if result := checked(t, l.query(), printing(l.path(5000)[4990:], "w={w} b={b}", "%.6f", 1)); result.Outcome != Unclear {
		t.Error("lines that stand still short of the minimum are", result.Outcome)
	}
}

func TestCorrectCodeWithTooLargeARate(t *testing.T) {
	l := learner{x: [][]float64{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}}, y: []float64{2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, alpha: 0.1, start: []float64{0, 0}}
	for _, passes := range []int{4, 800} {
		result := checkOutput(t, l, printing(l.path(passes), "{i} {b} {w}", "%.6f", 1))
		if !result.TooLarge || math.Abs(result.Limit-0.0509) > 1e-4 || (result.BrokenLine > 0) != (passes == 800) {
			t.Error(passes, result.TooLarge, result.Limit, result.BrokenLine)
		}
	}
	l.slips = []Difference{PerRow, InTurn}
	if !checkOutput(t, l, printing(l.path(300), "{b} {w}", "%v", 1)).TooLarge {
		t.Error("row by row, 0.1 is too large as well")
	}
	if l.alpha, l.slips = 0.04, nil; checkOutput(t, l, printing(l.path(4), "{b} {w}", "%v", 1)).TooLarge {
		t.Error("0.04 converges")
	}
	l = learner{x: [][]float64{{36.6, 38.5}}, y: []float64{0, 1}, logistic: true, alpha: 0.1, start: []float64{0, 0}}
	if !checkOutput(t, l, printing(l.path(30), "w={w} b={b}", "%.4f", 1)).TooLarge {
		t.Error("the raw temperatures bounce")
	}
}

func TestUnscaledHousePrices(t *testing.T) {
	for _, alpha := range []float64{1e-8, 0.01} {
		l := learner{x: [][]float64{{2104, 1600, 2400, 1416, 3000}}, y: []float64{399900, 329900, 369000, 232000, 539900}, alpha: alpha, start: []float64{0, 0}}
		checkOutput(t, l, printing(l.path(100), "w={w} b={b}", "%.10f", 1))
	}
}

func TestShowsTheFirstLineThatGoesWrong(t *testing.T) {
	l := someLearner(8, 1, false)
	path := l.path(8)
	expected := slices.Clone(path[5])
	path[5][1] += 0.001
	result := checked(t, l.query(), "start\n"+printing(path, "{w} {b}", "%.6f", 1))
	if result.Outcome != Unexplained || result.Points[result.Wrong.Index].Line != 7 || !floats.EqualApprox(result.Wrong.Expected, expected, 1e-5) {
		t.Errorf("%s at %+v", result.Outcome, result.Wrong)
	}
}

func TestNoiseIsNeverExplained(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(1 + 12/thinning) {
		l := someLearner(seed, 1, seed%2 == 0)
		path := l.path(3)
		for _, params := range path {
			params[0], params[1] = params[0]+random.NormFloat64()/5, params[1]+random.NormFloat64()/5
		}
		if result := checked(t, l.query(), printing(path, "{b} {w}", "%.3f", 1)); result.Outcome != Unexplained || result.OtherAlpha != 0 {
			t.Error(seed, result.Outcome, result.Differences)
		}
	}
}

func TestNoticesAnotherRate(t *testing.T) {
	l := someLearner(9, 1, false)
	if result := checked(t, l.query()+"&alpha=0.1", printing(l.path(5), "{b} {w}", "%.6f", 1)); result.Explained() || result.OtherAlpha != 0.04 {
		t.Error(result.Outcome, result.OtherAlpha)
	}
}

func TestAnotherMethodIsComparedWithItsOwnRun(t *testing.T) {
	l := someLearner(10, 1, false)
	path, velocity := [][]float64{l.start}, make([]float64, 2)
	for i := range 8 {
		for j := range velocity {
			velocity[j] = 0.9*velocity[j] + l.slope(path[i], j, []int{0, 1, 2, 3, 4, 5, 6})
		}
		path = append(path, []float64{path[i][0] - l.alpha*velocity[0], path[i][1] - l.alpha*velocity[1]})
	}
	query := l.query() + "&optimizer=momentum&start=" + number.ExactList(l.start)
	if result := checked(t, query, printing(path[1:], "{w} {b}", "%.6f", 1)); result.Outcome != Correct || result.AgainstPlain {
		t.Error(result.Outcome)
	}
	if result := checked(t, query+"&beta=0.8", printing(path, "{w} {b}", "%.6f", 1)); result.Outcome != Unexplained || result.Wrong.Index != 2 {
		t.Error(result.Outcome, result.Wrong)
	}
	if result := checked(t, query, printing(l.path(8), "{w} {b}", "%.6f", 1)); result.Sound() {
		t.Error("plain descent passed for momentum")
	}
}

func TestALoopThatStandsStillIsToldSo(t *testing.T) {
	if notes := checked(t, "data=bowl", strings.Repeat("0 0\n", 10)).Explain(i18n.English).Notes; len(notes) != 1 || !strings.Contains(notes[0], "do not change") {
		t.Error(notes)
	}
}

func TestRefusals(t *testing.T) {
	for output, want := range map[string]string{
		" \n":                                   "check.refuse.empty",
		"Epoch 1/5\nEpoch 2/5\nEpoch 3/5":       "check.refuse.no_lines",
		"all done":                              "check.refuse.no_lines",
		"7.5 1.2 9.1\n3.3 8.4 2.6\n5.1 0.7 4.4": "check.refuse.which",
		"for i in range(9):\n    w = w - a * dw\n    print(w)": "check.refuse.source",
		strings.Repeat("1 2\n", MaxBytes/3):                    "check.refuse.size",
	} {
		_, err := tryCheck(t, "data=bowl", output)
		if refusal, ok := errors.AsType[*i18n.Refusal](err); !ok || refusal.Message.ID != want || refusal.Field != "output" {
			t.Errorf("%.30q: %v, want %s", output, err, want)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	l, keras := sevenRows(Doubled), "Epoch {i}/20\n1/1 ━━━━━━━━ 0s 41ms/step - loss: {loss}"
	with := func(change func(*learner)) learner {
		other := l
		other.start = []float64{0.4, -0.8}
		change(&other)
		return other
	}
	faulty := with(func(l *learner) { l.slips = []Difference{Doubled, NoReset} })
	unknown := with(func(l *learner) { l.habit = "shuffled" })
	logistic := with(func(l *learner) { l.y, l.logistic, l.alpha, l.slips = []float64{0, 0, 1, 0, 1, 1, 1}, true, 0.2, nil })
	for name, c := range map[string]struct{ query, output string }{
		"parameters/correct":     {l.query(), printing(l.path(20), "{i} {b} {w}", "%.6f", 1)},
		"parameters/faulty":      {l.query(), printing(faulty.path(20), "{i} {b} {w}", "%.6f", 1)},
		"parameters/unexplained": {l.query(), printing(unknown.path(20), "{i} {b} {w}", "%.6f", 1)},
		"losses/from-zero":       {l.query(), logOf(l.losses(19), keras, "%.4f", 1)},
		"losses/unknown-start":   {l.query(), logOf(with(func(*learner) {}).losses(19), keras, "%.4f", 1)},
		"losses/faulty":          {l.query(), logOf(faulty.losses(19), keras, "%.4f", 1)},
		"losses/logistic":        {logistic.query(), logOf(logistic.losses(19), keras, "%.4f", 1)},
		"losses/unexplained":     {l.query(), logOf(unknown.losses(19), keras, "%.4f", 1)},
		"final":                  {l.query() + "&steps=1000", printing(l.path(1000)[1000:], "w={w} b={b}", "%.8f", 1)},
		"largest/long":           {l.query(), printing(l.path(20000), "epoch {i}: b={b} w={w}", "%.8f", 1)},
		"largest/tall":           {l.query(), strings.Repeat("1\n", MaxBytes/2)},
		"largest/dense":          {l.query(), strings.Repeat("1 2 3 4 5 6 7 8\n", MaxBytes/16)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = tryCheck(b, c.query, c.output)
			}
		})
	}
}

func TestALoopWithoutAnInterceptIsJudged(t *testing.T) {
	x, y := []float64{1.2, 3.3, 5.8}, []float64{3.7, 7.3, 12.6}
	for divisor, want := range map[float64][]Difference{3: {}, 1: {Sum}, -3: {Sign}} {
		w, output := 0.0, ""
		for range 8 {
			sum := 0.0
			for i := range x {
				sum += (w*x[i] - y[i]) * x[i]
			}
			w -= 0.01 * sum / divisor
			output += fmt.Sprintf("w = %.8f\n", w)
		}
		if got := checked(t, "x=1.2,3.3,5.8&y=3.7,7.3,12.6&alpha=0.01&intercept=0", output); !got.Explained() || !slices.Equal(got.Differences, want) {
			t.Errorf("dividing by %v is %s %v", divisor, got.Outcome, got.Differences)
		}
	}
}
