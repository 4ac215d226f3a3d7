// Package insight takes one run apart to show why its optimiser works: the parts of a step, the curvature underfoot, and α by step.
package insight

import (
	"context"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// Insight is what the see setting asks for at one step.
type Insight struct {
	Parts     *Parts     `json:"parts,omitzero"`
	Curvature *Curvature `json:"curvature,omitzero"`
}

// At looks into one move of the run. It is nil where the link asks for nothing.
func At(ctx context.Context, l *i18n.Lang, o *experiment.Outcome, move *descent.Move) (*Insight, error) {
	seesParts, seesCurvature := o.Sees("step"), o.Sees("curvature")
	if !seesParts && !seesCurvature {
		return nil, nil //nolint:nilnil // nothing was asked for
	}
	cost := 2 * o.Problem.Cost()
	if seesCurvature {
		cost += o.CurvatureCost()
	}
	found := &Insight{}
	return found, o.Bench.Work(ctx, "features", cost, func(context.Context) error {
		if seesParts {
			found.Parts = partsOf(l, o, move)
		}
		if seesCurvature {
			found.Curvature = curvatureAt(l, o, move)
		}
		return nil
	})
}
