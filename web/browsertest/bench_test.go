package browsertest

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

//go:embed testdata/timing.js
var timingScript string

// thousandSteps is a run with a full-length path in every panel.
const thousandSteps = "/?data=ten-points&steps=1000"

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// openForTiming waits for the page to have done what it does when idle.
func openForTiming(b *testing.B, link string, latency time.Duration) *tab {
	tab := newTab(b)
	tab.Latency(latency)
	tab.OpenLab(link)
	tab.Eval(timingScript, nil)
	time.Sleep(1500 * time.Millisecond)
	return tab
}

// BenchmarkSliderMove times single moves: the script, canvas painting included, and the wait
// from the input to the end of the next frame beside the same wait with no input.
func BenchmarkSliderMove(b *testing.B) {
	for name, link := range map[string]string{"linear": thousandSteps, "logistic": "/?data=temperatures", "100-features": "/?data=hundred-features&steps=1000"} {
		b.Run(name, func(b *testing.B) {
			tab := openForTiming(b, link, 0)
			var moves, idle struct{ Script, Frame []float64 }
			for b.Loop() {
				tab.Eval("timeMoves(true)", &moves)
				tab.Eval("timeMoves(false)", &idle)
			}
			b.ReportMetric(median(moves.Script), "script-ms")
			b.ReportMetric(median(moves.Frame), "to-frame-ms")
			b.ReportMetric(median(moves.Frame)/median(idle.Frame), "x-idle-frame")
		})
	}
}

// BenchmarkSteadyDrag counts the different pictures drawn per second while the thumb crosses the slider.
func BenchmarkSteadyDrag(b *testing.B) {
	for _, latency := range []time.Duration{0, 100 * time.Millisecond} {
		b.Run(fmt.Sprint("delay-", latency), func(b *testing.B) {
			var rate float64
			for b.Loop() {
				tab := openForTiming(b, thousandSteps, latency)
				tab.InLab("countUpdates(lab, 180, (i) => moveSlider(i))", &rate)
				tab.WaitInLab("picture.frame.alpha === picture.scene.slider.rates[179]")
			}
			b.ReportMetric(rate, "updates/s")
		})
	}
}

// BenchmarkSixPins counts the pictures drawn per second while stepping and while turning the 3D view.
func BenchmarkSixPins(b *testing.B) {
	pins := "&pin=alpha%3D" + strings.Join([]string{"0.001", "0.01", "0.03", "0.05", "0.052", "0.3%26optimizer%3Dadam"}, "&pin=alpha%3D")
	for _, c := range []struct{ name, view, change string }{
		{"step-map", "map", "at: i"}, {"step-slice", "slice", "at: i"}, {"step-3d", "3d", "at: i"}, {"turn-3d", "3d", "camera: `${2 * i},40`"},
	} {
		b.Run(c.name, func(b *testing.B) {
			tab := openForTiming(b, thousandSteps+pins+"&view="+c.view, 0)
			var rate float64
			for b.Loop() {
				tab.InLab("countUpdates(lab, 180, (i) => lab.drag({"+c.change+"}))", &rate)
			}
			b.ReportMetric(rate, "frames/s")
		})
	}
}

// BenchmarkFirstPlot opens the lab with an empty cache.
func BenchmarkFirstPlot(b *testing.B) {
	var times, sizes []float64
	for b.Loop() {
		tab := newTab(b)
		tab.Open("/")
		tab.WaitFor(`performance.getEntriesByName("first-plot").length`)
		var first [2]float64
		tab.Eval(`((plot) => [plot, performance.getEntries().filter((entry) => entry.responseEnd < plot).reduce((sum, entry) => sum + entry.transferSize, 0)])(
			performance.getEntriesByName("first-plot")[0].startTime)`, &first)
		times, sizes = append(times, first[0]), append(sizes, first[1]/1000)
	}
	b.ReportMetric(median(times), "first-plot-ms")
	b.ReportMetric(median(sizes), "KB")
}
