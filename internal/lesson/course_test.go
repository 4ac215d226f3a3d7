package lesson

import (
	"fmt"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/diagnose"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
)

var bench = labtest.New(nil)

func screenAt(t *testing.T, id string) *Screen {
	t.Helper()
	lesson, name, _ := strings.Cut(id, "/")
	s := Find(lesson, name)
	if s == nil {
		t.Fatalf("there is no screen %s", id)
	}
	return s
}

// judged is the report on a screen whose settings the student has changed.
func judged(t *testing.T, s *Screen, changes string, attempt Attempt) *Report {
	t.Helper()
	report, err := s.Judge(t.Context(), bench, i18n.English, Apply(s.Opening(), changes), attempt)
	if err != nil {
		t.Fatalf("%s with %q: %v", s.ID(), changes, err)
	}
	return report
}

// trialOf is the run that a student sees after making those changes.
func trialOf(t *testing.T, s *Screen, changes string) trial {
	t.Helper()
	return runOf(t, s.Settings(Apply(nil, changes)))
}

// variant is the screen's run with any changes, even those that it has no control for.
func variant(t *testing.T, id, changes string) trial {
	t.Helper()
	return runOf(t, Apply(screenAt(t, id).Opening(), changes))
}

func runOf(t *testing.T, query url.Values) trial {
	t.Helper()
	run, err := runTrial(t.Context(), bench, query)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// says holds a sentence of a lesson to the run, which the evidence tells of.
func says(t *testing.T, sentence string, holds bool, evidence ...any) {
	t.Helper()
	if !holds {
		t.Errorf("it is not so that %s: %v", sentence, evidence)
	}
}

func TestTheCourseIsValid(t *testing.T) {
	if paths, _ := files.ReadDir("course"); len(paths) != len(Course) {
		t.Errorf("Parts lists %d of the %d lessons", len(Course), len(paths))
	}
	for _, l := range Course {
		if err := l.Validate(t.Context(), bench); err != nil {
			t.Errorf("%s: %v", l.Name, err)
		}
		hasGoal := slices.ContainsFunc(l.Screens, func(s *Screen) bool { return s.Goal != nil })
		for _, s := range l.Screens {
			required, optional := s.textKeys()
			for _, key := range append(required, optional...) {
				if isSpare := key == "claim" || key == "hint" && s.Goal == nil; !isSpare && s.Texts.Say(i18n.English, key, nil) == "" {
					t.Errorf("%s has no %s", s.ID(), key)
				}
			}
		}
		if !hasGoal || len(l.Texts) != len(i18n.Languages) || Find(l.Name, "").Lesson != l {
			t.Errorf("%s needs a goal, every language and a name of its own", l.Name)
		}
	}
}

func TestTextsCallLessonsByTheirPresentNumbers(t *testing.T) {
	meant := map[string]string{"one-step/shorter": "scaling", "scaling/standardise": "logistic", "logistic/penalty": "learning-rate"}
	mention := regexp.MustCompile(`(?i)(?:lesson|урок\pL*) (\d+)|第 (\d+) 课`)
	for _, s := range Screens() {
		for _, found := range mention.FindAllStringSubmatch(fmt.Sprint(s.Texts), -1) {
			if first := Find(meant[s.ID()], ""); first == nil || strconv.Itoa(first.Lesson.Number) != found[1]+found[2] {
				t.Errorf("%s speaks of %s", s.ID(), found[0])
			}
		}
	}
}

func TestNoGoalIsMetByChangingTheProblem(t *testing.T) {
	for _, s := range Screens() {
		if s.Goal == nil {
			continue
		}
		for _, changes := range []string{
			"data=&surface=&x=1,2&y=0,0&start=0,0&model=&degree=1&split=", "data=&x=&y=&surface=parabola&start=0", "data=&x=&y=&surface=&formula=0*x*y-9",
			"condition=1", "steps=0", "split=80,10,10&seed=9", "loss=absolute&l2=1e-9&steps=0",
		} {
			report, err := s.Judge(t.Context(), bench, i18n.English, Apply(s.Opening(), changes), Attempt{})
			// Starting at 0,0 is the one change above that a screen with dials allows.
			if err == nil && report.Met && !slices.Contains(s.FreeSettings(), "start") {
				t.Errorf("%s is met by %s", s.ID(), changes)
			}
		}
		if s.Tool != Outlier && !slices.Equal(s.Settings(Apply(s.Opening(), "x=1,2&y=0,0"))["y"], s.Opening()["y"]) {
			t.Errorf("%s takes its data from the link", s.ID())
		}
	}
}

func TestWhatTheHintsSay(t *testing.T) {
	for _, c := range []struct {
		id, changes string
		met         bool
	}{
		{"one-step/shorter", "alpha=0.0001", false}, {"one-step/shorter", "alpha=0.01", false},
		{"learning-rate/edge", "alpha=0.01", false}, {"learning-rate/edge", "alpha=0.033", true},
		{"learning-rate/edge", "alpha=0.05", true}, {"learning-rate/edge", "alpha=0.052", false},
		{"scaling/round-bowl", "alpha=0.05", false}, {"scaling/round-bowl", "scale=standard", false},
		{"stopping/threshold", "stop_loss_change=1e-7", true}, {"stopping/threshold", "stop_loss_change=1e-12", false}, {"stopping/threshold", "stop_loss_change=", false},
		{"batches/calm", "schedule=exponential&alpha=0.1", true}, {"batches/calm", "alpha=0.1", false}, {"batches/calm", "batch=all", false},
		{"losses/drag", "y=1,1,1,1,1,1,1,1", false}, {"losses/drag", "y=1.2,1.9,3.1,4,4.8,6.1,7,-3", true},
		{"logistic/penalty", "l2=1", false},
		{"traps/other-start", "start=-1.04,0", false}, {"traps/other-start", "start=-1,-1.3", true},
		{"traps/momentum", "alpha=0.0195", false}, {"traps/momentum", "optimizer=adam", false}, {"traps/momentum", "optimizer=adam&alpha=0.1", true},
		{"overfitting/choose", "degree=1", false}, {"overfitting/choose", "steps=728", true},
		{"momentum/tune", "beta=0.6", false}, {"momentum/tune", "beta=0.77", true}, {"momentum/tune", "beta=0.83", true}, {"momentum/tune", "beta=0.95", false},
		{"momentum/map", "beta=0.75&alpha=0.025", true}, {"momentum/map", "beta=0.75&alpha=0.033", true}, {"momentum/map", "beta=0.75&alpha=0.036", false},
		{"adam/decay", "schedule=exponential", true}, {"adam/decay", "schedule=step", true},
		{"adam/warm-up", "warmup=3", false}, {"adam/warm-up", "warmup=24", true}, {"adam/warm-up", "warmup=60", true}, {"adam/warm-up", "warmup=200", false},
		{"adam/clip", "clip=0.5", true}, {"adam/clip", "clip=2", true}, {"adam/clip", "clip=15", false}, {"adam/clip", "clip=0.1", false},
		{"curvature/price", "optimizer=gd", false}, {"curvature/price", "optimizer=gd&alpha=0.13", true}, {"curvature/price", "optimizer=gd&alpha=0.17", true},
		{"hidden-layer/units", "hidden=2", false}, {"hidden-layer/units", "hidden=3", true}, {"hidden-layer/units", "hidden=none", false},
		{"deep/steeper", "activation=relu", true},
		{"deep/alive", "alpha=0.01", false}, {"deep/alive", "alpha=0.1", true}, {"deep/alive", "alpha=0.7", false},
		{"edge/choose", "alpha=0.2", false}, {"edge/choose", "alpha=0.27", true}, {"edge/choose", "alpha=0.33", true}, {"edge/choose", "alpha=1", false},
	} {
		if report := judged(t, screenAt(t, c.id), c.changes, Attempt{Final: true}); report.Met != c.met {
			t.Errorf("%s with %s: met is %v: %+v", c.id, c.changes, report.Met, report.Needs)
		}
	}
}

// The expected values were worked out apart from this engine.
func TestFiguresComeOutAsTaught(t *testing.T) {
	for _, c := range []struct {
		id, name        string
		want, tolerance float64
	}{
		{"try-everything/grid", "Grid", 1600, 0}, {"try-everything/grid", "Descent", 20, 6}, {"try-everything/features", "Size", 101, 0},
		// On these three points L = 3.5(w − 2)² + 1.
		{"gradient/squares", "Lowest", 1, 1e-9}, {"gradient/parabola", "Best", 2, 0}, {"gradient/parabola", "Low", 0.875, 1e-9},
		{"gradient/parabola", "High", 4.375, 1e-9}, {"gradient/nudge", "First", 8.75, 1e-9}, {"gradient/nudge", "Slope", 7, 1e-9},
		{"fog/minus", "Slope", -4, 0}, {"fog/minus", "Next", -1.4, 1e-12},
		{"one-step/better", "W", 0.0475, 1e-12}, {"one-step/better", "Before", 0.693, 5e-4},
		{"one-step/better", "After", 1.025, 5e-4}, {"one-step/better", "Second", 23.9, 0.05}, {"one-step/shorter", "Safe", 0.00567, 5e-6},
		{"one-step/shorter", "After", 0.6928, 5e-5},
		{"learning-rate/four-fates", "Limit", 1, 1e-6}, {"learning-rate/edge", "Limit", 0.0509, 5e-5},
		{"scaling/knife-edge", "Condition", 2.2e6, 5e4}, {"scaling/round-bowl", "Raw", 187, 0.5}, {"scaling/round-bowl", "Scaled", 1, 1e-9},
		{"stopping/false-stop", "Step", 2, 0}, {"stopping/false-stop", "Loss", 0.693, 5e-4},
		{"batches/blow-up", "Steps", 15630, 0}, {"batches/blow-up", "B", 0.9696, 5e-5}, {"batches/blow-up", "W", 1.0042, 5e-5},
		{"batches/blow-up", "Growth", 77.5, 0.05},
		{"losses/two-lines", "LowerSquares", 6, 1e-12}, {"losses/two-lines", "UpperSquares", 9, 1e-12},
		{"losses/two-lines", "LowerAbsolute", 4, 1e-12}, {"losses/two-lines", "UpperAbsolute", 3, 1e-12},
		{"losses/best-lines", "SquaredB", 2.5, 1e-3}, {"losses/best-lines", "SquaredW", -0.071, 5e-4},
		{"losses/best-lines", "AbsoluteB", 2, 0}, {"losses/best-lines", "AbsoluteW", 0, 0},
		{"logistic/log-loss", "Coin", math.Ln2, 1e-12},
		// The bowl's curvatures are 1 and 100, or 1 and 10.
		{"momentum/limit", "Plain", 2.0 / 100, 1e-9}, {"momentum/limit", "Limit", 2 * 1.8 / 100, 1e-9}, {"curvature/line-search", "Limit", 2.0 / 10, 1e-9},
		{"hidden-layer/xor", "Loss", math.Ln2, 1e-5}, {"edge/climb", "Edge", 10, 1e-9}, {"edge/double", "Edge", 5, 1e-9},
		// These are PyTorch's, from the same starts.
		{"adam/leaves", "Low", 4.665e-18, 1e-21}, {"adam/leaves", "High", 0.04937, 1e-5},
		{"hidden-layer/twins", "Equal", 0.484499, 1e-6}, {"hidden-layer/twins", "Random", 0.00722228, 1e-8},
		{"backpropagation/switched-off", "After", 2.9038e-9, 1e-13}, {"backpropagation/many-rows", "After", 0.564896, 1e-6},
		{"deep/fading", "First", 5.46841e-5, 1e-10}, {"deep/fading", "Last", 0.0658835, 1e-7}, {"deep/dead", "Dead", 7, 0}, {"edge/climb", "Start", 4.1748, 0.02},
	} {
		s := screenAt(t, c.id)
		if got, err := s.Value(t.Context(), bench, s.Figures[c.name]); err != nil || !(math.Abs(got-c.want) <= c.tolerance) {
			t.Errorf("%s: %s is %v (%v), want %v", c.id, c.name, got, err, c.want)
		}
	}
}

// A question's right answer is written down, so this ties it to what the engine does.
func TestRunsEndAsTheRightAnswersSay(t *testing.T) {
	for _, c := range []struct {
		id, changes string
		want        diagnose.Verdict
	}{
		{"learning-rate/overshoot", "steps=60", diagnose.Converged},
		{"learning-rate/four-fates", "", diagnose.Oscillating}, {"learning-rate/four-fates", "alpha=0.02", diagnose.Slow},
		{"learning-rate/four-fates", "alpha=0.9", diagnose.Converged}, {"learning-rate/four-fates", "alpha=1.02", diagnose.Diverged},
		{"learning-rate/just-right", "", diagnose.Oscillating}, {"learning-rate/just-right", "alpha=0.01", diagnose.Oscillating},
		{"learning-rate/too-large", "", diagnose.Converged}, {"learning-rate/too-large", "alpha=0.01", diagnose.Slow},
		{"learning-rate/too-large", "alpha=0.1", diagnose.Converged},
		{"slope/fixed", "", diagnose.Oscillating}, {"scaling/knife-edge", "", diagnose.Slow}, {"scaling/standardise", "", diagnose.NoMinimum},
		{"batches/one-row", "", diagnose.Noisy}, {"batches/in-turn", "", diagnose.Converged}, {"batches/blow-up", "", diagnose.Diverged},
		{"losses/best-lines", "loss=absolute", diagnose.Converged}, {"logistic/no-bottom", "", diagnose.NoMinimum},
		{"traps/two-valleys", "", diagnose.Trapped}, {"traps/saddle", "", diagnose.Trapped}, {"traps/saddle", "start=-2,0.001", diagnose.Converged},
		{"traps/one-bowl", "", diagnose.Converged},
		{"your-loop/code-or-data", "", diagnose.Diverged}, {"your-loop/code-or-data", "scale=standard", diagnose.Converged},
		{"momentum/carry", "", diagnose.Converged}, {"momentum/limit", "", diagnose.Converged}, {"momentum/limit", "beta=0.2", diagnose.Diverged},
		{"adam/scale", "optimizer=gd", diagnose.Diverged}, {"adam/warm-up", "", diagnose.Diverged}, {"adam/warm-up", "warmup=3", diagnose.Diverged},
		{"curvature/saddle", "", diagnose.Trapped}, {"curvature/line-search", "optimizer=gd", diagnose.Diverged},
	} {
		if run := variant(t, c.id, c.changes); run.Verdict != c.want {
			t.Errorf("%s with %q is %s, want %s", c.id, c.changes, run.Verdict, c.want)
		}
	}
	for id, ascending := range map[string][]string{
		"learning-rate/too-large": {"Fast", "Middle", "Slow"}, "slope/proportional": {"Tenth", "First"}, "slope/fixed": {"Left", "Right"},
		"stopping/four-rules": {"Change", "Loss", "Params", "Steps"}, "losses/outlier": {"Squared", "Absolute"},
		"logistic/log-loss": {"Gentle", "Coin", "Steep"}, "logistic/no-bottom": {"Early", "Late"},
		"overfitting/too-little": {"Cubic", "Line"}, "overfitting/test-set": {"Training", "Validation", "Test"},
	} {
		s := screenAt(t, id)
		var values []float64
		for _, name := range ascending {
			value, _ := s.Value(t.Context(), bench, s.Figures[name])
			values = append(values, value)
		}
		if !slices.IsSorted(values) {
			t.Errorf("%s: %v are %v", id, ascending, values)
		}
	}
	overfitted, err := runTrial(t.Context(), bench, screenAt(t, "overfitting/too-much").Opening())
	if err != nil || rises(overfitted) > 0 || !slices.Contains(overfitted.Findings(t.Context()), diagnose.Overfit) {
		t.Errorf("the training loss should only fall while the validation loss turns up (%v)", err)
	}
}
