package check

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"downhill/internal/i18n"
)

func fromZero() learner {
	l := someLearner(1, 1, false)
	l.start = []float64{0, 0}
	return l
}

func TestAFinalAnswerIsReadBelowALoneLoss(t *testing.T) {
	l := fromZero()
	end := l.path(30)[30]
	output := fmt.Sprintf("Cost at the start: %f\nTheta at the end:\n%f\n%f\n", l.loss(l.start), end[0], end[1])
	if result := checked(t, l.query()+"&steps=30", output); result.Outcome != Correct || result.Shows != Parameters {
		t.Error(result.Outcome, result.Shows)
	}
}

func TestADataFramesIndexIsNoParameter(t *testing.T) {
	l, output := fromZero(), "   epoch      loss\n"
	for i, params := range l.path(11) {
		output += fmt.Sprintf("%d  %d  %f\n", i, i+1, l.loss(params))
	}
	if result := checkOutput(t, l, output); result.Shows != Losses {
		t.Error(result.Shows)
	}
}

func TestTooFewLossesForAnUnknownStartAreNotSaidToDiffer(t *testing.T) {
	l, output := someLearner(1, 1, false), ""
	for i, params := range l.path(2) {
		output += fmt.Sprintf("epoch %d loss %.3f\n", i, l.loss(params))
	}
	if result := checked(t, l.query(), output); result.Outcome != Unclear {
		t.Error(result.Outcome)
	}
}

func TestLossesThatStandStillAreNotCalledParameters(t *testing.T) {
	result := checked(t, fromZero().query(), "epoch 100 loss 3.1234\nepoch 200 loss 3.1234\nepoch 300 loss 3.1234")
	if notes := strings.Join(result.Explain(i18n.English).Notes, " "); !strings.HasPrefix(notes, "The numbers do not change") {
		t.Error(notes)
	}
}

func TestNetworksAndSoftmaxAreRefused(t *testing.T) {
	for settings, field := range map[string]string{"hidden=3": "hidden", "hidden=3&model=logistic": "hidden", "model=softmax": "model"} {
		_, err := tryCheck(t, "x=1,2,3,4&y=0,1,0,1&"+settings, "1 loss 0.69\n2 loss 0.61\n3 loss 0.58")
		if refusal, ok := errors.AsType[*i18n.Refusal](err); !ok || refusal.Message.ID != "check.refuse.network" || refusal.Field != field {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestAFinalAnswerIsReadUnderALargeCommonFactor(t *testing.T) {
	result := checked(t, "x=1,2,3&y=350000,470000,590000&alpha=0.1", "theta =\n\n   1.0e+05 *\n\n    2.3000\n    1.2000\n")
	if result.Outcome != Arrived {
		t.Error(result.Outcome)
	}
}

func TestACoursesExpectedAnswerIsNotTheLearners(t *testing.T) {
	right, wrong := fromZero(), fromZero()
	wrong.slips = []Difference{InTurn}
	theirs, own := right.path(30)[30], wrong.path(30)[30]
	for _, style := range []string{"Theta found:\n%f\n%f\nExpected theta values (approx)\n %f\n %f\n", "b = %f, w = %f\nExpected: b = %f, w = %f\n"} {
		result := checked(t, right.query()+"&steps=30", fmt.Sprintf(style, own[0], own[1], theirs[0], theirs[1]))
		if !sameSet(result.Differences, wrong.slips) {
			t.Error(result.Outcome, result.Differences, style)
		}
	}
}

// On an exact line, some start gives any multiple of the losses.
func TestLossesWithoutTheHalfAreNotReadAsHalved(t *testing.T) {
	l, output := learner{x: [][]float64{{-1, 0, 1, 2, 3, 4}}, y: []float64{-3, -1, 1, 3, 5, 7}, alpha: 0.01, start: []float64{0, 0.83}, slips: []Difference{Doubled}}, ""
	for i, params := range l.path(24) {
		output += fmt.Sprintf("Epoch %d/500 - loss: %.4f\n", i+1, l.loss(params))
	}
	if result := checkOutput(t, l, output); result.Measure.Name != "mean" {
		t.Error(result.Measure.Name)
	}
}

func TestABugIsToldBeforeAConvention(t *testing.T) {
	result := Result{Outcome: Differs, Differences: []Difference{Doubled, NoReset}}
	if told := result.Explain(i18n.English).Differences; len(told) != 2 || told[0].Name != "The gradients are never reset" {
		t.Error(told)
	}
}

// PyTorch printed these from a random start, with a summed loss. Correct code from zero comes as near, once in 200 passes.
func TestASpacingThatMeetsTheStartByChanceIsNoPass(t *testing.T) {
	x, y := "2.56,4.75,0.72,4.74,1.56,2.12,4.14,2.05,2.75,0.14,3.77,2.69,1.65,3.94,1.52,2.27,0.67,2.02,1.02,1.31", "6.12,10.36,3.09,10.98,2.76,4.3,9.19,4.89,6.61,1.39,9.6,5.82,4.11,9.9,4.36,5.87,2.08,4.22,3.12,3.67"
	output := strings.ReplaceAll("7.834405899047852 6.487282752990723 6.486278057098389 6.4860005378723145 6.485769271850586 6.485576152801514 "+
		"6.485416412353516 6.485278129577637 6.485165119171143 6.485069274902344 6.484989643096924 6.484922409057617", " ", "\n")
	if result := checked(t, "alpha=0.001&x="+x+"&y="+y, output); result.Sound() {
		t.Error(result.Outcome, result.Differences)
	}
}

func TestALossAddedUpDuringThePassIsRead(t *testing.T) {
	for _, start := range [][]float64{{0, 0}, {0.4, -0.8}} {
		l, output := sevenRows(PerRow), ""
		b, w := start[0], start[1]
		for epoch := range 10 {
			total := 0.0
			for i, x := range l.x[0] {
				miss := b + w*x - l.y[i]
				b, w, total = b-l.alpha*miss, w-l.alpha*miss*x, total+miss*miss
			}
			output += fmt.Sprintf("epoch=%d, error=%.6f\n", epoch, total)
		}
		if result := checkOutput(t, l, output); !result.Measure.Running || result.Measure.Name != "sum" {
			t.Errorf("from %v: %+v", start, result.Measure)
		}
	}
}

func TestATerminalsColoursAreNotShown(t *testing.T) {
	l := sevenRows()
	result := checkOutput(t, l, logOf(l.losses(9), "\x1b[1m{i}\x1b[0m \x1b[1;32m{loss}\x1b[0m\b\b", "%.6f", 1))
	if want := fmt.Sprintf("1 %.6f", l.losses(0)[0]); result.Points[0].Text != want {
		t.Errorf("%q, want %q", result.Points[0].Text, want)
	}
}

func TestAParameterAtRestKeepsItsDigitsWithoutTrailingZeros(t *testing.T) {
	l := learner{x: [][]float64{{-1.5, -0.5, 0.5, 1.5}}, y: []float64{3, 5, 7, 9}, alpha: 1, start: []float64{-0.155521, -0.2189}}
	checkOutput(t, l, printing(l.path(6), "b={b} w={w}", "%.6g", 1))
}

func TestAnObjectsAddressIsNoLineOfTheLog(t *testing.T) {
	l := sevenRows(Doubled)
	log := logOf(l.losses(9), "Epoch {i}/10\n1/1 ━━━━ 0s 37ms/step - loss: {loss} - mae: 5.1234", "%.4f", 1)
	if result := checkOutput(t, l, log+"<keras.src.callbacks.history.History at 0x7f3a2c1b4e50>"); result.Unchecked {
		t.Error("the log is said to go on")
	}
}
