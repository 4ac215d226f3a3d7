package experiment_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/lab/labtest"
	"downhill/internal/model"
)

func TestEveryExampleRunsAndKnowsItsName(t *testing.T) {
	for _, example := range experiment.Examples {
		if o := labtest.Outcome(t, example.Query); o.Example() != example.ID || o.Run.Steps() != o.Method.Steps {
			t.Errorf("%s calls itself %s, and ends at step %d", example.ID, o.Example(), o.Run.Steps())
		}
	}
}

func TestNamedSurfaces(t *testing.T) {
	known := map[string]struct {
		minima int
		at23   float64
	}{
		"parabola": {1, 4}, "bowl": {1, 47}, "double-well": {2, 18.6}, "saddle": {2, 15.25}, "rosenbrock": {1, 101}, "himmelblau": {4, 32},
		"beale": {1, 5.5*5.5 + 18.25*18.25 + 54.625*54.625}, "rastrigin": {25, 13}, "plateau": {1, 1.013 - math.Exp(-13)}, "cliff": {1, 3.3 + 2*math.Tanh(10)},
	}
	for _, named := range experiment.Surfaces {
		s := labtest.Open(t, "surface="+named.Name).Problem
		at, gradient := []float64{2, 3}[:s.Size()], make([]float64, s.Size())
		loss := s.Objective()(at, gradient)
		differences := fd.Gradient(nil, func(p []float64) float64 { return s.Objective()(p, nil) }, at, &fd.Settings{Formula: fd.Central})
		if want := known[named.Name]; len(s.(model.Hilly).Minima()) != want.minima || math.Abs(loss-want.at23) > 1e-12 || !floats.EqualApprox(gradient, differences, 1e-7) {
			t.Errorf("%s: minima %v, loss %v, gradient %v against %v", named.Name, s.(model.Hilly).Minima(), loss, gradient, differences)
		}
	}
}

// Printed links name these tables, so their numbers must stay as they are.
func TestBuiltinTablesNeverChange(t *testing.T) {
	want := map[string]uint32{
		"bowl":               0x681f3916,
		"ten-points":         0x1d53a9f1,
		"temperatures":       0x329d392f,
		"three-points":       0x1f3aa82a,
		"overlap":            0x997090c3,
		"penguins":           0xb5c0d6b2,
		"global-temperature": 0x3da07e7,
		"rings":              0x56057c48,
		"wave":               0x2364c3fb,
		"hundred-features":   0xe0e113be,
		"xor":                0x730364a9,
		"spirals":            0x17f8b62d,
		"sine":               0x4e4bcfd9,
		"species":            0xb5c0d6b2,
	}
	for _, builtin := range dataset.Builtins {
		sum := crc32.NewIEEE()
		for _, column := range builtin.Table().Columns {
			fmt.Fprintln(sum, column.Name, column.Values, column.Labels)
		}
		if sum.Sum32() != want[builtin.ID] {
			t.Errorf("%s has the checksum %#x", builtin.ID, sum.Sum32())
		}
	}
}

func TestTheMenuHasEveryTableAndSurface(t *testing.T) {
	var queries []string
	for _, builtin := range dataset.Builtins {
		queries = append(queries, "data="+builtin.ID)
	}
	for _, named := range experiment.Surfaces {
		queries = append(queries, "surface="+named.Name)
	}
	for _, query := range queries {
		id := labtest.Open(t, query).Example()
		if !slices.ContainsFunc(experiment.Examples, func(example experiment.Example) bool { return example.ID == id }) {
			t.Errorf("%s is not in the menu as %q", query, id)
		}
	}
}

func TestEncodeKeepsTheExperimentAndDropsTheRest(t *testing.T) {
	e := labtest.Open(t, "steps=5&utm=1&y=1;2,5&x=3,4&alpha=&steps=7&alpha_until=2:0.1")
	const want = "x=3,4&y=1%3B2,5&alpha_until=2:0.1&steps=5&steps=7"
	if got := experiment.Encode(e.Query); got != want || e.Method.Steps != 7 || e.Method.Alpha != 0.1 || !slices.Equal(labtest.Open(t, got).Source.Y, []float64{1, 2.5}) {
		t.Errorf("%s, with %+v", got, e.Method)
	}
}

func TestTheSeedFixesAllRandomness(t *testing.T) {
	const query = "data=wave&start=random&split=60,20,20&batch=4&shuffle=1&steps=50&seed="
	fresh, err := labtest.New(nil).OpenQuery(t.Context(), query+"5")
	if err != nil {
		t.Fatal(err)
	}
	again, err := fresh.Run(t.Context())
	first, other := labtest.Outcome(t, query+"5"), labtest.Outcome(t, query+"6")
	if err != nil || !slices.Equal(first.Run.Losses, again.Run.Losses) {
		t.Errorf("one seed gives two runs: %v", err)
	}
	if slices.Equal(first.Method.Start, other.Method.Start) || slices.Equal(first.Fitted.Fit().Sets[0], other.Fitted.Fit().Sets[0]) {
		t.Error("two seeds give one start or one split")
	}
}

func TestPinnedRunsShareTheDataAndKeepTheirMethod(t *testing.T) {
	pin := labtest.Open(t, "data=ten-points&optimizer=adam").Pin()
	e, err := labtest.Open(t, "data=ten-points&alpha=0.01").With(t.Context(), map[string]string{"pin": pin})
	if err != nil {
		t.Fatal(err)
	}
	pinned, err := e.Pinned(t.Context())
	if err != nil || len(pinned) != 1 || pinned[0].Problem != e.Problem || pinned[0].Method.Alpha != 0.04 || pinned[0].Method.Optimizer.Name != "adam" {
		t.Errorf("the pin %s gives %v, %v", pin, pinned, err)
	}
}

// With reads only what changes, and must give what opening the changed link would.
func TestWithAgreesWithTheChangedLink(t *testing.T) {
	e := labtest.Open(t, "data=wave&degree=2&loss=huber&split=60,20,20&alpha_until=5:0.2&start=1,2,3&stop_loss=0.1&shuffle=1&batch=3&optimizer=adam")
	for _, changes := range []experiment.Changes{
		{"loss": "", "split": "", "alpha_until": "", "start": "", "stop_loss": "", "shuffle": "", "batch": "", "optimizer": ""},
		{"alpha_until": "9:1", "stop_loss_change": "0.5", "mark_stops": "1", "start": "random"}, {"seed": "7"}, {"degree": "3", "start": ""},
		{"intercept": "0", "start": "zero", "scale": "standard"},
	} {
		got, err := e.With(t.Context(), changes)
		if err != nil {
			t.Fatal(err)
		}
		if want := labtest.Open(t, experiment.Encode(e.Changed(changes))); !reflect.DeepEqual(got.Spec, want.Spec) || got.Problem != want.Problem {
			t.Errorf("%v gives %+v, want %+v", changes, got.Spec, want.Spec)
		}
	}
}
