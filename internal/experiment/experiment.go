package experiment

import (
	"context"
	"maps"
	"net/url"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/expr"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/number"
)

// Experiment is a Spec with its problem prepared. It is not changed once opened.
type Experiment struct {
	Spec
	*Prepared
	// Query holds the settings as they were given.
	Query url.Values
	Bench Bench

	// asked is the Spec as it was read, before it was settled and fitted to the problem.
	asked    Spec
	defaults url.Values
}

// Prepared is the part of an experiment that does not depend on the method.
type Prepared struct {
	Problem model.Problem
	// ProblemKey is the same for experiments that descend the same surface.
	ProblemKey string
	// Source, Design and Fitted are those of a table.
	Source *Source
	Design *linear.Design
	Fitted model.Fitted
	// One of these is the Problem again, for the code that writes out its own kind of model.
	Regression *linear.Regression
	Network    *network.Network
	Formula    *expr.Formula
}

// Bench does an experiment's costly work, and shares it between requests. Package lab has the one in use.
type Bench interface {
	Prepare(ctx context.Context, spec *Spec, sourceKey string) (*Prepared, error)
	HasUpload(id string) bool
	Run(ctx context.Context, e *Experiment) (*Outcome, error)
	// Try makes one run of a search, which is valid only within look.
	Try(ctx context.Context, e *Experiment, judge Judging, look func(*Outcome)) error
	// Work does anything else in its turn. Field names the setting that would shorten it.
	Work(ctx context.Context, field string, cost float64, work func(context.Context) error) error
	// Remember keeps what a search has found.
	Remember(ctx context.Context, key string, search func() (Changes, error)) (Changes, error)
}

// Judging is diagnose.Judge or diagnose.JudgeCure.
type Judging func(context.Context, *descent.Run) *diagnose.Judgement

// Changes holds settings to replace. An empty value removes one.
type Changes map[string]string

// And is these changes and then more.
func (c Changes) And(more Changes) Changes {
	both := Changes{}
	maps.Copy(both, c)
	maps.Copy(both, more)
	return both
}

// MadeTo is a copy of the query with the changes.
func (c Changes) MadeTo(query url.Values) url.Values {
	query = maps.Clone(query)
	for name, text := range c {
		if query.Set(name, text); text == "" {
			query.Del(name)
		}
	}
	return query
}

// Open checks the settings and prepares the problem. Bad settings give an *i18n.Refusal.
func Open(ctx context.Context, bench Bench, query url.Values) (*Experiment, error) {
	builtin, err := builtinOf(query)
	if err != nil {
		return nil, err
	}
	e := &Experiment{Bench: bench, Query: query, defaults: defaultsOf(builtin, query)}
	if e.asked, err = parse(query, e.defaults); err != nil {
		return nil, err
	}
	e.asked.Builtin = builtin
	return e, e.complete(ctx)
}

// With is the experiment with some settings replaced. Of the model's and the method's it reads only those that change.
func (e *Experiment) With(ctx context.Context, changes Changes) (*Experiment, error) {
	other := &Experiment{Bench: e.Bench, Query: e.Changed(changes), Prepared: e.Prepared, asked: e.asked, defaults: e.defaults}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		s := FindSetting(name)
		if s.Scope == SourceScope || s.Scope == DisplayScope {
			return Open(ctx, e.Bench, other.Query)
		}
		if s.Scope == ModelScope || name == "seed" || name == "start" && e.formula != nil {
			other.Prepared = nil
		}
		if err := other.asked.read(s, append(textsOf(s, other.Query, e.defaults), "")[:1]); err != nil {
			return nil, err
		}
	}
	return other, other.complete(ctx)
}

func (e *Experiment) complete(ctx context.Context) (err error) {
	e.Spec = e.asked
	if err = e.settle(); err == nil && e.Prepared == nil {
		e.Prepared, err = e.Bench.Prepare(ctx, &e.Spec, Within(e.Query, SourceScope).Encode())
	}
	if err != nil {
		return err
	}
	return e.fitToProblem()
}

// fitToProblem settles the settings that depend on the problem's size.
func (e *Experiment) fitToProblem() error {
	m, size := &e.Method, e.Problem.Size()
	m.Batch = min(m.Batch, e.Problem.Rows())
	switch {
	case m.Optimizer.NeedsAllRows() && e.InBatches():
		return i18n.Refuse("batch", "refuse.needs_all_rows", "Optimizer", i18n.M("option.optimizer."+m.Optimizer.Name))
	case m.Optimizer.UsesHessian && e.IsDeep():
		return i18n.Refuse("optimizer", "refuse.newton_network")
	case m.Optimizer.UsesHessian && e.Fitted != nil && e.Model.Loss.Curvature == nil:
		return i18n.Refuse("optimizer", "refuse.no_curvature")
	case m.InTurn && e.Network != nil:
		return i18n.Refuse("update", "refuse.in_turn_network")
	}
	if err := e.settleStart(); err != nil {
		return err
	}
	if cost := e.Problem.StepCost(m); cost*float64(m.Steps) > MaxCost {
		fitting := int(MaxCost / cost * 0.95)
		return i18n.Refuse("steps", "refuse.work", "Limit", MaxSeconds, "Steps", int(number.Round(float64(fitting), 2)))
	}
	d := &e.Display
	if d.Axes != nil && slices.Max(d.Axes) >= size {
		return i18n.Refuse("axes", "refuse.axes_size", "Last", size-1)
	}
	if d.Axes == nil {
		d.Axes = e.usualAxes()
	}
	if size == 1 {
		d.View = "slice"
	} else if d.View == "" {
		d.View = "map"
	}
	return e.checkPinnedUploads()
}

// usualAxes puts a lone weight across and the intercept up, and otherwise the first two besides the intercept.
func (e *Experiment) usualAxes() []int {
	switch params := e.Problem.Params(); {
	case params[0].Role != model.Intercept:
		return []int{0, min(1, len(params)-1)}
	case len(params) == 2:
		return []int{1, 0}
	}
	return []int{1, 2}
}

// Classifies tells whether the model predicts a class.
func (e *Experiment) Classifies() bool { return e.Fitted != nil && e.Model.Loss.Classifies() }

// Logistic tells whether it does so with one output, the chance of class 1.
func (e *Experiment) Logistic() bool { return e.Classifies() && !e.Softmax() }

// Softmax tells whether it does so with an output for each class.
func (e *Experiment) Softmax() bool { return e.Network != nil && e.Network.Classes > 0 }

// IsDeep tells whether the model has hidden layers.
func (e *Experiment) IsDeep() bool { return e.Network != nil && e.Network.IsDeep() }

// AsNetwork is any table's model as a network, and nil for a formula.
func (e *Experiment) AsNetwork() *network.Network {
	if e.Network == nil && e.Design != nil {
		return network.On(e.Design, network.Plan{})
	}
	return e.Network
}

// InBatches tells whether a step uses only some of the rows.
func (e *Experiment) InBatches() bool { return e.Method.Pass(e.Problem) > 1 }

// Scaled tells whether descent moves other parameters than those in the data's own units.
func (e *Experiment) Scaled() bool { return e.Fitted != nil && e.Fitted.Fit().Scaled }

// Coefficients restates params in the data's own units.
func (e *Experiment) Coefficients(params []float64) []float64 {
	if e.Fitted == nil {
		return params
	}
	return e.Fitted.Coefficients(params)
}

// Text is a setting's value in force: the query's, the table's own or the default.
func (e *Experiment) Text(name string) string {
	s := FindSetting(name)
	switch texts := textsOf(s, e.Query, e.defaults); {
	case s.settled != nil && !e.Query.Has(name):
		return s.settled(e)
	case len(texts) > 0:
		return texts[0]
	}
	return ""
}

// Cost estimates the nanoseconds that the run takes.
func (e *Experiment) Cost() float64 { return float64(e.Method.Steps+1) * e.Problem.StepCost(&e.Method) }

// JudgedCost is Cost with that of finding the verdict.
func (e *Experiment) JudgedCost() float64 { return e.Cost() + diagnose.Cost(e.Problem, &e.Method) }

// Changed is the query with some settings replaced.
func (e *Experiment) Changed(changes Changes) url.Values { return changes.MadeTo(e.Query) }

// WithAlpha is With for the learning rate alone, which needs no new checks.
func (e *Experiment) WithAlpha(alpha float64) *Experiment {
	other := *e
	other.Method.Alpha, other.asked.Method.Alpha = alpha, alpha
	other.Query = e.Changed(Changes{"alpha": number.Exact(alpha)})
	return &other
}
