package browsertest

import (
	"fmt"
	"testing"

	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

// frontPicture is the chart that a small screen shows first.
const frontPicture = `:is([data-place=upper], [data-place=lower]) .plots`

// waitToSee waits until elements are in view together: wholly in the window, and covered at neither end.
func waitToSee(t *tab, selectors string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf(`document.documentElement.scrollWidth <= document.documentElement.clientWidth && %q.split(";").every((selector) => {
		const element = document.querySelector(selector), { left, right, top, bottom, height } = element.getBoundingClientRect();
		const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
		return height > (element.matches(".plots") ? 110 : 0) && left >= 0 && right <= innerWidth && isOnTop(top + 2) && isOnTop(bottom - 2);
	})`, selectors))
}

func scrollTo(t *tab, selector string) {
	t.tb.Helper()
	t.Eval(t.element(selector)+`.scrollIntoView({ block: "nearest" })`, nil)
}

// Russian has the longest texts.
func TestEveryScreenShowsWhatMattersTogetherOnAPhone(t *testing.T) {
	tab := newTab(t)
	tab.Phone()
	tab.Media("prefers-reduced-motion", "reduce")
	for _, s := range lesson.Screens() {
		t.Log(s.ID())
		tab.OpenLab("/lessons/" + s.ID() + "?lang=ru")
		waitToSee(tab, "h1;#next")
		switch {
		case s.Question != nil:
			scrollTo(tab, "#question")
			waitToSee(tab, frontPicture+";#question;#next")
			tab.Click(wrongChoice(s))
			tab.WaitInLab(fmt.Sprintf(`(picture.query.get("at") ?? "") === %q`, s.Opening().Get("at")))
			waitToSee(tab, frontPicture+";#reply;#why p;#next")
		case s.Tool == lesson.Worksheet || s.Tool == lesson.Program:
			meetGoal(tab, s)
			waitToSee(tab, "#outcome;#next")
		default:
			tab.WaitFor(`document.querySelector("[data-need=unmet]")`)
			tab.Eval(`scrollBy(0, document.querySelector("#goal").getBoundingClientRect().top - 4)`, nil)
			waitToSee(tab, "#goal;.stage;#next")
			meetGoal(tab, s)
			waitToSee(tab, frontPicture+";#goal-met;#why p;#next")
		}
	}
}

// Each page is laid out in place of an open one, without its scripts, which is quick.
func TestNoLessonScrollsSidewaysOnAPhone(t *testing.T) {
	tab := newTab(t)
	tab.Resize(360, 640)
	paths := []string{"lessons", "glossary"}
	for _, s := range lesson.Screens() {
		paths = append(paths, "lessons/"+s.ID())
	}
	tab.OpenLab("/lessons/fog/walk")
	for _, lang := range i18n.Languages {
		for _, path := range paths {
			var excess int
			tab.Eval(fmt.Sprintf(`fetch("%s?lang=%s").then((reply) => reply.text()).then((html) => {
				const page = new DOMParser().parseFromString(html, "text/html");
				for (const image of page.querySelectorAll("img")) image.removeAttribute("src");
				document.querySelector("main").replaceWith(page.querySelector("main"));
				document.querySelector("main").removeAttribute("data-veiled");
				return document.documentElement.scrollWidth - document.documentElement.clientWidth;
			})`, path, lang.Code), &excess)
			if excess > 0 {
				t.Errorf("%s in %s is %d pixels too wide", path, lang.Code, excess)
			}
		}
	}
}

func TestAQuestionOnASmallProjector(t *testing.T) {
	tab := newTab(t)
	tab.Resize(1024, 768)
	tab.Media("prefers-reduced-motion", "reduce")
	// These have the longest text, the longest choices, and a loss curve that waits for the run.
	for _, id := range []string{"logistic/gradient", "scaling/units", "learning-rate/four-fates"} {
		tab.OpenLab("/lessons/" + id + "?present=1&lang=ru")
		waitToSee(tab, "h1;#question;.panel:not([hidden], .absent) .plots;#next")
		tab.Holds(`[...document.querySelectorAll("#ask, [data-choice]")].every((each) => parseFloat(getComputedStyle(each).fontSize) >= 24)`)
		tab.Holds(`[...document.querySelectorAll("[data-choice]")].map((each) => each.innerText[0]).join("") === "ABC"`)
		tab.Holds(`[...document.querySelectorAll("#curve-panel, #numbers")].every((each) => !each.offsetParent)`)
		tab.Press("a")
		waitToSee(tab, "[data-mark=right];#outcome;#next")
	}
	waitToSee(tab, "#surface;#curve;#verdict-bar")
}

func TestChartsFillTheHeightBesideTheText(t *testing.T) {
	tab := newTab(t)
	for _, id := range []string{"momentum/tune", "edge/choose"} {
		tab.OpenLab("/lessons/" + id)
		tab.WaitFor(`[...document.querySelectorAll(".charts > .panel")].some((panel) => panel.getBoundingClientRect().bottom > innerHeight - 30)`)
	}
}

func TestAHeldAnswerWaitsForItsReveal(t *testing.T) {
	const player = `document.querySelector("#lesson").player`
	tab := newTab(t)
	tab.OpenLab("/lessons/learning-rate/overshoot")
	tab.Eval(`window.votes = [];
		const ask = fetch;
		window.fetch = async (url, options) => {
			if (options?.method !== "POST") return ask(url, options);
			const { choice } = JSON.parse(options.body);
			if (choice) votes.push(choice);
			return Response.json({ readout: [] });
		}; 0`, nil)
	for _, choice := range []string{"away", "smooth"} {
		tab.Click("[data-choice=" + choice + "]")
		tab.WaitFor(`votes.at(-1) === "` + choice + `"`)
		waitToRead(tab, "#question", "Your answer is in", true)
	}
	tab.Eval(player+`.lock(true)`, nil)
	tab.Click("[data-choice=zigzag]")
	waitToRead(tab, "#question", "The vote is closed", true)
	tab.Holds(`votes.length === 2 && picture.last === 0 && !performance.getEntriesByType("resource").some(({ name }) => /\/lab\/(scene|frames|steps)/.test(name))`)

	tab.Eval(player+`.reveal({ right: "zigzag", replies: { smooth: "A step is a jump." }, why: "<p>It lands lower.</p>" })`, nil)
	waitToRead(tab, "#outcome", "Not quite. A step is a jump.", true)
	waitToRead(tab, "#outcome", "It lands lower.", true)
	tab.WaitInLab(`picture.last === 30 && picture.at > 0`)

	tab.Eval(player+`.reopen()`, nil)
	tab.WaitFor(lessonVeiled)
	tab.Click("[data-choice=zigzag]")
	tab.WaitFor(`votes.join() === "away,smooth,zigzag"`)
}

func TestTheListHasPartsTimesAndPictures(t *testing.T) {
	tab := newTab(t)
	tab.Resize(1366, 1200)
	tab.Open("/lessons")
	tab.Expect("section", "Basics", "3. Where the gradient comes from", "about 11 min")
	tab.WaitFor(fmt.Sprintf(`[...document.querySelectorAll(".lessons img")].filter((image) => image.naturalWidth > 0).length === %d`, len(lesson.Course)))
}

func TestAGoalsWordsStayWholeOnASmallProjector(t *testing.T) {
	tab := newTab(t)
	tab.Resize(1024, 768)
	for _, id := range []string{"learning-rate/edge", "overfitting/choose"} {
		tab.OpenLab("/lessons/" + id + "?present=1&lang=ru")
		tab.WaitFor(`document.querySelector("#goal li b").textContent`)
		tab.Holds(`((label) => [...label.data.matchAll(/\S+/g)].every(({0: word, index}) => {
			const range = new Range();
			range.setStart(label, index);
			range.setEnd(label, index + word.length);
			return range.getClientRects().length === 1;
		}))(document.querySelector("#goal li > span").firstChild)`)
	}
}
