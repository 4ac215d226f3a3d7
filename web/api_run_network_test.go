package web

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/lab/labtest"
	"downhill/internal/ration"
)

const xorPoints = "x=0,0,1,1&x=0,1,0,1&y=0,1,1,0&model=logistic&fix=0"

func TestANetworkClaimsNoOptimum(t *testing.T) {
	api := newRunAPI(nil)
	for _, query := range []string{xorPoints + "&hidden=4&alpha=1", "x=1,2,3&y=0,1,2&model=softmax&scale=standard&alpha=1&fix=0"} {
		if got := api.run(t, query); got.Optimum != nil || got.Coefficients != nil || got.AlphaLimit != nil || got.Sharpness != nil || *got.Accuracy != 1 {
			t.Errorf("%s: %+v", query, got.runReply)
		}
	}
}

func TestANetworksPathIsWholeUpTo400000Numbers(t *testing.T) {
	api, query := newRunAPI(nil), "x=1,2,3&y=2,3,5&hidden=13&alpha=0.01&fix=0&steps=" // 40 parameters
	if got := api.run(t, query+"10000"); len(got.Path) != 10_001 {
		t.Errorf("the path has %d steps", len(got.Path))
	}
	if got := api.run(t, query+"10001"); len(got.Path) > 2500 || got.Path[len(got.Path)-1].Step != 10_001 {
		t.Errorf("the longer path has %d steps", len(got.Path))
	}
}

func TestAReplyHoldsWhatIsAskedFor(t *testing.T) {
	api, query := newRunAPI(nil), "formula=x^4&start=2&alpha=1&steps=3&at=0"
	if got := api.run(t, query); got.Fix == nil || len(got.Path) != 4 || got.Sharpness != nil {
		t.Errorf("by default: %+v", got)
	}
	if got := api.run(t, query+"&fix=0&path=ends&sharpness=1"); got.Fix != nil || len(got.Path) != 2 || got.Path[1].Step != 3 || string(got.Sharpness) != "48" {
		t.Errorf("on request: %+v", got)
	}
	if got := api.run(t, "formula=x^1.5&start=0&steps=0&path=ends&sharpness=1"); len(got.Path) != 1 || string(got.Sharpness) != "null" {
		t.Errorf("with no step, on an infinite curvature: %+v", got)
	}
	for _, name := range []string{"fix", "path", "sharpness"} {
		api.wantRefusal(t, query+"&"+name+"=maybe", name)
	}
}

func TestEveryMethodThatSuitsANetworkLowersItsLoss(t *testing.T) {
	changes := []string{
		"batch=16&shuffle=1", "split=60,20,20&test=1", "l2=0.001", "intercept=0&degree=2", "scale=minmax", "clip=0.1&warmup=10", "schedule=cosine",
		"activation=relu", "model=linear&loss=huber", "model=softmax", "model=softmax&hidden=none&degree=2&optimizer=newton",
	}
	for _, o := range optim.Optimizers {
		if o != optim.Newton {
			changes = append(changes, "optimizer="+o.Name)
		}
	}
	api := newRunAPI(nil)
	for _, change := range changes {
		if got := api.run(t, "data=rings&hidden=5&degree=1&alpha=0.03&steps=60&fix=0&path=ends&"+change); got.Steps != 60 || !(got.Path[1].Loss < got.Path[0].Loss) {
			t.Errorf("%s: from %v to %v in %d steps", change, got.Path[0].Loss, got.Path[1].Loss, got.Steps)
		}
	}
}

func TestANetworkStartsAtRandomByItsSeed(t *testing.T) {
	api := newRunAPI(nil)
	start := func(query string) []float64 { return api.run(t, "data=bowl&steps=0&fix=0&"+query).At.Params }
	usual, doubled := start("hidden=2"), start("hidden=2&init_scale=2")
	if !slices.Equal(usual, start("hidden=2&start=random&seed=1")) || slices.Equal(usual, start("hidden=2&seed=2")) || usual[1] == 0 || doubled[1] != 2*usual[1] {
		t.Errorf("it starts at %v, and at twice the scale %v", usual, doubled)
	}
	for _, query := range []string{"hidden=2&start=zero", "hidden=2&init_scale=0", "data=rings&model=softmax"} {
		if got := start(query); slices.Min(got) != 0 || slices.Max(got) != 0 {
			t.Errorf("%s starts at %v", query, got)
		}
	}
}

func TestSenselessNetworksAreRefusedByTheirSetting(t *testing.T) {
	api := newRunAPI(nil)
	for query, field := range map[string]string{
		"hidden=0": "hidden", "hidden=17": "hidden", "hidden=4,": "hidden", "hidden=2.5": "hidden", "hidden=1,1,1,1,1,1,1": "hidden", "hidden=16,16,16,16,16": "hidden",
		"hidden=4&activation=step": "activation", "hidden=4&init_scale=-1": "init_scale", "hidden=4&start=1,2": "start",
		"hidden=4&optimizer=newton": "optimizer", "hidden=4&update=in-turn": "update", "hidden=4&optimizer=line-search&batch=2": "batch",
		"x=1,2&y=0,16&model=softmax": "y", "x=1,2&y=0,0.5&model=softmax": "y", "x=1,2&y=-1,1&model=softmax": "y", "x=1,2&y=0,1&model=softmax&loss=huber": "loss",
		"data=hundred-features&hidden=1&degree=15": "degree", "data=rings&model=softmax&update=in-turn": "update", "data=bowl&model=softmax": "target",
	} {
		api.wantRefusal(t, query, field)
	}
}

func TestANetworkHasUpTo1000Parameters(t *testing.T) {
	api := newRunAPI(nil)
	if got := api.run(t, linkedPoints(2, 109)+"&hidden=9&fix=0"); len(got.At.Params) != 1000 {
		t.Errorf("it has %d parameters", len(got.At.Params))
	}
	if message := api.wantRefusal(t, linkedPoints(2, 110)+"&hidden=9", "hidden"); !strings.Contains(message, "1000") && !strings.Contains(message, "1,000") {
		t.Errorf("%q does not name the limit", message)
	}
}

// What a run allocates in all is more than it ever holds at once.
func TestANetworkAtTheLimitsStaysWithinItsClaimOnMemory(t *testing.T) {
	e := labtest.Open(t, linkedPoints(2, 109)+"&hidden=9&optimizer=momentum&alpha=1e-9&steps=100000")
	wantRoomFor(t, e)
	e.Method.Steps /= 10 // already long enough to let steps go
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := descent.Descend(t.Context(), e.Problem, &e.Method)
	runtime.ReadMemStats(&after)
	if taken, claim := int64(after.TotalAlloc-before.TotalAlloc), descent.RunBytes(e.Problem, &e.Method); err != nil || taken > claim*11/10 {
		t.Errorf("it takes %d bytes, and claims %d (%v)", taken, claim, err)
	}
}

func TestALargeBatchOfANetworkClaimsNoMoreThanItsTable(t *testing.T) {
	table, query := noisyTable(noisyColumns(100_000, 2, loss.Squared))
	e, err := labtest.New(everyID{table}).OpenQuery(t.Context(), query+"&data=large&hidden=16,16,16,16&batch=99999&steps=10")
	if err != nil {
		t.Fatal(err)
	}
	wantRoomFor(t, e)
}

// wantRoomFor fails unless the run fits in a quarter of the smallest budget that a server can have.
func wantRoomFor(t *testing.T, e *experiment.Experiment) {
	t.Helper()
	if claim := descent.RunBytes(e.Problem, &e.Method); claim > ration.LeastMemory/4 {
		t.Errorf("the run claims %d bytes", claim)
	}
}
