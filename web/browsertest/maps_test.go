package browsertest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"
)

// waitForMap waits until a picture of many runs is as fine as it will get.
func waitForMap(tab *tab, name, words string) {
	tab.tb.Helper()
	tab.WaitFor(fmt.Sprintf(`(({ariaBusy, innerText} = {}) => ariaBusy === "false" && innerText.includes(%q))(document.querySelector("#%s-key") ?? undefined)`, words, name))
}

func setting(tab *tab, name string) float64 {
	value, _ := strconv.ParseFloat(tab.Settings().Get(name), 64)
	return value
}

func TestAPressOnABasinStartsARunThatEndsInIt(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?surface=double-well&start=1.5,1&alpha=0.05&steps=100")
	tab.WaitForVerdict("trapped")
	tab.Click("#see-basins")
	waitForMap(tab, "basins", "at a local minimum")
	left := tab.OnMap(-0.5, -0.8)
	tab.Drag(left, left, 0)
	tab.WaitForVerdict("converged")
	tab.WaitInLab(`Math.hypot(picture.scene.start[0] + 0.5, picture.scene.start[1] + 0.8) < 0.05`)

	tab.InLab(`lab.change({hide: "future", at: 0})`, nil)
	waitForMap(tab, "basins", "guess first")
	if key := tab.Text("#basins-key"); strings.Contains(key, "minimum") {
		t.Errorf("the key gives the future away: %s", key)
	}
}

func TestAPressOnTheAlphaBetaMapOrTheRangeTestSetsTheRatesOnAProjector(t *testing.T) {
	tab := newTab(t)
	tab.Resize(1024, 768)
	tab.OpenLab(narrowBowl + "&present=1")
	press := func(panel, id string, across, up float64) {
		var pixel [2]float64
		tab.InLab(fmt.Sprintf("panels.%s.plot.at(%v, %v)", panel, across, up), &pixel)
		corner := tab.Box(id + " .plot")
		at := point{corner.X + pixel[0], corner.Y + pixel[1]}
		tab.Drag(at, at, 0)
	}
	tab.Click("#see-alpha-beta")
	waitForMap(tab, "alpha-beta", "diverges")
	tab.ExpectInView("#alpha-beta", "#alpha-beta-key", "#beta-slider")
	tab.Holds(`(({scrollHeight, clientHeight}) => scrollHeight <= clientHeight + 1)(document.querySelector("#alpha-beta-key"))`)
	press("alphaBeta", "#alpha-beta", 0.35, 0.2)
	tab.WaitForVerdict("diverged")
	tab.WaitForSetting("beta", "0.2")
	if alpha := setting(tab, "alpha"); alpha < 0.34 || alpha > 0.36 {
		t.Errorf("α is %v", alpha)
	}

	tab.Click("#see-range")
	waitForMap(tab, "range", "100 steps")
	press("range", "#range", -1, 0)
	tab.WaitForVerdict("converged")
	tab.WaitInLab(`Math.abs(picture.frame.alpha - 0.1) < 0.005`)
}

func TestAnOpenPictureStaysInSightWhenAnotherCloses(t *testing.T) {
	tab := newTab(t)
	tab.OpenLab("/?data=wave&hidden=6&steps=20&optimizer=momentum&see=range")
	waitForMap(tab, "range", "20 steps")
	tab.Click("#sweep-toggle")
	tab.Click("#sweep-toggle")
	tab.ExpectInView("#range")
	tab.Click("#see-alpha-beta")
	tab.WaitForSetting("see", "alpha-beta")
	tab.ExpectInView("#alpha-beta-panel")
}

func TestARaceOnAPhoneOpensItsTableOfStepsAndEvaluations(t *testing.T) {
	tab := newTab(t)
	tab.Phone()
	tab.OpenLab("/?surface=bowl&start=-2.6,1.2&steps=200")
	tab.Click(`[data-pane="tools"]`)
	tab.Click("#race")
	tab.WaitForText("#compare", "Evaluations")
	tab.ExpectInView("#compare")
	// One step of Newton's costs the gradient and the Hessian's two columns.
	if rows := tab.Rows(5); !strings.HasPrefix(rows[3].Results, "Converged 1 3 ") || !strings.Contains(rows[3].Name, "Newton") {
		t.Errorf("the table is %v", rows)
	}
	if words := tab.Lettering("surface"); !strings.Contains(words, "Adam") || strings.Contains(words, "α =") {
		t.Errorf("the map says %q", words)
	}
}

func TestARaceOnAProjectorHasLargeChartsAndCoversNothing(t *testing.T) {
	tab := newTab(t)
	for _, race := range []struct {
		link, first string
		runs        int
		height      float64
	}{
		{"surface=bowl&start=-2.6,1.2&steps=50", "#surface", 5, 280},
		{"data=xor&hidden=4&steps=20", "#network", 4, 150},
	} {
		tab.OpenLab("/?present=1&lang=ru&" + race.link)
		tab.Click("#race")
		tab.Rows(race.runs)
		for _, width := range []int64{1024, 1366} {
			tab.Resize(width, 768)
			tab.ExpectInView(race.first, "#curve", "#compare")
			tab.Holds(fitsWithoutScrolling("#compare"))
			for _, chart := range []string{race.first, "#curve"} {
				if box, table := tab.Box(chart), tab.Box("#compare"); box.Height < race.height || !apart(box, table) {
					t.Errorf("%s at %d px: %s is at %v, and the table at %v", race.link, width, chart, box, table)
				}
			}
		}
	}
	tab.ExpectInView("#fit", ".units .counter")
}

func TestARaceOnASmallLaptopKeepsItsNamesWholeAndItsChartsTall(t *testing.T) {
	tab := newTab(t)
	tab.Resize(1024, 768)
	for link, runs := range map[string]int{"surface=rosenbrock&start=-1.2,1&steps=50": 5, "data=xor&hidden=4&steps=20": 4} {
		tab.OpenLab("/?lang=ru&" + link)
		tab.Click("#race")
		tab.Rows(runs)
		tab.Holds(`((table) => table.scrollWidth <= table.clientWidth)(document.querySelector("#compare"))`)
		tab.Holds(`[...document.querySelectorAll("#compare tbody th")].every((name) => name.clientHeight < 3 * parseFloat(getComputedStyle(name).fontSize))`)
		if curve := tab.Box("#curve"); curve.Height < 150 {
			t.Errorf("%s: the loss chart is %v", link, curve)
		}
	}
}

// BenchmarkMapsThroughThePage times a press, with the code loaded and no reply kept, until the frames that show a coarse and a full map.
func BenchmarkMapsThroughThePage(b *testing.B) {
	for name, link := range map[string]string{"basins": "/?surface=himmelblau&alpha=0.0100%06d", "alpha-beta": "/?surface=bowl&optimizer=momentum&start=-2.6,1.200%06d"} {
		b.Run(name, func(b *testing.B) {
			var coarse, full []float64
			for b.Loop() {
				// Another start, or another rate, makes the address new.
				tab := openForTiming(b, fmt.Sprintf(link+"&steps=300&see=range", time.Now().UnixMicro()%1e6), 0)
				var took [2]float64
				tab.Eval(fmt.Sprintf("timeMap(%q)", name), &took)
				coarse, full = append(coarse, took[0]), append(full, took[1])
			}
			b.ReportMetric(median(coarse), "coarse-ms")
			b.ReportMetric(median(full), "full-ms")
		})
	}
}

func TestTwoPicturesShareAPhoneAboveALongVerdict(t *testing.T) {
	tab := newTab(t)
	tab.Phone()
	for _, picture := range []string{"alpha-beta", "range"} {
		tab.OpenLab("/?surface=beale&optimizer=momentum&alpha=0.5&lang=ru&see=basins," + picture)
		waitForMap(tab, picture, "1000")
		waitToSee(tab, "#surface;#"+picture+";#verdict-bar")
		for _, id := range []string{"#surface", "#" + picture} {
			if plot := tab.Box(id + " .plot"); plot.Height < 120 {
				t.Errorf("beside %s, %s is %.0f pixels high", picture, id, plot.Height)
			}
		}
	}
}
