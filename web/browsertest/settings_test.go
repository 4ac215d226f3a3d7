package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"downhill/internal/experiment"
)

// Each setting of the form is changed on the page, from a link in which it applies, and must have its effect.
func TestEverySettingIsReachedFromThePage(t *testing.T) {
	const numbers = `document.querySelector("#numbers").textContent`
	cases := map[string]struct{ link, value, effect string }{
		"features":          {"data=penguins", "bill_length", `picture.scene.fit.kind === "boundary"`},
		"target":            {"data=penguins&model=linear", "bill_depth", `picture.scene.fit.names[1].includes("bill depth")`},
		"positive":          {"data=penguins&positive=male", "female", `picture.scene.fit.names[1].includes("female")`},
		"formula":           {"formula=x^2&start=1", "(x-2)^2", `picture.scene.maps[0].minima[0].at[0] === 2`},
		"condition":         {"surface=bowl&start=1,1", "50", `picture.scene.slider.limitLabel.includes("0.04")`},
		"model":             {"data=overlap&loss=log", "linear", `!picture.scene.fit.logistic`},
		"intercept":         {"", "0", `picture.scene.view === "slice" && picture.step.equation === "ŷ = 2.752·x"`},
		"hidden":            {"data=rings&start=1,2,3&steps=50", "3,2", `document.querySelector("#settings [name=activation]") && document.querySelector("#settings [name=start]").value === "random"`},
		"activation":        {"data=rings&hidden=2&steps=0&start=-1,0,0,-1,0,0,0,1,1", "relu", `Math.abs(picture.step.here[2] - Math.LN2) < 1e-4`},
		"init_scale":        {"data=rings&hidden=2&steps=0", "0", `Math.abs(picture.step.here[2] - Math.LN2) < 1e-4`},
		"degree":            {"start=1,1", "3", `picture.frame.weights.lines.length === 4`},
		"loss":              {"", "absolute", `picture.scene.slider.limitStop < 0`},
		"scale":             {"data=ten-points", "standard", `picture.scene.slider.limitLabel === "limit 2"`},
		"l2":                {"", "0.5", numbers + `.includes("λ")`},
		"split":             {"data=wave", "60,20,20", `picture.frame.path.validation`},
		"optimizer":         {"update=in-turn", "adam", numbers + `.includes("ε")`},
		"beta":              {"optimizer=momentum", "0.55", numbers + `.includes("0.55")`},
		"schedule":          {"", "cosine", numbers + `.includes("cos")`},
		"decay":             {"schedule=exponential", "0.5", `picture.frame.verdict === "stalled"`},
		"beta2":             {"optimizer=lion", "0.77", numbers + `.includes("0.77")`},
		"weight_decay":      {"optimizer=adamw", "0.75", `document.querySelector("#verdict").textContent.includes("within about 1.333")`},
		"clip":              {"update=in-turn&at=0", "0.5", `Math.abs(Math.hypot(picture.step.next[0] - picture.step.here[0], picture.step.next[1] - picture.step.here[1]) - 0.15) < 1e-5`},
		"every":             {"schedule=step&at=7", "3", numbers + `.includes("0.075")`},
		"warmup":            {"", "4", numbers + `.includes("0.075")`},
		"update":            {"", "in-turn", numbers + `.includes("′")`},
		"start":             {"", "random", `picture.scene.start.every((value) => Math.abs(value) < 1)`},
		"batch":             {"", "5", `picture.scene.pass === 3`},
		"shuffle":           {"batch=3&at=0", "1", `!` + numbers + `.includes("batch: 1, 2, 3.")`},
		"seed":              {"start=random", "7", `picture.scene.pin.includes("seed=7")`},
		"steps":             {"", "5", `picture.last === 5`},
		"stop_loss":         {"", "1", `picture.last < 60 && picture.step.here[2] < 1`},
		"stop_loss_change":  {"", "0.1", `document.querySelector("#verdict-bar").textContent.includes("stop rule")`},
		"stop_param_change": {"", "0.01", `picture.frame.marks[0].step === picture.last`},
		"mark_stops":        {"stop_loss=1", "1", `picture.last === 60 && picture.frame.marks.length === 4`},
		"axes":              {"degree=2&alpha=0.1", "0", `picture.scene.maps[0].names[0] === "intercept b"`},
		"fog":               {"", "1", `panels.surface.plot.ground.group.getClipPath()`},
		"arrows":            {"", "1", `picture.scene.maps[0].arrows.length > 0`},
		"search":            {"", "1", `document.querySelector("#surface-panel").textContent.match(/Grid: 1600 evaluations.*Descent: \d+ evaluations/s)`},
		"grid":              {"search=1", "10", `document.querySelector("#surface-panel").textContent.includes("Grid: 100 evaluations")`},
		"test":              {"data=wave&split=60,20,20", "1", `document.querySelector("#held-out").textContent.includes("Test loss")`},
	}
	tab := newTab(t)
	for _, s := range experiment.Settings {
		if s.Group == "" {
			continue
		}
		c, known := cases[s.Name]
		if !known {
			t.Errorf("no case for the setting %s", s.Name)
			continue
		}
		tab.OpenLab("/?" + c.link)
		tab.Click("#settings-toggle")
		control := `#settings [name="` + s.Name + `"]`
		var kind string
		switch tab.Eval(tab.element(control)+".type", &kind); {
		case kind == "checkbox":
			tab.Click(control + `[value="` + c.value + `"]`)
		case strings.HasPrefix(kind, "select"):
			tab.Pick(control, c.value)
		default:
			tab.Type(control, c.value+kb.Enter)
		}
		tab.WaitInLab(c.effect)
		if got := tab.Settings().Get(s.Name); !strings.HasPrefix(got, c.value) {
			t.Errorf("the address has %s=%s, want %s", s.Name, got, c.value)
		}
	}
}

func TestASettingThatDoesNotApplyIsNotShown(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?surface=himmelblau")
	tab.Holds(`!document.querySelector("#settings :is([name=beta], [name=batch], [name=scale], [name=decay])")`)
}

func TestTheDiagnosisNamesTheCauseAndItsFixCures(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=global-temperature&alpha=0.0000001&start=0,0.001")
	tab.Expect("#verdict-bar", "The loss looks flat", "intercept b", "should be −15.41", "more steps", "“year” is not centred")
	tab.Click("#fix")
	tab.WaitForVerdict("converged")
	tab.WaitForSetting("scale", "standard")
	tab.Expect("#equation", "−15.41 + 0.007933")
}
