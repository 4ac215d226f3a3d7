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

func TestALineSearchNamesOnlyTheTrialsThatStandApart(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?surface=rosenbrock&start=-1.2,1&steps=10&alpha=1&optimizer=line-search&see=step&at=2")
	if got := tab.Lettering("surface"); !strings.Contains(got, "t = 0.0312 t = 0.0156") || strings.Contains(got, "t = 0.00195") {
		t.Errorf("the map says %q", got)
	}
	// From each named point, a line leads to its own name.
	tab.Holds(`picture.step.insight.parts.trials.every(({at, label}) => {
		const {plot} = panels.surface, [x, y] = plot.at(at[0], at[1]), name = plot.pen.labels.find(({content}) => content === label);
		return !name || plot.pen.paths.some(({trace}) => {
			const line = [], add = (...pixel) => line.push(pixel);
			trace({moveTo: add, lineTo: add, arc() {}, closePath() {}});
			return line.length === 2 && Math.hypot(line[0][0] - x, line[0][1] - y) < 1 && Math.abs(line[1][0] - name.x) < 50 && Math.abs(line[1][1] - name.y) < 12;
		});
	})`)
}

func TestLongWordsAndRatesAreWholeOnAPhone(t *testing.T) {
	tab := newTab(t)
	tab.Phone()
	tab.Resize(390, 844)
	tab.OpenLab("/?data=ten-points&optimizer=adamw&alpha=0.1&see=step,curvature&at=2&lang=ru")
	tab.WaitForText("#fix", "стандартизация")
	tab.Holds(fitsWithoutScrolling("#fix"))
	// Each remark is wider than half of the map, so they need lines of their own: two for the rates and one for the zoom.
	tab.Holds(`(([rates, zoom]) => Math.abs(rates.y - zoom.y) > 20)(["скорость для", "стрелки"].map((words) => panels.surface.plot.pen.labels.find(({content}) => content.startsWith(words))))`)
	tab.Type("#alpha", "0.00000183")
	tab.Holds(fitsWithoutScrolling("#alpha"))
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
