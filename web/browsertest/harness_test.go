package browsertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var closeChromium = func() {}

func TestMain(m *testing.M) {
	m.Run()
	closeChromium()
}

// chromium starts the one browser that all tests share. $CHROMIUM names it
// when it is not in a usual place.
var chromium = sync.OnceValues(func() (context.Context, error) {
	// The defaults already turn off background networking and sync, and the sandbox for root alone.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ := chromedp.NewContext(allocator)
	closeChromium = stop
	return browser, chromedp.Do(browser)
})

var explainSkip = sync.OnceFunc(func() {
	fmt.Println("browser tests skipped: Chromium is not installed (or set CHROMIUM to its path)")
})

// tab is a browser tab with its own cookies, cache and server. Its methods
// fail the test when they cannot do what they say.
type tab struct {
	tb     testing.TB
	ctx    context.Context
	Server *server
	media  map[string]string

	mutex           sync.Mutex
	problems        []string
	requestsMayFail bool
}

// newTab opens a blank 1366×768 tab, light and in English, with the lab unfolded, beside a fresh
// server. A console error, an exception or a request to another host fails the test.
func newTab(tb testing.TB, options ...serverOption) *tab {
	tb.Helper()
	browser, err := chromium()
	if (errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist)) && os.Getenv("CI") != "true" {
		explainSkip()
		tb.Skip("Chromium is not installed")
	}
	if err != nil {
		tb.Fatalf("cannot start Chromium: %v", err)
	}

	t := &tab{tb: tb, media: map[string]string{}, Server: newServer(tb, options...)}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithListener(t.watch))
	t.ctx = ctx
	tb.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("cannot open a tab: %v", err)
	}
	tb.Cleanup(func() {
		for _, problem := range t.TakeProblems() {
			tb.Error("in the browser:", problem)
		}
	})
	call(t, css.Disable, cdp.Empty{}) // chromedp turns it on, and it parses every style sheet a second time
	t.Resize(1366, 768)
	t.Dark(false)
	t.AcceptLanguage("en")
	call(t, network.SetCookie, network.SetCookieParams{Name: "lab", Value: "full", URL: t.Server.URL})
	return t
}

// NeverVisited makes the tab a first visitor's, for whom the lab is folded.
func (t *tab) NeverVisited() {
	t.tb.Helper()
	call(t, network.DeleteCookies, network.DeleteCookiesParams{Name: "lab", URL: t.Server.URL})
}

// AllowFailedRequests stops refused and unanswered requests from failing the
// test, from now on.
func (t *tab) AllowFailedRequests() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.requestsMayFail = true
}

// TakeProblems returns what would fail the test so far, and forgets it.
func (t *tab) TakeProblems() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	problems := t.problems
	t.problems = nil
	return problems
}

func (t *tab) watch(event any) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	report := func(parts ...string) { t.problems = append(t.problems, strings.Join(parts, " ")) }
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		report((&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			parts := []string{"console.error"}
			for _, arg := range e.Args {
				parts = append(parts, cmp.Or(arg.Description, string(arg.Value)))
			}
			report(parts...)
		}
	case *log.EventEntryAdded:
		if expected := t.requestsMayFail && e.Entry.Source == "network"; e.Entry.Level == "error" && !expected {
			report(e.Entry.Text, e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; strings.HasPrefix(url, "http") && !strings.HasPrefix(url, t.Server.URL) {
			report("request to another host:", url)
		}
	}
}
