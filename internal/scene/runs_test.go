package scene

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
)

var bench = labtest.New(nil)

func sceneOf(t *testing.T, link string, pins ...string) *Scene {
	t.Helper()
	e, err := bench.OpenQuery(t.Context(), link+"&"+url.Values{"pin": pins}.Encode())
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(t.Context(), i18n.English, e)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRunsAreNamedByAllThatDiffers(t *testing.T) {
	for _, c := range []struct{ link, pin, pinned, live string }{
		{"alpha=0.5", "", "α = 0.3", "α = 0.5"},
		{"optimizer=adam&scale=minmax", "beta=0.5", "α = 0.3, unscaled, plain descent", "α = 0.3, scaled to 0…1, Adam"},
		{"alpha=0.30001", "alpha=0.3", "α = 0.3", "α = 0.30001"},
		{"stop_loss=1", "alpha=0.3", "α = 0.3, Loss below: none", "α = 0.3, Loss below: 1"},
		{"alpha=0.5&alpha_until=4:1.2", "alpha=0.5", "α = 0.5", "α = 1.2 to step 4, then 0.5"},
		{"start=1.23456,-1.23451", "start=1.23456,-1.23452", "α = 0.3, Start: (1.235; −1.23452)", "α = 0.3, Start: (1.235; −1.23451)"},
		{"loss=absolute&show=fit", "loss=squared", "squared loss", "absolute loss"},
		{"x=1,2&y=1,2", "x=1,2&y=1,3", "α = 0.1, data version 1", "α = 0.1, data version 2"},
	} {
		s := sceneOf(t, c.link, c.pin+"&seed=1")
		if pin := s.Pins[0]; pin.Frame.Label != c.pinned || s.Frame.Label != c.live {
			t.Errorf("%s beside %s: %q and %q", c.pin, c.link, pin.Frame.Label, s.Frame.Label)
		}
	}
}

func TestAPinSharesItsLinksDataUnlessItHasItsOwn(t *testing.T) {
	s := sceneOf(t, "surface=bowl&condition=50&start=1,1", "start=1,1", "surface=bowl&start=1,1", "condition=2&start=1,1")
	// The loss at (1, 1) is (1 + condition)/2.
	for i, want := range []float64{25.5, 5.5, 1.5} {
		if got := s.Pins[i].Frame.Path.Loss[0]; got != want {
			t.Errorf("pin %d starts at the loss %v, want %v", i+1, got, want)
		}
	}
}

func TestOneRunSpeltTwoWaysIsOneRunOnOneMap(t *testing.T) {
	s := sceneOf(t, "data=penguins&features=body_mass&start=0,0&l2=0.10", "data=penguins&l2=0.1&shuffle=1")
	if len(s.Maps) != 1 || s.Pins[0].Identity != s.Identity || !s.Pins[0].OnData {
		t.Errorf("%d maps for %q and %q", len(s.Maps), s.Frame.Label, s.Pins[0].Frame.Label)
	}
}

func TestAnyTwoExamplesCanShareAPage(t *testing.T) {
	for i, example := range experiment.Examples {
		for _, view := range []string{"map", "3d", "slice"} {
			other := experiment.Examples[(i+7+len(view))%len(experiment.Examples)]
			maps := 2
			if example.Group == "networks" || other.Group == "networks" { // a network's surface stands alone
				maps = 1
			}
			if s := sceneOf(t, example.Query+"&steps=3&view="+view, other.Query+"&steps=3"); len(s.Maps) != maps || strings.Contains(s.Pins[0].Frame.Label, i18n.Missing) {
				t.Errorf("%s beside %s: %d maps, %s", other.ID, example.ID, len(s.Maps), s.Pins[0].Frame.Label)
			}
		}
	}
}

// The scripts' types have no null.
func TestNoFieldOfASceneIsNull(t *testing.T) {
	for _, example := range experiment.Examples {
		for _, view := range []string{"map", "3d", "slice"} {
			sent, err := json.Marshal(sceneOf(t, example.Query+"&steps=3&view="+view))
			if err != nil {
				t.Fatal(err)
			}
			for _, null := range regexp.MustCompile(`"(\w+)":null`).FindAllStringSubmatch(string(sent), -1) {
				if null[1] != "series" { // which only ECharts reads
					t.Errorf("%s as %s: %s", example.ID, view, null[0])
				}
			}
		}
	}
}

func TestAPinHasItsOwnFatesColourOrOneThatMeansNone(t *testing.T) {
	// It diverges, converges, creeps, converges, and diverges while asking for the colour of convergence.
	pins := []string{"alpha=2", "alpha=0.3", "alpha=0.001", "alpha=0.4", "alpha=3&colour=1"}
	for link, want := range map[string][]int{"": {2, 1, 0, 3, 4}, "hide=future": {3, 4, 5, 6, 7}} {
		var got []int
		for _, pin := range sceneOf(t, link, pins...).Pins {
			got = append(got, pin.Colour)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: colours %v, want %v", link, got, want)
		}
	}
}
