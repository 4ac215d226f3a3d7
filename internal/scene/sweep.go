package scene

import (
	"context"
	"net/url"
	"slices"

	"downhill/internal/chart"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/tune"
)

// Sweep is every rate at once.
type Sweep struct {
	// Zones has the zone of each stop. One that was not tried takes that of the stop before.
	Zones []string `json:"zones"`
	// Labels names every zone there is.
	Labels map[string]string `json:"labels"`
	// Fastest is the stop that arrives first, or −1.
	Fastest int `json:"fastest"`
	// Stops are those charted, and Heights their steps to converge or, if OfLoss, their last losses.
	Stops   []int        `json:"stops"`
	Heights chart.Series `json:"heights"`
	OfLoss  bool         `json:"ofLoss"`
	// Marked is the stop that the chart names: the fastest, or the one that ends lowest.
	Marked int `json:"marked"`
	// StartLoss is what those losses are measured against.
	StartLoss float64      `json:"startLoss"`
	Option    chart.Option `json:"option"`
}

// NewSweep tries the slider's range.
func NewSweep(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*Sweep, error) {
	trials, err := tune.NewSweep(ctx, e)
	if err != nil {
		return nil, err
	}
	// Mini-batches converge by luck if at all, so their steps say little.
	return chartSweep(l, trials, trials.Best().Verdict != diagnose.Converged || e.InBatches()), nil
}

func chartSweep(l *i18n.Lang, trials tune.Sweep, ofLoss bool) *Sweep {
	s := &Sweep{Zones: make([]string, tune.SliderStops), Labels: map[string]string{}, Fastest: -1}
	for _, zone := range []string{experiment.Zigzags, experiment.Swings, experiment.StopsEarly, experiment.Improves, experiment.Falls} {
		s.Labels[zone] = l.T("zone." + zone)
	}
	for _, verdict := range diagnose.Verdicts {
		s.Labels[string(verdict)] = l.T("zone." + string(verdict))
	}
	if best := trials.Best(); best.Verdict == diagnose.Converged {
		s.Fastest = best.Stop
	}
	s.OfLoss, s.StartLoss, s.Marked = ofLoss, trials[0].StartLoss, s.Fastest
	height := l.T("chart.steps_needed")
	if s.OfLoss {
		height, s.Marked = l.T("chart.last_loss"), trials.Lowest().Stop
	}
	s.Option = chart.Axes(l.T("setting.alpha"), height)
	for _, trial := range trials {
		copy(s.Zones[trial.Stop:], slices.Repeat([]string{trial.Zone}, len(s.Zones)-trial.Stop))
		if s.OfLoss {
			s.Stops, s.Heights = append(s.Stops, trial.Stop), append(s.Heights, trial.Loss)
		} else if trial.Verdict == diagnose.Converged {
			s.Stops, s.Heights = append(s.Stops, trial.Stop), append(s.Heights, float64(trial.Arrived))
		}
	}
	return s
}

// RangeTest is the loss after all the steps, and after a tenth of them, at every rate.
type RangeTest struct {
	Sweep *Sweep    `json:"sweep"`
	Rates []float64 `json:"rates"`
	// Early has a loss for each of the sweep's stops, unless the run is very short.
	Early      chart.Series `json:"early,omitzero"`
	EarlyLabel string       `json:"earlyLabel"`
	StartLabel string       `json:"startLabel"`
	Note       string       `json:"note"`
}

// NewRangeTest tries the slider's range.
func NewRangeTest(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*RangeTest, error) {
	trials, err := tune.NewRangeTest(ctx, e)
	if err != nil {
		return nil, err
	}
	r := &RangeTest{
		Sweep: chartSweep(l, trials, true), Rates: tune.NewSlider(e).Rates,
		EarlyLabel: l.T("maps.range.after", "Count", tune.EarlyStep(e)), StartLabel: l.T("maps.range.start"),
	}
	lowest, said := trials.Lowest(), "maps.range.lowest"
	if e.Method.Stops != nil {
		said = "maps.range.lowest_stopped"
	} else if slices.ContainsFunc(trials, func(t tune.Trial) bool { return t.Verdict.Cured() && t.Loss < lowest.Loss }) {
		said = "maps.range.low_enough"
	}
	r.Note = l.T(said, "Count", e.Method.Steps, "Loss", lowest.Loss, "Alpha", lowest.Alpha)
	for i := 0; i < len(trials) && tune.EarlyStep(e) > 0; i++ {
		r.Early = append(r.Early, trials[i].EarlyLoss)
	}
	return r, nil
}

// Rates is what "Too small, just right, too large" does.
type Rates struct {
	// Changes pin the runs, with the slider on the best.
	Changes url.Values `json:"changes"`
	// Note tells of those that do not exist.
	Note string `json:"note"`
}

// ThreeRates looks for the three.
func ThreeRates(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*Rates, error) {
	three, err := tune.NewThreeRates(ctx, e)
	if err != nil {
		return nil, err
	}
	changes := experiment.Within(three.Best.Query, experiment.MethodScope)
	changes["alpha_until"] = []string{}
	for _, run := range []*experiment.Experiment{three.TooSmall, three.Best, three.TooLarge} {
		if run != nil {
			changes.Add("pin", run.Pin())
		}
	}
	return &Rates{changes, explain.MissingRates(l, three)}, nil
}

// Advice is the fix on offer, if there is one.
type Advice struct {
	Changes experiment.Changes `json:"changes,omitzero"`
	Label   string             `json:"label"`
}

// NewAdvice looks for a fix.
func NewAdvice(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (Advice, error) {
	o, err := e.Run(ctx)
	if err != nil {
		return Advice{}, err
	}
	fix, err := tune.FindFix(ctx, o)
	return Advice{fix, explain.Fix(l, fix)}, err
}
