package diagnose

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
)

// This file reads a run's behaviour from the steps that it took.

// A loss this many times the ordinary one is far out.
const farOut = 1e6

func (r run) lastMove() int { return max(0, r.Steps()-1) }

// lastHalf is the step at which the second half of the last phase begins.
func (r run) lastHalf() int { return (r.LastPhase() + r.Steps()) / 2 }

func (r run) stride(step int) float64 { return floats.Distance(r.Params(step+1), r.Params(step), 2) }

// zigzags reports whether the run turns by over 60° three times running, in the twenty steps from the given one.
// The far end of a smooth swing makes one or two such turns.
func (r run) zigzags(from int) bool {
	turns := 0
	for step := from + 1; r.Pass == 1 && step < min(from+20, r.Steps()); step++ {
		agreement := 0.0
		for j, here := range r.Params(step) {
			agreement += (here - r.Params(step - 1)[j]) * (r.Params(step + 1)[j] - here)
		}
		if turns++; agreement >= 0.5*r.stride(step)*r.stride(step-1) || r.stride(step) <= 0.02*r.stride(from) {
			turns = 0
		} else if turns == 3 {
			return true
		}
	}
	return false
}

// sways reports whether the run's last half zigzags or goes uphill, by more than the goal would allow.
// A path that merely curves does neither.
func (r run) sways(g *model.Goal) (zigzags, rises bool) {
	s := r.stretch(r.lastHalf(), r.Steps())
	zigzags = s.swing(g) > 1 && r.zigzags(max(r.LastPhase(), r.Steps()-20))
	return zigzags, s.loss.rise > g.LossTolerance || r.Pass > 1 && s.swing(g) > 1
}

// ordinaryLoss is a loss that is no sign of trouble: the start's, or the problem's baseline.
func (r run) ordinaryLoss() float64 { return max(math.Abs(r.Losses[0]), r.shape.Baseline) }

// canExplode is false where steps have a greatest length, however far out the run gets.
func (r run) canExplode() bool {
	return r.Method.Clip == 0 && r.LastAlpha()*r.Method.Felt(r.shape.FarCurvature) > r.Method.Stability()
}

// goalFrom is what the run heads for from a point. Newton's method goes to a level point whether or not that is downhill.
func (r run) goalFrom(ctx context.Context, params []float64) *model.Goal {
	if r.Method.Optimizer.UsesHessian && !r.shape.Convex {
		gentle := descent.Method{Optimizer: optim.Newton, Schedule: optim.Constant, Alpha: 0.2, Steps: 100, Start: params}
		if end, err := descent.End(ctx, r.problem, &gentle); err == nil {
			if g := r.problem.Goal(end.Params); g.Reached(end.Params, end.Loss) {
				return g
			}
		}
	}
	return r.problem.Goal(params)
}

// isHeldBack is true where weight decay keeps a parameter from its goal: a rescaled step is about α long,
// and at 1/decay the pull towards 0 is as strong.
func (r run) isHeldBack(g *model.Goal) bool {
	for j, value := range g.Params {
		if g.Ending == model.Hollow && (math.Abs(value)-g.Tolerance[j])*r.Method.DecayOf(r.problem, j) > 1 {
			return true
		}
	}
	return false
}

// blewUp catches a run that exploded before its schedule brought the rate down, and that ends worse than it began.
func (r run) blewUp() bool {
	return r.canExplode() && r.Losses[r.Steps()] > r.ordinaryLoss() && floats.Max(r.Losses) > 100*r.ordinaryLoss()
}

// hovers reports whether mini-batches are all that keeps the run from the goal: its last quarter is about as
// near as it will ever be, which the settled stretch shows.
func (r run) hovers(settled *stretch, g *model.Goal) bool {
	if r.Steps() < 4 {
		return false
	}
	now := r.stretch(max(0, min(r.Steps()-r.Pass, (r.lastHalf()+r.Steps())/2)), r.Steps())
	for j := range now.params {
		mine, later := &now.params[j], &settled.params[j]
		if mean := mine.mean(); max(later.low-mean, mean-later.high) > g.Tolerance[j] {
			return false
		}
	}
	return true
}
