package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/performance"

	"downhill/internal/experiment"
)

// onNetworks runs a benchmark on each example of a network, and on one about as large as the lab allows.
func onNetworks(b *testing.B, bench func(b *testing.B, tab *tab)) {
	largest := experiment.Example{ID: "largest", Group: "networks", Query: "data=spirals&hidden=12,12,12,14,14,14&scale=standard&steps=500"}
	for _, example := range append([]experiment.Example{largest}, experiment.Examples...) {
		if example.Group == "networks" {
			b.Run(example.ID, func(b *testing.B) {
				tab := openForTiming(b, "/?"+example.Query, 0)
				tab.WaitFor(`document.querySelector("#zones div")`)
				call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
				bench(b, tab)
			})
		}
	}
}

// BenchmarkNetworkNewRate times a rate that nobody has run before, from the input to the end of the frame that shows its run.
func BenchmarkNetworkNewRate(b *testing.B) {
	onNetworks(b, func(b *testing.B, tab *tab) {
		var times []float64
		for b.Loop() {
			for range 15 {
				var took float64
				tab.InLab("timeChange(lab, {alpha: (picture.frame.alpha * 0.9871).toPrecision(6)})", &took)
				times = append(times, took)
				tab.WaitFor(`!document.querySelector(".panel[aria-busy=true]")`)
			}
		}
		b.ReportMetric(median(times), "ms")
	})
}

// BenchmarkNetworkDrag counts the pictures drawn per second as the thumb first crosses the slider, and once it has been there and back.
func BenchmarkNetworkDrag(b *testing.B) {
	onNetworks(b, func(b *testing.B, tab *tab) {
		drag := func(stop string, end int) (rate float64) {
			tab.InLab("countUpdates(lab, 180, (i) => moveSlider("+stop+"))", &rate)
			tab.WaitInLab(fmt.Sprintf("picture.frame.alpha === picture.scene.slider.rates[%d]", end))
			return rate
		}
		first := drag("i", 179)
		drag("179 - i", 0)
		var warm []float64
		for b.Loop() {
			warm = append(warm, drag("i", 179), drag("179 - i", 0))
		}
		b.ReportMetric(first, "first-updates/s")
		b.ReportMetric(median(warm), "warm-updates/s")
	})
}

// BenchmarkNetworkStepping asks for a new step in every frame. The main thread's own time tells the room left on a busy machine.
func BenchmarkNetworkStepping(b *testing.B) {
	const steps = 180
	onNetworks(b, func(b *testing.B, tab *tab) {
		var rates, costs []float64
		for b.Loop() {
			var rate float64
			began := busyTime(tab)
			tab.InLab(fmt.Sprintf("countUpdates(lab, %d, (i) => lab.drag({at: (%d + i) %% picture.last}))", steps, steps*len(rates)), &rate)
			rates, costs = append(rates, rate), append(costs, (busyTime(tab)-began)/steps)
		}
		b.ReportMetric(median(rates), "frames/s")
		b.ReportMetric(median(costs), "ms/step")
	})
}
