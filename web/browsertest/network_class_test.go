package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAClassIsAskedAboutANetwork(t *testing.T) {
	teacher := newTab(t)
	teacher.AllowFailedRequests()
	teacher.OpenLab(xorNetwork + "&at=0&beat=1&present=1")
	teacher.Click("#class-start")
	phone := joinedPhone(t, teacher.Server, shownCode(teacher), "Ann", "en")
	teacher.Click("#class-go")
	phone.Reads("network", "x₁ = 1")
	teacher.Click("#beat-2")
	phone.Reads("network", "δ = ")

	teacher.Click("#class-ask")
	teacher.Holds(`!document.querySelector("[data-asks=tap]").checkVisibility()`)
	teacher.Click("[data-asks=fate]")
	phone.Choose("converged")
	teacher.Sees("#ballot-how", "untrained")
	phone.Sees("#accuracy", "of 4 right")
	phone.WaitInLab("picture.at === 0 && picture.frame.path.steps.length === 1 && !picture.frame.verdict")
	for _, move := range []string{"Close voting", "Show the", "Reveal"} {
		teacher.Clicker(kb.PageDown, move)
	}
	phone.Sees("#accuracy", "4 of 4")
	teacher.Clicker(kb.PageDown, "Back to the lab")
	teacher.Sees("#class-status", "Phones follow")

	teacher.Click("#class-ask")
	teacher.Click("[data-asks=alpha]")
	phone.Sees("#ballot-how", "500")
	phone.Type("#ballot-first", "30")
	phone.Press(kb.Enter)
	teacher.Sees("#class-status", "Answered: 1 of 1")
	teacher.Clicker(kb.PageDown, "Close voting")
	teacher.Clicker(kb.PageDown, "Run them all")
	teacher.Sees("#ballot-fates", "bounces 1")
	phone.Reads("curve", "you")
	teacher.Reads("curve", "Ends above the chart: 1")
}

func TestAClassPicksItsStartsAndThenSeesTheBasins(t *testing.T) {
	teacher := newTab(t)
	teacher.AllowFailedRequests()
	teacher.OpenLab("/?surface=himmelblau&optimizer=momentum&alpha=0.005&steps=300&see=basins&pin=alpha%3D0.001&present=1")
	teacher.Click("#class-start")
	phone := joinedPhone(t, teacher.Server, shownCode(teacher), "Ann", "en")
	teacher.Click("#class-go")
	phone.WaitInLab("picture.pins.length === 1")
	teacher.Click("#class-ask")
	teacher.Click("[data-asks=start]")
	phone.Sees("#ballot", "Optimiser: momentum")
	for _, viewer := range []*tab{teacher, phone} {
		viewer.Sees("#basins-key", "guess first")
		viewer.Holds(`!document.querySelector("#pins-lost").checkVisibility()`)
	}
	teacher.Clicker(kb.PageDown, "Close voting")
	teacher.Clicker(kb.PageDown, "Run them all")
	for _, viewer := range []*tab{teacher, phone} {
		viewer.Sees("#basins-key", "at one of 4 minima")
	}
}
