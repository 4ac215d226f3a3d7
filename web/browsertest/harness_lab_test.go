package browsertest

import (
	"fmt"
	"net/url"
	"strings"
)

// labModule is JavaScript for the exports of the page's script. Importing it from a page that is still arriving would run it too soon.
const labModule = `(await new Promise((parsed) => document.readyState === "loading" ? document.addEventListener("readystatechange", parsed) : parsed())
	.then(() => import([...document.querySelectorAll("script[type=module]")].at(-1).src)))`

// someFrames is JavaScript that waits for a layout, its resize observers and what they draw.
const someFrames = `(async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); })()`

// OpenLab opens a page with a lab on it, and waits for its picture.
func (t *tab) OpenLab(path string) {
	t.tb.Helper()
	t.Open(path)
	t.Drawn()
}

// Drawn waits until the picture shows the settings wanted.
func (t *tab) Drawn() {
	t.tb.Helper()
	t.WaitFor(labModule + ".lab.isCurrent")
}

// InLab evaluates an expression in which lab, picture and panels are in scope.
func (t *tab) InLab(js string, result any) {
	t.tb.Helper()
	t.Eval(fmt.Sprintf("(async () => { const {lab, panels} = %s, {picture} = lab; return %s; })()", labModule, js), result)
}

// WaitInLab is WaitFor with InLab's names in scope.
func (t *tab) WaitInLab(condition string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf("(async () => { const {lab, panels} = %s, {picture} = lab; return lab.isCurrent && (%s); })()", labModule, condition))
}

// WaitForVerdict waits for the live region to carry a verdict.
func (t *tab) WaitForVerdict(verdict string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf(`document.querySelector("#verdict").dataset.verdict === %q`, verdict))
}

// WaitForSetting waits until the address has a setting; an empty value waits until it has none.
func (t *tab) WaitForSetting(name, value string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf(`(new URLSearchParams(location.search).get(%q) ?? "") === %q`, name, value))
	t.Drawn()
}

// Settings reads the address.
func (t *tab) Settings() url.Values {
	t.tb.Helper()
	var search string
	t.Eval("location.search.slice(1)", &search)
	query, err := url.ParseQuery(search)
	if err != nil {
		t.tb.Fatal(err)
	}
	return query
}

// Pick chooses an option of a menu by its value.
func (t *tab) Pick(selector, value string) {
	t.tb.Helper()
	t.WaitFor(t.element(selector) + ".checkVisibility()")
	t.Eval(fmt.Sprintf(`{ const menu = %s; menu.value = %q; menu.dispatchEvent(new Event("change", {bubbles: true})); }`, t.element(selector), value), nil)
}

// Example chooses one of the lab's examples by its ID.
func (t *tab) Example(id string) {
	t.tb.Helper()
	t.Click("#example")
	t.Click(`#examples [data-example="` + id + `"]`)
}

// ShareFurther opens Share, and in it the exports and the embedding.
func (t *tab) ShareFurther() {
	t.tb.Helper()
	t.Click("#share-open")
	t.Click("#share-further summary")
}

// Expect fails the test unless an element's text has every one of the parts.
func (t *tab) Expect(selector string, parts ...string) {
	t.tb.Helper()
	text := t.Text(selector)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.tb.Errorf("%s says %q, want %q in it", selector, text, part)
		}
	}
}

// Holds fails the test unless an InLab condition is true now.
func (t *tab) Holds(condition string) {
	t.tb.Helper()
	var holds bool
	if t.InLab("Boolean("+condition+")", &holds); !holds {
		t.tb.Errorf("not true: %s", condition)
	}
}

// Lettering is every word drawn on a panel's charts.
func (t *tab) Lettering(panel string) (words string) {
	t.tb.Helper()
	t.InLab(`panels.`+panel+`.plots.flatMap((plot) => [plot.ground, plot.pen]).flatMap((pen) => pen.group.children()).map((mark) => mark.style.text ?? "").join(" ")`, &words)
	return words
}

// OnMap is where a pair of parameter values lies in the window.
func (t *tab) OnMap(across, up float64) point {
	t.tb.Helper()
	var pixel [2]float64
	t.InLab(fmt.Sprintf("panels.surface.plot.at(%v, %v)", across, up), &pixel)
	corner := t.Box("#surface .plot")
	return point{corner.X + pixel[0], corner.Y + pixel[1]}
}

// Likeness describes all that the lab shows, the charts' pixels included, once it holds still.
func (t *tab) Likeness() (parts map[string]string) {
	t.tb.Helper()
	// A network's code, and then some of its charts, come after the run. A chart is asked for once its panel has been laid out.
	t.WaitInLab("!picture.scene.network || panels.network")
	t.Eval(someFrames, nil)
	t.WaitFor(`![...document.querySelectorAll("#lab [aria-busy=true]")].some((part) => part.checkVisibility())`)
	t.Eval(`(async () => {
		await document.fonts.ready;
		await `+someFrames+`;
		const parts = {};
		for (const id of ["verdict", "remarks", "step-count", "numbers", "compare", "equation"]) parts[id] = document.getElementById(id).textContent;
		for (const plots of document.querySelectorAll(".plots")) {
			if (!plots.checkVisibility()) continue;
			const pixels = [...plots.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()).join();
			parts[plots.id] = new Uint8Array(await crypto.subtle.digest("SHA-1", new TextEncoder().encode(pixels))).join("");
		}
		return parts;
	})()`, &parts)
	return parts
}

// ExpectSameWhenReopened fails the test unless a fresh load of the address looks as the page does now.
func (t *tab) ExpectSameWhenReopened() {
	t.tb.Helper()
	before := t.Likeness()
	link := "/?" + t.Settings().Encode()
	var pane string // the tab chosen is no part of a link
	t.Eval(`document.querySelector('#tabs [aria-pressed="true"]')?.dataset.pane ?? ""`, &pane)
	t.OpenLab(link)
	after := t.Likeness()
	other, isBehind := `#tabs [data-pane="`+pane+`"][aria-pressed="false"]`, false
	if t.Eval(fmt.Sprintf("!!document.querySelector(%q)?.checkVisibility()", other), &isBehind); isBehind {
		t.Click(other)
		after = t.Likeness()
	}
	for part := range after {
		if before[part] != after[part] {
			t.tb.Errorf("%s differs once %s is reopened:\n%s\n%s", part, link, before[part], after[part])
		}
	}
}

// WaitForText waits until an element shows some words.
func (t *tab) WaitForText(selector, words string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q)`, selector, words))
}
