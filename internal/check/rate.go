package check

import (
	"context"
	"math"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/number"
)

// Prospect is what the data says of a learning rate, before any program has run.
type Prospect string

// The prospects.
const (
	Works     Prospect = "works"
	NeedsHalf Prospect = "needs-half" // works unless the loss lacks the ½
	Fails     Prospect = "fails"
	Safe      Prospect = "safe"  // below a limit that is not exact
	Risky     Prospect = "risky" // above one
	Unknown   Prospect = "unknown"
	Network   Prospect = "network" // a model that is not checked
)

// RateAdvice says whether α can work, and what standardising would change.
type RateAdvice struct {
	Prospect     Prospect
	Alpha, Limit float64
	// Passes is how many plain descent needs in its slowest direction, where that is very many, or else 0.
	Passes float64
	// ScaledLimit is the limit once the features are standardised, or 0 where that does not apply.
	ScaledLimit float64
	// LeftOut counts the table's rows with a missing value, which a learner's own program may still hold.
	LeftOut int
}

// AdviseRate judges the experiment's α by its data alone.
func AdviseRate(ctx context.Context, e *experiment.Experiment) (*RateAdvice, error) {
	if e.Network != nil {
		return &RateAdvice{Prospect: Network}, nil
	}
	a, limit := &RateAdvice{Prospect: Unknown, Alpha: e.Method.Alpha}, diagnose.LimitOf(e.Problem, &e.Method)
	if e.Source != nil {
		a.LeftOut = e.Source.LeftOut
	}
	if limit == nil || e.Method.Earlier != nil || e.Method.Optimizer.UsesHessian { // that limit is not the data's
		return a, nil
	}
	switch a.Limit = limit.Alpha; {
	case limit.Kind == model.Local:
	case limit.Kind != model.Exact && surelyStable(a.Alpha, limit):
		a.Prospect = Safe
	case limit.Kind != model.Exact:
		a.Prospect = Risky
	case !surelyStable(a.Alpha, limit):
		a.Prospect = Fails
	case e.Regression != nil && !surelyStable(2*a.Alpha, limit):
		a.Prospect = NeedsHalf
	default:
		a.Prospect = Works
	}
	const veryMany = 5000
	if (a.Prospect == Works || a.Prospect == NeedsHalf) && isPlain(e) && e.Problem.Spectrum() != nil {
		if passes := math.Log(0.01) / math.Log1p(-a.Alpha*e.Problem.Spectrum().Flattest()); passes > veryMany {
			a.Passes = number.Round(passes, 1)
		}
	}
	if e.Regression == nil || e.Scaled() || e.Regression.NoIntercept {
		return a, nil
	}
	scaled, err := e.With(ctx, experiment.Changes{"scale": linear.Standard.Name})
	if err != nil {
		return nil, err
	}
	if limit := diagnose.LimitOf(scaled.Problem, &scaled.Method); limit != nil {
		a.ScaledLimit = limit.Alpha
	}
	return a, nil
}

// Explain words the advice.
func (a *RateAdvice) Explain(lang *i18n.Lang) Explanation {
	n := &notebook{lang: lang}
	n.add(a.Prospect != Unknown, "check.rate.why."+string(a.Prospect), "Limit", a.Limit, "Half", a.Limit/2)
	n.add(a.Passes > 0, "check.rate.slow", "Passes", int(min(a.Passes, 1e15)))
	n.add(a.LeftOut > 0, "check.rate.left_out", "Rows", a.LeftOut)
	return Explanation{Headline: lang.T("check.rate.headline."+string(a.Prospect), "Alpha", a.Alpha), Notes: n.notes}
}
