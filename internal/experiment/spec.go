package experiment

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"downhill/internal/dataset"
	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/expr"
	"downhill/internal/i18n"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
)

// Spec is the settings as typed values.
type Spec struct {
	// The data is a built-in table, an upload, the link's points, or a surface.
	Builtin *dataset.Builtin
	Data    string
	Columns dataset.Choice
	Model   linear.Model
	// Hidden counts the units of a network's hidden layers.
	Hidden     []int
	Activation *network.Activation
	// InitScale multiplies a network's random start.
	InitScale float64
	Method    descent.Method
	Display   Display
	// With MarkStops, the stop rules are only marked on the loss curve.
	MarkStops, RandomStart bool

	x         [][]float64
	y         []float64
	surface   *NamedSurface
	formula   *expr.Formula
	condition float64
	lang      *i18n.Lang // only checked: every request has a language, with or without an experiment
	// These are as the link has them. Settle carries them over.
	modelName, intercept, update string
	seed                         int
	beta2, decay, clip           *float64
	thresholds                   [3]*float64
}

// ParseQuery reads a query string, and keeps the settings that have a value.
func ParseQuery(raw string) (url.Values, error) {
	if len(raw) > MaxQueryBytes {
		return nil, i18n.Refuse("x", "refuse.query_size", "Limit", MaxQueryBytes>>10)
	}
	// Go's parser drops a pair with a semicolon, which would silently run another experiment.
	query, err := url.ParseQuery(strings.ReplaceAll(raw, ";", "%3B"))
	if err != nil {
		return nil, i18n.Refuse("", "refuse.query_broken")
	}
	for name, texts := range query {
		if query[name] = slices.DeleteFunc(texts, func(text string) bool { return text == "" }); len(query[name]) == 0 || FindSetting(name) == nil {
			delete(query, name)
		}
	}
	return query, nil
}

// Encode writes a query in the order of Settings, with its commas and colons left readable.
func Encode(query url.Values) string {
	var pairs []string
	for _, s := range Settings {
		for _, text := range query[s.Name] {
			pairs = append(pairs, s.Name+"="+readable.Replace(url.QueryEscape(text)))
		}
	}
	return strings.Join(pairs, "&")
}

var readable = strings.NewReplacer("%2C", ",", "%3A", ":")

// Within keeps the settings of the given scopes.
func Within(query url.Values, scopes ...Scope) url.Values {
	kept := url.Values{}
	for name, texts := range query {
		if s := FindSetting(name); s != nil && slices.Contains(scopes, s.Scope) {
			kept[name] = texts
		}
	}
	return kept
}

// parse reads each setting from the query, else from the table's defaults, else from its own.
func parse(query, defaults url.Values) (Spec, error) {
	v := Spec{Display: Display{At: MaxSteps}, Model: linear.Model{Split: linear.AllTraining}}
	for _, s := range Settings {
		if err := v.read(s, textsOf(s, query, defaults)); err != nil {
			return v, err
		}
	}
	return v, nil
}

func (v *Spec) read(s *Setting, texts []string) error {
	for _, text := range texts {
		if err := s.read(v, text); err != nil {
			if refusal, ok := errors.AsType[*i18n.Refusal](err); ok {
				refusal.Field = s.Name
			}
			return err
		}
	}
	return nil
}

func textsOf(s *Setting, query, defaults url.Values) []string {
	texts := query[s.Name]
	if texts == nil {
		texts = defaults[s.Name]
	}
	if texts == nil && s.Default != "" {
		return []string{s.Default}
	}
	if !s.Repeats && len(texts) > 1 { // a setting added to the end of a link wins
		return texts[len(texts)-1:]
	}
	return texts
}

// IsNetwork tells whether a table is to be fitted by package network.
func (v *Spec) IsNetwork() bool { return v.Hidden != nil || v.Columns.Softmax }

// usualThreshold marks a rule that the link gives no threshold.
const usualThreshold = 1e-4

// settle works out what follows from several settings, and refuses those that contradict each other.
func (v *Spec) settle() error {
	v.Method.Seed, v.Method.InTurn = uint32(v.seed), v.update == "in-turn"
	v.Columns.Logistic, v.Columns.Softmax, v.Model.NoIntercept = v.modelName == "logistic", v.modelName == "softmax", v.intercept == "0"
	v.Method.Beta2, v.Method.Decay = *cmp.Or(v.beta2, &v.Method.Optimizer.Beta2), *cmp.Or(v.decay, &v.Method.Schedule.Decay)
	v.Method.Clip = *cmp.Or(v.clip, new(0.0))
	if v.Model.Split != linear.AllTraining {
		v.Model.Seed = v.Method.Seed
	}
	for i, rule := range descent.StopRules {
		if threshold := v.thresholds[i]; v.MarkStops {
			v.Method.Marks = append(v.Method.Marks, descent.Stop{Rule: rule, Threshold: *cmp.Or(threshold, new(usualThreshold))})
		} else if threshold != nil {
			v.Method.Stops = append(v.Method.Stops, descent.Stop{Rule: rule, Threshold: *threshold})
		}
	}
	classifies := v.Columns.Logistic || v.Columns.Softmax
	if v.Model.Loss == nil {
		v.Model.Loss = loss.All[slices.IndexFunc(loss.All, func(l *loss.Loss) bool { return l.Classifies() == classifies })]
	}
	switch {
	case classifies && !v.Model.Loss.Classifies():
		return i18n.Refuse("loss", "refuse.loss_for_logistic")
	case !classifies && v.Model.Loss.Classifies():
		return i18n.Refuse("loss", "refuse.loss_for_linear")
	case v.Method.InTurn && (!v.Method.Optimizer.IsPlain() || v.Method.Clip > 0):
		return i18n.Refuse("update", "refuse.in_turn")
	}
	return nil
}
