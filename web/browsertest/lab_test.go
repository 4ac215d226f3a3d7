package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"downhill/internal/experiment"
)

func TestDraggingTheSliderFromConvergenceToDivergenceAndStepping(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.WaitForVerdict("converged")
	var entries int
	tab.Eval("history.length", &entries)

	slider := tab.Box("#alpha-slider")
	tab.Drag(slider.At(0.6, 0.5), slider.At(0.88, 0.5), 30)
	tab.WaitForVerdict("diverged")
	tab.WaitInLab(`new URLSearchParams(location.search).get("alpha") === String(picture.frame.alpha)`)
	tab.Holds(fmt.Sprint("history.length === ", entries+1))
	if words := tab.Lettering("surface"); !strings.Contains(words, "leaves at step") {
		t.Errorf("the map says %q, and not where the path leaves", words)
	}

	// The slider still has the focus, yet the arrows step.
	alpha := tab.Settings().Get("alpha")
	tab.Press(kb.ArrowLeft)
	tab.Press(kb.ArrowLeft)
	tab.WaitForSetting("at", "58")
	tab.Press(kb.ArrowRight)
	tab.WaitForSetting("at", "59")
	tab.Expect("#step-count", "step 59 of 60")
	tab.Expect("#numbers .move", "59 → 60")
	tab.WaitForSetting("alpha", alpha)
	tab.ExpectSameWhenReopened()
}

func TestBackUndoesOneGestureAtATime(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.Type("#alpha", "1,5"+kb.Enter)
	tab.WaitForSetting("alpha", "1.5")
	tab.Click("#fix")
	tab.WaitForVerdict("converged")
	tab.Eval("history.back()", nil)
	tab.WaitForVerdict("diverged")
	tab.Eval("history.back()", nil)
	tab.WaitForVerdict("converged")
	tab.Holds(`location.search === "" && document.querySelector("#alpha").value === "0.3"`)
}

func TestTheSliderShowsAllFourFates(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	moveTo := func(stop string) {
		tab.InLab(`((s) => { s.value = `+stop+`; s.dispatchEvent(new Event("input")); })(document.querySelector("#alpha-slider"))`, nil)
	}
	for _, c := range []struct{ stop, verdict, words string }{
		{"20", "slow", "more steps"},
		{"picture.scene.slider.limitStop - 6", "converged", "zigzagging"},
		{"picture.scene.slider.limitStop", "oscillating", "exactly at the limit"},
		{"picture.scene.slider.limitStop + 1", "diverged", "above the limit"},
	} {
		moveTo(c.stop)
		tab.WaitForVerdict(c.verdict)
		tab.Expect("#verdict", c.words)
	}
}

func TestTheLatestInputWinsOnASlowNetwork(t *testing.T) {
	tab := newTab(t)
	tab.Latency(100 * time.Millisecond)
	tab.OpenLab("/?data=ten-points&at=5")
	slider := tab.Box("#alpha-slider")
	tab.Drag(slider.At(0.99, 0.5), slider.At(0.2, 0.5), 40)
	tab.WaitInLab(`picture.frame.alpha === picture.scene.slider.rates[document.querySelector("#alpha-slider").value]`)
	tab.WaitForVerdict("slow")
	tab.ExpectSameWhenReopened()
}

func TestTheWorkedStepOnTheTwoTemperatures(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=temperatures")
	tab.Click("#first")
	tab.WaitForSetting("at", "0")
	tab.Expect("#numbers .lines", "−0.475", "0.0475", "0.6931→1.025")
	tab.Hover(tab.Box(`.lines [data-meaning="rate"]`).At(0.5, 0.5))
	tab.WaitFor(`document.querySelector(".tooltip").textContent.includes("learning rate")`)
}

func TestPlayingAndTheKeyboard(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?steps=12")
	tab.Pick("#speed", "15")
	tab.Press(" ")
	tab.WaitInLab("picture.at > 0 && picture.at < 12")
	tab.WaitInLab(`picture.at === 12 && document.querySelector("#play").textContent === "Play"`)

	// Reached with Tab, the slider keeps its own keys.
	tab.Click("#alpha")
	tab.Press(kb.Tab)
	tab.Press(kb.End)
	tab.WaitForVerdict("diverged")
	tab.Press(kb.ArrowLeft)
	tab.WaitInLab(`picture.at === 12 && picture.frame.alpha === picture.scene.slider.rates.at(-2)`)
}

func TestSteppingIsExactInAThinnedRunAndByPass(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=ten-points&batch=1&update=in-turn&alpha=0.001&steps=20000&at=15620")
	tab.Pick("#stride", "pass")
	tab.Click("#forward")
	tab.WaitForSetting("at", "15630")
	tab.Expect("#equation", "0.9696 + 1.004")
	tab.Expect("#numbers", "Rows in this batch: 1.")
}

func TestTheStartIsDraggedByMouseAndFinger(t *testing.T) {
	for _, device := range []string{"mouse", "finger"} {
		tab := newTab(t)
		drag := tab.Drag
		if device == "finger" {
			tab.Phone()
			drag = tab.TouchDrag
		}
		tab.OpenLab("/")
		tab.Eval(`document.querySelector("#surface").scrollIntoView()`, nil)
		corner := tab.OnMap(0, 0)
		drag(tab.OnMap(-2, 3.5), tab.OnMap(4, 4), 8)
		tab.WaitInLab(`picture.scene.start.every((value) => Math.abs(value - 4) < 0.06) && location.search.includes("start")`)
		if after := tab.OnMap(0, 0); max(after.X-corner.X, corner.X-after.X, after.Y-corner.Y, corner.Y-after.Y) > 0.5 {
			t.Errorf("%s: the map moved from %v to %v", device, corner, after)
		}
	}
}

func TestHoverGivesExactValues(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.Hover(tab.OnMap(-2, 3.5))
	tab.WaitFor(`document.querySelector(".tooltip").textContent.startsWith("step: 0\nslope w: −2\nintercept b: 3.5\nloss: 10.38")`)
}

func TestZoomAndFitThePath(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?alpha=0.001")
	const width = "(picture.scene.maps[0].window[0][1] - picture.scene.maps[0].window[0][0])"
	var usual float64
	tab.InLab(width, &usual)
	tab.Click("#zoom-out")
	tab.WaitInLab(fmt.Sprint(width, " > ", 1.9*usual))
	tab.Click("#fit-path")
	tab.WaitInLab(fmt.Sprint(width, " < ", usual/10))
	tab.Click("#zoom-reset")
	tab.WaitInLab(fmt.Sprint(width, " === ", usual))
}

func TestEveryExampleFitsTheScreen(t *testing.T) {
	const scrolls = "document.documentElement.scrollWidth > innerWidth"
	tab := newTab(t)
	tab.OpenLab("/?lang=ru")
	for _, example := range experiment.Examples {
		tab.Example(example.ID)
		tab.WaitInLab(fmt.Sprintf(`document.querySelector("#example [data-example]").dataset.example === %q`, example.ID))
		tab.Holds("!(" + scrolls + " || document.documentElement.scrollHeight > innerHeight)")
		tab.WaitFor(`[...document.querySelectorAll("#lab .plots")].every((plots) => !plots.checkVisibility() || plots.querySelector("canvas"))`)
	}
	tab.Phone()
	for _, lang := range []string{"en", "ru", "zh"} {
		tab.OpenLab("/?data=rings&optimizer=adam&pin=alpha%3D0.5&lang=" + lang)
		tab.Click(`[data-pane="tools"]`)
		tab.Click("#settings-toggle")
		tab.Holds("!(" + scrolls + ") && innerWidth === 390")
	}
}

func TestARefusalStandsBesideItsControlAndThePictureStays(t *testing.T) {
	tab := newTab(t)
	tab.AllowFailedRequests()
	tab.OpenLab("/?alpha=0.2")
	before := tab.Likeness()
	tab.Type("#alpha", "-1"+kb.Enter)
	tab.WaitFor(`document.querySelector("#alpha-error").textContent.includes("above 0")`)
	if after := tab.Likeness(); after["surface"] != before["surface"] || tab.Settings().Get("alpha") != "0.2" {
		t.Error("the refused rate changed the picture or the address")
	}

	tab.OpenLab("/?formula=x^2&start=1")
	tab.Type("#quick-formula", "x^2+2y"+kb.Enter)
	tab.WaitFor(`document.querySelector("#quick-formula-error").textContent.includes("2▸y")`)
	tab.Holds(`document.querySelector("#quick-formula").value === "x^2+2y"`)
	// The second variable must not be refused for want of a second number in the start.
	tab.Type("#quick-formula", "x^2+2*y^2"+kb.Enter)
	tab.WaitInLab("picture.scene.symbols.length === 2")

	tab.OpenLab("/?data=ten-points&steps=999999999")
	tab.Expect("#notice", "100,000")
	tab.Holds("picture.scene.fit.x.length === 10")
}

func TestThePageOutlivesTheServer(t *testing.T) {
	tab := newTab(t)
	tab.AllowFailedRequests()
	tab.OpenLab("/")
	tab.Server.Stop()
	tab.Type("#alpha", "7"+kb.Enter)
	tab.WaitFor(`document.querySelector("#notice").textContent.includes("not answering")`)
	tab.Server.Start()
	tab.WaitForVerdict("diverged")
	tab.WaitFor(`document.querySelector("#notice").textContent === ""`)
}

func TestSlowWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	abandoned := make(chan struct{})
	tab := newTab(t, func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Query().Get("alpha") == "0.77" {
					<-r.Context().Done()
					close(abandoned)
				}
				app.ServeHTTP(w, r)
			})
		}
	})
	tab.AllowFailedRequests()
	tab.OpenLab("/")
	tab.Type("#alpha", "0.77"+kb.Enter)
	tab.Click("#cancel")
	<-abandoned
	tab.WaitInLab(`document.querySelector("#busy").hidden && document.querySelector("#alpha").value === "0.3"`)
}

func TestThePageRetriesABusyServer(t *testing.T) {
	refusals := make(chan struct{}, 1)
	refusals <- struct{}{}
	tab := newTab(t, func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Query().Get("alpha") != "7" || len(refusals) == 0 {
					app.ServeHTTP(w, r)
					return
				}
				<-refusals
				w.Header().Set("Retry-After", "1")
				http.Error(w, `{"error": "busy now"}`, http.StatusServiceUnavailable)
			})
		}
	})
	tab.AllowFailedRequests()
	tab.OpenLab("/")
	tab.Type("#alpha", "7"+kb.Enter)
	tab.WaitFor(`document.querySelector("#notice").textContent === "busy now"`)
	tab.WaitForVerdict("diverged")
}

func TestTheAppWorksUnderASubPath(t *testing.T) {
	tab := newTab(t, func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler { return http.StripPrefix("/maths/downhill", app) }
	})
	tab.OpenLab("/maths/downhill/")
	tab.Click("#three-rates")
	tab.WaitInLab(`picture.runs.length === 3 && location.pathname === "/maths/downhill/"`)
}

func TestTheLanguageFollowsTheBrowserUntilChosen(t *testing.T) {
	tab := newTab(t)
	tab.AcceptLanguage("ru-RU,ru")
	tab.OpenLab("/")
	tab.Type("#alpha", "2"+kb.Enter)
	tab.WaitForSetting("alpha", "2")
	tab.Expect("#verdict", "разошёлся")
	tab.Click(`.languages [lang="zh"]`)
	tab.WaitForSetting("lang", "zh")
	tab.Expect("#verdict", "发散")
	tab.OpenLab("/")
	tab.Expect("#verdict", "收敛")
}

func TestChartsFollowTheTheme(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	light := tab.Likeness()["surface"]
	tab.Dark(true)
	if tab.Likeness()["surface"] == light {
		t.Error("the map ignores the system's dark theme")
	}
	tab.Click("#theme")
	tab.OpenLab("/")
	if tab.Likeness()["surface"] != light {
		t.Error("the choice of the light theme was not kept")
	}
}

func TestASlowRunIsFetchedAfterItsPage(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=rings&degree=12&scale=standard&steps=100000&alpha=0.05&at=100000")
	tab.Holds(`JSON.parse(document.querySelector("#opening").textContent).scene === null && picture.last === 100000`)
	tab.Expect("#numbers", "99999 → 100000")
}
