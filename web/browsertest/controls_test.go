package browsertest

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"downhill/internal/descent/optim"
)

// ValueIs waits until a control shows a value.
func (t *tab) ValueIs(selector, value string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf("%s.value === %q", t.element(selector), value))
}

// mouse presses or releases the button, as the given click of a series.
func (t *tab) mouse(kind input.DispatchMouseEventType, at point, click int64) {
	t.tb.Helper()
	call(t, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: "left", ClickCount: click})
}

func TestTheFirstClickAfterTypingCounts(t *testing.T) {
	tab := newTab(t)
	tab.Resize(1366, 1100)
	tab.OpenLab("/")
	tab.Click("#settings-toggle")
	tab.Type("#set-steps", "7")
	// The button stays down while the new picture arrives, as under a real finger.
	box := tab.Box("#set-fog").At(0.5, 0.5)
	tab.mouse("mousePressed", box, 1)
	tab.WaitForSetting("steps", "7")
	tab.mouse("mouseReleased", box, 1)
	tab.WaitForSetting("fog", "1")
	tab.Holds(`document.querySelector("#set-fog").checked`)
	tab.Eval("history.back()", nil)
	tab.WaitFor(`!document.querySelector("#set-fog").checked`)

	tab.Latency(200 * time.Millisecond)
	tab.Type("#alpha", "0.123")
	tab.Click("#pin")
	tab.WaitFor(`document.querySelector("#compare tbody th").textContent === "α = 0.123"`)
}

func TestAListStaysOpenAndTypingStaysWhileThePictureChanges(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.Latency(300 * time.Millisecond)
	tab.Click("#settings-toggle")
	tab.Type("#set-degree", "2")
	tab.Click("#set-optimizer")
	tab.WaitForSetting("degree", "2")
	tab.Holds(`document.querySelector("#set-optimizer").matches(":open")`)
	tab.Press(kb.Escape)

	tab.OpenLab("/")
	tab.Click("#settings-toggle")
	tab.Type("#set-degree", "3")
	tab.Type("#set-l2", "0.")
	tab.WaitForSetting("degree", "3")
	tab.Press("5" + kb.Enter)
	tab.WaitForSetting("l2", "0.5")
}

func TestEveryQuickPressInAMenuCounts(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.Click("#settings-toggle")
	tab.Latency(100 * time.Millisecond)
	tab.Eval(`document.querySelector("#set-optimizer").focus()`, nil)
	for range 4 {
		tab.Press(kb.ArrowDown)
		time.Sleep(60 * time.Millisecond)
	}
	wanted := optim.Optimizers[4].Name
	tab.WaitForSetting("optimizer", wanted)
	tab.ValueIs("#set-optimizer", wanted)
}

func TestAnAxisThatTakesTheOthersValueSwapsWithIt(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.Click("#settings-toggle")
	tab.Pick("#set-axes0", "0")
	tab.WaitForSetting("axes", "0,1")
	tab.ValueIs("#set-axes1", "1")
	tab.Pick("#set-axes1", "0")
	tab.WaitForSetting("axes", "1,0")
}

func TestEveryTargetAndModelOfThePenguinsCanBeChosen(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=penguins&scale=standard&start=-2,-1.5")
	tab.Click("#settings-toggle")
	for _, c := range []struct{ setting, value, target, model string }{
		{"target", "body_mass", "body_mass", "linear"},
		{"target", "species", "species", "softmax"},
		{"model", "logistic", "species", "logistic"},
		{"model", "linear", "species", "linear"},
		{"target", "bill_depth", "bill_depth", "linear"},
		{"model", "logistic", "sex", "logistic"},
	} {
		tab.Pick("#set-"+c.setting, c.value)
		tab.WaitForSetting(c.setting, c.value)
		tab.ValueIs("#set-target", c.target)
		tab.ValueIs("#set-model", c.model)
	}
}

func TestARefusedTextGoesWithItsError(t *testing.T) {
	tab := newTab(t)
	tab.AllowFailedRequests()
	tab.OpenLab("/?formula=x^2&start=1")
	tab.Type("#quick-formula", "x^2+2y"+kb.Enter)
	tab.WaitFor(`document.querySelector("#quick-formula-error").textContent`)
	tab.ValueIs("#quick-formula", "x^2+2y")
	tab.Click("#first")
	tab.WaitFor(`!document.querySelector("#quick-formula-error").textContent`)
	tab.ValueIs("#quick-formula", "x^2")

	tab.OpenLab("/?formula=x^2&start=1&steps=-1&show=formula,steps,stepper")
	tab.ValueIs("#quick-steps", "-1")
	tab.Click("#first")
	tab.ValueIs("#quick-steps", "1000")
}

func TestAltLeftUndoesAFix(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?alpha=1.5")
	tab.Click("#fix")
	tab.WaitForVerdict("converged")
	tab.Press(kb.ArrowLeft, 1)
	tab.WaitForVerdict("diverged")
	tab.ValueIs("#alpha", "1.5")
}

func TestTheRateFitsItsBox(t *testing.T) {
	tab := newTab(t)
	for rate, shown := range map[string]string{"1.0030512567574268": "1.003", "0.169712": "0.169712", "0.0000012345678": "1.235e-6", "0.00012345678": "0.0001235"} {
		tab.OpenLab("/?alpha=" + rate)
		tab.ValueIs("#alpha", shown)
		tab.Holds(`document.querySelector("#alpha").scrollWidth <= document.querySelector("#alpha").clientWidth`)
	}
}

func TestEveryCoefficientCanBeReadAndSaved(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/")
	tab.Holds(`!document.querySelector("#model-open")`)
	// y = 1 + 2a − 3b + 4c − 5d, exactly.
	tab.OpenLab("/?x=0,1,0,0,0,1&x=0,0,10,0,0,10&x=0,0,0,1,0,1&x=0,0,0,0,2,2&y=1,3,-29,5,-9,-33&scale=standard&alpha=0.5&steps=500")
	tab.Click("#model-open")
	tab.WaitFor(`[...document.querySelectorAll("#model-table td:first-of-type")].map((cell) => cell.textContent).join() === "1,2,−3,4,−5"`)
	tab.Expect("#model", "In the data's own units", "For the scaled features")
	if _, table := tab.Download("#model-csv"); bytes.Count(table, []byte("\n")) != 6 {
		t.Errorf("not a header and five coefficients:\n%s", table)
	}
	tab.Press(kb.Escape)
	tab.Click("#weights-save")
	tab.Expect("#chart-tables", "scaled features")
}

// busyAt answers a route with 503 for as long as the flag is set.
func busyAt(route string, isBusy *atomic.Bool) func(*server) {
	return func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !isBusy.Load() || !strings.HasPrefix(r.URL.Path, route) {
					app.ServeHTTP(w, r)
					return
				}
				w.Header().Set("Retry-After", "1")
				http.Error(w, `{"error": "busy now"}`, http.StatusServiceUnavailable)
			})
		}
	}
}

func TestShareCarriesOnWhenTheServerIsBack(t *testing.T) {
	tab := newTab(t)
	tab.AllowFailedRequests()
	tab.OpenLab("/")
	tab.Server.Stop()
	tab.Click("#share-open")
	tab.WaitFor(`document.querySelector("#qr-error").textContent.includes("carry on")`)
	tab.Server.Start()
	tab.WaitFor(`document.querySelector("#qr").naturalWidth > 0 && !document.querySelector("#qr-error").textContent`)
}

func TestFixItCarriesOnWhenTheServerIsBack(t *testing.T) {
	var isBusy atomic.Bool
	tab := newTab(t, busyAt("/lab/advice", &isBusy))
	tab.AllowFailedRequests()
	tab.OpenLab("/?alpha=1.5")
	tab.WaitFor(`document.querySelector("#fix").checkVisibility()`)
	isBusy.Store(true)
	tab.Type("#alpha", "2"+kb.Enter)
	tab.WaitForSetting("alpha", "2")
	tab.Click("#fix")
	tab.WaitFor(`document.querySelector("#notice").textContent === "busy now"`)
	isBusy.Store(false)
	tab.WaitForVerdict("converged")
	tab.WaitFor(`document.querySelector("#notice").textContent === ""`)
}
