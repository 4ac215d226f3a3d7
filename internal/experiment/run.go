package experiment

import (
	"context"
	"errors"

	"downhill/internal/descent"
	"downhill/internal/i18n"
)

// A run this quick is cheaper to repeat than to keep.
const worthKeeping = 4e6

// Run descends, or finds the same run among those kept.
func (e *Experiment) Run(ctx context.Context) (*Outcome, error) {
	run, err := e.keptRun(ctx)
	if err != nil {
		return nil, e.explainStart(err)
	}
	return e.judge(run), nil
}

// keptRun keeps a run without its experiment and its problem, which can be far larger and has a budget of its own.
func (e *Experiment) keptRun(ctx context.Context) (*descent.Run, error) {
	if e.Cost() < worthKeeping {
		return descent.Descend(ctx, e.Problem, &e.Method)
	}
	run, err := e.lab.runs.Get(ctx, e.ProblemKey+Encode(Within(e.Query, MethodScope)), func() (*descent.Run, error) {
		run, err := Rationed(ctx, e.lab, e.burden(), func() (*descent.Run, error) { return descent.Descend(ctx, e.Problem, new(e.Method)) })
		if err != nil {
			return nil, err
		}
		return run.On(nil), nil
	})
	if err != nil {
		return nil, err
	}
	return run.On(e.Problem), nil
}

// try makes one run of a search and returns what look finds in it. The outcome is valid only within look.
// A queued run waits at least in the medium lane, so that a long search of light runs cannot crowd out sliders.
func try[T any](ctx context.Context, e *Experiment, queued bool, look func(*Outcome) T) (T, error) {
	cost := e.burden()
	if queued {
		cost = max(cost, mediumCost)
	}
	return Rationed(ctx, e.lab, cost, func() (found T, err error) {
		err = descent.Try(ctx, e.Problem, &e.Method, func(run *descent.Run) { found = look(e.judge(run)) })
		return found, e.explainStart(err)
	})
}

// CheckStart refuses a start that a run could not leave, without the cost of a run.
func (e *Experiment) CheckStart(ctx context.Context) error {
	still := e.Method
	still.Steps = 0
	_, err := descent.Descend(ctx, e.Problem, &still)
	return e.explainStart(err)
}

func (e *Experiment) explainStart(err error) error {
	switch {
	case !errors.Is(err, descent.ErrStart):
		return err
	case e.Surface != nil:
		return i18n.Refuse("start", "refuse.start_domain")
	}
	return i18n.Refuse("start", "refuse.start_overflow")
}

func (e *Experiment) judge(run *descent.Run) *Outcome { return &Outcome{e, descent.Judge(run), run} }
