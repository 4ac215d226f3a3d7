package views

import (
	"math"
	"net/url"
	"slices"
	"strconv"

	"downhill/internal/dataset"
	"downhill/internal/descent/loss"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/number"
)

type option struct {
	value, label string
	chosen       bool
}

// settingsIn lists a group's settings that apply to the experiment.
func (l Lab) settingsIn(group string) (settings []*experiment.Setting) {
	for _, s := range experiment.Settings {
		if s.Group == group && s.Applies(l.Experiment) {
			settings = append(settings, s)
		}
	}
	return settings
}

// optionsOf lists a setting's choices, or nil where it is typed.
func (l Lab) optionsOf(s *experiment.Setting) (options []option) {
	column := func(name string) string { return explain.Column(l.Lang, l.Experiment, name) }
	switch s.Name {
	case "features":
		for _, name := range l.featureChoices() {
			options = append(options, option{name, column(name), slices.Contains(l.Source.Features, name)})
		}
	case "target":
		for _, c := range l.Source.Table.Columns {
			if c.Kind != dataset.Text {
				options = append(options, option{c.Name, column(c.Name), c.Name == l.Source.Target})
			}
		}
	case "positive":
		for _, class := range l.Source.Table.Column(l.Source.Target).Classes() {
			options = append(options, option{class, column(class), class == l.Source.Positive})
		}
	}
	for _, value := range s.Options {
		if s.Name != "loss" || !slices.ContainsFunc(loss.All, func(l *loss.Loss) bool { return l.Name == value && l.Classifies() }) {
			options = append(options, option{value, l.T("option." + s.Name + "." + value), value == l.Text(s.Name)})
		}
	}
	return options
}

// companions gives, as a query, the query of further changes that each option needs.
func (l Lab) companions(s *experiment.Setting) string {
	byOption := url.Values{}
	for _, o := range l.optionsOf(s) {
		if changes := l.Companions(s.Name, o.value); changes != nil {
			byOption.Set(o.value, changes.Encode())
		}
	}
	return byOption.Encode()
}

// featureChoices are the features that the table offers, and any others in use.
func (l Lab) featureChoices() (names []string) {
	for _, c := range l.Source.Table.Columns {
		if c.Name != l.Source.Target && (len(c.Labels) <= 2 || l.Source.Table.AllFeatures) {
			names = append(names, c.Features()...)
		}
	}
	for _, name := range l.Source.Features {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// axisOptions lists the parameters for the map's k-th axis.
func (l Lab) axisOptions(k int) (options []option) {
	for j := range l.Problem.Size() {
		options = append(options, option{strconv.Itoa(j), explain.Param(l.Lang, l.Experiment, j), j == l.Display.Axes[k]})
	}
	return options
}

// suggestions are typical values of a typed setting.
var suggestions = map[string][]string{
	"hidden": {"4", "8,8"},
	"batch":  {"all", "1", "4", "32"},
	"start":  {"zero", "random"},
	"split":  {"100,0,0", "60,20,20", "40,40,20"},
}

// typed is the text in a setting's box.
func (l Lab) typed(name string) string {
	if name == "start" && len(l.Method.Start) > 2 && !l.Query.Has(name) && l.Network == nil {
		return "zero"
	}
	return l.Text(name)
}

// log10 places a setting's value on its dial.
func log10(text string) float64 {
	value, _ := number.Parse(text)
	return math.Log10(value)
}

// order says which number of the start is which, since the map shows the slope across and the box has it second.
func (l Lab) order(name string) string {
	if name != "start" || l.Problem.Size() == 1 || l.Network != nil {
		return ""
	}
	order := explain.Symbol(l.Problem.Params()[0]) + ", " + explain.Symbol(l.Problem.Params()[1])
	if l.Problem.Size() > 2 {
		order += "…"
	}
	return " (" + order + ")"
}
