package browsertest

import (
	"os"
	"sync"
	"testing"
)

var readAxe = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("../../node_modules/axe-core/axe.min.js") })

func lacksAxe() bool {
	_, err := readAxe()
	return err != nil && os.Getenv("CI") != "true"
}

// ExpectAccessible fails the test on any violation that axe-core finds in the page as it stands.
func (t *tab) ExpectAccessible() {
	t.tb.Helper()
	axe, err := readAxe()
	if lacksAxe() {
		t.tb.Skip("axe-core is not installed: run npm ci")
	} else if err != nil {
		t.tb.Fatal(err)
	}
	var isLoaded bool
	if t.Eval(`"axe" in window`, &isLoaded); !isLoaded {
		t.Eval("{"+string(axe)+"\n}", nil)
	}
	var violations []string
	t.Eval(`axe.run({preload: false, resultTypes: ["violations"]}).then((found) => found.violations.flatMap((rule) =>
		rule.nodes.map((node) => location.pathname + location.search + " " + rule.id + " at " + node.target + ": " + node.failureSummary)))`, &violations)
	for _, violation := range violations {
		t.tb.Error(violation)
	}
}

func TestNoPageHasAnAccessibilityViolation(t *testing.T) {
	pages := []struct{ path, click string }{
		{"/", "#share-open"},
		{"/?alpha=2&view=3d&lang=ru", "#surface-save"},
		{"/?data=penguins&optimizer=adam&batch=8&pin=alpha%3D0.01&pin=alpha%3D50&lang=zh", "#settings-toggle"},
		{"/?data=temperatures&beat=3&at=0&present=1&lang=en", "#keys-open"},
		{"/?formula=x^2%2By^2&start=1,1&alpha=0.001", "#symbols-open"},
		{"/?degree=3&alpha=-1", "#sweep-toggle"},
		{"/embed?show=alpha,surface,scale", ""},
		{"/?x=1,2,3&y=1,3,2", "#own-open"},
		{"/?large=fit&data=rings", "#example"},
		{"/?data=species&hidden=4,3&scale=standard&steps=50&pin=alpha%3D0.01", `[data-pane="numbers"]`},
		{"/?data=xor&hidden=2&at=0&beat=2", "#network-save"},
		{"/check", ""},
		{"/lessons", ""},
		{"/glossary", ""},
		{"/nowhere", ""},
	}
	tab := newTab(t)
	tab.AllowFailedRequests()
	inBothThemes := func() {
		for _, dark := range []bool{false, true} {
			tab.Dark(dark)
			tab.Eval(someFrames, nil)
			tab.WaitFor(`!document.getAnimations().some((each) => each instanceof CSSTransition)`)
			tab.ExpectAccessible()
		}
	}
	for _, page := range pages {
		tab.Open(page.path)
		tab.WaitFor(`!document.querySelector("#lab") || document.querySelector("#zones div, .plot canvas")`)
		if inBothThemes(); page.click != "" {
			tab.Click(page.click)
			inBothThemes()
		}
	}
}

// At 200% zoom a 1366×768 screen has half the CSS pixels each way.
func TestDoubleZoomAndReducedMotion(t *testing.T) {
	tab := newTab(t)
	tab.Resize(683, 384)
	tab.Media("prefers-reduced-motion", "reduce")
	tab.OpenLab("/?lang=ru")
	tab.Click(`[data-pane="tools"]`)
	tab.Click("#three-rates")
	tab.WaitInLab("picture.runs.length === 3")
	tab.Holds("document.documentElement.scrollWidth <= innerWidth && document.getAnimations().length === 0")
	tab.Holds(`[...document.querySelectorAll(".plot")].every((plot) => !plot.checkVisibility() || plot.clientHeight > 180)`)
}
