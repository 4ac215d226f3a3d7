package experiment

import (
	"context"
	"maps"
	"math"
	"net/url"
	"strconv"

	"downhill/internal/descent"
	"downhill/internal/number"
)

// A first run takes this many steps unless it needs more, and should cost about this much at most.
const (
	firstSteps = 100
	firstCost  = 1e9
)

// FirstRun completes the settings of new data and its model: standardised, at a rate that converges.
// Where no such rate is found within a Fix's budget, the rate is at least stable.
func (l *Lab) FirstRun(ctx context.Context, query url.Values) (url.Values, error) {
	query = maps.Clone(query)
	query.Set("scale", descent.Standard.Name)
	query.Set("steps", "1")
	e, err := l.Open(ctx, query)
	if err != nil {
		return nil, err
	}
	if e, err = e.With(ctx, e.firstMethod()); err != nil {
		return nil, err
	}
	o, err := e.WithAlpha(roundNear(0.4*descent.TypicalRate(e.Problem, &e.Method), 0.15)).Run(ctx)
	if err != nil {
		return nil, err
	}
	fix, err := o.Fix(ctx)
	return o.Changed(fix), err
}

// firstMethod is plain descent, unless the valley is so narrow that it would take too long. A Fix would come to
// momentum only last, by when it has spent its budget on a large table.
func (e *Experiment) firstMethod() Fix {
	affordable := firstCost / e.Method.StepCost(e.Problem)
	steps, method := float64(firstSteps), Fix{}
	// Plain descent needs a few steps for each unit of the condition number, and momentum for each of its root.
	if spectrum := e.Problem.Spectrum(); spectrum != nil && e.Problem.Best() != nil && 3*spectrum.Condition() > min(affordable, MaxSteps) {
		root := math.Sqrt(spectrum.Condition())
		steps = max(steps, 12*root)
		method = Fix{"optimizer": descent.Momentum.Name, "beta": number.Exact(number.Round(1-number.Round(min(0.5, max(1e-4, 3/root)), 1), 4))}
	}
	method["steps"] = strconv.Itoa(int(max(1, number.Round(min(steps, 2*affordable, MaxSteps), 1))))
	return method
}
