package browsertest

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// The other tests are only as good as the harness, so it is tried on a plain page.
func openFixture(t *testing.T) *tab {
	tab := newTab(t, func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler {
			mux := http.NewServeMux()
			mux.Handle("/", app)
			mux.HandleFunc("/fixture", func(w http.ResponseWriter, r *http.Request) {
				fmt.Fprintf(w, `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
					<link rel="icon" href="data:,"><p>%s</p><input id="range" type="range" value="0" style="width: 300px">
					<input id="text" value="old"><input id="file" type="file" hidden>
					<a href="healthz" download="health.txt" style="display: block; margin-top: 2000px">save</a>`,
					r.Header.Get("Accept-Language"))
			})
			return mux
		}
	})
	tab.Open("/fixture")
	return tab
}

func TestHarnessInput(t *testing.T) {
	tab := openFixture(t)
	slider := tab.Box("#range")
	tab.Drag(slider.At(0.02, 0.5), slider.At(1, 0.5), 5)
	tab.Press(kb.ArrowLeft)
	tab.WaitFor("range.value === '99'")
	tab.Type("#text", "0,1 шаг")
	tab.WaitFor("text.value === '0,1 шаг'")

	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte("x,y"), 0o644); err != nil {
		t.Fatal(err)
	}
	tab.SetFiles("#file", path)
	tab.WaitFor("await file.files[0].text() === 'x,y'")
	if name, content := tab.Download("a"); name != "health.txt" || string(content) != "ok\n" {
		t.Errorf("downloaded %q as %s", content, name)
	}
}

func TestHarnessEmulation(t *testing.T) {
	tab := openFixture(t)
	tab.Phone()
	tab.Dark(true)
	tab.AcceptLanguage("ru")
	tab.Open("/fixture")
	if got := tab.Text("p"); got != "ru" {
		t.Errorf("Accept-Language is %q", got)
	}
	tab.WaitFor("matchMedia('(prefers-color-scheme: dark)').matches")
	slider := tab.Box("#range")
	tab.TouchDrag(slider.At(0.02, 0.5), slider.At(1, 0.5), 5)
	tab.WaitFor("range.value === '100'")
	if size, err := png.DecodeConfig(bytes.NewReader(tab.Screenshot(""))); err != nil || size.Width != 390 {
		t.Errorf("screenshot is %d wide, error %v", size.Width, err)
	}

	tab.Latency(200 * time.Millisecond)
	start := time.Now()
	tab.Eval("fetch('healthz')", nil)
	if time.Since(start) < 150*time.Millisecond {
		t.Error("the reply was not delayed")
	}
}

func TestHarnessRestartsServer(t *testing.T) {
	tab := openFixture(t)
	tab.AllowFailedRequests()
	const reachable = "await fetch('healthz').then(() => true, () => false)"
	tab.Server.Stop()
	tab.WaitFor("!" + reachable)
	tab.Server.Start()
	tab.WaitFor(reachable)
}

func TestHarnessNoticesProblems(t *testing.T) {
	tab := openFixture(t)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer other.Close()
	for js, want := range map[string]string{
		"console.error('logged')":                       "logged",
		"setTimeout(() => { throw Error('thrown') })":   "thrown",
		"void Promise.reject(Error('rejected'))":        "rejected",
		"fetch('static/none')":                          "404",
		"fetch('" + other.URL + "', {mode: 'no-cors'})": "another host",
	} {
		tab.Eval(js, nil)
		var problems []string
		for deadline := time.Now().Add(patience); len(problems) == 0 && time.Now().Before(deadline); {
			time.Sleep(10 * time.Millisecond)
			problems = tab.TakeProblems()
		}
		if !strings.Contains(strings.Join(problems, "\n"), want) {
			t.Errorf("%s gave %q", js, problems)
		}
	}
}
