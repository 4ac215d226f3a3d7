package lesson

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/tune"
)

func goals() []*Screen {
	return slices.DeleteFunc(Screens(), func(s *Screen) bool { return s.Goal == nil })
}

func TestNoGoalIsMetByAnEmptiedBox(t *testing.T) {
	for _, s := range goals() {
		for _, name := range s.FreeSettings() {
			if judged(t, s, name+"=", Attempt{Final: true}).Met {
				t.Errorf("%s is met without %s", s.ID(), name)
			}
		}
	}
}

func TestNoGoalIsMetByAnAbsurdNumber(t *testing.T) {
	for _, s := range goals() {
		settings := []string{"", s.Goal.Solution}
		for _, preset := range s.Presets {
			settings = append(settings, preset.Set)
		}
		for _, name := range []string{"alpha", "l2", "stop_loss_change"} {
			if !slices.Contains(s.FreeSettings(), name) {
				continue
			}
			for _, changes := range settings {
				for _, power := range []int{-320, -100, -20, 4, 10, 17, 20, 100, 154, 155, 200, 307, 308} {
					link := Apply(Apply(s.Opening(), changes), name+"=1e"+strconv.Itoa(power))
					if report, err := s.Judge(t.Context(), bench, i18n.English, link, Attempt{}); err == nil && report.Met {
						t.Errorf("%s with %q is met by %s = 1e%d", s.ID(), changes, name, power)
					}
				}
			}
		}
	}
}

// These screens say that no α does it without another change. The others need one that the slider has.
func TestWhichGoalsTheSliderAloneMeets(t *testing.T) {
	for id, want := range map[string]bool{
		"scaling/round-bowl": false, "traps/momentum": false, "slope/close-in": false, "batches/calm": false,
		"one-step/shorter": true, "learning-rate/edge": true, "deep/alive": true, "edge/choose": true,
	} {
		s := screenAt(t, id)
		e, err := bench.Open(t.Context(), s.Opening())
		if err != nil {
			t.Fatal(err)
		}
		meets := func(rate float64) bool { return judged(t, s, "alpha="+number.Exact(rate), Attempt{}).Met }
		if got := slices.ContainsFunc(tune.NewSlider(e).Rates, meets); got != want {
			t.Errorf("%s: met by the slider alone is %v", id, got)
		}
	}
}

func TestReadingsTellAMiss(t *testing.T) {
	for _, c := range []struct {
		id, changes string
		need        int
		want        string
	}{
		{"one-step/shorter", "alpha=0.00199999", 1, "0.00199999"},
		{"one-step/shorter", "alpha=1e308", 0, "1"},
		{"slope/close-in", "optimizer=gd&alpha=1e308", 0, "∞"},
		// Ten steps of 0.2345283 leave 0.000317 to go, whose square is 1.00489e-7.
		{"slope/close-in", "alpha=0.2345283", 0, "1.005×10⁻⁷"},
	} {
		if got := judged(t, screenAt(t, c.id), c.changes, Attempt{}).Needs[c.need]; got != (Reading{Value: c.want}) {
			t.Errorf("%s with %s reads %+v, want %s and unmet", c.id, c.changes, got, c.want)
		}
	}
	if got := screenAt(t, "batches/calm").Goal.Needs[0].reading(i18n.English, 0.169712); got != "0.16971" {
		t.Errorf("a near miss of 0.1697 reads %s", got)
	}
}

func TestNotesFollowThePicture(t *testing.T) {
	for id, want := range map[string]string{
		"try-everything/map": "", "fog/minus": "", "losses/outlier": "", "traps/momentum": "",
		"one-step/worksheet": "log-loss", "one-step/better": "log-loss", "learning-rate/just-right": "log-loss", "learning-rate/too-large": "log-loss",
		"scaling/knife-edge": "log-loss", "stopping/false-stop": "log-loss",
		"scaling/standardise": "log-loss scaled", "scaling/units": "scaled", "logistic/sigmoid": "log-loss scaled", "logistic/gradient": "log-loss scaled",
		"adam/clip": "", "curvature/saddle": "negative", "hidden-layer/xor": "log-loss", "backpropagation/forward": "",
		"hidden-layer/units": "log-loss", "hidden-layer/twins": "log-loss", "hidden-layer/spirals": "", "deep/fading": "",
		"traps/two-valleys": "negative", "traps/other-start": "negative", "traps/saddle": "negative",
	} {
		s := screenAt(t, id)
		e, err := bench.Open(t.Context(), s.Opening())
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(s.Notes(e), " "); got != want {
			t.Errorf("%s has the notes %q, want %q", id, got, want)
		}
	}
}
