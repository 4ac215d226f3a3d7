package chart

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"downhill/internal/experiment"
	"downhill/internal/lab/labtest"
)

func open(t *testing.T, query string) *experiment.Experiment {
	t.Helper()
	e, err := labtest.New(nil).OpenQuery(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// area is the shoelace formula, in windows. Holes count against it.
func area(rings []Ring) (sum float64) {
	for _, ring := range rings {
		for i := 0; i < len(ring); i += 2 {
			next := (i + 2) % len(ring)
			sum += float64(ring[i]*ring[next+1]-ring[next]*ring[i+1]) / 2 / RingUnit / RingUnit
		}
	}
	return math.Abs(sum)
}

func sampled(count int, of func(x, y float64) float64) *field {
	f := &field{columns: count, rows: count}
	for i := range count * count {
		x, y := float64(i%count)/float64(count-1), float64(i/count)/float64(count-1)
		f.x, f.y, f.values = append(f.x, x), append(f.y, y), append(f.values, of(x, y))
	}
	return f
}

func TestOutlinesEncloseTheRightArea(t *testing.T) {
	radius := func(x, y float64) float64 { return math.Hypot(x-0.5, y-0.5) }
	for name, c := range map[string]struct {
		of    func(x, y float64) float64
		rings int
		area  float64
	}{
		"disc":           {func(x, y float64) float64 { return radius(x, y) - 0.3 }, 1, math.Pi * 0.09},
		"ring with hole": {func(x, y float64) float64 { return math.Abs(radius(x, y)-0.3) - 0.1 }, 2, math.Pi * (0.16 - 0.04)},
		"cut by edge":    {func(x, y float64) float64 { return math.Hypot(x, y) - 0.5 }, 1, math.Pi / 16},
		"all":            {func(_, _ float64) float64 { return -1 }, 1, 1},
		"none":           {func(_, _ float64) float64 { return 1 }, 0, 0},
		"half undefined": {func(x, _ float64) float64 { return math.Sqrt(x-0.5) - 1 }, 1, 0.5},
	} {
		if rings := sampled(101, c.of).below(0); len(rings) != c.rings || math.Abs(area(rings)-c.area) > 0.002 {
			t.Errorf("%s: %d rings around %v, want %d around %v", name, len(rings), area(rings), c.rings, c.area)
		}
	}
}

// A square grid would break these valleys into beads.
func TestBandsOfAKnifeEdgeValleyAreWholeAndOnTheirLevel(t *testing.T) {
	for _, query := range []string{"data=global-temperature", "data=temperatures", "data=ten-points", "data=penguins", "data=three-points&loss=absolute"} {
		e := open(t, query)
		plane, objective := NewPlane(t.Context(), e), e.Problem.Objective()
		bands, params := plane.Bands(), slices.Clone(plane.Anchor)
		for k, rings := range bands.Rings[1:] {
			if len(rings) != 1 {
				t.Fatalf("%s: band %d is in %d pieces", query, k, len(rings))
			}
			for i := 0; i < len(rings[0]); i += 2 {
				x, y := float64(rings[0][i])/RingUnit, float64(rings[0][i+1])/RingUnit
				if min(x, y) < 0 || max(x, y) > 1 {
					continue
				}
				// The level must be met within two pixels of a 500-pixel map.
				low, high := math.Inf(1), math.Inf(-1)
				for j := range 81 {
					loss := objective(plane.place(params, x+0.001*float64(j%9-4), y+0.001*float64(j/9-4)), nil)
					low, high = min(low, loss), max(high, loss)
				}
				if level := bands.Levels[k+1]; level < low || level > high {
					t.Errorf("%s: band %d at (%v, %v) has level %v, but the loss there is %v to %v", query, k, x, y, level, low, high)
				}
			}
		}
	}
}

func TestTheWindowHoldsStillWhileTheRateMoves(t *testing.T) {
	for _, example := range experiment.Examples {
		e := open(t, example.Query)
		if e.Network != nil { // its surface is sliced along its path
			continue
		}
		slow, ruinous := NewPlane(t.Context(), e.WithAlpha(1e-6)), NewPlane(t.Context(), e.WithAlpha(1e3))
		if slow.Window != ruinous.Window {
			t.Errorf("%s: the window moves from %v to %v", example.ID, slow.Window, ruinous.Window)
		}
		for k, j := range slow.Axes {
			if start := e.Method.Start[j]; start < slow.Window[k][0] || start > slow.Window[k][1] {
				t.Errorf("%s: the start is outside the window", example.ID)
			}
		}
	}
}

func TestArrowsAreTheGradient(t *testing.T) {
	arrows := NewPlane(t.Context(), open(t, "formula=x^2%2B3*x*y")).Arrows()
	for arrow := range slices.Chunk(arrows, 4) {
		if x, y := arrow[0], arrow[1]; math.Hypot(arrow[2]-(2*x+3*y), arrow[3]-3*x) > 1e-8 {
			t.Errorf("wrong arrow %v", arrow)
		}
	}
	if len(arrows) == 0 {
		t.Error("no arrows")
	}
}

func TestFitDrawsTheModelInTheDatasOwnUnits(t *testing.T) {
	e := open(t, "x=10,20,30&y=3,5,7&scale=standard")
	fit := NewFit(e)
	line := fit.Painter(e)(e.Problem.Best().Params)
	for k, x := range fit.Window[0] {
		if want := 1 + 0.2*x; math.Abs(line.Values[k]-want) > 1e-9 {
			t.Errorf("the line is at %v for x = %v, want %v", line.Values[k], x, want)
		}
	}
	if _, strayed := fit.Strayed(line); strayed {
		t.Error("the best line is said to have left the picture")
	}
	if furthest, strayed := fit.Strayed(Model{Values: Series{-1e40, 1e47}}); !strayed || furthest != 1e47 {
		t.Errorf("a wild line: furthest %v, strayed %v", furthest, strayed)
	}
}

func TestTestRowsAreNotDrawnUntilAskedFor(t *testing.T) {
	hidden, shown := NewFit(open(t, "data=wave&split=60,20,20")), NewFit(open(t, "data=wave&split=60,20,20&test=1"))
	if len(hidden.X) != 24 || len(shown.X) != 30 {
		t.Errorf("%d and %d points, want 24 and 30", len(hidden.X), len(shown.X))
	}
}

func TestJSONIsFiniteAndKeepsNamesAsText(t *testing.T) {
	text, err := json.Marshal(map[string]any{
		"series": Series{math.NaN(), math.Inf(-1), math.MaxFloat64, 1.0 / 3}, "option": Axes("</script>", "__f__(alert(1))__f__"),
	})
	var back struct{ Series []float64 }
	if err != nil || json.Unmarshal(text, &back) != nil || back.Series[3] != 0.3333333 {
		t.Fatalf("%s: %v", text, err)
	}
	if strings.Contains(string(text), "</script>") || !strings.Contains(string(text), `"__f__(alert(1))__f__"`) {
		t.Errorf("the names are not plain strings: %s", text)
	}
}
