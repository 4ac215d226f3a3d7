package activity

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"time"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/lesson"
	"downhill/internal/number"
	"downhill/internal/ration"
	"downhill/internal/tune"
)

// The limits of the search for one goal's solution. Work is in estimated nanoseconds.
const (
	searchWork   = 2e9
	searchRuns   = 1500
	combinations = 200
)

// meets judges changes to the settings as it would a student's. Changes that are refused meet nothing.
func meets(ctx context.Context, bench *lab.Lab, s *lesson.Screen, changes string) (bool, error) {
	if err := inTime(ctx); err != nil {
		return false, err
	}
	met, err := s.Meets(ctx, bench, changes, s.Goal.Work)
	return met, i18n.UnlessRefused(err)
}

// mostWork bounds, by the clock, the runs that one request makes for all its screens.
const mostWork = 30 * time.Second

func inTime(ctx context.Context) error {
	if ration.Worked(ctx) <= mostWork {
		return nil
	}
	return &lab.Overtime{Message: i18n.M("activity.refuse.too_slow", "Limit", int(mostWork.Seconds()))}
}

func isBounded(goal *lesson.Goal) bool {
	return !slices.ContainsFunc(goal.Needs, func(n lesson.Need) bool { return (n.Most == nil) == (n.Least == nil) })
}

// solve searches the controls that are left free for changes that meet the goal. It is empty where it finds none or none is needed.
func solve(ctx context.Context, bench *lab.Lab, s *lesson.Screen) (string, error) {
	if !isBounded(s.Goal) {
		return "", nil
	}
	ctx, end := ration.Scope(ctx)
	defer end()
	opening, err := bench.Open(ctx, s.Opening())
	if err != nil {
		return "", i18n.UnlessRefused(err)
	}
	if met, err := s.Meets(ctx, bench, "", s.Goal.Work); err != nil || met {
		return "", i18n.UnlessRefused(err)
	}
	search := &search{ctx: ctx, bench: bench, screen: s, opening: opening, free: s.FreeSettings()}
	// The form asks again with each change of the screen, and so does saving it.
	key, _ := json.Marshal([]any{"solution", s.Opening(), search.free, s.Tool, s.Goal.Needs, s.Goal.Work})
	found, err := bench.Remember(ctx, string(key), search.run)
	return found["solution"], err
}

type search struct {
	ctx     context.Context
	bench   *lab.Lab
	screen  *lesson.Screen
	opening *experiment.Experiment
	free    []string
	runs    int
	work    float64
}

func (s *search) run() (experiment.Changes, error) {
	for changes := range s.candidates() {
		if solution, err := s.try(changes); err != nil || solution != "" || s.isSpent() {
			return experiment.Changes{"solution": solution}, err
		}
	}
	return nil, s.ctx.Err()
}

// isSpent allows a costly screen a few runs all the same.
func (s *search) isSpent() bool {
	return s.runs >= searchRuns || s.work > min(experiment.MaxCost, max(searchWork, 6*s.opening.JudgedCost()))
}

// try returns the changes, as a query, if they meet the goal.
func (s *search) try(changes experiment.Changes) (string, error) {
	s.runs++
	changes = withResets(s.opening, changes)
	changed, err := s.opening.With(s.ctx, changes)
	if err != nil {
		return "", i18n.UnlessRefused(err)
	}
	s.work += changed.JudgedCost()
	query := url.Values{}
	for name, value := range changes {
		query.Set(name, value)
	}
	if met, err := meets(s.ctx, s.bench, s.screen, query.Encode()); !met {
		return "", err
	}
	return experiment.Encode(query), nil
}

// withResets also removes what the page would with these changes, such as the start of a network that has other layers.
func withResets(e *experiment.Experiment, changes experiment.Changes) experiment.Changes {
	for name := range changes {
		for _, reset := range experiment.FindSetting(name).Resets {
			if _, isSet := changes[reset]; !isSet && e.Query.Has(reset) {
				changes = changes.And(experiment.Changes{reset: ""})
			}
		}
	}
	return changes
}

// candidates yields the lab's own fix, then the combinations of the free settings, then those with ever closer rates of the slider.
func (s *search) candidates() iter.Seq[experiment.Changes] {
	return func(yield func(experiment.Changes) bool) {
		all := s.combinations()
		if fix := s.fix(); len(fix) > 0 && !yield(fix) {
			return
		}
		if !slices.Contains(s.free, "alpha") {
			for _, changes := range all[1:] {
				if !yield(changes) {
					break
				}
			}
			return
		}
		for _, stops := range stopsByCloseness() {
			for _, changes := range all {
				changed, err := s.opening.With(s.ctx, withResets(s.opening, changes))
				if err != nil {
					continue
				}
				slider := tune.NewSlider(changed)
				for _, stop := range likeliestFirst(stops, slider) {
					if !yield(changes.And(experiment.Changes{"alpha": number.Exact(slider.Rates[stop])})) {
						return
					}
				}
			}
		}
	}
}

// fix is what a student could do of the lab's own fix.
func (s *search) fix() experiment.Changes {
	o, err := s.opening.Run(s.ctx)
	if err != nil {
		return nil
	}
	fix, _ := tune.FindFix(s.ctx, o) // only a first guess
	fix = maps.Clone(fix)
	maps.DeleteFunc(fix, func(name, value string) bool { return value == "" || !slices.Contains(s.free, name) })
	return fix
}

// stopsByCloseness splits the slider's stops into rounds, each between those of the rounds before.
func stopsByCloseness() [][]int {
	strides := []int{16, 4, 1}
	rounds := make([][]int, len(strides))
	for stop := range tune.SliderStops {
		round := slices.IndexFunc(strides, func(stride int) bool { return stop%stride == 0 })
		rounds[round] = append(rounds[round], stop)
	}
	return rounds
}

// likeliestFirst begins at about half the stability limit, so that the solution found has room to spare.
func likeliestFirst(stops []int, slider tune.Slider) []int {
	distance := func(stop int) float64 {
		return math.Abs(math.Log(2 * slider.Rates[stop] / slider.Rates[slider.LimitStop]))
	}
	return slices.SortedStableFunc(slices.Values(stops), func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
}

// combinations lists changes to the free settings other than α, the fewest first, beginning with none.
func (s *search) combinations() []experiment.Changes {
	all := []experiment.Changes{{}}
	for i := 0; i < len(all) && len(all) < combinations; i++ {
		var additions []experiment.Changes
		for _, setting := range experiment.Settings {
			if _, isSet := all[i][setting.Name]; isSet {
				additions = nil // adding only later settings makes each combination once
			} else if slices.Contains(s.free, setting.Name) {
				for _, value := range valuesToTry(s.opening, setting) {
					if value != s.opening.Text(setting.Name) {
						additions = append(additions, all[i].And(experiment.Changes{setting.Name: value}))
					}
				}
			}
		}
		all = append(all, additions...)
	}
	return all
}

var thresholds = []string{"0.01", "0.0001", "0.000001", "1e-8", "1e-12"}

// typicalValues are those of the settings that are typed.
var typicalValues = map[string][]string{
	"degree":            {"1", "2", "3", "4", "5", "7", "9"},
	"l2":                {"0", "0.001", "0.01", "0.1", "1"},
	"hidden":            {"4", "8", "8,8", "16,16", "none", "1", "2", "3"},
	"init_scale":        {"1", "0.1", "3"},
	"beta":              {"0.5", "0.8", "0.9", "0.99", "0.7", "0.75", "0.85", "0.95", "0"},
	"beta2":             {"0.9", "0.99", "0.999"},
	"weight_decay":      {"0", "0.01", "0.1"},
	"clip":              {"1", "0.1", "10"},
	"warmup":            {"10", "30", "100", "1000"},
	"every":             {"10", "100", "1000"},
	"decay":             {"0.9", "0.99", "0.999"},
	"batch":             {"all", "32", "4", "1"},
	"seed":              {"1", "2", "3", "4", "5"},
	"condition":         {"1", "3", "10"},
	"stop_loss":         thresholds,
	"stop_loss_change":  thresholds,
	"stop_param_change": thresholds,
}

func valuesToTry(e *experiment.Experiment, setting *experiment.Setting) []string {
	switch {
	case setting.Scope == experiment.DisplayScope:
		return nil
	case setting.Name == "steps":
		steps := max(10, e.Method.Steps)
		return []string{strconv.Itoa(steps / 10), strconv.Itoa(min(10*steps, experiment.MaxSteps)), strconv.Itoa(min(100*steps, experiment.MaxSteps))}
	case setting.Name == "start":
		return startsToTry(e)
	case setting.Options != nil:
		return setting.Options
	}
	return typicalValues[setting.Name]
}

// startsToTry are the origin, and the best point to ever more digits. A network has no best point.
func startsToTry(e *experiment.Experiment) []string {
	if e.Network != nil {
		return []string{"random", "zero"}
	}
	starts := []string{number.ExactList(make([]float64, e.Problem.Size()))}
	for digits := 1; digits <= 3 && e.Problem.Best() != nil; digits++ {
		var start []float64
		for _, value := range e.Problem.Best().Params {
			start = append(start, number.Round(value, digits))
		}
		starts = append(starts, number.ExactList(start))
	}
	return starts
}
