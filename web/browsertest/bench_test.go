package browsertest

import (
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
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

// busyTime is the processor time that the page's main thread has used, in milliseconds.
func busyTime(tab *tab) float64 {
	metrics := call(tab, performance.GetMetrics, cdp.Empty{}).Metrics
	return 1000 * metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// BenchmarkDrag gives the main thread's time for each move of a mouse along the slider. Beside it, in turns, are
// the browser's own cost when the page ignores the slider, and the server at $BASELINE, such as http://127.0.0.1:8081/.
func BenchmarkDrag(b *testing.B) {
	const moves = 150
	for _, c := range []struct{ name, link, slider string }{
		{"one-picture", "/embed?data=bowl&steps=150&show=surface,alpha", "#alpha-slider"},
		{"whole-lab", thousandSteps, "#alpha-slider"},
		{"whole-lab-beta", thousandSteps + "&optimizer=momentum", "#beta-slider"},
	} {
		b.Run(c.name, func(b *testing.B) {
			tabs, costs := map[string]*tab{"ms/move": newTab(b), "browser-ms/move": newTab(b)}, map[string][]float64{}
			if baseline := os.Getenv("BASELINE"); baseline != "" && c.slider == "#alpha-slider" {
				tabs["baseline-ms/move"] = newTab(b)
				tabs["baseline-ms/move"].Server.URL = baseline
			}
			drag := func(tab *tab) {
				slider := tab.Box(c.slider)
				tab.Drag(slider.At(0.1, 0.5), slider.At(0.9, 0.5), moves)
			}
			for _, tab := range tabs {
				tab.Open(c.link)
				call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
				time.Sleep(1500 * time.Millisecond)
				drag(tab) // for the compiler to warm up
			}
			tabs["browser-ms/move"].Eval(`addEventListener("input", (event) => event.stopPropagation(), true)`, nil)
			for b.Loop() {
				for unit, tab := range tabs {
					began := busyTime(tab)
					drag(tab)
					costs[unit] = append(costs[unit], (busyTime(tab)-began)/moves)
				}
			}
			for unit, values := range costs {
				b.ReportMetric(median(values), unit)
			}
		})
	}
}
