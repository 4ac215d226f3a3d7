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
		output += fmt.Sprintf("epoch %d loss %f\n", i, l.loss(params))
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
