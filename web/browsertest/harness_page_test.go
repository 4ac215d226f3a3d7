package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// patience bounds every wait. It is reached only when a test fails.
const patience = 30 * time.Second

// run performs a chromedp action; what names it in the failure.
func run[T any](t *tab, what string, action chromedp.Action[T]) T {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		t.tb.Fatalf("%s: %v", what, err)
	}
	return result
}

// call sends one DevTools command.
func call[P, R any](t *tab, command cdp.Command[P, R], params P) R {
	t.tb.Helper()
	return run(t, fmt.Sprintf("%T", params), func(ctx context.Context, _ *chromedp.Target) (R, error) {
		return chromedp.Call(ctx, command, params)
	})
}

// Open loads a path under the app's root, such as "/?alpha=0.1".
func (t *tab) Open(path string) {
	t.tb.Helper()
	run(t, "open "+path, chromedp.Navigate(t.Server.URL+strings.TrimPrefix(path, "/")))
}

// Leave runs JavaScript that goes to another page. Run at once, it could end the page before that has replied.
func (t *tab) Leave(js string) {
	t.tb.Helper()
	t.Eval("setTimeout(() => { "+js+" })", nil)
}

// Resize sets the window's size in CSS pixels.
func (t *tab) Resize(width, height int64) {
	t.tb.Helper()
	run(t, "resize", chromedp.EmulateViewport(width, height))
}

// Phone makes the tab a 390×750 touch screen.
func (t *tab) Phone() {
	t.tb.Helper()
	run(t, "emulate a phone", chromedp.EmulateViewport(390, 750, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Dark sets the system's colour scheme.
func (t *tab) Dark(dark bool) {
	t.tb.Helper()
	t.Media("prefers-color-scheme", map[bool]string{false: "light", true: "dark"}[dark])
}

// Media sets a media feature, such as prefers-reduced-motion, and keeps the others.
func (t *tab) Media(feature, value string) {
	t.tb.Helper()
	t.media[feature] = value
	var params emulation.SetEmulatedMediaParams
	for name, value := range t.media {
		params.Features = append(params.Features, &emulation.MediaFeature{Name: name, Value: value})
	}
	call(t, emulation.SetEmulatedMedia, params)
}

// AcceptLanguage sets the browser's languages, such as "ru" or "zh-CN,en".
func (t *tab) AcceptLanguage(languages string) {
	t.tb.Helper()
	var agent string
	t.Eval("navigator.userAgent", &agent)
	call(t, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: agent, AcceptLanguage: languages})
}

// Latency delays every reply.
func (t *tab) Latency(delay time.Duration) {
	t.tb.Helper()
	const unthrottled = -1
	call(t, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{
			{Latency: float64(delay.Milliseconds()), DownloadThroughput: unthrottled, UploadThroughput: unthrottled},
		},
	})
}

// Eval runs JavaScript, awaits its value and decodes that into result, unless
// result is nil.
func (t *tab) Eval(js string, result any) {
	t.tb.Helper()
	if result == nil {
		run(t, js, chromedp.Evaluate[chromedp.Void](js, chromedp.EvalAwaitPromise))
		return
	}
	value := run(t, js, chromedp.Evaluate[[]byte](js, chromedp.EvalAwaitPromise))
	if err := json.Unmarshal(value, result); err != nil {
		t.tb.Fatalf("%s gave %q: %v", js, value, err)
	}
}

// WaitFor waits until a JavaScript expression is truthy. Until then it may
// throw, and the tab may navigate.
func (t *tab) WaitFor(condition string) {
	t.tb.Helper()
	check := chromedp.Evaluate[bool]("(async () => Boolean(await ("+condition+")))()", chromedp.EvalAwaitPromise)
	run(t, "wait for "+condition, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		var thrown error
		for {
			met, err := check(ctx, target)
			if met {
				return nil
			}
			if ctx.Err() != nil {
				return errors.Join(ctx.Err(), thrown)
			}
			thrown = err
			time.Sleep(10 * time.Millisecond)
		}
	}))
}

// element waits for the first match of a CSS selector, and returns JavaScript for it.
func (t *tab) element(selector string) string {
	t.tb.Helper()
	js := fmt.Sprintf("document.querySelector(%q)", selector)
	t.WaitFor(js)
	return js
}

// Text returns an element's text, with each run of white space as one space.
func (t *tab) Text(selector string) (text string) {
	t.tb.Helper()
	t.Eval(t.element(selector)+".textContent", &text)
	return strings.Join(strings.Fields(text), " ")
}

// box is a rectangle in the window's CSS pixels.
type box struct{ X, Y, Width, Height float64 }

// At returns the point at fractions of the box's width and height.
func (b box) At(across, down float64) point {
	return point{b.X + across*b.Width, b.Y + down*b.Height}
}

// Box returns where an element is now. It does not scroll.
func (t *tab) Box(selector string) (b box) {
	t.tb.Helper()
	t.Eval(t.element(selector)+".getBoundingClientRect().toJSON()", &b)
	return b
}

// Download clicks an element and returns the file that the browser saves.
func (t *tab) Download(selector string) (name string, content []byte) {
	t.tb.Helper()
	dir := t.tb.TempDir()
	run(t, "allow downloads", func(ctx context.Context, _ *chromedp.Target) (cdp.Empty, error) {
		return chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: "allow", DownloadPath: dir, EventsEnabled: new(true),
			BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		})
	})
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	t.Click(selector)
	for event, err := range progress {
		if err != nil {
			break
		}
		if event.State == browser.DownloadProgressStateCompleted && filepath.Dir(event.FilePath) == dir {
			if content, err = os.ReadFile(event.FilePath); err != nil {
				t.tb.Fatal(err)
			}
			return filepath.Base(event.FilePath), content
		}
	}
	t.tb.Fatalf("clicking %s downloaded nothing", selector)
	return "", nil
}

// Screenshot returns the window as a PNG, and writes it to path unless that is empty.
func (t *tab) Screenshot(path string) []byte {
	t.tb.Helper()
	png := run(t, "screenshot", chromedp.CaptureScreenshot())
	if path != "" {
		if err := os.WriteFile(path, png, 0o644); err != nil {
			t.tb.Fatal(err)
		}
	}
	return png
}
