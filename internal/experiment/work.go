package experiment

import (
	"context"
	"errors"
	"math"

	"downhill/internal/descent"
	"downhill/internal/i18n"
	"downhill/internal/model"
)

// Replay works through the moves that leave steps from…to again.
func (o *Outcome) Replay(ctx context.Context, from, to int) (moves []descent.Move, err error) {
	cost := float64(from%descent.ReplayBlock+to-from+1) * o.Problem.StepCost(&o.Method)
	err = o.Bench.Work(ctx, "features", cost, func(ctx context.Context) (err error) {
		moves, err = o.Run.Moves(ctx, from, to)
		return err
	})
	return moves, err
}

// Sharpness is the Hessian's largest eigenvalue at a step, or NaN where the Hessian is not finite.
func (o *Outcome) Sharpness(ctx context.Context, step int) (value float64, err error) {
	err = o.Bench.Work(ctx, "features", model.SharpnessCost(o.Problem), func(ctx context.Context) error {
		value = model.NewGauge(o.Problem).Sharpness(ctx, o.Run.Params(step))
		return ctx.Err()
	})
	return value, err
}

// CheckStart refuses a start that a run could not leave, without the cost of a run.
func (e *Experiment) CheckStart(ctx context.Context) error {
	still := e.Method
	still.Steps = 0
	return e.Bench.Work(ctx, "features", e.Problem.Cost(), func(ctx context.Context) error {
		_, err := descent.End(ctx, e.Problem, &still)
		return e.ExplainStart(err)
	})
}

// ExplainStart words descent.ErrStart, and passes other errors on.
func (e *Experiment) ExplainStart(err error) error {
	if !errors.Is(err, descent.ErrStart) {
		return err
	}
	if _, isPartial := e.Problem.(descent.Partial); isPartial {
		return i18n.Refuse("start", "refuse.start_domain")
	}
	return i18n.Refuse("start", "refuse.start_overflow")
}

// GridSearch tries the display's grid across the box, with the parameters that are not on the axes as in base.
func (e *Experiment) GridSearch(ctx context.Context, base []float64, axes []int, box model.Box) (best descent.Point, err error) {
	cost := e.Problem.Cost() * math.Pow(float64(e.Display.Grid), float64(len(axes)))
	if cost > MaxCost {
		return best, i18n.Refuse("grid", "refuse.search", "Limit", MaxSeconds)
	}
	err = e.Bench.Work(ctx, "grid", cost, func(ctx context.Context) (err error) {
		best, err = model.GridSearch(ctx, e.Problem, base, axes, box, e.Display.Grid)
		return err
	})
	return best, err
}
