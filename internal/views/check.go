package views

import (
	"net/url"
	"slices"
	"strings"

	"downhill/internal/check"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// checkExamples are the tables that are small enough to copy into a first program.
var checkExamples = []string{"bowl", "ten-points", "three-points", "temperatures", "overlap"}

// CheckSetup is what follows from the settings alone. Unless they were refused, it has their experiment.
type CheckSetup struct {
	*i18n.Lang
	Experiment *experiment.Experiment
	Rate       *check.RateAdvice
	Refused    *Refused
}

func (s CheckSetup) fate() string {
	return map[check.Prospect]string{
		check.Works: "converged", check.Safe: "converged", check.NeedsHalf: "oscillating", check.Risky: "oscillating", check.Fails: "diverged",
		check.Unknown: "unknown", check.Network: "unknown",
	}[s.Rate.Prospect]
}

// settings are the lab's that describe a program. The model and the passes have controls of their own.
// Hidden layers cannot be checked, so they show only when a link brings them, to be removed.
func (s CheckSetup) settings() (settings []*experiment.Setting) {
	for _, group := range []string{"problem", "method", "batches"} {
		settings = append(settings, Lab{Experiment: s.Experiment}.settingsIn(group)...)
	}
	return slices.DeleteFunc(settings, func(setting *experiment.Setting) bool {
		return setting.Name == "model" || setting.Name == "steps" || setting.Name == "hidden" && !s.Experiment.IsDeep()
	})
}

func (s CheckSetup) given() Given {
	if s.Experiment == nil {
		return Given{}
	}
	return GivenOf(s.Experiment)
}

// CheckForm is what the form of the check page starts with.
type CheckForm struct {
	CheckSetup
	// Source is the link's data, which stands until X or Y is edited, and More its settings that have no field here.
	Source, More        string
	X, Y                string
	Model, Alpha, Steps string
	// Example is the chosen one of checkExamples, if any.
	Example string
	// Typed is false of a surface, and of a table too large to show.
	Typed bool
}

// NewCheckForm fills the form from a link.
func NewCheckForm(query url.Values, setup CheckSetup) CheckForm {
	more, e := experiment.Within(query, experiment.ModelScope, experiment.MethodScope), setup.Experiment
	for _, name := range []string{"model", "alpha", "steps"} {
		more.Del(name)
	}
	f := CheckForm{
		CheckSetup: setup, Source: experiment.Encode(experiment.Within(query, experiment.SourceScope)), More: experiment.Encode(more),
		X: strings.Join(query["x"], "\n"), Y: query.Get("y"), Model: query.Get("model"), Alpha: query.Get("alpha"), Steps: query.Get("steps"), Typed: true,
	}
	if e == nil {
		return f
	}
	f.Model, f.Alpha = e.Text("model"), e.Text("alpha")
	if slices.Contains(checkExamples, e.Example()) {
		f.Example = e.Example()
	}
	const mostShown = 2000
	if f.Typed = e.Source != nil && len(e.Source.Y) <= experiment.MaxLinkRows && len(e.Source.Y)*len(e.Source.X) <= mostShown; f.Typed {
		var lines []string
		for _, column := range e.Source.X {
			lines = append(lines, spacedList(column))
		}
		f.X, f.Y = strings.Join(lines, "\n"), spacedList(e.Source.Y)
	}
	return f
}

func spacedList(values []float64) string {
	return strings.ReplaceAll(number.ExactList(values), ",", ", ")
}

func (f CheckForm) modelOptions(l *i18n.Lang) (options []option) {
	for _, model := range experiment.FindSetting("model").Options {
		if model != "softmax" || model == f.Model { // as with hidden layers
			options = append(options, option{model, l.T("option.model." + model), model == f.Model})
		}
	}
	return options
}

func (f CheckForm) exampleOptions(l *i18n.Lang) []option {
	options := []option{{"", l.T("example.own"), f.Example == ""}}
	if !f.Typed {
		options[0].label = l.T("check.page.from_link")
	}
	for _, id := range checkExamples {
		options = append(options, option{id, l.T("example." + id), id == f.Example})
	}
	return options
}
