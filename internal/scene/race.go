package scene

import (
	"cmp"
	"context"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/tune"
)

// Race pins the optimisers, with the slider on the experiment's own. Its note gives no result away.
func Race(ctx context.Context, l *i18n.Lang, e *experiment.Experiment) (*Rates, error) {
	race, err := tune.NewRace(ctx, e)
	if err != nil {
		return nil, err
	}
	changes := experiment.Within(race.Own.Query, experiment.MethodScope)
	changes["alpha_until"], changes["update"] = []string{}, []string{}
	for _, run := range race.Runs {
		changes.Add("pin", run.Pin())
	}
	notes := []string{l.T("maps.race.note", "Count", e.Method.Steps)}
	for _, absent := range race.LeftOut {
		why := cmp.Or(map[string]string{"batch": "maps.race.needs_rows", "steps": "maps.race.too_slow"}[absent.Field], "maps.race.unsuited")
		notes = append(notes, l.T(why, "Optimizer", i18n.M("option.optimizer."+absent.Optimizer.Name)))
	}
	return &Rates{changes, strings.Join(notes, " ")}, nil
}
