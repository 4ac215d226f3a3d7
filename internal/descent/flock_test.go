package descent_test

import (
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/lab/labtest"
	"downhill/internal/random"
)

// A press on a map's cell must give the very run that the cell shows, even a chaotic one.
func TestEachRunOfAFlockTakesTheStepsThatItWouldAlone(t *testing.T) {
	const steps, runs = 12, 500
	tolerance := 0.0
	if runtime.GOARCH != "amd64" { // elsewhere Go fuses a product and a sum
		tolerance = 1e-6
	}
	chance, recipes := random.New(1, 0), []string{"", "&clip=0.5", "&warmup=5", "&schedule=cosine&warmup=3", "&weight_decay=0.1&beta2=0.8"}
	for i, query := range []string{
		"surface=rosenbrock", "surface=beale", "surface=cliff", "surface=rastrigin", "surface=parabola", "formula=x%2By", "formula=-x/3*y/4-(2*y-x)^4",
		"formula=sqrt(x^2%2By^2)-abs(3*x)*0.5", "data=three-points", "data=ten-points&l2=0.3&degree=2", "data=bowl&intercept=0",
	} {
		for k, optimizer := range optim.Optimizers {
			if optimizer.NeedsAllRows() {
				continue
			}
			link := query + "&steps=20&optimizer=" + optimizer.Name + recipes[(i+k)%len(recipes)]
			e, entries := labtest.Open(t, link), make([]descent.Entry, runs)
			if !descent.GoesAbreast(e.Problem, &e.Method) {
				t.Fatal(link, "does not go abreast")
			}
			share := func() float64 { return float64(chance.Next()%1000) / 1000 }
			for n := range entries {
				entries[n] = descent.Entry{Alpha: 1e-4 * (1 + share()), Beta: float64(n/60) / 10}
				for range e.Problem.Size() {
					entries[n].Start = append(entries[n].Start, share())
				}
			}
			flock := descent.NewFlock(e.Problem, &e.Method, entries)
			walk := func(_ *descent.Flock, advance func(bool)) {
				for step := range steps / 2 {
					advance(step == steps/2-1)
				}
			}
			flock.Walk(walk)
			flock.Keep(slices.DeleteFunc(random.Sequence(runs), func(n int) bool { return n%50 > 0 }))
			flock.Walk(walk)
			for at := range runs / 50 {
				m, n := e.Method, 50*at
				m.Start, m.Alpha, m.Beta = entries[n].Start, entries[n].Alpha, entries[n].Beta
				alone, err := descent.Descend(t.Context(), e.Problem, &m)
				if err != nil {
					t.Fatal(link, err)
				}
				got := append(descent.Gather(make([]float64, len(m.Start)), flock.Params, at), flock.Losses[at])
				if want := append(slices.Clone(alone.Params(steps)), alone.Losses[steps]); !floats.EqualApprox(got, want, tolerance) {
					t.Errorf("%s, run %d: %v, and alone %v", link, n, got, want)
				}
			}
		}
	}
}
