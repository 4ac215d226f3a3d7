package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"downhill/internal/scene"
)

func mapReply[T any](tb testing.TB, app http.Handler, path, query string) (found T) {
	tb.Helper()
	reply := visit(app, path, query)
	if err := json.Unmarshal(reply.Body.Bytes(), &found); err != nil || reply.Code != http.StatusOK {
		tb.Fatalf("%s?%s: %d %s", path, query, reply.Code, reply.Body)
	}
	return found
}

func TestADoubleWellsBasinsMeetOnItsRidge(t *testing.T) {
	const ridge = 0.0754 // the middle root of 4x³ − 4x + 0.3
	app, query := newApp(t), "surface=double-well&alpha=0.02&steps=300&window=-1.5,1.5,-1,1"
	b := mapReply[scene.Basins](t, app, "/lab/basins", query)
	if len(b.Paints) != 128*128 || !b.Final || len(b.Minima) != 2 || b.Key[0].Words != "at the minimum 52%" || b.Key[1].Words != "at a local minimum 48%" {
		t.Fatalf("%d cells, %+v, %+v", len(b.Paints), b.Minima, b.Key)
	}
	for i, paint := range b.Paints {
		if x := b.Across[i%128]; (x < ridge) != (string(paint) == b.Minima[0].Paint) {
			t.Fatalf("x = %v is painted %c", x, paint)
		}
	}
	hidden := mapReply[scene.Basins](t, app, "/lab/basins", query+"&hide=minimum&glimpse=1")
	if hidden.Final || len(hidden.Minima) > 0 || len(hidden.Key) != 1 || hidden.Key[0].Detail != "" {
		t.Errorf("a glimpse with its minima hidden has %+v and %+v", hidden.Minima, hidden.Key)
	}
}

func TestMomentumDivergesJustBeyondTheLimitOnTheMap(t *testing.T) {
	a := mapReply[scene.AlphaBeta](t, newApp(t), "/lab/alpha-beta", "surface=bowl&start=-2.6,1.2&optimizer=momentum&steps=100")
	for i, paint := range a.Paints {
		alpha, beta := a.Across[i%64], a.Up[i/64]
		if share := alpha / (2 * (1 + beta) / 10); share > 1.0001 && paint != 'd' || share < 1 && paint == 'd' {
			t.Errorf("α = %v, β = %v is painted %c", alpha, beta, paint)
		}
	}
	// Polyak's best pair for curvatures 1 and 10 is α = 0.231, β = 0.27.
	if alpha, beta := a.Across[a.Fastest%64], a.Up[a.Fastest/64]; alpha < 0.19 || alpha > 0.26 || beta < 0.22 || beta > 0.38 {
		t.Errorf("the fastest is α = %v, β = %v", alpha, beta)
	}
}

func TestOnlyClassesThatCanBeSeparatedAreSaidToBe(t *testing.T) {
	app := newApp(t)
	for data, want := range map[string]string{"temperatures&steps=30": "separates the classes", "species&steps=200": "converges"} {
		a := mapReply[scene.AlphaBeta](t, app, "/lab/alpha-beta", "glimpse&scale=standard&optimizer=momentum&data="+data)
		if !strings.HasPrefix(a.Key[0].Words, want) {
			t.Errorf("%s: %s", data, a.Key[0].Words)
		}
	}
}

func TestTheRangeTestCallsNoLossTheLowestThatIsNot(t *testing.T) {
	app := newApp(t)
	// On x² each step multiplies x by 1 − 2α, so α = 0.5 is best, and in many steps a wide range is as good.
	for steps, want := range map[string]string{"1": "After 1 step the loss is lowest", "500": "is the smallest rate that reaches the lowest loss"} {
		found := mapReply[scene.RangeTest](t, app, "/lab/range", "surface=parabola&start=2&steps="+steps)
		if best := found.Rates[found.Sweep.Marked]; !strings.Contains(found.Note, want) || (steps == "1") != (best > 0.48 && best < 0.52) {
			t.Errorf("in %s steps: %s", steps, found.Note)
		}
	}
}

func TestAMapThatIsGivenUpIsNotServedToTheClass(t *testing.T) {
	const query = "surface=himmelblau&alpha=0.01&steps=300"
	app := newApp(t)
	whole := mapReply[scene.Basins](t, newApp(t), "/lab/basins", query)
	mapReply[scene.Basins](t, app, "/lab/basins", query+"&glimpse=1")
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	serve(app, httptest.NewRequestWithContext(ctx, http.MethodGet, "/lab/basins?"+query, nil))
	if again := mapReply[scene.Basins](t, app, "/lab/basins", query); again.Paints != whole.Paints {
		t.Error("the map differs after a cancelled request")
	}
}

func TestAMapThatMakesNoSenseIsRefusedWithItsReason(t *testing.T) {
	app := newApp(t)
	for target, want := range map[string]string{
		"basins?data=hundred-features":                                    "exactly two parameters",
		"basins?data=temperatures":                                        "a minimum to reach",
		"alpha-beta?optimizer=gd":                                         "has no β",
		"alpha-beta?data=spirals&hidden=16,16&optimizer=adam&steps=20000": "Use fewer steps",
	} {
		if reply := ask(app, http.MethodGet, "/lab/"+target, nil); reply.Code != http.StatusBadRequest || !strings.Contains(reply.Body.String(), want) {
			t.Errorf("%s: %d %s", target, reply.Code, reply.Body)
		}
	}
}
