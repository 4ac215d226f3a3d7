package tune

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/lab/labtest"
	"downhill/internal/number"
	"downhill/internal/random"
)

var (
	gridSeed  = flag.Int("seed", 0, "above 0, holds other maps to ordinary runs, with every optimiser")
	cellsEach = flag.Int("cells", 4, "the most cells of each colour that a map is tried on")
)

// landscapes are the examples with two parameters, and formulas with a corner, an edge, a flat floor and no bottom.
func landscapes() []string {
	queries := []string{
		"formula=abs(x)%2By^2&steps=100", "formula=x-log(x)%2By^2&start=1,1&steps=100", "formula=(x-y)^2&steps=100", "formula=x^3-3*x%2By^2&steps=100",
		"formula=-exp(-x^2-y^2)&steps=100", "formula=x^2-y^2&steps=100", "data=bowl&loss=huber", "data=bowl&batch=4",
	}
	for _, example := range experiment.Examples {
		if example.Group == "surfaces" && example.ID != "surface-parabola" || slices.Contains([]string{"bowl", "ten-points", "three-points", "overlap"}, example.ID) {
			queries = append(queries, example.Query)
		}
	}
	return queries
}

// eachMethod gives every landscape some optimisers that suit it, with a random rate and recipe.
func eachMethod(t *testing.T, sight string, check func(t *testing.T, e *experiment.Experiment, chance *random.Source)) {
	recipes := []string{"", "", "", "", "&clip=1", "&warmup=20", "&schedule=cosine", "&schedule=step&every=30", "&schedule=exponential"}
	for i, query := range landscapes() {
		t.Run(query, func(t *testing.T) {
			t.Parallel()
			chance := random.New(uint32(100**gridSeed+i), 0)
			for k, optimizer := range optim.Optimizers {
				e, err := labtest.Shared.OpenQuery(t.Context(), query+"&optimizer="+optimizer.Name+pick(chance, recipes))
				if err != nil || !e.Offers(sight) || *gridSeed == 0 && (i+k)%3 > 0 {
					continue
				}
				check(t, with(t, e, Fix{"alpha": number.Exact(pick(chance, NewSlider(e).Rates[SliderStops/3:])), "steps": fmt.Sprint(min(e.Method.Steps, 300))}), chance)
			}
		})
	}
}

func pick[T any](chance *random.Source, from []T) T { return from[chance.Next()%uint64(len(from))] }

func with(t *testing.T, e *experiment.Experiment, changes Fix) *experiment.Experiment {
	t.Helper()
	changed, err := e.With(t.Context(), changes)
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

// someCells are a few of each kind of fate, so that the rare kinds are tried too.
func someCells(g *Grid, chance *random.Source) (cells []int) {
	for kind := diagnose.Wanders; kind <= diagnose.NoStart; kind++ {
		alike := slices.DeleteFunc(chance.Permutation(len(g.Fates)), func(i int) bool { return g.Fates[i].Kind != kind })
		cells = append(cells, alike[:min(*cellsEach, len(alike))]...)
	}
	return cells
}

// clicked holds a cell to the run that its settings give in a link, and returns that run if both rest.
func clicked(t *testing.T, e *experiment.Experiment, changes Fix, cell diagnose.Fate) *experiment.Outcome {
	t.Helper()
	e = with(t, e, changes)
	o, err := e.Run(t.Context())
	if (err != nil) != (cell.Kind == diagnose.NoStart) {
		t.Errorf("%s has a cell of kind %d, and the error %v", experiment.Encode(e.Query), cell.Kind, err)
	}
	if err != nil {
		return nil
	}
	rests := o.Arrived >= 0 && (o.Verdict.Cured() || o.Verdict == diagnose.Trapped)
	if rests != (cell.Kind == diagnose.Rests) || (o.Verdict == diagnose.Diverged) != (cell.Kind == diagnose.Diverges) {
		t.Errorf("%s is %s from step %d, in a cell of kind %d", experiment.Encode(e.Query), o.Verdict, o.Arrived, cell.Kind)
	}
	if !rests || cell.Kind != diagnose.Rests {
		return nil
	}
	return o
}

func TestABasinsCellIsTheFateOfTheRunFromItsMiddle(t *testing.T) {
	eachMethod(t, "basins", func(t *testing.T, e *experiment.Experiment, chance *random.Source) {
		b, err := NewBasins(t.Context(), e, chart.NewPlane(t.Context(), e).Window, true)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range someCells(b.Grid, chance) {
			start := make([]string, 2)
			start[e.Display.Axes[0]], start[e.Display.Axes[1]] = number.Exact(b.Across[cell%len(b.Across)]), number.Exact(b.Up[cell/len(b.Across)])
			o := clicked(t, e, Fix{"start": strings.Join(start, ",")}, b.Fates[cell])
			if o == nil {
				continue
			}
			place, isFloor := b.Places[b.Place[cell]], strings.Contains(t.Name(), "(x-y)")
			if place.Lowest != (o.Verdict == diagnose.Converged) || place.Saddle != o.Saddle || !isFloor && !floats.EqualApprox(place.Params, o.Target.Params, 0.01) {
				t.Errorf("%s is %s at %v, in the basin of %+v", experiment.Encode(o.Query), o.Verdict, o.Target, place)
			}
		}
	})
}

func TestANetworkThatIsTrappedIsSoOnTheAlphaBetaMap(t *testing.T) {
	e := labtest.Open(t, "data=xor&hidden=4&optimizer=momentum&init_scale=0&steps=50")
	a, err := NewAlphaBeta(t.Context(), e, true)
	if o := labtest.Outcome(t, experiment.Encode(e.Query)); err != nil || o.Verdict != diagnose.Trapped || !a.IsTrapped(0) {
		t.Error(err, o.Verdict, a.Fates[0])
	}
}

func TestRunsThatMisleadASurvey(t *testing.T) {
	for query, want := range map[string]diagnose.FateKind{
		"surface=beale&alpha=0.04083&start=0.02,1.69&steps=300":                                        diagnose.Diverges, // so steep that it seems to stand still
		"surface=beale&alpha=0.0894&start=1.27,0.19&steps=300":                                         diagnose.Diverges,
		"surface=double-well&alpha=501&optimizer=adadelta&start=0.84,-0.68&steps=100":                  diagnose.Diverges,
		"surface=beale&alpha=335&optimizer=adadelta&start=1.8,0.8&steps=300":                           diagnose.Diverges,
		"data=three-points&alpha=0.0149&optimizer=adamw&start=1.11,-1.48&steps=300":                    diagnose.Wanders,
		"formula=x-log(x)%2By^2&alpha=1.43&optimizer=nesterov&start=0.09,1.59&steps=100":               diagnose.Wanders,
		"formula=x^3-3*x%2By^2&alpha=0.0668&optimizer=adamw&start=-1.41,-0.28&steps=100":               diagnose.Wanders, // weight decay stops its fall
		"data=three-points&alpha=0.0873&optimizer=momentum&start=4.23,-0.49&steps=100":                 diagnose.Wanders, // it swings through the minimum
		"data=ten-points&alpha=0.0355&optimizer=adam&start=0.58,1.07&steps=100":                        diagnose.Rests,   // until just after a verdict stops looking
		"formula=(x-y)^2&alpha=0.213&optimizer=newton&warmup=20&start=2.91,-1.97&steps=100":            diagnose.Rests,
		"data=bowl&alpha=1.17&beta=0.16&optimizer=momentum&warmup=20&steps=300":                        diagnose.Diverges, // at rest when its warm-up ends
		"formula=x^3-3*x%2By^2&alpha=1.65&beta=0.9&optimizer=lion&steps=30":                            diagnose.Diverges,
		"surface=rastrigin&alpha=0.00909&beta=0.85&optimizer=momentum&start=1.7,-1.3&steps=100":        diagnose.Rests,    // only just before its last step
		"formula=x^3-3*x%2By^2&alpha=0.0178&optimizer=adagrad&clip=1&start=0.94,2.81&steps=100":        diagnose.Wanders,  // the bottomless side is over a ridge
		"formula=x^3-3*x%2By^2&alpha=1.65&optimizer=adam&beta=0.73&steps=100":                          diagnose.Diverges, // thrown out of the minimum
		"surface=himmelblau&alpha=0.0132&optimizer=nesterov&beta=0.78&clip=1&start=0,-1&steps=200":     diagnose.Rests,    // clipping keeps it near
		"formula=x^3-3*x%2By^2&alpha=0.00501&optimizer=adagrad&start=-0.94,2.44&steps=100":             diagnose.Wanders,
		"formula=x-log(x)%2By^2&alpha=1.19&optimizer=momentum&beta=0.08&warmup=20&start=1,1&steps=100": diagnose.Diverges, // it rises only in its last stretch
	} {
		plan := &gridPlan{
			from: labtest.Open(t, query), most: 8, set: func(*descent.Entry, float64, float64) {},
			axes: func(side int) (across, up []float64) { return make([]float64, side), make([]float64, side) },
		}
		if grid, err := plan.draw(t.Context(), false); err != nil || grid.Fates[0].Kind != want {
			t.Errorf("%s: %v, %+v", query, err, grid.Fates[0])
		}
	}
}

// Just past the limit a run grows so slowly that its last step shows nothing.
func TestTheBowlsMapDivergesExactlyPastMomentumsLimit(t *testing.T) {
	a, err := NewAlphaBeta(t.Context(), labtest.Open(t, "surface=bowl&condition=10&optimizer=momentum&start=-2.6,1.2&steps=40"), false)
	if err != nil || len(a.Fates) != AlphaBetaSide*AlphaBetaSide {
		t.Fatal(err)
	}
	for cell, fate := range a.Fates {
		alpha, beta := a.Across[cell%AlphaBetaSide], a.Up[cell/AlphaBetaSide]
		if isPast := 10*alpha > 2*(1+beta)+1e-9; isPast != (fate.Kind == diagnose.Diverges) {
			t.Errorf("α = %v and β = %v have a cell of kind %d", alpha, beta, fate.Kind)
		}
	}
}

func TestOneLateEscapeHasTheOtherRunsFollowedToo(t *testing.T) {
	e := labtest.Open(t, "surface=cliff&optimizer=nesterov&warmup=20&start=2.5,1.5&steps=300")
	a, err := NewAlphaBeta(t.Context(), e, false)
	if err != nil {
		t.Fatal(err)
	}
	row := slices.Index(a.Up, 0.95)
	for column, alpha := range a.Across {
		clicked(t, e, Fix{"alpha": number.Exact(alpha), "beta": "0.95"}, a.Fates[row*len(a.Across)+column])
	}
}

func TestAnAlphaBetaCellIsTheFateOfTheRunWithItsPair(t *testing.T) {
	eachMethod(t, "alpha-beta", func(t *testing.T, e *experiment.Experiment, chance *random.Source) {
		a, err := NewAlphaBeta(t.Context(), e, true)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range someCells(a.Grid, chance) {
			o := clicked(t, e, Fix{"alpha": number.Exact(a.Across[cell%len(a.Across)]), "beta": number.Exact(a.Up[cell/len(a.Across)])}, a.Fates[cell])
			if o != nil && (o.Arrived != a.Fates[cell].Arrived || (o.Verdict == diagnose.Trapped) != a.IsTrapped(cell)) {
				t.Errorf("%s is %s from step %d, in the cell %+v", experiment.Encode(o.Query), o.Verdict, o.Arrived, a.Fates[cell])
			}
		}
	})
}
