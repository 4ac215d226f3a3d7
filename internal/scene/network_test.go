package scene

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

func opened(tb testing.TB, link string) *experiment.Experiment {
	tb.Helper()
	e, err := bench.OpenQuery(tb.Context(), link)
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// With h = tanh(x₁ − 2x₂ + 0.3) and z = 3h, no flip or turn of the picture leaves it the same.
func TestPicturesShowEachUnitsOutputFromTheTopLeft(t *testing.T) {
	s := sceneOf(t, "data=xor&hidden=1&start=0.3,1,-2,0,3&at=0")
	hidden := func(x1, x2 float64) float64 { return math.Tanh(x1 - 2*x2 + 0.3) }
	output := func(x1, x2 float64) float64 { return 2/(1+math.Exp(-3*hidden(x1, x2))) - 1 }
	step, points, across, up := s.Frame.Step, s.Network.Tiles.Points, s.Fit.Window[0], s.Fit.Window[1]
	for name, c := range map[string]struct {
		letters string
		want    func(x1, x2 float64) float64
	}{"h": {step.Wiring.Tiles[:points], hidden}, "z": {step.Wiring.Tiles[points:], output}, "shading": {step.Model.Chances[0], output}} {
		side := int(math.Sqrt(float64(len(c.letters))))
		for i, letter := range c.letters {
			x1 := across[0] + (across[1]-across[0])*float64(i%side)/float64(side-1)
			x2 := up[1] - (up[1]-up[0])*float64(i/side)/float64(side-1)
			if got := float64(letter-'n') / 16; math.Abs(got-c.want(x1, x2)) > 0.51/16 {
				t.Fatalf("%s at (%v, %v) is drawn as %v, want %v", name, x1, x2, got, c.want(x1, x2))
			}
		}
	}
}

// A line through x = −2 and 2 has the Hessian diag(1, 4). From zero, y = 1 and 5 give it the gradient (−3, −4).
func TestHistoriesOfALine(t *testing.T) {
	e := opened(t, "x=-2,2&y=1,5&hidden=none&alpha=0.1&steps=3")
	for name, want := range map[string][]float64{"gradients": {5}, "sharpness": {4, 20}} {
		h, err := NewHistory(t.Context(), i18n.English, e, name, 0, 1)
		if err != nil || len(h.Lines) != len(want) || len(h.Steps) != 2 {
			t.Fatalf("%s: %+v, %v", name, h, err)
		}
		for k, line := range h.Lines {
			if math.Abs(line.Values[0]-want[k]) > 1e-9 {
				t.Errorf("%s starts at %v, want %v", line.Label, line.Values[0], want[k])
			}
		}
	}
}

func TestTheLimitOfSharpnessIsDrawnOnlyWhereItHolds(t *testing.T) {
	for settings, want := range map[string]string{"": "2/α", "optimizer=momentum&beta=0.5": "3/α", "optimizer=adam": "", "batch=4": "", "clip=1": ""} {
		if got := SharpnessLimit(opened(t, "data=sine&hidden=2&"+settings)); got != want {
			t.Errorf("%s: %q, want %q", settings, got, want)
		}
	}
}

func TestTheSliceHoldsTheShareThatItClaims(t *testing.T) {
	e := opened(t, "data=spirals&hidden=8,8&scale=standard&optimizer=adam&alpha=0.03&steps=400")
	o, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// No plane holds more of the variance of every step than that of the two largest eigenvalues.
	steps := mat.NewDense(401, e.Problem.Size(), nil)
	for step := range 401 {
		steps.SetRow(step, o.Run.Params(step))
	}
	var covariance mat.SymDense
	var eigen mat.EigenSym
	stat.CovarianceMatrix(&covariance, steps, nil)
	eigen.Factorize(&covariance, false)
	variances := eigen.Values(nil)
	most := 100 * floats.Sum(variances[len(variances)-2:]) / floats.Sum(variances)

	slice, err := NewPathMap(t.Context(), i18n.English, e)
	if err != nil {
		t.Fatal(err)
	}
	var claimed float64
	if _, err := fmt.Sscanf(slice.Map.Title, "slice: %f%% of the path", &claimed); err != nil || claimed > most || claimed < most-0.3 || most > 99 {
		t.Errorf("%q, but the best plane holds %v%%", slice.Map.Title, most)
	}
	if slice, err = NewPathMap(t.Context(), i18n.English, opened(t, "data=wave&hidden=6&alpha=30")); err != nil || !strings.Contains(slice.Map.Title, "first steps") {
		t.Errorf("a run that blows up has the slice %+v, %v", slice.Map, err)
	}
}

// BenchmarkNetworkReplies times the server's part of a new rate, and of what the page then asks for.
func BenchmarkNetworkReplies(b *testing.B) {
	for _, example := range experiment.Examples {
		if example.Group != "networks" {
			continue
		}
		e := opened(b, example.Query+"&at=100")
		rate := e.Method.Alpha
		for name, reply := range map[string]func() (any, error){
			"frame": func() (any, error) { rate *= 0.9999; return Frames(b.Context(), i18n.English, e, []float64{rate}) },
			"steps": func() (any, error) { return Steps(b.Context(), i18n.English, e, 0) },
			"chart": func() (any, error) {
				return NewHistory(b.Context(), i18n.English, e, firstHistory(e), 0, e.Method.Steps)
			},
			"slice": func() (any, error) { return NewPathMap(b.Context(), i18n.English, e) },
		} {
			b.Run(example.ID+"/"+name, func(b *testing.B) {
				var sent []byte
				for b.Loop() {
					body, err := reply()
					if err != nil {
						b.Fatal(err)
					}
					if sent, err = json.Marshal(body); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(len(sent))/1000, "KB")
			})
		}
	}
}
