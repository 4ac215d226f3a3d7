package surface

import (
	"math"

	"downhill/internal/descent"
	"downhill/internal/model"
)

// Goal implements model.Problem.
func (s *Surface) Goal(params []float64) *model.Goal { return s.GoalWithin(params, math.Inf(1)) }

// GoalWithin implements model.Hilly.
func (s *Surface) GoalWithin(params []float64, reach float64) *model.Goal {
	loss := s.Formula.Evaluate(params, nil)
	around := func(at descent.Point) *model.Goal {
		g := model.NewGoal(at, []float64{0.1, 0.1}, 1e-3)
		g.Lower = s.lowerThan(at.Loss)
		if here := s.curvature(at.Params); here != nil {
			g.Steepest = here.Steepest()
		}
		return g
	}
	for _, known := range s.minima {
		if g := around(known); g.Reached(params, loss) {
			return g
		}
	}
	if saddle := s.saddleNear(params); saddle != nil {
		if g := around(*saddle); g.Lower != nil && g.Reached(params, loss) {
			g.Saddle = true
			return g
		}
	}
	end, ending := s.slide(params, reach)
	if ending == model.Hollow || ending == model.Ledge || ending == model.Levelling && s.isLevel(end.Params) {
		g := around(*end)
		g.Saddle = ending == model.Ledge
		return g
	}
	// With nowhere to arrive, tolerances only say how large a swing is worth the name.
	g := around(descent.Point{Params: params, Loss: loss})
	g.Point, g.Ending, g.Lower, g.Steepest = *end, ending, s.lowerThan(end.Loss), math.NaN()
	return g
}
