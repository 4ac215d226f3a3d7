package quick

import (
	"errors"
	"testing"

	"downhill/internal/classroom"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
)

func TestAFateThatIsNotKnownIsNotAsked(t *testing.T) {
	const spirals = "data=spirals&hidden=8,8&scale=standard&optimizer=adam"
	if q, err := Ask(t.Context(), classroom.Fate, labtest.Open(t, spirals+"&alpha=0.03")); err != nil || !q.OfNetwork || q.Truth.Choice != "converged" {
		t.Errorf("got %+v, %v", q, err)
	}
	_, err := Ask(t.Context(), classroom.Fate, labtest.Open(t, spirals+"&alpha=0.0006"))
	if refusal, ok := errors.AsType[*i18n.Refusal](err); !ok || refusal.Message.ID != "training.no_answer" {
		t.Errorf("an undecided run gives %v", err)
	}
}
