package activity

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
	"downhill/internal/lesson"
)

// goalDraft is what the editor sends for one goal.
func goalDraft(t *testing.T, lab, needs, solution string) *lesson.Lesson {
	t.Helper()
	l, err := Draft(fmt.Sprintf(`{"name": "a", "texts": {"en": {"title": "A"}}, "screen": [{"name": "s", "lab": %q,
		"goal": {"needs": [%s], "solution": %q}, "texts": {"en": {"title": "S"}}}]}`, lab, needs, solution)).Lesson()
	if err != nil {
		t.Fatal(err)
	}
	return l
}

const (
	blowsUp   = "data=ten-points&alpha=0.1&show=curve"
	within700 = `{"of": "arrived", "most": 700, "unit": "steps"}`
	within5   = `{"of": "arrived", "most": 5, "unit": "steps"}`
	perfect   = `{"of": "accuracy", "least": 100}`
)

func TestTheFormSaysWhetherAGoalHolds(t *testing.T) {
	for _, c := range []struct {
		lab, needs, solution string
		holds                bool
		says                 string
	}{
		{blowsUp + ",alpha", within700, "", true, "the server found a way to meet it: α = 0.0"},
		{blowsUp + ",alpha", within700, "alpha=0.045", true, "this meets it: α = 0.045."},
		{blowsUp + ",alpha", within700, "alpha=0.001", true, "does not meet this goal, but the server found one"},
		{blowsUp + ",alpha,scale", within5, "", true, "standardised, α = "},
		// The valley is 187 times more curved across than along, so no rate alone arrives in five steps.
		{blowsUp + ",alpha", within5, "", false, "found no way"},
		{blowsUp + ",alpha", within5, "scale=standard&alpha=1", false, "does not meet this goal, and the server found none"},
		{blowsUp, within700, "", false, "they may change nothing"},
		{"data=ten-points&alpha=0.045&show=alpha", within700, "", false, "met before the student does anything"},
		{blowsUp + ",alpha", `{"of": "arrived", "most": null}`, "", false, "Type the goal's number"},
		{blowsUp + ",alpha", `{"of": "validation", "most": 1}`, "", false, "cannot be measured"},
		{"data=wave&degree=1&scale=standard&split=40,40,20&alpha=0.1&steps=2000&show=degree", `{"of": "validation", "most": 0.03}`, "", true, "Degree: 3"},
		{"surface=parabola&start=-2&steps=0&show=start", `{"of": "loss", "most": 0.01}`, "", true, "Start: 0"},
		{"data=xor&hidden=1&alpha=1&steps=300&show=hidden", perfect, "", true, "meet it: Hidden units: "},
		{"data=xor&hidden=2&start=zero&alpha=1&steps=300&show=start", perfect + `, {"of": "units", "most": 1}`, "", false, "found no way"},
		{"data=xor&hidden=1&alpha=1&steps=300&show=hidden", perfect, "hidden=4,3", true, "Hidden units: 4 + 3."},
		{"data=xor&alpha=1&steps=300&show=hidden", perfect + `, {"of": "units", "most": 3}`, "", true, "Hidden units: 3."},
		// A straight line gets at most three of the four right.
		{"data=xor&steps=50&show=alpha", perfect, "", false, "found no way"},
		{"data=sine&hidden=4&steps=50&show=alpha", perfect, "", false, "cannot be measured"},
	} {
		l := goalDraft(t, c.lab, c.needs, c.solution)
		review, err := NewReview(t.Context(), labtest.Shared, i18n.English, l.Screens[0])
		if err != nil {
			t.Fatal(err)
		}
		if proof := review.Proof; proof == nil || proof.Holds != c.holds || !strings.Contains(proof.Text, c.says) {
			t.Errorf("%s with %s: got %+v, want %v and %q", c.lab, c.needs, proof, c.holds, c.says)
		}
		if err := Solve(t.Context(), labtest.Shared, l); err != nil {
			t.Fatal(err)
		}
		if err := l.Validate(t.Context(), labtest.Shared); (err == nil) != c.holds {
			t.Errorf("%s with %s: the form says %v, and saving says %v", c.lab, c.needs, c.holds, err)
		}
	}
}

func TestTheServerSolvesTheCoursesGoalsOfSettings(t *testing.T) {
	for _, s := range lesson.Screens() {
		if s.Goal == nil || s.Tool != "" {
			continue
		}
		solution, err := solve(t.Context(), labtest.Shared, s)
		if met, _ := meets(t.Context(), labtest.Shared, s, solution); err != nil || !met {
			t.Errorf("%s: found %q (%v), where the author has %q", s.ID(), solution, err, s.Goal.Solution)
		}
	}
}

func TestGoalsAreWordedFromTheirPhrases(t *testing.T) {
	needs := goalDraft(t, blowsUp, `{"of": "arrived", "most": 21, "unit": "steps"}, {"of": "start_loss", "least": 0.5}`, "").Screens[0]
	blanks, err := needs.Blanks(t.Context(), labtest.Shared)
	if err != nil {
		t.Fatal(err)
	}
	for code, want := range map[string]string{
		"en": "Converge within 21 steps. Loss at the start: at least 0.5.",
		"ru": "Добейтесь сходимости не более чем за 21 шаг. Потери на старте: минимум 0.5.",
		"zh": "在 21 步之内收敛。起点的损失：至少 0.5。",
	} {
		lang := i18n.ByCode(code)
		if got := (lesson.Translations{code: {Goal: goalText(lang, needs.Goal.Needs)}}).Say(lang, "goal", blanks); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		for _, phrase := range Phrases {
			if label := phrase.Label(lang); !strings.Contains(label, "…") || strings.Contains(label, i18n.Missing) {
				t.Errorf("%v is labelled %q", phrase, label)
			}
		}
	}
}

func TestAReopenedGoalFollowsItsPhrasesStill(t *testing.T) {
	draft, err := DraftOf(goalDraft(t, blowsUp, within700, "").File())
	if err != nil {
		t.Fatal(err)
	}
	changed, err := Draft(strings.Replace(string(draft), `"arrived"`, `"steps"`, 1)).Lesson()
	if err != nil {
		t.Fatal(err)
	}
	if got := changed.Screens[0].Texts["en"].Goal; got != "Stop within {{.Goal1}}." {
		t.Errorf("the goal reads %q", got)
	}
}

func TestEveryLessonPassesThroughTheEditorUnchanged(t *testing.T) {
	for _, l := range lesson.Course {
		draft, err := DraftOf(l.File())
		if err != nil {
			t.Fatal(err)
		}
		if back, err := draft.Lesson(); err != nil || string(back.File()) != string(l.File()) {
			t.Errorf("%s is changed (%v)", l.Name, err)
		}
		for _, s := range l.Screens {
			review, err := NewReview(t.Context(), labtest.Shared, i18n.English, s)
			if err != nil {
				t.Fatal(err)
			}
			said, _ := json.Marshal(review)
			if review.Refused != "" || s.Goal != nil && !review.Proof.Holds || strings.Contains(string(said), i18n.Missing) {
				t.Errorf("%s is reviewed as %s", s.ID(), said)
			}
		}
	}
}

func TestTheFormOffersWhatApplies(t *testing.T) {
	offered := func(lab string) (names []string) {
		review, err := NewReview(t.Context(), labtest.Shared, i18n.English, goalDraft(t, lab, within700, "").Screens[0])
		if err != nil {
			t.Fatal(err)
		}
		for _, option := range slices.Concat(review.Panels, review.Controls) {
			names = append(names, option.Name)
		}
		for _, offer := range review.Phrases {
			names = append(names, offer.Of)
		}
		return names
	}
	for _, c := range []struct{ name, with, without string }{
		{"validation", blowsUp + "&split=60,40", blowsUp},
		{"beta", blowsUp + ",optimizer", blowsUp},
		{"fit", blowsUp, "surface=parabola&show=curve"},
		{"scale", blowsUp, "surface=parabola&show=curve"},
		{"accuracy", "data=xor&show=fit", blowsUp},
		{"gradients", "data=xor&hidden=2&show=fit", "data=xor&show=fit"},
		{"activation", "data=xor&show=hidden", "data=xor&show=fit"},
		{"dead", "data=xor&hidden=2&activation=relu&show=fit", "data=xor&show=fit"},
		{"dead", "data=xor&hidden=2&show=fit,activation", "data=xor&hidden=2&show=fit"},
	} {
		if !slices.Contains(offered(c.with), c.name) || slices.Contains(offered(c.without), c.name) {
			t.Errorf("%s should be offered for %s, and not for %s", c.name, c.with, c.without)
		}
	}
}

func TestUploadsAreFoundWhereverAScreenNamesThem(t *testing.T) {
	screens := []*lesson.Screen{
		{Lab: "data=a&pin=data%3Db&pin=data%3Dpenguins", Pins: []string{"data=c"}},
		{Lab: "data=a", Presets: []lesson.Preset{{Set: "data=d"}}, Figures: map[string]lesson.Figure{"F": {With: "data=e"}}},
	}
	if got := strings.Join(Uploads(screens), ""); got != "abcde" {
		t.Errorf("got %q", got)
	}
}

func TestADraftPastTheLimitsIsRefusedBeforeAnyRun(t *testing.T) {
	for _, screen := range []string{`"figures": {"F": {"of": "loss", "digits": 2000000000}}`, `"pins": [` + strings.Repeat(`"alpha=1", `, 500) + `""]`} {
		if _, err := Draft(`{"screen": [{` + screen + `}]}`).Lesson(); err == nil || i18n.UnlessRefused(err) != nil {
			t.Errorf("%.60s: got %v", screen, err)
		}
	}
}

func FuzzDraft(f *testing.F) {
	for _, seed := range []string{`null`,
		`{"screen": [{"lab": "data=bowl&steps=9&show=alpha", "tool": "dials", "readout": ["w"], "figures": {"F": {"of": "b", "at": 1, "unit": "steps"}},
			"goal": {"needs": [{"of": "loss", "most": 0.3}], "sealed": ["test"], "solution": "start=1,2", "work": {"route": [1], "nudge": 2}}}]}`,
		`{"screen": [{"lab": "surface=bowl&steps=9", "pins": ["alpha=1"], "preset": [{"name": "p", "set": "beta=0"}], "question": {"choices": ["a"]}}]}`,
		`{"screen": [null, 1, {"goal": {"needs": [{"most": 1e999}]}, "texts": {"en": {}}}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sent string) {
		l, err := Draft(sent).Lesson()
		if i18n.UnlessRefused(err) != nil {
			t.Fatalf("no refusal: %v", err)
		} else if err != nil {
			return
		}
		Uploads(l.Screens)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second) // a changed digit can ask for long runs
		defer cancel()
		for _, s := range l.Screens {
			if _, err := NewReview(ctx, labtest.Shared, i18n.English, s); err != nil && ctx.Err() == nil {
				t.Fatalf("no review: %v", err)
			}
		}
		if _, err := DraftOf(l.File()); i18n.UnlessRefused(err) != nil {
			t.Fatalf("its file cannot be opened: %v", err)
		}
	})
}
