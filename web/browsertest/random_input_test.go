package browsertest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

var firstSeed, seedCount = flag.Uint64("first", 0, "the first seed of random input"), flag.Uint64("seeds", 4, "how many seeds of random input")

// Inputs come as fast as the browser takes them, with no wait for the picture.
func TestRandomInputEndsOnThePictureOfItsOwnLink(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			tab, random := newTab(t), rand.New(rand.NewPCG(seed, 0))
			tab.AllowFailedRequests()                     // some inputs are rightly refused
			tab.Media("prefers-reduced-motion", "reduce") // or a beat might be caught halfway across a network
			tab.OpenLab("/")
			tab.Click("#settings-toggle")
			for range 120 {
				actAtRandom(tab, random)
			}
			tab.Resize(1366, 768)
			tab.Drawn()
			tab.Eval(`(async () => {
				const {lab, stepper} = `+labModule+`;
				stepper.pause();
				document.querySelector("#cancel").click(); // or a race might end after the picture is taken
				// A refusal and a race's note take room from the map, and are no part of a link.
				lab.change({});
				document.querySelector("#rates-dismiss").click();
				for (const open of document.querySelectorAll('#lab [aria-expanded="true"]')) open.click();
			})()`, nil)
			tab.WaitInLab(`history.state.query === lab.query.toString().replaceAll("%2C", ",").replaceAll("%3A", ":")`)
			tab.ExpectSameWhenReopened()
		})
	}
}

func actAtRandom(tab *tab, random *rand.Rand) {
	// anyOf picks one of the visible matches, or undefined.
	anyOf := func(selector string) string {
		return fmt.Sprintf(`((all) => all[Math.floor(%v * all.length)])([...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()))`, random.Float64(), selector)
	}
	dragAcross := func(selector string) {
		box := tab.Box(selector)
		tab.Drag(box.At(random.Float64(), random.Float64()), box.At(random.Float64(), random.Float64()), 4)
	}
	oneOf := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	switch random.IntN(15) {
	case 0, 1:
		dragAcross("#alpha-slider")
	case 2:
		dragAcross(oneOf("#scrubber", "#surface"))
	case 3, 4:
		tab.Eval("document.activeElement.blur()", nil)
		tab.Press(oneOf(kb.ArrowLeft, kb.ArrowRight, kb.Home, kb.End, " ", "+", "-", "b", "v"))
	case 5, 6, 7:
		tab.Eval(anyOf(":is(.toolbar, .stepper, .tabs, .zoom, .segments, .foot, .compare, .verdict-bar, .rate) button:not([data-opens], [data-own]), [data-enlarges], #settings [type=checkbox]")+"?.click()", nil)
	case 8, 9:
		tab.Eval(fmt.Sprintf(`((menu) => { if (!menu) return; menu.selectedIndex = Math.floor(%v * menu.length); menu.dispatchEvent(new Event("change", {bubbles: true})); })(%s)`,
			random.Float64(), anyOf("#stride, #settings select")), nil)
	case 10:
		tab.Eval(fmt.Sprintf(`((box) => { if (!box) return; box.value = %q; box.dispatchEvent(new Event("change", {bubbles: true})); })(%s)`,
			oneOf("", "0", "1", "2", "3", "0,5", "1e9", "-1", "abc", "1,1", "random", "60,20,20"), anyOf("#alpha, .field [type=text]")), nil)
	case 11:
		// Back must stay on this page, whose first entry has no earlier one of its own.
		tab.Eval(`navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument && navigation.back().finished.catch(() => {})`, nil)
	case 12:
		tab.Resize(400+random.Int64N(1500), 600+random.Int64N(400))
	case 14:
		tab.Eval(fmt.Sprintf(`((all) => all[Math.floor(%v * all.length)].click())(document.querySelectorAll("#examples [data-example]"))`, random.Float64()), nil)
	case 13:
		if random.IntN(4) == 0 {
			tab.Eval("window.isOldPage = true", nil)
			tab.Leave(`document.querySelector('.languages [lang="` + oneOf("en", "ru", "zh") + `"]').click()`)
			tab.WaitFor("!window.isOldPage")
			tab.Drawn()
		}
	}
}
