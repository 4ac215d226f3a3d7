package check

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// sevenRows has a steep direction and a flat one, both of which show in ten passes.
func sevenRows(slips ...Difference) learner {
	return learner{
		x: [][]float64{{0.8, 1.5, 2.1, 2.9, 4.2, 4.9, 6.1}}, y: []float64{2.9, 4.4, 5.1, 7.3, 9.1, 11.4, 13},
		alpha: 0.01, start: []float64{0, 0}, slips: slips,
	}
}

// losses gives the mean squared error or log-loss at the start and after each pass.
func (l learner) losses(passes int) (losses []float64) {
	for _, params := range l.path(passes) {
		losses = append(losses, l.prepared().loss(params))
	}
	return losses
}

// logOf fills a line's {i}, counted from 1, and its {loss} for every so many losses.
func logOf(losses []float64, line, verb string, every int) (log string) {
	for i := 0; i < len(losses); i += every {
		log += strings.NewReplacer("{i}", fmt.Sprint(i+1), "{loss}", fmt.Sprintf(verb, losses[i])).Replace(line) + "\n"
	}
	return log
}

func TestReadsLossesInAnyStyle(t *testing.T) {
	l := sevenRows(Doubled)
	losses := l.losses(11)
	list := func(values []float64, between string) string {
		return strings.TrimSuffix(strings.ReplaceAll(logOf(values, "{loss}", "%.6f", 1), "\n", between), between)
	}
	outputs := []string{
		"[" + list(losses, ", ") + "]",
		"history: {'loss': [" + list(losses, ", ") + "]}",
		"[" + list(losses[:6], " ") + "\n " + list(losses[6:], " ") + "]",
		" [1] " + list(losses[:7], " ") + "\n [8] " + list(losses[7:], " "),
		"J_history =\n\n Columns 1 through 8:\n\n  " + list(losses[:8], "  ") + "\n\n Columns 9 through 12:\n\n  " + list(losses[8:], "  "),
		"[np.float64(" + list(losses, "), np.float64(") + ")]",
		"train.py:9: UserWarning: 3 workers on 2 cores\n  loss = f(x) / 2\n" + logOf(losses, "{loss}", "%v", 1),
		strings.ReplaceAll(logOf(losses, "Durchlauf {i}: Verlust {loss}", "%.5f", 1), ".", ","),
	}
	for _, line := range []string{
		"{loss}", "{i} {loss}", "{i},{loss}", "[[{loss}]]", "[1] {loss}", `[1] "iteration {i} cost {loss}"`, "J = {loss}", "Cost after iteration {i}: {loss}",
		"Epoch {i}/12\n1/1 [==============================] - 0s 312ms/step - loss: {loss} - mae: 7.1042 - val_loss: 3.1416",
		"Epoch {i}/12\n\x1b[1m1/1\x1b[0m \x1b[32m━━━━━━━━\x1b[0m\x1b[37m\x1b[0m \x1b[1m0s\x1b[0m 41ms/step - loss: {loss}",
		"Epoch {i}/12\n7/7 [======] - 0s 143us/sample - loss: {loss}", "Epoch [{i}/12], Loss: {loss}", "epoch: {i} | train_loss: {loss} | lr: 1.0e-02",
		"{i} tensor({loss}, device='cuda:0', grad_fn=<MseLossBackward0>)", "tf.Tensor({loss}, shape=(), dtype=float32)", "[{i}] loss: {loss}",
		"Train Epoch: {i} [0/7 (0%)]\tLoss: {loss}", "INFO:root:step={i} mse={loss} (0.002 sec)", "Iteration {i}, loss = {loss}", "{'epoch': {i}, 'loss': {loss}}",
		"Época {i}: pérdida = {loss}", "Itération {i} : coût {loss}", "Эпоха {i}, потери: {loss}", "第{i}轮，损失：{loss}", "エポック {i} 損失 {loss}", "에포크 {i} 손실 {loss}",
	} {
		outputs = append(outputs, "Training on 7 rows\n"+logOf(losses, line, "%.4f", 1))
	}
	for i, output := range outputs {
		if isThinnedOut(i) {
			continue
		}
		if result := checkOutput(t, l, output); result.Shows != Losses || len(result.Points) != len(losses) || result.Measure.Name != "mean" {
			t.Errorf("read %d of kind %d as %q in\n%s", len(result.Points), result.Shows, result.Measure.Name, output)
		}
	}
}

func TestLossesUnderEachConventionAndStart(t *testing.T) {
	for name, measure := range map[string]func(mse float64) float64{
		"half-mean": func(mse float64) float64 { return mse / 2 }, "mean": func(mse float64) float64 { return mse },
		"half-sum": func(mse float64) float64 { return 3.5 * mse }, "sum": func(mse float64) float64 { return 7 * mse }, "root": math.Sqrt,
	} {
		for _, start := range [][]float64{{0, 0}, {-0.7, 0.6}} {
			for printedAfter := range 2 {
				l := sevenRows(Doubled)
				l.start = start
				losses := l.losses(14)[printedAfter:]
				for i := range losses {
					losses[i] = measure(losses[i])
				}
				result := checkOutput(t, l, logOf(losses, "Epoch {i}: {loss}", "%.6f", 1))
				if result.Measure.Name != name || (result.Start == nil) != (start[0] != 0) || !floats.EqualApprox(result.RightLosses, losses, 1e-4) {
					t.Errorf("%s from %v is read as %s from %v, beside %v", name, start, result.Measure.Name, result.Start, result.RightLosses)
				}
			}
		}
	}
}

func TestAFaultyLogIsHeldAgainstTheRightOne(t *testing.T) {
	for _, bug := range []Difference{Sign, NoReset, Broadcast, DividedTwice} {
		l := sevenRows(Doubled, bug)
		result := checkOutput(t, l, logOf(l.losses(9), "Epoch [{i}/10], Loss: {loss}", "%.4f", 1))
		if want := sevenRows(Doubled).losses(9); !floats.EqualApprox(result.RightLosses, want, 1e-9) {
			t.Errorf("%s: the right losses are %v, want %v", bug, result.RightLosses, want)
		}
		l.start = []float64{0.4, -0.8}
		checkOutput(t, l, logOf(l.losses(19), "Epoch [{i}/20], Loss: {loss}", "%.5f", 1))
	}
}

func TestEveryHundredthLoss(t *testing.T) {
	l := sevenRows()
	l.alpha = 0.002
	checkOutput(t, l, logOf(l.losses(900), "{i} {loss}", "%.6f", 100))
	if result := checkOutput(t, l, logOf(l.losses(900), "{loss}", "%.8f", 100)); result.Every != 100 {
		t.Errorf("every %d passes", result.Every)
	}
}

func TestLossesCannotTellNoInterceptFromAFrozenOne(t *testing.T) {
	l := sevenRows(FrozenIntercept)
	if result := checked(t, l.query(), logOf(l.losses(9), "loss {loss}", "%.6f", 1)); result.Outcome != Tied {
		t.Error(result.Outcome, result.Differences)
	}
}

func TestNamesEachBugUnderEachConvention(t *testing.T) {
	for k, kept := range [][]Difference{nil, {Doubled}, {Doubled, PerRow}, {NoIntercept}, {Standardised, SampleDeviation}, {Doubled, PenaltyOverN}, {DefaultPenalty}} {
		for i, bug := range everyBug {
			s := student{learner: someLearner(uint64(i), 1, bug == NoSigmoid || bug == SigmoidTwice || slices.Contains(kept, DefaultPenalty), kept...)}
			style := "{i}: b={b} w={w}"
			if s.variant = i + k; s.does(PenaltyOverN) || bug == PenalisedIntercept && !s.does(DefaultPenalty) {
				s.l2 = 0.5
			}
			if s.does(NoIntercept) {
				s.start[0], style = 0, "{i}: w={w}"
			}
			// On centred features, updating in turn changes nothing and no-x hides their spread;
			// and a 2 on the weights alone undoes a missing ½ of b's.
			if isThinnedOut(i+k) || !s.canMake(bug) || (bug == InTurn || bug == NoX) && s.does(Standardised) || bug == Uneven && s.variant/2%3 == 2 {
				continue
			}
			s.slips = append(slices.Clone(kept), bug)
			checkOutput(t, s.learner, printing(s.path(10)[1:], style, "%.8f", 1))
		}
	}
}

func TestWeightsAloneLeaveBUnprinted(t *testing.T) {
	l := sevenRows(Doubled)
	if result := checkOutput(t, l, printing(l.path(10), "w = {w}", "%.6f", 1)); result.Shows != Weights {
		t.Error(result.Shows)
	}
}

func TestAFinalAnswerAlone(t *testing.T) {
	for _, slips := range [][]Difference{nil, {Doubled}, {NoX}, {Doubled, Broadcast}} {
		l := sevenRows(slips...)
		for _, style := range []string{"w = {w}, b = {b}", "Theta found by gradient descent:\n{b}\n{w}", "[[{w}]] [{b}]", "Slope: {w}\nIntercept: {b}\nDone in 0.3 seconds"} {
			output := printing(l.path(200)[200:], style, "%.7f", 1)
			if result := checked(t, l.query()+"&steps=200", output); !result.Explained() || !sameSet(result.Differences, slips) {
				t.Errorf("%s %v, want %v, for\n%s", result.Outcome, result.Differences, slips, output)
			}
			if result := checked(t, l.query(), output); !result.Undated || result.Explained() {
				t.Errorf("without its passes it is %s %v:\n%s", result.Outcome, result.Differences, output)
			}
		}
	}
}

func TestAFinalAnswerAtSomeMinimum(t *testing.T) {
	for _, slips := range [][]Difference{nil, {Standardised}, {Standardised, SampleDeviation}, {DefaultPenalty}} {
		l := sevenRows(slips...)
		l.y, l.logistic, l.alpha = []float64{0, 0, 1, 0, 1, 1, 1}, true, 0.3
		result := checked(t, l.query(), printing(l.path(5000)[5000:], "coef_: [[{w}]] intercept_: [{b}]", "%.4f", 1))
		if result.Outcome != Arrived || result.Sound() || !sameSet(result.Differences, slips) {
			t.Errorf("%s %v, want %v", result.Outcome, result.Differences, slips)
		}
	}
	l := sevenRows(Broadcast)
	l.alpha = 0.1
	checkOutput(t, l, printing(l.path(3000)[3000:], "w={w} b={b}", "%.6f", 1))
}

func TestAnAnswerAtTheMinimumIsNoBugsDoing(t *testing.T) {
	// From zero only a faster program, such as one that sums b's gradient, would be there by now.
	l := sevenRows()
	l.start = l.path(20000)[20000]
	if result := checked(t, l.query()+"&steps=2000", printing(l.path(2000)[2000:], "w={w} b={b}", "%.6f", 1)); result.Outcome != Arrived {
		t.Error(result.Outcome, result.Differences)
	}
}

func TestACommonFactorScalesTheNumbersUnderIt(t *testing.T) {
	l := sevenRows(Doubled)
	floats.Scale(1000, l.y)
	l.start = []float64{2500, 4000}
	output := ""
	for _, params := range l.path(9) {
		if largest(params) < 1000 {
			t.Fatal("MATLAB would print no factor for", params)
		}
		output += fmt.Sprintf("theta =\n\n   1.0e+03 *\n\n %9.4f\n %9.4f\n\n", params[0]/1000, params[1]/1000)
	}
	if result := checkOutput(t, l, output); !floats.EqualApprox(result.Points[0].Values, l.start, 1e-9) || result.Points[0].radius[0] != 0.05 {
		t.Errorf("%+v", result.Points[0])
	}
	mixed := read("1.0e+03 *\n\n1.2345\n0.0012\n\n987.6543\n1.1000\n", shape{size: 2}).paths[0].points
	if got := fmt.Sprintf("%.5g %.5g", mixed[0].Values, mixed[1].Values); got != "[1234.5 1.2] [987.65 1.1]" {
		t.Error(got)
	}
}

func TestSourceCodeIsToldFromOutput(t *testing.T) {
	for _, code := range []string{
		"import numpy as np\nw = 0\nb = 0\nfor i in range(1000):\n    e = w * x + b - y\n    w -= 0.01 * np.mean(e * x)",
		"function theta = descend(X, y, theta, alpha)\n  m = length(y);\n  for k = 1:1500\n    theta = theta - alpha / m * X' * (X * theta - y);\n  end\nend",
		"w <- 0\nb <- 0\nfor (i in 1:100) {\n  w <- w - 0.1 * mean((w * x + b - y) * x)\n  print(w)\n}",
		"let w = 0, b = 0;\nfor (let i = 0; i < 10; i++) {\n  w -= 0.1 * grad(w);\n  console.log(w, b);\n}",
	} {
		if _, err := tryCheck(t, "data=bowl", code); !errors.Is(err, ErrSource) {
			t.Errorf("%v for\n%s", err, code)
		}
	}
	l := sevenRows()
	checkOutput(t, l, ">>> for i in range(30):\n...     w -= alpha * dw\n...     print(b, w)\n"+printing(l.path(30), "{b} {w}", "%.8f", 1))
	checkOutput(t, l, printing(l.path(9), "for epoch {i}: y = {w} * x + {b}", "%.8f", 1))
}

func TestAnotherMethodsLossesAreComparedWithItsOwnRun(t *testing.T) {
	l := sevenRows()
	l.habit = "momentum"
	log := logOf(l.losses(9), "Epoch {i}: loss {loss}", "%.4f", 1)
	if result := checked(t, l.query()+"&optimizer=momentum", log); result.Outcome != Correct || len(result.RightLosses) != 10 {
		t.Error(result.Outcome, result.RightLosses)
	}
	if result := checked(t, l.query(), log); !result.Sound() || !slices.Equal(result.Differences, []Difference{Momentum}) || result.Value != 0.9 {
		t.Error("unsaid, momentum is", result.Outcome, result.Differences)
	}
}

func TestAnUnstatedMethodIsNamedWithItsValue(t *testing.T) {
	for habit, value := range map[string]float64{"momentum": 0.9, "decay": 0.95, "mini-batch": 2, "silent penalty": 0.3, "centred": 0, "divided by n-1": 0} {
		l := sevenRows(Doubled)
		l.habit = habit
		for _, output := range []string{printing(l.path(10)[1:], "{i}: w={w} b={b}", "%.6f", 1), logOf(l.losses(9), "Epoch {i}: loss {loss}", "%.6f", 1)} {
			if result := checked(t, l.query(), output); !sameSet(result.Differences, l.named()) || result.Value != value || result.Sound() == (habit == "divided by n-1") {
				t.Errorf("%s is %s %v %v for\n%s", habit, result.Outcome, result.Differences, result.Value, output)
			}
		}
	}
}

func TestLossesWithoutNumbersAreFoundAlongTheRun(t *testing.T) {
	l := sevenRows(Doubled, NoX)
	if result := checkOutput(t, l, logOf(l.losses(80)[17:], "{loss}", "%.6f", 7)); result.Every != 7 || result.Points[0].Step != 17 {
		t.Errorf("every %d passes from %d", result.Every, result.Points[0].Step)
	}
}

func TestTwoLinesNameABugButCannotPassTheFirstStep(t *testing.T) {
	l := someLearner(2, 1, false, Swapped)
	checkOutput(t, l, printing(l.path(1), "{i}: b={b} w={w}", "%.8f", 1))
	l.slips = nil
	if result := checked(t, l.query(), printing(l.path(1), "{i}: b={b} w={w}", "%.8f", 1)); result.Outcome != Unclear || !result.MayBeRight {
		t.Error("a gradient that is never reset takes the same first step, yet it is", result.Outcome)
	}
}

func TestLossesSettleWhatThePathBesideThemLeavesOpen(t *testing.T) {
	// Beside house prices b hardly moves, so six decimals of it do not show the order of the updates.
	l := learner{x: [][]float64{{2020, 1590, 570, 405}}, y: []float64{5386, 3641, 891, 466}, alpha: 1e-7, start: []float64{1.0568131766, 0.0006449156}}
	var bare, withLosses string
	for i, params := range l.path(10)[1:] {
		line := fmt.Sprintf("Iteration %d: b=%.6f w=%.6f", i+1, params[0], params[1])
		bare, withLosses = bare+line+"\n", withLosses+line+fmt.Sprintf(" cost %.6f\n", l.loss(params))
	}
	if result := checked(t, l.query(), bare); result.Outcome != Unclear {
		t.Error(result.Outcome)
	}
	checkOutput(t, l, withLosses)
}
