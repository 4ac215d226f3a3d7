// Package experiment is the one description of an experiment: its settings, their links, and their typed Spec.
package experiment

import (
	"math"

	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/number"
)

// The limits of one experiment.
const (
	MaxSteps      = 100_000
	MaxParams     = 200
	MaxDegree     = 15
	MaxLinkRows   = 500
	MaxQueryBytes = 64 << 10
	MaxFormula    = 300
	MaxPins       = 6
	MaxGrid       = 200
	MaxSeconds    = 20
	// MaxCost is MaxSeconds as a cost. Costs are estimates in nanoseconds of CPU.
	MaxCost = MaxSeconds * 1e9
)

// Scope says what a setting changes.
type Scope int

// A pin holds the settings of ModelScope and MethodScope, and may hold those of SourceScope.
const (
	SourceScope Scope = iota
	ModelScope
	MethodScope
	DisplayScope
)

// Setting is one name of the query string. The parser, the form and the docs' test all read this one list.
type Setting struct {
	Name    string
	Scope   Scope
	Default string
	// Options lists the values allowed, where there is such a list.
	Options []string
	// Group places it in the settings form. Without one it has a control of its own, or none.
	Group string
	// Toggle marks a switch: 1 or 0.
	Toggle bool
	// Repeats allows several values.
	Repeats bool
	// Resets names the settings that stop making sense when this one changes on the page.
	Resets []string

	// read takes an empty text, where a model's or a method's setting has no default, for its absence.
	read    func(v *Spec, text string) error
	applies func(e *Experiment) bool
	// settled is the value of a setting that the link leaves out, where its default depends on others.
	settled func(e *Experiment) string
}

// Applies tells whether the setting has any effect on the experiment.
func (s *Setting) Applies(e *Experiment) bool { return s.applies == nil || s.applies(e) }

// Groups orders the settings form.
var Groups = []string{"problem", "method", "batches", "stopping", "picture"}

func onTable(e *Experiment) bool { return e.Source != nil }
func onMap(e *Experiment) bool   { return e.Problem.Size() > 1 }

var (
	reshapes = []string{"start", "axes", "window", "param"}
	newData  = append([]string{"data_window"}, reshapes...)
)

// Settings lists every setting, in the order of the form.
var Settings = append([]*Setting{
	{Name: "data", read: func(v *Spec, text string) error { v.Data = text; return nil }},
	{Name: "features", Repeats: true, Group: "problem", Resets: newData, applies: hasColumns,
		read: func(v *Spec, text string) error { v.Columns.Features = append(v.Columns.Features, text); return nil }},
	{Name: "target", Group: "problem", Resets: append([]string{"features", "positive"}, newData...), applies: hasColumns,
		read: func(v *Spec, text string) error { v.Columns.Target = text; return nil }},
	{Name: "positive", Group: "problem", Resets: []string{"window"},
		applies: func(e *Experiment) bool { return hasColumns(e) && e.Source.Positive != "" },
		read:    func(v *Spec, text string) error { v.Columns.Positive = text; return nil }},
	{Name: "x", Repeats: true, read: readX},
	{Name: "y", read: func(v *Spec, text string) (err error) { v.y, err = readPoints(text); return err }},
	choice(Setting{Name: "surface"}, Surfaces, func(s *NamedSurface) string { return s.Name }, func(v *Spec) **NamedSurface { return &v.surface }),
	{Name: "formula", Group: "problem", Resets: []string{"axes", "window"}, read: readFormula,
		applies: func(e *Experiment) bool { return e.formula != nil }},
	decimal(Setting{Name: "condition", Default: "10", Group: "problem", applies: func(e *Experiment) bool { return e.surface == bowl }},
		between(1, 1e6), func(v *Spec) *float64 { return &v.condition }),

	word(Setting{Name: "model", Scope: ModelScope, Default: "linear", Group: "problem", Resets: []string{"loss", "window"}, applies: onTable,
		Options: []string{"linear", "logistic", "softmax"}}, func(v *Spec) *string { return &v.modelName }),
	{Name: "hidden", Scope: ModelScope, Group: "problem", Resets: append([]string{"update"}, reshapes...), applies: onTable, read: readHidden},
	choice(Setting{Name: "activation", Scope: ModelScope, Default: "tanh", Group: "problem", Resets: []string{"window"}, applies: (*Experiment).IsDeep},
		network.Activations, func(a *network.Activation) string { return a.Name }, func(v *Spec) **network.Activation { return &v.Activation }),
	word(Setting{Name: "intercept", Scope: ModelScope, Default: "1", Group: "problem", Resets: reshapes, applies: onTable,
		Options: []string{"1", "0"}}, func(v *Spec) *string { return &v.intercept }),
	whole(Setting{Name: "degree", Scope: ModelScope, Default: "1", Group: "problem", Resets: reshapes, applies: onTable},
		1, MaxDegree, func(v *Spec) *int { return &v.Model.Degree }),
	choice(Setting{Name: "loss", Scope: ModelScope, Group: "problem", applies: func(e *Experiment) bool { return onTable(e) && !e.Classifies() },
		settled: func(e *Experiment) string { return e.Model.Loss.Name }},
		loss.All, func(l *loss.Loss) string { return l.Name }, func(v *Spec) **loss.Loss { return &v.Model.Loss }),
	choice(Setting{Name: "scale", Scope: ModelScope, Default: "none", Group: "problem", Resets: []string{"window"}, applies: onTable},
		linear.Scalings, func(s *linear.Scaling) string { return s.Name }, func(v *Spec) **linear.Scaling { return &v.Model.Scaling }),
	decimal(Setting{Name: "l2", Scope: ModelScope, Default: "0", Group: "problem", applies: onTable},
		between(0, model.MagnitudeLimit), func(v *Spec) *float64 { return &v.Model.L2 }),
	{Name: "split", Scope: ModelScope, Group: "problem", read: readSplit, applies: onTable},

	decimal(Setting{Name: "alpha", Scope: MethodScope, Default: "0.1"}, positive, func(v *Spec) *float64 { return &v.Method.Alpha }),
	{Name: "alpha_until", Scope: MethodScope, read: readPhases},
	choice(Setting{Name: "optimizer", Scope: MethodScope, Default: "gd", Group: "method", Resets: []string{"update"}},
		optim.Optimizers, func(o *optim.Optimizer) string { return o.Name }, func(v *Spec) **optim.Optimizer { return &v.Method.Optimizer }),
	decimal(Setting{Name: "beta", Scope: MethodScope, Default: "0.9", Group: "method", applies: usedByOptimizer("beta")},
		share, func(v *Spec) *float64 { return &v.Method.Beta }),
	optional(Setting{Name: "beta2", Scope: MethodScope, Group: "method", applies: usedByOptimizer("beta2"),
		settled: func(e *Experiment) string { return number.Exact(e.Method.Beta2) }}, share, func(v *Spec) **float64 { return &v.beta2 }),
	decimal(Setting{Name: "weight_decay", Scope: MethodScope, Default: "0.01", Group: "method", applies: usedByOptimizer("weight_decay")},
		between(0, model.MagnitudeLimit), func(v *Spec) *float64 { return &v.Method.WeightDecay }),
	optional(Setting{Name: "clip", Scope: MethodScope, Group: "method", Resets: []string{"update"}}, positive, func(v *Spec) **float64 { return &v.clip }),
	choice(Setting{Name: "schedule", Scope: MethodScope, Default: "constant", Group: "method"},
		optim.Schedules, func(s *optim.Schedule) string { return s.Name }, func(v *Spec) **optim.Schedule { return &v.Method.Schedule }),
	optional(Setting{Name: "decay", Scope: MethodScope, Group: "method", applies: usedBySchedule("decay"),
		settled: func(e *Experiment) string { return number.Exact(e.Method.Decay) }},
		rule{i18n.M("refuse.decay"), func(decay float64) bool { return decay > 0 && decay <= 1 }}, func(v *Spec) **float64 { return &v.decay }),
	whole(Setting{Name: "every", Scope: MethodScope, Default: "100", Group: "method", applies: usedBySchedule("every")}, 1, MaxSteps, func(v *Spec) *int { return &v.Method.Every }),
	whole(Setting{Name: "warmup", Scope: MethodScope, Default: "0", Group: "method"}, 0, MaxSteps, func(v *Spec) *int { return &v.Method.Warmup }),
	word(Setting{Name: "update", Scope: MethodScope, Default: "together", Group: "method", Options: []string{"together", "in-turn"},
		applies: func(e *Experiment) bool {
			return e.Method.Optimizer.IsPlain() && e.Method.Clip == 0 && e.Problem.Size() > 1 && e.Network == nil
		}}, func(v *Spec) *string { return &v.update }),
	{Name: "start", Scope: MethodScope, Group: "method", read: readStart, settled: (*Experiment).startText},
	decimal(Setting{Name: "init_scale", Scope: MethodScope, Default: "1", Group: "method", Resets: []string{"window"},
		applies: func(e *Experiment) bool { return e.Network != nil && e.RandomStart }},
		between(0, 1e6), func(v *Spec) *float64 { return &v.InitScale }),
	{Name: "batch", Scope: MethodScope, Default: "all", Group: "batches", read: readBatch,
		applies: func(e *Experiment) bool { return onTable(e) && !e.Method.Optimizer.NeedsAllRows() }},
	toggle(Setting{Name: "shuffle", Scope: MethodScope, Group: "batches", applies: (*Experiment).InBatches}, func(v *Spec) *bool { return &v.Method.Shuffle }),
	whole(Setting{Name: "seed", Scope: MethodScope, Default: "1", Group: "batches", applies: usesSeed}, 0, math.MaxUint32, func(v *Spec) *int { return &v.seed }),
	whole(Setting{Name: "steps", Scope: MethodScope, Default: "1000", Group: "stopping"}, 0, MaxSteps, func(v *Spec) *int { return &v.Method.Steps }),
	stopRule(0), stopRule(1), stopRule(2),
	toggle(Setting{Name: "mark_stops", Scope: MethodScope, Group: "stopping"}, func(v *Spec) *bool { return &v.MarkStops }),
}, displaySettings...)

// FindSetting returns the setting of that name, or nil.
func FindSetting(name string) *Setting { return settingsByName[name] }

var settingsByName = map[string]*Setting{}

func init() {
	for _, s := range Settings {
		settingsByName[s.Name] = s
	}
}

// hasColumns is true of a table that leaves a choice of columns.
func hasColumns(e *Experiment) bool {
	return onTable(e) && e.Source.Table != nil && (e.Builtin == nil || len(e.Source.Table.Columns) > 2)
}

func usedByOptimizer(name string) func(e *Experiment) bool {
	return func(e *Experiment) bool { return e.Method.Optimizer.Uses(name) }
}

func usedBySchedule(name string) func(e *Experiment) bool {
	return func(e *Experiment) bool { return e.Method.Schedule.Uses(name) }
}

func usesSeed(e *Experiment) bool {
	return e.RandomStart || e.Method.Shuffle && e.InBatches() || onTable(e) && e.Model.Split != linear.AllTraining
}
