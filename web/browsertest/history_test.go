package browsertest

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// countHistoryCalls records the time of each history call of a window in its calls.
const countHistoryCalls = `(page) => {
	page.calls = [];
	for (const name of ["pushState", "replaceState"]) {
		const call = page.history[name].bind(page.history);
		page.history[name] = (...args) => { page.calls.push(performance.now()); call(...args); };
	}
}`

func TestAnAnsweredQuestionIsOneEntryInTheHistory(t *testing.T) {
	tab := newTab(t)
	on := func(screen string) { tab.WaitFor(`location.pathname.endsWith("/` + screen + `") && ` + lessonSettled) }
	tab.OpenLab("/lessons/learning-rate/overshoot")
	tab.Click("#next")
	on("four-fates")
	tab.Click("[data-choice=away]")
	tab.Click(`[data-preset="alpha=0.9"]`)
	tab.WaitForSetting("alpha", "0.9")
	tab.Click("#next")
	on("edge")

	tab.Leave("history.back()")
	on("four-fates")
	// Whether or not the browser kept the page, one that is built afresh must add no entry either.
	tab.Leave("window.isOld = true; location.reload()")
	tab.WaitFor(`!window.isOld && document.querySelector("[data-reading]").textContent === "0.9"`)
	waitToRead(tab, "#script", "Not quite", true)
	tab.Leave("history.back()")
	on("overshoot")
	tab.Leave("history.go(2)")
	on("edge")
}

func TestAnEmbeddedLabLeavesItsHostsHistoryAlone(t *testing.T) {
	tab := newTab(t, func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler {
			mux := http.NewServeMux()
			mux.Handle("/", app)
			mux.HandleFunc("/host", func(w http.ResponseWriter, _ *http.Request) {
				_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,"><iframe src="embed?data=bowl" width="1000" height="640"></iframe>`)
			})
			return mux
		}
	})
	tab.Open("/host")
	const inFrame = "frames[0].document.querySelector"
	tab.WaitFor(inFrame + `("canvas")`)
	var entries int
	tab.Eval(fmt.Sprintf("(%s)(frames[0]); history.length", countHistoryCalls), &entries)
	tab.Eval(inFrame+`("#first").click()`, nil)
	for step := range 3 {
		tab.WaitFor(fmt.Sprintf(`%s("#step-count").textContent.startsWith("step %d ")`, inFrame, step))
		tab.Eval(inFrame+`("#forward").click()`, nil)
	}
	var after [2]int
	if tab.Eval("[history.length, frames[0].calls.length]", &after); after != [2]int{entries, 0} {
		t.Errorf("entries and history calls are %v, want %d and 0", after, entries)
	}
}

// The page's clock is the test's own, so that a minute of hurried use takes a moment.
func TestHistoryCallsStayUnderSafarisLimit(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=bowl&steps=15&at=0")
	tab.Click("#forward")
	tab.WaitForSetting("at", "1")
	var busiest int
	tab.InLab(`await (async () => {
		(`+countHistoryCalls+`)(window);
		let now = performance.now();
		performance.now = () => now;
		for (let gesture = 0; gesture < 1500; gesture++, now += 40) {
			lab.drag({at: 1 + gesture % 5});
			lab.drag({at: 6 + gesture % 5});
			lab.release();
		}
		const resumed = Date.now(), paused = now;
		performance.now = () => paused + Date.now() - resumed;
		return Math.max(...calls.map((from) => calls.filter((at) => at >= from && at <= from + 30000).length));
	})()`, &busiest)
	if busiest < 30 || busiest >= 100 {
		t.Errorf("the busiest 30 s have %d history calls", busiest)
	}

	tab.Type("#alpha", "0.25"+kb.Enter)
	tab.Click("#share-open")
	tab.Holds(`document.querySelector("#share-link").value.includes("alpha=0.25")`)
	tab.WaitForSetting("alpha", "0.25")
	tab.WaitForSetting("at", "10")
}
