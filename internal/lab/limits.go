package lab

import (
	"cmp"
	"context"
	"time"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/ration"
)

// ClockLimit stops work that was estimated within MaxSeconds, on a machine that is slower or busy.
// It leaves time to judge a run, which can take as many steps again.
const ClockLimit = 2*experiment.MaxSeconds*time.Second + 5*time.Second

// Overtime is work stopped by the clock. It is no i18n.Refusal, because it says nothing lasting of the settings:
// a search must not take it for a run that failed.
type Overtime i18n.Refusal

func (o *Overtime) Error() string { return i18n.English.Say(o.Message) }

// overtime names the setting that would shorten the work.
func overtime(field string, limit time.Duration) error {
	advice := cmp.Or(map[string]string{"steps": "refuse.fewer_steps", "grid": "refuse.coarser_grid"}[field], "refuse.smaller_model")
	return &Overtime{field, i18n.M("refuse.overtime", "Limit", int(limit.Seconds()), "Advice", i18n.M(advice))}
}

// Rationed does work of the given cost when its turn comes. The work must not itself open or run an experiment.
func Rationed[T any](ctx context.Context, l *Lab, cost float64, work func() (T, error)) (T, error) {
	return ration.Do(ctx, l.Budget, cost, work)
}

// limited is Rationed with a limit by the clock, which starts with the turn. What work returns after that is dropped.
func limited[T any](ctx context.Context, l *Lab, field string, cost float64, work func(context.Context) (T, error)) (T, error) {
	return Rationed(ctx, l, cost, func() (none T, _ error) {
		timed, cancel := context.WithTimeout(ctx, l.clock)
		defer cancel()
		result, err := work(timed)
		switch {
		case ctx.Err() != nil:
			return none, ctx.Err()
		case timed.Err() != nil:
			return none, overtime(field, l.clock)
		}
		return result, err
	})
}
