package lab

import (
	"context"
	"errors"
	"fmt"

	"downhill/internal/descent/loss"
	"downhill/internal/experiment"
	"downhill/internal/expr"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/model/surface"
	"downhill/internal/ration"
)

// Prepare implements experiment.Bench. A problem's parts are kept one by one, so that none keeps another alive uncounted.
func (l *Lab) Prepare(ctx context.Context, spec *experiment.Spec, sourceKey string) (*experiment.Prepared, error) {
	if text, box := spec.Surface(); text != "" {
		return l.prepareSurface(ctx, text, box)
	}
	source, err := l.source(ctx, spec, sourceKey)
	if err != nil {
		return nil, err
	}
	m := spec.Model
	key := sourceKey + fmt.Sprintln(" "+m.Loss.Name, m.Scaling.Name, m.Degree, m.NoIntercept, m.L2, m.Split, m.Seed)
	if spec.IsNetwork() {
		plan := network.Plan{Hidden: spec.Hidden, Activation: spec.Activation, Classes: len(source.Labels)}
		key += fmt.Sprintln(plan.Hidden, plan.Activation.Name, plan.Classes)
		n, err := l.connect(ctx, key, source, m, plan)
		if err != nil {
			return nil, err
		}
		return &experiment.Prepared{Problem: n, ProblemKey: key, Source: source, Design: n.Design, Fitted: n, Network: n}, nil
	}
	r, err := l.regress(ctx, key, source, m)
	if err != nil {
		return nil, err
	}
	return &experiment.Prepared{Problem: r, ProblemKey: key, Source: source, Design: &r.Design, Fitted: r, Regression: r}, nil
}

func (l *Lab) prepareSurface(ctx context.Context, text string, box model.Box) (*experiment.Prepared, error) {
	const searchCost = 20e3 // of finding the minima, for each character of the formula
	key := fmt.Sprint(text, box)
	s, err := ration.Keep(ctx, l.Budget, "formula", "surface "+key, 0, func() (*surface.Surface, error) {
		formula, err := expr.ParseFormula(text)
		if err != nil {
			return nil, err
		}
		return Rationed(ctx, l, searchCost*float64(len(text)), func() (*surface.Surface, error) { return surface.New(formula, box), nil })
	})
	if err != nil {
		return nil, err
	}
	return &experiment.Prepared{Problem: s, ProblemKey: key, Formula: s.Formula}, nil
}

func (l *Lab) regress(ctx context.Context, key string, source *experiment.Source, m linear.Model) (*linear.Regression, error) {
	if size := m.Count(len(source.X)); size > experiment.MaxParams {
		return nil, i18n.Refuse(columnsField(source, m), "refuse.params", "Params", size, "Limit", experiment.MaxParams)
	}
	return fit(ctx, l, key, source, m, m.Loss, func(ctx context.Context) (*linear.Regression, error) { return linear.New(ctx, source.X, source.Y, m) })
}

func (l *Lab) connect(ctx context.Context, key string, source *experiment.Source, m linear.Model, plan network.Plan) (*network.Network, error) {
	columns := m.Count(len(source.X))
	if columns > model.MaxParams { // no layers could be small enough
		return nil, i18n.Refuse(columnsField(source, m), "refuse.network_inputs", "Inputs", columns-float64(m.Intercepts()), "Limit", model.MaxParams)
	}
	switch size := plan.Layout(int(columns)-m.Intercepts(), m.Intercepts()).Size(); {
	case size > model.MaxParams && plan.Hidden == nil:
		return nil, i18n.Refuse(columnsField(source, m), "refuse.params", "Params", size, "Limit", model.MaxParams)
	case size > model.MaxParams:
		return nil, i18n.Refuse("hidden", "refuse.network_params", "Params", size, "Limit", model.MaxParams)
	}
	// Its columns are measured as for least squares, and nothing is solved.
	return fit(ctx, l, key, source, m, loss.Squared, func(ctx context.Context) (*network.Network, error) {
		return network.New(ctx, source.X, source.Y, m, plan)
	})
}

// columnsField names the setting that would give the model fewer columns.
func columnsField(source *experiment.Source, m linear.Model) string {
	switch {
	case m.Degree > 1:
		return "degree"
	case source.Table == nil:
		return "x"
	}
	return "features"
}

// fit builds a model of a table, or finds it among those kept. That takes about what solving for the given loss does.
func fit[P model.Problem](ctx context.Context, l *Lab, key string, source *experiment.Source, m linear.Model, solved *loss.Loss, build func(context.Context) (P, error)) (none P, _ error) {
	field, rows, columns := columnsField(source, m), len(source.Y), int(m.Count(len(source.X)))
	cost := linear.PreparationCost(rows, columns, solved)
	if cost > experiment.MaxCost {
		return none, i18n.Refuse(field, "refuse.preparation", "Rows", rows, "Params", columns, "Limit", experiment.MaxSeconds)
	}
	problem, err := ration.Keep(ctx, l.Budget, field, "problem "+key, linear.PreparationBytes(rows, columns, solved), func() (P, error) {
		return limited(ctx, l, field, cost, build)
	})
	switch {
	case errors.Is(err, linear.ErrMagnitude):
		return none, i18n.Refuse(field, "refuse.magnitude", "Low", 1/model.MagnitudeLimit, "High", model.MagnitudeLimit)
	case errors.Is(err, linear.ErrAllZero):
		return none, i18n.Refuse("intercept", "refuse.all_zero")
	case errors.Is(err, linear.ErrEmptySet):
		return none, i18n.Refuse("split", "refuse.empty_set", "Rows", rows)
	}
	return problem, err
}
