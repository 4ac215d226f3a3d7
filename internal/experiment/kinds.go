package experiment

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/descent"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// This file makes the settings that share a way of being read. Parse fills in the refusal's field.

// quote cuts a value short for a message.
func quote(text string) string { return i18n.Clip(text, 40) }

func refuseValue(text string, wanted i18n.Message) error {
	return i18n.Refuse("", "refuse.value", "Value", quote(text), "Wanted", wanted)
}

func refuseOption(text string, options []string) error {
	return refuseValue(text, oneOf(options))
}

func oneOf(options []string) i18n.Message {
	return i18n.M("refuse.one_of", "Options", strings.Join(options, ", "))
}

// choice is a setting that picks one of the items by name.
func choice[T any](s Setting, items []T, name func(T) string, field func(*Spec) *T) *Setting {
	s.Options = nil
	for _, item := range items {
		s.Options = append(s.Options, name(item))
	}
	s.read = func(v *Spec, text string) error {
		if text == "" {
			*field(v) = *new(T)
			return nil
		}
		i := slices.Index(s.Options, text)
		if i < 0 {
			return refuseOption(text, s.Options)
		}
		*field(v) = items[i]
		return nil
	}
	return &s
}

// word is a setting that is one of its Options.
func word(s Setting, field func(*Spec) *string) *Setting {
	return choice(s, s.Options, func(option string) string { return option }, field)
}

func toggle(s Setting, field func(*Spec) *bool) *Setting {
	s.Toggle = true
	return choice(s, []bool{false, true}, func(on bool) string { return map[bool]string{false: "0", true: "1"}[on] }, field)
}

// rule says which numbers are allowed.
type rule struct {
	wanted i18n.Message
	allows func(float64) bool
}

var (
	anyNumber = rule{i18n.M("refuse.number"), func(float64) bool { return true }}
	positive  = rule{i18n.M("refuse.positive"), func(v float64) bool { return v > 0 }}
	share     = rule{i18n.M("refuse.beta"), func(v float64) bool { return v >= 0 && v < 1 }}
)

func between(low, high float64) rule {
	return rule{i18n.M("refuse.between", "Low", low, "High", high), func(v float64) bool { return v >= low && v <= high }}
}

func wholeBetween(low, high int) rule {
	return rule{i18n.M("refuse.whole", "Low", low, "High", high), func(v float64) bool {
		return v >= float64(low) && v <= float64(high) && v == math.Trunc(v)
	}}
}

func (r rule) read(text string) (float64, error) {
	value, ok := number.Parse(text)
	if !ok || !r.allows(value) {
		return 0, refuseValue(text, r.wanted)
	}
	return value, nil
}

// readWhole takes no comma, which would make 1 of "1,000".
func (r rule) readWhole(text string) (int, error) {
	if strings.Contains(number.Narrow(text), ",") {
		return 0, refuseValue(text, i18n.M("refuse.no_comma"))
	}
	value, err := r.read(text)
	return int(value), err
}

func decimal(s Setting, allowed rule, field func(*Spec) *float64) *Setting {
	s.read = func(v *Spec, text string) (err error) { *field(v), err = allowed.read(text); return err }
	return &s
}

// optional is a number with no default of its own, which is nil where the link has none.
func optional(s Setting, allowed rule, field func(*Spec) **float64) *Setting {
	s.read = func(v *Spec, text string) error {
		if *field(v) = nil; text == "" {
			return nil
		}
		value, err := allowed.read(text)
		*field(v) = &value
		return err
	}
	return &s
}

func whole(s Setting, low, high int, field func(*Spec) *int) *Setting {
	allowed := wholeBetween(low, high)
	s.read = func(v *Spec, text string) (err error) { *field(v), err = allowed.readWhole(text); return err }
	return &s
}

// StopSetting names the setting that holds a rule's threshold.
func StopSetting(rule *descent.StopRule) string { return "stop_" + string(rule.Name) }

func stopRule(i int) *Setting {
	allowed := between(0, model.MagnitudeLimit)
	if i == 0 { // a surface's loss can be negative
		allowed = anyNumber
	}
	return optional(Setting{Name: StopSetting(descent.StopRules[i]), Scope: MethodScope, Group: "stopping"}, allowed, func(v *Spec) **float64 { return &v.thresholds[i] })
}
