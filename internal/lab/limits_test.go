package lab

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"weak"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/ration"
	"downhill/internal/tune"
)

func openIn(t *testing.T, lab *Lab, query string) *experiment.Experiment {
	t.Helper()
	e, err := lab.OpenQuery(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func runIn(t *testing.T, lab *Lab, query string) *experiment.Outcome {
	t.Helper()
	o, err := openIn(t, lab, query).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return o
}

const crawling = "data=penguins&scale=standard&alpha=1e-9&steps=30000"

func TestWorkStoppedByTheClockIsRefusedAndNotKept(t *testing.T) {
	lab := New(ration.New(ration.DefaultMemory), nil)
	o := runIn(t, lab, crawling)
	other, short := o.WithAlpha(2e-9), openIn(t, lab, crawling+"&steps=20")
	for _, c := range []struct {
		field string
		work  func() error
	}{
		{"steps", func() error { _, err := other.Run(t.Context()); return err }},
		{"steps", func() error { _, err := tune.FindFix(t.Context(), o); return err }},
		{"steps", func() error { _, err := tune.NewSweep(t.Context(), short); return err }},
		{"features", func() error { _, err := o.Replay(t.Context(), 20, 30); return err }},
		{"degree", func() error { _, err := lab.OpenQuery(t.Context(), crawling+"&degree=2"); return err }},
		{"grid", func() error {
			_, err := o.GridSearch(t.Context(), o.Method.Start, []int{0, 1}, model.Box{{0, 1}, {0, 1}})
			return err
		}},
	} {
		lab.clock = 0
		if stopped, ok := errors.AsType[*Overtime](c.work()); !ok || stopped.Field != c.field {
			t.Errorf("out of time, work on %s ends with %v", c.field, stopped)
		}
		lab.clock = ClockLimit
		if err := c.work(); err != nil {
			t.Errorf("with time, work on %s ends with %v", c.field, err)
		}
	}
	if again, _ := other.Run(t.Context()); again.Run.Steps() != 30000 {
		t.Errorf("the kept run has %d steps", again.Run.Steps())
	}
	if fix, err := tune.FindFix(t.Context(), o); fix == nil {
		t.Errorf("afterwards there is no fix: %v", err)
	}
}

func TestAbandonedWorkStopsAndIsNotKept(t *testing.T) {
	o := runIn(t, New(ration.New(ration.DefaultMemory), nil), crawling)
	ctx, leave := context.WithCancel(t.Context())
	leave()
	if _, err := tune.FindFix(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("a search ends with %v", err)
	}
	if moves, err := o.Run.Moves(ctx, 20, 30); moves != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("a replay gives %d moves and %v", len(moves), err)
	}
	if fix, err := tune.FindFix(t.Context(), o); fix == nil {
		t.Errorf("afterwards there is no fix: %v", err)
	}
}

func TestProblemsAndCostlyRunsAreShared(t *testing.T) {
	const query = "data=penguins&scale=standard&steps=50000"
	lab := New(ration.New(ration.DefaultMemory), nil)
	first := runIn(t, lab, query)
	sameSteps := func(a, b *experiment.Outcome) bool { return &a.Run.Losses[0] == &b.Run.Losses[0] }
	if other := runIn(t, lab, query+"&at=3&view=3d"); !sameSteps(other, first) {
		t.Error("another picture of the run repeats it")
	}
	if other := runIn(t, lab, query+"&alpha=0.2"); sameSteps(other, first) || other.Problem != first.Problem {
		t.Error("another rate must share the problem and not the run")
	}
	for _, change := range []string{"&l2=1", "&degree=2", "&split=50,50", "&features=bill_depth", "&scale=minmax"} {
		if openIn(t, lab, query+change).Problem == first.Problem {
			t.Errorf("%s shares the problem", change)
		}
	}
}

// manyRows is one upload of 100,000 rows, under any id.
type manyRows struct{}

func (manyRows) Has(string) bool                 { return true }
func (manyRows) MostBytes(string) (int64, error) { return 0, nil }

func (manyRows) Get(string) (*dataset.Table, error) {
	return dataset.NumberTable([]string{"a", "b", "y"}, dataset.Clouds.Generate(100_000, 1, 1)), nil
}

func TestAProblemTooLargeForTheBudgetIsRefused(t *testing.T) {
	_, err := New(ration.New(ration.LeastMemory), manyRows{}).OpenQuery(t.Context(), "data=any&degree=15&steps=1")
	if refusal, ok := errors.AsType[*i18n.Refusal](err); !ok || refusal.Field != "degree" || refusal.Message.ID != "refuse.memory" {
		t.Error(err)
	}
}

func TestAKeptRunLetsGoOfItsProblem(t *testing.T) {
	lab := New(ration.New(ration.DefaultMemory), nil)
	e := openIn(t, lab, "data=penguins&steps=50")
	kept, err := lab.keptRun(t.Context(), e)
	problem := weak.Make(e.Regression)
	for range 20 { // a dropped cache's own goroutine ends only after a collection
		runtime.GC()
	}
	if err != nil || problem.Value() != nil {
		t.Errorf("the run keeps its problem alive (%v)", err)
	}
	runtime.KeepAlive(kept)
}
