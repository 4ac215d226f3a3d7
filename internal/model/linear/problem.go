package linear

import (
	"math"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// These methods implement model.Problem, model.Fitted, descent.Batched and descent.Validated.

func (r *Regression) Size() int { return len(r.Terms) }

func (r *Regression) Params() []model.Param {
	params := make([]model.Param, r.Size())
	for j := range params {
		params[j] = model.Param{Role: model.Weight, Symbol: "w", Random: [2]float64{-1, 1}}
		if j < r.Intercepts() {
			params[j].Role, params[j].Symbol = model.Intercept, "b"
		} else if r.Size() > r.Intercepts()+1 {
			params[j].Index = j + 1 - r.Intercepts()
		}
	}
	return params
}

// Best is, of many equal minimisers, the one nearest to zero.
func (r *Regression) Best() *descent.Point { return r.best }

func (r *Regression) Spectrum() *model.Spectrum { return r.spectrum }

func (r *Regression) Shape() model.Shape {
	shape := model.Shape{Convex: true, FarCurvature: r.L2, Baseline: r.Baseline}
	if r.Loss.IsQuadratic() {
		shape.FarCurvature = math.Inf(1)
	}
	return shape
}

func (r *Regression) Objective() descent.Objective {
	const worthRemembering = 2000 // nanoseconds; below this, it is about as quick to compute as to look up
	objective := r.train.meanOver(r.Rows(), r.Loss, r.L2)
	if r.Cost() > worthRemembering {
		return kernel.Memo(objective)
	}
	return objective
}

func (r *Regression) HeldOut() descent.Objective {
	if r.Validation.Len() == 0 {
		return nil
	}
	return r.validation.meanOver(r.Validation.Len(), r.Loss, 0)
}

// needsRows is true where the gradient of the Objective will not do. Steps of a fixed length avoid it because it may
// come from equivalent rows, whose rounding would turn a gradient of exactly 0 into a whole step.
func (r *Regression) needsRows(m *descent.Method) bool {
	return m.Batch < r.Rows() || m.Optimizer.Stride == optim.FixedLength && r.shrinks(r.Train)
}

func (r *Regression) OnRows(m *descent.Method) func(rows []int) descent.Objective {
	switch {
	case !r.needsRows(m):
		return nil
	case m.Batch >= r.Rows():
		whole := r.Train.Mean(r.Loss, r.L2)
		return func([]int) descent.Objective { return whole }
	}
	picked, scratch, count := newRows(m.Batch, r.Size(), r.Intercepts()), make([]float64, min(m.Batch, kernel.BlockRows)), 0
	mean := func(params, gradient []float64) float64 {
		return picked.average(picked.total(r.Loss, params, gradient, scratch, 0, count), count, r.L2, params, gradient)
	}
	return func(rows []int) descent.Objective {
		count = len(rows)
		r.Train.pickInto(picked, rows)
		return mean
	}
}

func (r *Regression) Predictor(x [][]float64) func(params []float64, point int) float64 {
	rows := r.Points(x)
	return func(params []float64, point int) float64 { return rows.Score(point, params) }
}

func (r *Regression) Accuracy(params []float64) float64 {
	right := 0
	for i, class := range r.Train.Y {
		if (r.Train.Score(i, params) > 0) == (class == 1) {
			right++
		}
	}
	return float64(right) / float64(r.Rows())
}

func (r *Regression) TestLoss(params []float64) float64 { return r.Test.Mean(r.Loss, 0)(params, nil) }

func (r *Regression) Reach(j int) float64 {
	if r.Deviations[j] > 0 {
		return r.Unit / r.Deviations[j]
	}
	return r.Unit / max(1, math.Abs(r.Means[j]))
}
