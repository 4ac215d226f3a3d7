package lesson

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/i18n"
)

// sample is a whole lesson in one language that is not English.
const sample = `name = "own"
texts.ru = { title = "Урок", summary = "О шаге" }

[[screen]]
name = "guess"
lab = "surface=parabola&start=-2&alpha=0.25&steps=21"
figures.Steps = { of = "steps", unit = "steps" }
figures.Limit = { of = "limit" }
question = { choices = ["yes", "no"], right = "yes" }
[screen.texts.ru]
title = "Вопрос"
text = "[Предел](glossary#term-rate) {{.Limit}}, {{.Steps}}"
ask = "Сойдётся?"
choice = { yes = "Да", no = "Нет" }
reply.no = "Сойдётся."
why = "Шаг мал."

[[screen]]
name = "reach"
lab = "data=bowl&alpha=0.001&steps=50&show=alpha"
preset = [{ name = "fast", set = "alpha=0.4" }]
goal.needs = [{ of = "loss", most = 0.2 }]
goal.solution = "alpha=0.5"
texts.ru = { title = "Цель", text = "Чаша", goal = "До {{.Goal1}}", hint = "Быстрее", why = "Готово", preset.fast = "Быстро" }
`

func load(t *testing.T, file string) (*Lesson, error) {
	t.Helper()
	l, err := Parse([]byte(file))
	if err == nil {
		err = l.Validate(t.Context(), bench)
	}
	if _, isRefusal := errors.AsType[*i18n.Refusal](err); err != nil && (!isRefusal || strings.Contains(err.Error(), "<no value>")) {
		t.Fatalf("%v is no clear refusal", err)
	}
	return l, err
}

func TestALessonInOneLanguageServesEveryReader(t *testing.T) {
	l, err := load(t, "\uFEFF"+strings.ReplaceAll(sample, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	blanks, _ := l.Screens[0].Blanks(t.Context(), bench)
	for _, reader := range i18n.Languages {
		if got := l.Screens[0].Texts.Say(reader, "text", blanks); got != "[Предел](glossary#term-rate) 1, 21 шаг" {
			t.Errorf("%s reads %q", reader.Code, got)
		}
	}
}

func TestTheDocumentedLessonIsValid(t *testing.T) {
	docs, _ := os.ReadFile("../../docs/lessons.md")
	_, example, _ := strings.Cut(string(docs), "```toml")
	example, _, _ = strings.Cut(example, "```")
	if _, err := load(t, example); err != nil {
		t.Error(err)
	}
}

func TestEveryLessonReadsBackFromItsFile(t *testing.T) {
	odd, _ := Parse([]byte(sample))
	odd.Screens[0].Texts["ru"] = Texts{Title: `'"\`, Text: "\n\"\"\" '''\r\n\x00\t\n\n[texts]\n[texts.en]\\", Why: " a\n"}
	for _, l := range append([]*Lesson{odd}, Course...) {
		for _, lang := range i18n.Languages {
			want := l.In(lang)
			got, err := Parse(want.File())
			if err != nil {
				t.Fatalf("%s in %s: %v", l.Name, lang.Code, err)
			}
			if got.lines = nil; !reflect.DeepEqual(got, want) || len(got.Texts) != 1 {
				t.Errorf("%s in %s reads back changed from\n%s", l.Name, lang.Code, want.File())
			}
		}
	}
}

func TestATeacherNeedsOnlyTitlesAndTheTask(t *testing.T) {
	l, err := load(t, `name = "a"
texts.en.title = "A"
screen = [{ name = "b", question = { choices = ["x", "y"], right = "y" }, texts.en = { title = "B", ask = "?", choice = { x = "X", y = "Y" } } }]`)
	if err != nil {
		t.Fatal(err)
	}
	l.Screens[0].Question.Right = "z"
	fault, _ := errors.AsType[*Fault](l.Validate(t.Context(), bench))
	if fault == nil || fault.Screen != 0 || fault.Key != "question" || fault.Line != 3 || fault.Why.ID != "lesson.choices" {
		t.Errorf("the fault is %#v", fault)
	}
}

func TestRunsThatWouldTakeTooLongAreNotMade(t *testing.T) {
	l, _ := Parse([]byte(sample))
	l.Screens[0].Lab = "data=hundred-features&steps=100000"
	l.Screens[0].Pins = slices.Repeat([]string{"alpha=0.01"}, 5)
	for i := range MaxScreens - 2 {
		screen := *l.Screens[0]
		screen.Name = strconv.Itoa(i)
		l.Screens = append(l.Screens, &screen)
	}
	if err := l.Validate(t.Context(), bench); err == nil || !strings.Contains(err.Error(), "over 30 seconds") {
		t.Errorf("got %v", err)
	}
}

func TestATextIsNoTemplate(t *testing.T) {
	const actions = `{{.}} {{printf "%d" 7}} {{.A.ID}} {{range 3}}x{{end}} {{.Value}} {{`
	got := Translations{"en": {Text: actions + " {{.A}} {{.B}}"}}.Say(i18n.English, "text", Blanks{"A": 0.5, "B": "{{.A}}"})
	if want := actions + " 0.5 {{.A}}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{`name = "guess"`, `name = "guess`, "Line 5: The file cannot be read"},
		{`name = "guess"`, `name = 5`, "Line 5: The file cannot be read"},
		{`name = "guess"`, `name = ` + strings.Repeat("[", 200_000), "Line 5: The file cannot be read"},
		{`ask =`, `title =`, "Line 13: The file cannot be read"},
		{`ask =`, `asks =`, "Line 13: A lesson has no key “screen.texts.ru.asks”"},
		{`of = "limit"`, `off = "limit"`, "Line 8: A lesson has no key"},
		{`name = "own"`, `number = 3`, "Line 1: A lesson has no key"},
		{"Урок", strings.Repeat("у", MaxBytes), "up to 256 KB"},
		{sample, `name = "own"`, "“screen” is missing"},
		{`"own"`, `"a/b"`, "The name “a/b”"},
		{`"reach"`, `"guess"`, "Line 19: guess: name: The name “guess”"},
		{`["yes", "no"]`, `["yes", "yes"]`, "Line 9: guess: question: The name “yes”"},
		{`right = "yes"`, `right = "maybe"`, "Line 9: guess: question: A question needs"},
		{`question =`, `#`, "Line 4: guess: A screen needs either"},
		{`, most = 0.2`, ``, "“loss” needs one bound"},
		{`most = 0.2`, `most = 0.2, least = 0`, "“loss” needs one bound"},
		{`most = 0.2`, `most = nan`, "“loss” needs one bound"},
		{`of = "loss"`, `of = "rises"`, "“rises” needs one bound"},
		{`goal.needs =`, `#`, "Line 23: reach: goal: “needs” is missing"},
		{`most = 0.2`, `most = 100`, "Line 22: reach: goal.needs: The goal is met before"},
		{`"alpha=0.5"`, `"alpha=0.002"`, "does not meet the goal"},
		{`"alpha=0.5"`, `"steps=50000"`, "does not meet the goal"},
		{`"alpha=0.5"`, `"alpha=-1"`, "Line 23: reach: goal.solution: alpha: "},
		{`steps=21`, `step=21`, "Line 6: guess: lab: “step” means nothing"},
		{`steps=21`, `t=1&u=1&step=21&v=1&w=1&z=1`, "“step” means nothing"},
		{`steps=21`, `steps=%`, "means nothing"},
		{`set = "alpha=0.4"`, `set = "alpha="`, "Line 21: reach: preset.0: A button cannot remove"},
		{`question =`, "pins = [\"alpha=fast\"]\nquestion =", "Line 9: guess: pins: alpha: "},
		{`question =`, "free = [\"rate\"]\nquestion =", "“rate” means nothing"},
		{`question =`, "tool = \"saw\"\nquestion =", "no tool “saw”"},
		{`question =`, "tool = \"walk\"\nquestion =", "no tool “walk”"},
		{`question =`, "readout = [\"limit\"]\nquestion =", "“limit” can only be a figure"},
		{`steps=21`, `steps=21&optimizer=adam`, "Line 8: guess: figures.Limit: With these settings, “limit” cannot be measured"},
		{`of = "loss"`, `of = "validation"`, "“validation” cannot be measured"},
		{`of = "loss", most = 0.2`, `of = "moves", most = 2`, "“moves” cannot be measured"},
		{`goal.solution`, "goal.sealed = [\"test\"]\ngoal.solution", "“test” cannot be measured"},
		{`of = "limit"`, `of = "limits"`, "“limits” means nothing"},
		{`of = "limit"`, `of = "b", at = 22`, "no step 22"},
		{`of = "limit"`, `of = "arrived", with = "alpha=2"`, "“Limit” must be a finite"},
		{`of = "limit"`, `of = "limit", digits = 2000000000`, "“Limit” must be a finite"},
		{`of = "limit"`, `of = "alpha", unit = "steps"`, "“Limit” must be a finite"},
		{`unit = "steps"`, `unit = "miles"`, "“Steps” must be a finite"},
		{`reply.no`, `reply.yes`, "Line 15: guess: texts.ru.reply.yes: “reply.yes” means nothing"},
		{`ask =`, "goal = \"?\"\nask =", "Line 13: guess: texts.ru.goal: “goal” means nothing"},
		{`ask =`, "#", "Line 10: guess: texts.ru.ask: “ask” is missing"},
		{`"Чаша"`, `"{{.Cup}}"`, "Line 24: reach: texts.ru.text: "},
		{"Чаша", strings.Repeat("ш", MaxText+1), "up to 4000 characters"},
		{`"no"]`, `"no", "c", "d", "e", "f", "g", "h", "i"]`, "Line 9: guess: question.choices: This list may have up to 8"},
		{sample, sample + strings.Repeat("[[screen]]\n", 39), "Line 63: A lesson may have up to 40 screens"},
		{sample, sample + strings.Repeat("a.", 100_000) + "a = 1", "up to 10,000 keys"},
		{sample, "screen = [" + strings.Repeat("{},", 80_000) + "]", "up to 10,000 keys"},
		{`[screen.texts.ru]`, `[screen.texts.zh]`, "Line 10: guess: texts.ru: “ru” is missing"},
		{`texts.ru`, `texts.xx`, "“xx” means nothing"},
		{`{{.Limit}}`, `{{.Limits}}`, "Line 12: guess: texts.ru.text: “{{.Limits}}” means nothing"},
		{`{{.Limit}}`, `{{ .Limit }}`, "“{{ .Limit }}” means nothing"},
		{`"Вопрос"`, `"{{.Limit}}"`, "title: “{{.Limit}}” means nothing"},
		{`term-rate`, `term-rat`, "“glossary#term-rat” means nothing"},
	} {
		if _, err := load(t, strings.ReplaceAll(sample, c[0], c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.50s gives %v, want %s", c[1], err, c[2])
		}
	}
	lost := Translations{"en": {Text: "{{.A}}"}, "ru": {Text: "А"}}.check([]string{"en", "ru"}, []string{"text"}, nil, []string{"A"})
	if lost == nil || !strings.Contains(lost.Error(), "same blanks") {
		t.Errorf("a blank lost in translation gives %v", lost)
	}
}

func TestEveryMeasureAndToolWorksOrIsRefused(t *testing.T) {
	read := map[string]bool{}
	for _, problem := range []string{
		"surface=parabola", "formula=x%2By", "surface=saddle&window=-1,1,-1,1", "data=temperatures", "data=bowl&batch=1&optimizer=adam",
		"data=wave&split=40,40,20&degree=3", "data=wave&split=80,0,20", "x=1,1&y=0,0&data_window=0,1,0,1", "data=bowl&alpha=1e308",
		"intercept=0", "x=1,2&y=1,3&intercept=0&window=0,1,0,1", "intercept=0&degree=2",
		"data=overlap&split=60,20,20&show=hidden", "data=overlap&hidden=2&activation=relu&split=60,20,20&window=0,1,0,1", "data=xor&hidden=2&alpha=1e308",
		"x=1,2,3&y=0,1,2&model=softmax&data_window=0,1,0,1", "x=1,2&y=1,3&hidden=1&intercept=0&window=0,1,0,1",
	} {
		for _, steps := range []string{"&steps=0", "&steps=3"} {
			for _, tool := range []Tool{"", Dials, Outlier, Walk, Worksheet, Program, Squares, Nudge} {
				for name := range measures {
					if tool != "" && !slices.Contains([]string{"loss", "moves", "moved", "cells", "printed"}, name) {
						continue // no other measure depends on the tool
					}
					s := &Screen{Lab: problem + steps, Tool: tool, Readout: []string{name}}
					_, err := s.Judge(t.Context(), bench, i18n.English, nil, Attempt{Route: []int{1}})
					if _, isRefusal := errors.AsType[*i18n.Refusal](err); err != nil && !isRefusal {
						t.Errorf("%+v: %v", s, err)
					}
					read[name] = read[name] || err == nil
				}
			}
		}
	}
	for name, wasRead := range read {
		if !wasRead {
			t.Errorf("%s is always refused", name)
		}
	}
}

// FuzzLesson wants a clear refusal, or a lesson whose every screen can be worded.
func FuzzLesson(f *testing.F) {
	f.Add(sample)
	f.Add(string(Course[1].In(i18n.English).File()))
	f.Add("name = 'a'\nscreen = [{}, { goal.needs = [{}], goal.work = { route = [1] } }]\n[[texts.en]]\n[screen.question]")
	f.Fuzz(func(t *testing.T, file string) {
		l, err := load(t, file)
		if err != nil {
			return
		}
		if again, err := load(t, string(l.File())); err != nil || !bytes.Equal(again.File(), l.File()) {
			t.Errorf("%s does not read back: %v", l.File(), err)
		}
		for _, s := range l.Screens {
			blanks, err := s.Blanks(t.Context(), bench)
			if text := s.Texts.Say(i18n.English, "text", blanks); err != nil || blankPattern.MatchString(text) {
				t.Errorf("%s reads %q, %v", s.Name, text, err)
			}
		}
	})
}
