package experiment

import (
	"maps"
	"net/url"
	"slices"

	"downhill/internal/dataset"
	"downhill/internal/descent/optim"
)

// Companions are the other settings that choosing a value on the page must change, or the choice would be refused.
// An empty value removes a setting.
func (e *Experiment) Companions(name, value string) url.Values {
	if name == "optimizer" && e.InBatches() && slices.ContainsFunc(optim.Optimizers, func(o *optim.Optimizer) bool { return o.Name == value && o.NeedsAllRows() }) {
		return url.Values{"batch": {""}}
	}
	var changes url.Values
	if hasColumns(e) {
		changes = e.columnsFor(name, value)
	}
	if name == "model" {
		return e.withModel(changes, value)
	}
	return changes
}

func (e *Experiment) columnsFor(name, value string) url.Values {
	table := e.Source.Table
	target := table.Column(e.Source.Target)
	switch {
	case name == "target":
		return e.predicting(table.Column(value))
	case name != "model", value == e.Columns.Model():
	case value == "softmax":
		if target.SoftmaxClasses() < 2 {
			return e.firstTarget(isForSoftmax, hasTwoClasses)
		}
	case e.Source.Positive != "":
		if value == "linear" && target.Kind == dataset.Label {
			return url.Values{"positive": {e.Source.Positive}}
		}
	case e.Softmax() && (value == "logistic" && target.Classes() != nil || target.Kind == dataset.Label):
		return url.Values{"positive": {e.Source.Labels[0]}}
	case value == "logistic" && len(target.Classes()) != 2:
		return e.firstTarget(hasTwoClasses, func(c dataset.Column) bool { return len(c.Labels) > 1 })
	}
	return nil
}

// withModel adds what must go when softmax comes or goes: it has other parameters, and no class that counts as 1.
func (e *Experiment) withModel(changes url.Values, model string) url.Values {
	if !onTable(e) || e.Softmax() == (model == "softmax") {
		return changes
	}
	all := url.Values{}
	for _, name := range append([]string{"positive"}, FindSetting("hidden").Resets...) {
		all.Set(name, "")
	}
	maps.Copy(all, changes)
	return all
}

// predicting gives the model that suits a target.
func (e *Experiment) predicting(target *dataset.Column) url.Values {
	if target.Name == e.Source.Target {
		return nil
	}
	model := target.AsTarget().Model()
	changes := url.Values{"model": {model}}
	if (model != "linear") != e.Classifies() {
		changes.Set("loss", "")
	}
	return e.withModel(changes, model)
}

func hasTwoClasses(c dataset.Column) bool { return c.AsTarget().Logistic && len(c.Classes()) == 2 }

func isForSoftmax(c dataset.Column) bool { return c.AsTarget().Softmax }

// firstTarget moves to the first column that meets the first wish that any does.
func (e *Experiment) firstTarget(wishes ...func(dataset.Column) bool) url.Values {
	for _, wish := range wishes {
		if i := slices.IndexFunc(e.Source.Table.Columns, wish); i >= 0 {
			changes := url.Values{"target": {e.Source.Table.Columns[i].Name}}
			for _, name := range FindSetting("target").Resets {
				changes.Set(name, "")
			}
			return changes
		}
	}
	return nil
}
