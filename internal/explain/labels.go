package explain

import (
	"slices"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Contrast words what sets each of several runs apart.
type Contrast struct {
	lang *i18n.Lang
	runs []*experiment.Experiment
	// settings are those, besides the rates, in which two runs that they apply to are not alike.
	settings []*experiment.Setting
}

// NewContrast compares the runs.
func NewContrast(l *i18n.Lang, runs []*experiment.Experiment) *Contrast {
	c := &Contrast{lang: l, runs: runs}
	if len(runs) == 1 {
		return c
	}
	for _, s := range experiment.Settings {
		if s.Scope != experiment.DisplayScope && s.Name != "alpha" && s.Name != "alpha_until" && len(c.valuesOf(s, s.Applies)) > 1 {
			c.settings = append(c.settings, s)
		}
	}
	return c
}

// valuesOf lists the setting's different values among the runs that count.
func (c *Contrast) valuesOf(s *experiment.Setting, counts func(*experiment.Experiment) bool) (values []string) {
	for _, e := range c.runs {
		if value := e.InForce(s); counts(e) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// Choices words the run's own value of each setting that differs, up to a scope.
func (c *Contrast) Choices(e *experiment.Experiment, last experiment.Scope) (choices []string) {
	for _, s := range c.settings {
		isUsualStart := s.Name == "start" && e.IsDeep() && e.RandomStart // its layers and its seed tell it apart
		if s.Scope <= last && s.Applies(e) && !isUsualStart {
			choices = append(choices, c.choice(e, s))
		}
	}
	return choices
}

func (c *Contrast) choice(e *experiment.Experiment, s *experiment.Setting) string {
	l, value := c.lang, e.InForce(s)
	switch {
	case value == "":
		value = l.T("lab.off")
	case s.Name == "data":
		return c.data(e, s)
	case s.Name == "formula":
		return l.T("note.formula", "Formula", Typeset(value))
	case s.Name == "features":
		value = c.features(e)
	case s.Name == "target" || s.Name == "positive":
		value = shortColumn(l, e, value)
	case s.Name == "start" && value != "0":
		value = c.start(e)
	default:
		return Choice(l, s, value)
	}
	return l.T("name.setting_is", "Setting", i18n.M("setting."+s.Name), "Value", value)
}

// data numbers the sets of points in the order of the runs, since they have no names.
func (c *Contrast) data(e *experiment.Experiment, s *experiment.Setting) string {
	if example := e.Example(); example != "" {
		return c.lang.T("example." + example)
	}
	sets := c.valuesOf(s, func(run *experiment.Experiment) bool { return run.Example() == "" })
	if len(sets) == 1 {
		return c.lang.T("example.own")
	}
	return c.lang.T("name.data_version", "Number", 1+slices.Index(sets, e.InForce(s)))
}

// A longer list is cut down to the items in which the runs differ.
const shortList = 3

func (c *Contrast) features(e *experiment.Experiment) string {
	var own, common []string
	for _, name := range e.Source.Features {
		lacks := func(run *experiment.Experiment) bool {
			return run.Source != nil && !slices.Contains(run.Source.Features, name)
		}
		if slices.ContainsFunc(c.runs, lacks) {
			own = append(own, shortColumn(c.lang, e, name))
		} else {
			common = append(common, shortColumn(c.lang, e, name))
		}
	}
	if len(own) > shortList {
		own = append(own[:shortList], "…")
	}
	if len(common) >= shortList {
		common = []string{c.lang.T("name.in_common", "Number", len(common))}
	}
	return strings.Join(append(common, own...), " + ")
}

func (c *Contrast) start(e *experiment.Experiment) string {
	var items []string
	start := e.Method.Start
	for j, value := range start {
		var others []float64
		for _, run := range c.runs {
			if j < len(run.Method.Start) && run.Method.Start[j] != value {
				others = append(others, run.Method.Start[j])
			}
		}
		if len(start) <= shortList {
			items = append(items, apart(value, others))
		} else if others != nil {
			items = append(items, Symbol(e.Problem.Params()[j])+" = "+apart(value, others))
		}
	}
	if len(items) < len(start) || len(items) > shortList {
		items = append(items[:min(len(items), shortList)], "…")
	}
	return "(" + strings.Join(items, "; ") + ")"
}

// Rate words the run's α, after any that it began with.
func (c *Contrast) Rate(e *experiment.Experiment, rivals []*experiment.Experiment) string {
	text := "α = "
	for _, phase := range e.Method.Earlier {
		text += c.lang.T("name.rate_until", "Rate", phase.Alpha, "Step", phase.Until)
	}
	others := make([]float64, len(rivals))
	for i, rival := range rivals {
		others[i] = rival.Method.Alpha
	}
	return text + apart(e.Method.Alpha, others)
}

// apart writes a number briefly, unless it would then look like one of the others.
func apart(value float64, others []float64) string {
	brief := number.Show(value)
	if slices.ContainsFunc(others, func(other float64) bool { return other != value && number.Show(other) == brief }) {
		return strings.ReplaceAll(number.Exact(value), "-", "−")
	}
	return brief
}
