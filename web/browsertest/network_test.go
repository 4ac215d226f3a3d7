package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const xorNetwork = "/?data=xor&hidden=4&steps=500"

// Reads waits until some words are drawn on a panel's chart.
func (t *tab) Reads(panel string, words ...string) {
	t.tb.Helper()
	for _, word := range words {
		t.WaitInLab(fmt.Sprintf(`panels.%s?.plot.pen.group.children().some((mark) => mark.style.text?.includes(%q))`, panel, word))
	}
}

// shadeAt tells the colour of the data chart's shading at a point: "blue", "amber" or "none".
func (t *tab) shadeAt(x1, x2 float64) (shade string) {
	t.tb.Helper()
	t.InLab(fmt.Sprintf(`((plot) => {
		const [r, , b, a] = plot.element.lastChild.getContext("2d").getImageData(...plot.at(%v, %v), 1, 1).data;
		return a < 40 ? "none" : b > r ? "blue" : "amber";
	})(panels.fit.plot)`, x1, x2), &shade)
	return shade
}

func TestXORGoesFromFailingToLearnt(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=xor")
	tab.Expect("#accuracy", "2 of 4 right")

	tab.Click("#way-in")
	tab.WaitForText("#accuracy", "4 of 4 right")
	tab.WaitForVerdict("converged")
	tab.Reads("network", "x₂", "h₄")
	tab.Reads("accuracies", "100")
	tab.WaitInLab("(({width, height}) => Math.abs(width - height) < 2)(panels.fit.plot.rect)") // both features run from 0 to 1
	for corner, want := range map[[2]float64]string{{0, 0}: "amber", {0, 1}: "blue", {1, 0}: "blue", {1, 1}: "amber"} {
		if got := tab.shadeAt(corner[0], corner[1]); got != want {
			t.Errorf("the corner %v is shaded %s, want %s", corner, got, want)
		}
	}

	// Quick presses all count, and one unit cannot learn XOR.
	for range 3 {
		tab.Click("#remove-unit-1")
	}
	tab.WaitForSetting("hidden", "1")
	tab.Expect("#equation", "2–1–1")
	tab.Holds(`!document.querySelector("#accuracy").innerText.includes("4 of 4")`)
	tab.Eval("history.back()", nil)
	tab.WaitForSetting("hidden", "2")
	tab.Reads("network", "h₂")
	tab.Pick("#network-activation", "relu")
	tab.WaitForSetting("activation", "relu")
}

// The numbers are worked by hand, from h₁ = tanh(0.5), h₂ = tanh(−0.25) and z = h₁ − h₂ on the row (1, 1), whose class is 0.
func TestTheWorkedStepLightsTheDiagramInBeats(t *testing.T) {
	tab := newTab(t)
	tab.Media("prefers-reduced-motion", "reduce")
	tab.OpenLab("/?data=xor&hidden=2&alpha=1&start=0,0.2,0.3,0,-0.5,0.25,0,1,-1")
	tab.Click(`[data-pane="numbers"]`)
	tab.Click("#beat-1")
	tab.Reads("network", "h₁ = 0.4621", "h₂ = −0.2449", "z = 0.707")
	tab.Expect("#numbers", "0.4621", "0.6697")
	if drawn := tab.Lettering("network"); strings.Contains(drawn, "δ") {
		t.Errorf("an error is drawn before its beat: %s", drawn)
	}
	tab.Click("#forward")
	tab.Reads("network", "δ = 0.6697", "δ₁ = 0.5267", "δ₂ = −0.6296")
	tab.Click("#forward")
	tab.Reads("network", "∂ℓ/∂w = 0.5267")

	// The keyboard chooses the weight h₁ → z.
	run(tab, "focus", chromedp.Focus("#network .plot"))
	tab.Press(kb.ArrowRight)
	tab.Reads("network", "∂ℓ/∂w = 0.3095")
	tab.Expect("#numbers", "h₁ → z", "0.3095")
	tab.Click("#beat-4")
	tab.Reads("network", "1 → ")
	tab.Click("#beat-4")
	tab.WaitForSetting("beat", "")

	tab.Resize(1024, 768)
	tab.OpenLab(xorNetwork + "&present=1&lang=ru")
	tab.Click(`[data-pane="numbers"]`)
	tab.WaitFor(`((sheet) => sheet.innerText.includes("Цепное правило") && sheet.scrollHeight <= sheet.clientHeight)(document.querySelector("#numbers .sheet"))`)
}

func TestANetworksChartsEndOnTheRightPicture(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=sine&hidden=4&scale=standard&alpha=0.2&steps=100")
	tab.Reads("sharpness", "2/α = 10")
	slider := tab.Box("#alpha-slider")
	tab.Drag(slider.At(0.2, 0.5), slider.At(0.5, 0.5), 12)
	tab.WaitInLab(`Math.abs(parseFloat(panels.sharpness.plot.pen.labels.find(({content}) => content.startsWith("2/α")).content.slice(6)) * picture.frame.alpha - 2) < 0.011`)
	tab.Click(`[data-pane="gradients"]`)
	tab.Reads("gradients", "layer 1", "output")
	tab.Click(`[data-pane="surface"]`)
	tab.Reads("surface", "% of the path")

	tab.ShareFurther()
	tab.WaitFor(`document.querySelector("#embed-code").value.includes("show=alpha,stepper,verdict,fit,curve,network")`)
	tab.Holds(`!document.querySelector('#embed-parts [value="accuracies"]').checkVisibility()`)
	tab.Press(kb.Escape)
	tab.Example("bowl")
	tab.WaitInLab("!picture.scene.network")
	tab.ShareFurther()
	tab.WaitFor(`document.querySelector("#embed-code").value.includes("show=alpha,stepper,verdict,surface,curve")`)
	tab.Holds(`!document.querySelector('#embed-parts [value="network"]').checkVisibility()`)

	// Huge weights leave gaps between their lines.
	tab.OpenLab("/?data=xor&hidden=16,16&init_scale=1000&steps=0")
	tab.Reads("network", "x₂")
	tab.WaitInLab(`((canvas) => {
		const {data} = canvas.getContext("2d").getImageData(canvas.width / 2, 0, 1, canvas.height);
		return data.filter((alpha, i) => i % 4 === 3 && alpha > 200).length < canvas.height / 4;
	})(panels.network.plot.element.lastChild)`)
}

func TestANetworkKeepsAHiddenFuture(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab(xorNetwork + "&at=2&hide=future")
	for _, chart := range []string{"accuracies", "sharpness"} {
		tab.Click(`[data-pane="` + chart + `"]`)
		tab.WaitInLab("panels." + chart + "?.plot.readings().rows.length")
		tab.Holds("panels." + chart + `.plot.readings().rows.every(({cells}) => cells[1] <= 2 || cells[0] === "2/α")`)
	}
	tab.Click(`[data-pane="surface"]`)
	tab.Reads("surface", "waits")
}

func TestAnUploadOfThreeClassesIsDrawnAndPredicts(t *testing.T) {
	table := "length,width,kind\n"
	for i := range 30 {
		table += fmt.Sprintf("%v,%v,%s\n", float64(i%3*10)+float64(i)/10, i%5, []string{"ant", "bee", "cat"}[i%3])
	}
	tab := newTab(t)
	tab.OpenLab("/")
	tab.dropFile("kinds.csv", table)
	tab.Click("#upload-run")
	tab.Reads("network", "bee")
	tab.Click("#add-layer")
	tab.WaitForSetting("hidden", "4")
	tab.Click("#predict-open")
	tab.Type("#predictor [name]", "22")
	tab.WaitForText("#prediction", "cat")
	tab.Expect("#prediction-remark", "ant", "bee")
}

func TestANetworkInEveryEngineOverPlainHTTP(t *testing.T) {
	amber := func(r, _, b int) bool { return r > b+40 }
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) {
			page := engine.open(t, newServer(t, classroomProxy(t)).addr)
			page.Open(xorNetwork + "&lang=en")
			page.Click("#add-unit-1")
			page.WaitForText("#equation", "2–5–1")
			retry(t, "the network", func() error {
				picture := page.Screenshot("network")
				for _, want := range []struct {
					selector string
					shade    shade
					share    float64
				}{{"#network", amber, 0.02}, {"#network", bluish, 0.02}, {"#fit", amber, 0.1}, {"#fit", bluish, 0.1}, {"#accuracies", pink, 0.003}} {
					if share := coverage(picture, page.Box(want.selector), want.shade); share < want.share {
						return fmt.Errorf("a colour covers %.3f of %s, want %v", share, want.selector, want.share)
					}
				}
				return nil
			})
			page.Click(`[data-pane="numbers"]`)
			page.Click("#beat-3")
			page.WaitForText("#step-count", "step 0 of")
			page.WaitForText("#numbers", "The chain rule")
		})
	}
}
