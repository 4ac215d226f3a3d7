package experiment

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"testing/synctest"
	"weak"

	"downhill/internal/descent"
)

func TestGateTurnsAwayHeavyWorkAndLetsLightWorkThrough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lab, finish := &Lab{gate: newGate()}, make(chan struct{})
		heavy := &lab.gate.heavy
		ask := func(ctx context.Context, cost float64, work func()) error {
			_, err := Rationed(ctx, lab, cost, func() (int, error) { work(); return 0, nil })
			return err
		}
		ctx, leave := context.WithCancel(t.Context())
		started, results := make(chan struct{}, heavy.room), make(chan error, heavy.room)
		for range heavy.room {
			go func() { results <- ask(ctx, heavyCost, func() { started <- struct{}{}; <-finish }) }()
		}
		synctest.Wait()
		if len(started) != cap(heavy.working) {
			t.Errorf("%d heavy runs at once", len(started))
		}
		for cost, want := range map[float64]error{heavyCost: ErrBusy, mediumCost: nil, 1: nil} {
			if err := ask(t.Context(), cost, func() {}); !errors.Is(err, want) {
				t.Errorf("work of cost %v ends with %v", cost, err)
			}
		}
		leave()
		for range int(heavy.room) - cap(heavy.working) {
			if err := <-results; !errors.Is(err, context.Canceled) {
				t.Errorf("an abandoned wait ends with %v", err)
			}
		}
		close(finish)
		synctest.Wait()
		if err := ask(t.Context(), heavyCost, func() {}); err != nil || len(started) != cap(heavy.working) || heavy.present.Load() != 0 {
			t.Errorf("afterwards: %v, %d started, %d present", err, len(started), heavy.present.Load())
		}
	})
}

func TestAFixSearchThatIsTurnedAwayOrAbandonedIsNotKept(t *testing.T) {
	lab := NewLab(nil)
	e, err := lab.OpenQuery(t.Context(), "data=penguins&scale=standard&alpha=1e-9&steps=30000")
	if err != nil {
		t.Fatal(err)
	}
	o, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	lab.gate.medium.present.Add(lab.gate.medium.room)
	if _, err := o.Fix(t.Context()); !errors.Is(err, ErrBusy) {
		t.Errorf("with the lane full it ends with %v", err)
	}
	lab.gate.medium.present.Store(0)
	ctx, leave := context.WithCancel(t.Context())
	leave()
	if _, err := o.Fix(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("abandoned, it ends with %v", err)
	}
	if fix, err := o.Fix(t.Context()); fix == nil {
		t.Errorf("afterwards there is no fix: %v", err)
	}
}

func TestProblemsAndCostlyRunsAreShared(t *testing.T) {
	const query = "data=penguins&scale=standard&steps=5000"
	first := outcome(t, query)
	sameSteps := func(a, b *Outcome) bool { return &a.Run.Losses[0] == &b.Run.Losses[0] }
	if other := outcome(t, query+"&at=3&view=3d"); !sameSteps(other, first) {
		t.Error("another picture of the run repeats it")
	}
	if other := outcome(t, query+"&alpha=0.2"); sameSteps(other, first) || other.Problem != first.Problem {
		t.Error("another rate must share the problem and not the run")
	}
	for _, change := range []string{"&l2=1", "&degree=2", "&split=50,50", "&features=bill_depth", "&scale=minmax"} {
		if open(t, query+change).Problem == first.Problem {
			t.Errorf("%s shares the problem", change)
		}
	}
}

func TestLongSweepsAndLargeRunsWaitTheirTurn(t *testing.T) {
	lab := NewLab(nil)
	lab.gate.medium.present.Add(lab.gate.medium.room)
	for query, want := range map[string]error{"data=bowl": nil, "data=penguins&steps=10000": ErrBusy} {
		e, err := lab.OpenQuery(t.Context(), query)
		if err != nil || e.Cost() >= mediumCost {
			t.Fatalf("%s is no light run (%v)", query, err)
		}
		if _, err := e.Sweep(t.Context()); !errors.Is(err, want) {
			t.Errorf("with the lane full, the sweep of %s ends with %v", query, err)
		}
	}
	if e := open(t, "x=1,2&x=4,3&y=1,2&degree=15&steps=100000"); e.Cost() >= heavyCost || e.burden() < heavyCost {
		t.Errorf("a quick run of over 100 MB costs %v and queues as %v", e.Cost(), e.burden())
	}
}

func TestAKeptRunLetsGoOfItsProblem(t *testing.T) {
	lab := NewLab(nil)
	problem := func() weak.Pointer[descent.Regression] {
		e, err := lab.OpenQuery(t.Context(), "data=penguins&steps=5000")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := e.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		return weak.Make(e.Regression)
	}()
	lab.problems = nil
	for range 20 { // the dropped cache's own goroutine ends only after a collection
		runtime.GC()
	}
	if problem.Value() != nil {
		t.Error("the problem outlives its own cache")
	}
	runtime.KeepAlive(lab)
}
