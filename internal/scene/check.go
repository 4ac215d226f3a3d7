package scene

import (
	"context"
	"slices"

	"downhill/internal/chart"
	"downhill/internal/check"
	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/random"
)

// Comparison is a learner's path beside the right one, on the loss map.
type Comparison struct {
	Map *SurfaceMap `json:"map"`
	// Trails ends with the learner's, which is alone where the two agree.
	Trails []Trail `json:"trails"`
}

// Trail is a labelled path.
type Trail struct {
	Label   string           `json:"label"`
	Verdict diagnose.Verdict `json:"verdict"`
	Path    chart.Path       `json:"path"`
}

// NewComparison draws the checked points and the right run.
func NewComparison(ctx context.Context, l *i18n.Lang, result *check.Result, right *experiment.Outcome) (*Comparison, error) {
	m, err := drawMap(ctx, l, right.Experiment, chart.NewPlane(ctx, right.Experiment))
	if err != nil {
		return nil, err
	}
	yours := Trail{l.T("check.page.yours"), diagnose.Slow, printedPath(result.Path, right.Problem.Objective(), m.Axes)}
	if losses := yours.Path.Loss; !(losses[len(losses)-1] <= 2*losses[0]) {
		yours.Verdict = diagnose.Diverged
	}
	ours := Trail{l.T("check.page.right"), right.Verdict, chart.NewPath(right.Run, m.Axes)}
	if !result.Faulty() {
		ours.Label = l.T("check.page.our_path")
	}
	for _, steps := range [][]int{ours.Path.Steps, yours.Path.Steps} {
		for i := range steps {
			steps[i] += result.FirstNumber
		}
	}
	if result.Outcome == check.Correct {
		return &Comparison{m, []Trail{yours}}, nil
	}
	return &Comparison{m, []Trail{ours, yours}}, nil
}

// Curves are a learner's losses over the right ones.
type Curves struct {
	Axes chart.Option `json:"axes"`
	// Trails ends with the learner's.
	Trails []Trail `json:"trails"`
}

// NewCurves gives nil unless losses are what was printed.
func NewCurves(l *i18n.Lang, result *check.Result) *Curves {
	if result.RightLosses == nil {
		return nil
	}
	ours, yours := Trail{Label: l.T("check.page.right_losses"), Verdict: diagnose.Slow}, Trail{Label: l.T("check.page.yours"), Verdict: diagnose.Slow}
	if !result.Explained() {
		ours.Label = l.T("check.page.our_path")
	}
	right := number.Clamped(result.RightLosses)
	for _, i := range drawnOf(len(result.Points)) {
		step := result.FirstNumber + result.Points[i].Step
		yours.Path.Steps, yours.Path.Loss = append(yours.Path.Steps, step), append(yours.Path.Loss, result.Points[i].Values[0])
		if i < len(right) {
			ours.Path.Steps, ours.Path.Loss = append(ours.Path.Steps, step), append(ours.Path.Loss, right[i])
		}
	}
	return &Curves{chart.Axes(l.T("chart.step"), l.T("chart.loss")), []Trail{ours, yours}}
}

// drawnOf keeps the first points, the last, and a sample of those between.
func drawnOf(count int) []int {
	const drawn = 150
	kept := slices.Concat(random.Sequence(min(count, drawn)), random.Sample(count, drawn), []int{count - 1})
	slices.Sort(kept)
	return slices.Compact(kept)
}

func printedPath(points []check.Point, loss descent.Objective, axes []int) (path chart.Path) {
	for _, i := range drawnOf(len(points)) {
		params := points[i].Values
		path.Steps, path.Loss = append(path.Steps, points[i].Step), append(path.Loss, loss(params, nil))
		path.X, path.Y = append(path.X, params[axes[0]]), append(path.Y, params[axes[1]])
	}
	return path
}
