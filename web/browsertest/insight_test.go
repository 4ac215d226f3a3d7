package browsertest

import (
	"strings"
	"testing"
	"time"
)

const narrowBowl = "/?surface=bowl&start=-2.6,1.2&steps=100&optimizer=momentum&alpha=0.3"

func TestOnePressTakesTheStepApartOrShowsTheCurvature(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab(narrowBowl)
	tab.Click("#see-step")
	tab.WaitForText("#surface-panel", "velocity carried from earlier steps")
	tab.Click("#see-curvature")
	tab.WaitForText("#surface-panel", "Condition number 10")
	tab.Expect("#surface-panel", "α = 0.3 < 0.38")
	for _, words := range []string{"carried velocity", "gradient's push", "move", "curvature 10"} {
		if got := tab.Lettering("surface"); !strings.Contains(got, words) {
			t.Errorf("the map says %q, without %q", got, words)
		}
	}
	tab.ExpectSameWhenReopened()
	tab.Click("#see-step")
	tab.Click("#see-curvature")
	tab.WaitFor(`!document.querySelector("#surface-panel").innerText.includes("Condition number")`)

	tab.OpenLab("/?warmup=20&alpha=0.2")
	if got := tab.Lettering("curve"); !strings.Contains(got, "α by step, up to 0.2") {
		t.Errorf("the loss chart says %q", got)
	}
	tab.Holds(`!document.querySelector("#beta-slider").checkVisibility()`)
}

func TestBetaMovesThePictureWithoutTheNetworkAndEndsOnItsOwnScene(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab(narrowBowl)
	tab.Hover(tab.Box("#beta-slider").At(0.5, 0.5))
	tab.WaitFor(`performance.getEntriesByType("resource").filter(({name}) => name.includes("beta_stop")).length >= 7`)
	tab.InLab(`lab.fetchBetasAround(0, () => true)`, nil)
	tab.Latency(300 * time.Millisecond)
	// The limit is 2(1 + β)/10, which α = 0.3 passes below β = 0.5.
	var verdicts string
	tab.Eval(`[70, 30].map((stop) => {
		const slider = document.querySelector("#beta-slider");
		slider.value = stop;
		slider.dispatchEvent(new Event("input"));
		return document.querySelector("#verdict").dataset.verdict + document.querySelector("#beta-value").textContent;
	}).join()`, &verdicts)
	if verdicts != "converged0.7,diverged0.3" {
		t.Errorf("a drag shows %s", verdicts)
	}
	tab.Expect("#numbers", "0.3")
	tab.Eval(`document.querySelector("#beta-slider").dispatchEvent(new Event("change"))`, nil)
	tab.Click("#pin")
	tab.WaitForText("#limit", "0.26")
	tab.WaitInLab(`picture.scene.pins[0]?.frame.verdict === "diverged"`)
	tab.Latency(0)
	tab.Eval(`history.go(-2)`, nil)
	tab.WaitForText("#beta-row", "0.9")
	tab.WaitForText("#limit", "0.38")
}
