package quick

import (
	"context"
	"maps"
	"math"
	"slices"

	"downhill/internal/chart"
	"downhill/internal/classroom"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/ration"
)

// Overlay is a whole class's answers, with nobody's name.
type Overlay struct {
	Marks []Mark `json:"marks"`
	// Right counts the students whose answer is right, once that is revealed.
	Right int `json:"right"`
	// Labels words the zones.
	Labels map[string]string `json:"labels"`
}

// Mark is one answer, however many gave it.
type Mark struct {
	Answer string `json:"answer"`
	Count  int    `json:"count"`
	// The rest is for a run. Y is the loss where the surface is shown as a slice. A network has its steps and its losses.
	Zone string       `json:"zone,omitzero"`
	X    chart.Series `json:"x,omitzero"`
	Y    chart.Series `json:"y,omitzero"`

	isRight bool
}

// Overlay gathers the answers of the present round. Runs and who is right wait for the reveal.
func (j *Judge) Overlay(ctx context.Context, l *i18n.Lang, q *classroom.Question, answers []classroom.Answer) (*Overlay, error) {
	e, err := j.open(ctx, q)
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, answer := range answers {
		counts[answer.In(q)]++
	}
	delete(counts, "")
	overlay := &Overlay{Marks: []Mark{}, Labels: map[string]string{}}
	for _, answer := range slices.Sorted(maps.Keys(counts)) {
		mark := Mark{Answer: answer}
		if q.Phase == classroom.Revealed {
			judged, err := j.mark(ctx, q, e, answer)
			if err != nil {
				return nil, err
			}
			mark = *judged
		}
		if mark.Count = counts[answer]; mark.isRight {
			overlay.Right += mark.Count
		}
		if mark.Zone != "" && overlay.Labels[mark.Zone] == "" {
			overlay.Labels[mark.Zone] = l.T("zone." + mark.Zone)
		}
		overlay.Marks = append(overlay.Marks, mark)
	}
	return overlay, nil
}

func runMark(ctx context.Context, e *experiment.Experiment, answer string) (*Mark, error) {
	ctx, end := ration.Scope(ctx) // a class's runs need not all be in memory at once
	defer end()
	o, err := e.Run(ctx)
	if err != nil {
		return nil, err
	}
	mark, axes := &Mark{Answer: answer, Zone: o.Zone(), isRight: o.Verdict.Cured()}, chart.MapAxes(e)
	for _, step := range chart.Thin(o.Run, 24, axes...) {
		x, y := float64(step), o.Run.Losses[step]
		if axes != nil {
			x = o.Run.Params(step)[axes[0]]
		}
		if axes != nil && e.Display.View != "slice" {
			y = o.Run.Params(step)[axes[1]]
		}
		mark.X, mark.Y = append(mark.X, number.Clamp(x)), append(mark.Y, number.Clamp(y))
	}
	if o.Verdict == diagnose.Diverged {
		mark.dropFarEnd()
	}
	mark.dropCrowded()
	return mark, nil
}

// dropFarEnd ends a path once it is a million first steps away, which is off any map.
func (m *Mark) dropFarEnd() {
	away := func(i int) float64 { return math.Hypot(m.X[i]-m.X[0], m.Y[i]-m.Y[0]) }
	for i := 2; i < len(m.X); i++ {
		if away(i-1) > 1e6*away(1) {
			m.X, m.Y = m.X[:i], m.Y[:i]
		}
	}
}

// dropCrowded leaves out the points that lie within a hundredth of the way so far from the one before,
// so that a thousand paths are light enough for a phone. The last point stays.
func (m *Mark) dropCrowded() {
	var reachX, reachY float64
	kept := 1
	for i := 1; i < len(m.X); i++ {
		reachX, reachY = max(reachX, math.Abs(m.X[i]-m.X[0])), max(reachY, math.Abs(m.Y[i]-m.Y[0]))
		if i == len(m.X)-1 || math.Abs(m.X[i]-m.X[kept-1]) > reachX/100 || math.Abs(m.Y[i]-m.Y[kept-1]) > reachY/100 {
			m.X[kept], m.Y[kept] = m.X[i], m.Y[i]
			kept++
		}
	}
	m.X, m.Y = slices.Clone(m.X[:kept]), slices.Clone(m.Y[:kept])
}
