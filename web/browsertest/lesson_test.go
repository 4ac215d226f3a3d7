package browsertest

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

const (
	lessonSettled = `document.querySelector("#lab").ariaBusy !== "true" && document.querySelector("canvas, [data-kind=program]")`
	lessonDone    = `!document.querySelector("#outcome").hidden`
	lessonVeiled  = `![...document.querySelectorAll("#verdict, .curve .plot, #gradients, #sharpness, #alpha-beta, .compare, .readout, #outcome")].some((e) => e.checkVisibility({visibilityProperty: true}))`
)

// slideTo moves a slider to a value, as a drag would.
func slideTo(t *tab, selector, value string) {
	t.tb.Helper()
	t.Eval(fmt.Sprintf(`{ const s = %s; s.value = %q; for (const e of ["input", "change"]) s.dispatchEvent(new Event(e, {bubbles: true})) }`, t.element(selector), value), nil)
}

// meetGoal uses the screen's own controls.
func meetGoal(t *tab, s *lesson.Screen) {
	t.tb.Helper()
	solution, _ := url.ParseQuery(s.Goal.Solution)
	switch s.Tool {
	case lesson.Dials, lesson.Squares, lesson.Nudge:
		for j, value := range strings.FieldsFunc(solution.Get("start"), func(r rune) bool { return r == ',' }) {
			slideTo(t, fmt.Sprintf(`[data-parameter="%d"]`, j), value)
		}
		if s.Tool == lesson.Nudge {
			slideTo(t, "#nudge", strconv.Itoa(s.Goal.Work.Nudge))
		}
	case lesson.Outlier:
		t.Drag(t.dataPixel(8, 8.1), t.dataPixel(8, 1), 4)
	case lesson.Walk:
		for _, direction := range s.Goal.Work.Route {
			t.Click("#walk-" + strconv.Itoa(direction))
		}
	case lesson.Worksheet:
		var cells []string
		t.Eval(`[...document.querySelectorAll(".cell input")].map((cell) => cell.name)`, &cells)
		t.Click(".cell input")
		for _, cell := range cells {
			t.Press(strings.Replace(s.Goal.Work.Answers[cell], ".", ",", 1) + kb.Enter)
		}
	case lesson.Program:
		slideTo(t, "#output", s.Goal.Work.Output) // at once, as a paste would
	default:
		changeSettings(t, s, solution)
	}
	if s.Goal.Sealed != nil {
		t.WaitFor(`document.querySelector("[data-need=met]")`)
		t.Click("#final")
	}
}

func changeSettings(t *tab, s *lesson.Screen, settings url.Values) {
	t.tb.Helper()
	for _, preset := range s.Presets {
		if name, value, _ := strings.Cut(preset.Set, "="); settings.Get(name) == value {
			t.Click(fmt.Sprintf("[data-preset=%q]", preset.Set))
			settings.Del(name)
		}
	}
	if s.Opening().Get("see") == "alpha-beta" {
		pressPair(t, settings.Get("alpha"), settings.Get("beta"))
		return
	}
	for name := range settings {
		t.WaitFor(lessonSettled)
		switch name {
		case "alpha":
			t.Type("#alpha", settings.Get(name)+kb.Enter)
		case "hidden":
			addUnits(t, s.Opening().Get(name), settings.Get(name))
		case "beta":
			beta, _ := strconv.ParseFloat(settings.Get(name), 64)
			slideTo(t, "#beta-slider", fmt.Sprintf("%.0f", 100*beta))
		case "scale", "schedule", "activation":
			slideTo(t, "#quick-"+name, settings.Get(name))
		default:
			t.Type("#quick-"+name, settings.Get(name)+kb.Enter)
		}
	}
}

func pressPair(t *tab, alpha, beta string) {
	t.tb.Helper()
	t.Sees("#alpha-beta-panel", "%")
	var at [2]float64
	t.InLab(fmt.Sprintf("panels.alphaBeta.plot.at(%s, %s)", alpha, beta), &at)
	chart := t.Box("#alpha-beta .plot")
	pair := point{chart.X + at[0], chart.Y + at[1]}
	t.Drag(pair, pair, 1)
}

// addUnits presses the diagram's buttons, from some hidden layers to as many wider ones.
func addUnits(t *tab, from, to string) {
	t.tb.Helper()
	for layer, size := range strings.Split(from, ",") {
		units, _ := strconv.Atoi(size)
		for wanted, _ := strconv.Atoi(strings.Split(to, ",")[layer]); units < wanted; units++ {
			button := "#add-unit-" + strconv.Itoa(layer+1)
			t.Click(button)
			t.WaitFor(fmt.Sprintf(`%s.previousElementSibling.textContent === "%d"`, t.element(button), units+1))
		}
	}
}

func isQuestion(s *lesson.Screen) bool { return s.Question != nil }

func wrongChoice(s *lesson.Screen) string {
	return "[data-choice]:not([data-choice=" + s.Question.Right + "])"
}

func awaitScreen(t *tab, s *lesson.Screen) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf(`document.querySelector("[aria-current=step]").dataset.screen === %q && %s`, s.ID(), lessonSettled))
}

// takeScreen does what the open screen asks, and checks that nothing is given away before or cut off after.
func takeScreen(t *tab, s *lesson.Screen, lang *i18n.Lang) {
	t.tb.Helper()
	awaitScreen(t, s)
	if got, want := t.Text("h1"), s.Texts.Say(lang, "title", nil); got != want {
		t.tb.Errorf("%s is titled %q, want %q", s.ID(), got, want)
	}
	const unveiled = `location.search.includes("show=") && !location.search.includes("future")`
	t.WaitFor("!(" + lessonDone + ")")
	if s.Question == nil {
		t.WaitFor(`document.querySelector("[data-need=unmet]")`)
		meetGoal(t, s)
	} else {
		t.WaitFor(lessonVeiled)
		// The test on a phone answers every question wrongly, so once a lesson is enough here.
		if s == s.Lesson.Screens[slices.IndexFunc(s.Lesson.Screens, isQuestion)] {
			t.Click(wrongChoice(s))
			t.WaitFor(`document.querySelector("#reply span").innerText.length > 5 && ` + unveiled)
			t.Click("#try-again")
			t.WaitFor(lessonVeiled)
		}
		t.Click("[data-choice=" + s.Question.Right + "]")
		t.WaitFor(unveiled)
	}
	t.WaitFor(lessonDone)
	var overflow [2]int
	t.Eval(`[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]`, &overflow)
	if overflow[0] > 0 || overflow[1] > 0 {
		t.tb.Errorf("%s overflows the window by %v", s.ID(), overflow)
	}
}

func TestTheWholeCourseIsAccessibleAndCanBeTakenInEnglish(t *testing.T) {
	tab := newTab(t)
	tab.Media("prefers-reduced-motion", "reduce")
	tab.Open("/lessons")
	tab.Click("#resume")
	for i, s := range lesson.Screens() {
		t.Log(s.ID())
		if awaitScreen(tab, s); !lacksAxe() {
			tab.ExpectAccessible()
		}
		takeScreen(tab, s, i18n.English)
		tab.Dark(i%2 == 0) // for the next screen
		if s.Tool == lesson.Program {
			tab.Click("#to-check")
			tab.WaitFor(`location.pathname.endsWith("/check") && location.search.includes("alpha=0.05")`)
			tab.WaitFor(`document.querySelector("#output").value.startsWith("0.3000 0.8875")`)
			tab.OpenLab("/lessons/" + s.ID())
		}
		tab.Click("#next")
	}
	tab.WaitFor(fmt.Sprintf(`document.querySelectorAll("[data-screen].done").length === %d`, len(lesson.Screens())))
}

func TestALessonInEachOtherLanguage(t *testing.T) {
	for i, lang := range i18n.Languages[1:] {
		t.Run(lang.Code, func(t *testing.T) {
			tab, taken := newTab(t), lesson.Course[2+i]
			tab.AcceptLanguage(lang.Code)
			tab.Open("/lessons/" + taken.Name)
			for _, s := range taken.Screens {
				takeScreen(tab, s, lang)
				tab.Click("#next")
			}
			tab.WaitFor(`!location.pathname.includes("` + taken.Name + `/")`)
			tab.Open("/lessons")
			tab.WaitFor(`!document.querySelector("[data-lesson=` + taken.Name + `] [data-screen]:not(.done)")`)
		})
	}
}

func TestARunPlaysAsFarAsTheStepThatIsExplained(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/lessons/momentum/carry")
	tab.Click("[data-choice=overshoots]")
	tab.WaitInLab(`picture.at === 3 && document.querySelector("#play").textContent === "Play"`)
	tab.Sees("#surface-panel", "velocity carried from earlier steps")
	tab.Click("#forward")
	tab.Sees("#step-count", "step 4 of 100")
}

func TestAPredictionByKeyboardInPresenterMode(t *testing.T) {
	tab := newTab(t)
	tab.Media("prefers-reduced-motion", "reduce")
	tab.Open("/lessons/learning-rate/overshoot?present=1")
	tab.WaitFor(lessonSettled)
	tab.Press(kb.End)
	if count := tab.Text("#step-count"); !strings.HasPrefix(count, "step 0 ") {
		t.Errorf("a key moved the veiled run to %q", count)
	}
	for focused := false; !focused; tab.Eval(`document.activeElement.matches("[data-choice=zigzag]")`, &focused) {
		tab.Press(kb.Tab)
	}
	tab.Press(kb.Enter)
	tab.WaitFor(lessonDone + ` && document.querySelector("#step-count").textContent === "step 30 of 30"`)
	tab.Click("#outcome a")
	if got := tab.Text("#terms[open] .glossary > :not([hidden]) dt"); got != "Converge" {
		t.Errorf("the glossary shows %q", got)
	}
	tab.Press(kb.Escape)
	tab.Click("#next")
	tab.WaitFor(`location.pathname.endsWith("four-fates") && "present" in document.documentElement.dataset`)
}

func TestTheFullLabOpensWithTheStudentsSettings(t *testing.T) {
	tab := newTab(t)
	tab.Phone()
	tab.Open("/lessons/learning-rate/edge")
	tab.Type("#alpha", "0,02"+kb.Enter)
	tab.WaitFor(`document.querySelector("#to-lab").search.includes("alpha=0.02") && document.documentElement.scrollWidth <= innerWidth`)
	tab.Click("#to-lab")
	tab.WaitFor(`!document.querySelector("#lesson") && document.querySelector("#alpha").value === "0.02" && document.querySelector("[data-pane=tools]").checkVisibility()`)
}

func TestAnotherLanguageLosesNoWork(t *testing.T) {
	tab := newTab(t)
	switchTo := func(code string) {
		tab.Click(".languages [lang=" + code + "]")
		tab.WaitFor(`document.documentElement.lang.startsWith("` + code + `") && ` + lessonSettled)
	}
	tab.Open("/lessons/learning-rate/four-fates")
	tab.WaitFor(lessonSettled)
	tab.Click("[data-choice=away]")
	tab.WaitFor(`document.querySelector("#play").textContent === "Pause"`)
	tab.Click(`[data-preset="alpha=0.9"]`)
	tab.WaitFor(`location.search.includes("alpha=0.9")`)
	switchTo("ru")
	tab.WaitFor(`document.querySelector("#reply").checkVisibility() && document.querySelector("[data-reading]").textContent === "0.9"`)
	tab.Open("/lessons/learning-rate/four-fates")
	tab.WaitFor(lessonSettled + ` && "veiled" in document.querySelector("#lesson").dataset`)

	tab.Open("/lessons/fog/walk")
	tab.WaitFor(lessonSettled)
	tab.Click("#walk-3")
	tab.Click("#walk-2")
	switchTo("en")
	tab.WaitFor(`document.querySelector("[data-reading]").textContent === "2"`)

	tab.Open("/lessons/one-step/worksheet")
	tab.Type("#cell-p1", "0,5")
	switchTo("ru")
	tab.WaitFor(`document.querySelector(".is-right input")?.value === "0,5"`)
	tab.Click("#fresh")
	tab.WaitFor(`location.search.includes("seed=") && document.querySelector("[data-need=unmet]") && document.querySelector("#cell-p1").value === ""`)
}
