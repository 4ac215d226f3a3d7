package tune

import (
	"math"
	"slices"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/model"
	"downhill/internal/number"
)

// ratesToTry lists round rates that may converge, the likeliest first.
func ratesToTry(e *experiment.Experiment) []float64 {
	limit, anchor := diagnose.LimitOf(e.Problem, &e.Method), diagnose.TypicalRate(e.Problem, &e.Method)
	var shares []float64
	switch {
	case e.Method.Optimizer.UsesHessian:
		return []float64{1, 0.5, 0.2, 0.05}
	case e.IsLayered():
		shares = networkShares(e)
	case limit == nil:
		shares = []float64{0.1, 0.03, 0.3, 0.01, 1, 0.003, 0.001, 3}
	case e.Problem.Best() == nil: // separable classes bear far more than the guaranteed rate
		shares = []float64{0.5, 2, 8, 30}
	case e.InBatches():
		shares = []float64{0.5, 0.15, 0.05, 0.015, 0.005, 0.0015, 2, 5}
	default:
		spectrum := e.Problem.Spectrum()
		if limit.Kind == model.Guaranteed && e.Logistic() { // near the minimum it is flatter than the guarantee assumes
			anchor = max(anchor, 2/spectrum.Steepest())
		}
		// On a parabola the best rate is 2/(λmax + λmin).
		fastest := 1 / (1 + 1/spectrum.Condition())
		shares = []float64{min(fastest, 0.8), 0.95, 0.99, min(fastest, 0.998), 0.3}
		if limit.Kind != model.Exact || !e.Method.Optimizer.IsPlain() {
			shares = append(shares, 0.55, 0.1, 0.03, 0.01, 0.9*limit.Alpha/anchor)
		}
		if limit.Kind == model.Guaranteed && !e.Logistic() { // Huber's flats, or a schedule, allow more
			shares = append(shares, 2, 5, 15)
		}
	}
	var rates []float64
	for _, share := range shares {
		if rate := roundNear(share*anchor, min(0.15, math.Abs(1-share)/2+1e-4)); !slices.Contains(rates, rate) {
			rates = append(rates, rate)
		}
	}
	return rates
}

// roundNear keeps the fewest digits that stay within a share of the value.
func roundNear(value, share float64) float64 {
	for digits := 1; digits < 6; digits++ {
		if rounded := number.Round(value, digits); math.Abs(rounded-value) <= share*value {
			return rounded
		}
	}
	return value
}

// crawls tells that no stable rate will be enough, because the valley is too flat for this many steps.
func crawls(o *experiment.Outcome) bool {
	if o.Limit == nil || o.Problem.Best() == nil || o.Verdict == diagnose.Diverged || o.Run.StoppedByRule() {
		return false
	}
	if more, known := o.MoreSteps(o.Run); known {
		// Only a zigzag is cured by a smaller rate, and no larger one gains more than this.
		return !o.Zigzag && more > float64(o.Method.Steps)*o.Limit.Alpha/o.Method.Alpha || more > 10*float64(o.Method.Steps) && o.Method.Steps > 100
	}
	return tooFlat(o.Experiment)
}

// tooFlat tells that even at the limit, all the steps would cover little of the way along the flattest direction.
func tooFlat(e *experiment.Experiment) bool {
	if diagnose.LimitOf(e.Problem, &e.Method) == nil || e.Problem.Best() == nil || e.Method.Optimizer.UsesHessian {
		return false
	}
	reach := float64(e.Method.Steps) * 2 / e.Problem.Spectrum().Condition()
	if e.Method.Optimizer.Uses("beta") {
		reach *= 2 / (1 - e.Method.Beta)
	}
	return reach < 0.3
}
