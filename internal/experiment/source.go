package experiment

import (
	"net/url"
	"slices"
	"strconv"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Source is the data of an experiment.
type Source struct {
	*dataset.Selection
	// Table is nil for points in the link.
	Table *dataset.Table
}

// builtinOf returns the built-in table that a query asks for, or nil, and refuses a query with two sources.
func builtinOf(query url.Values) (*dataset.Builtin, error) {
	var sources []string
	for _, name := range ownSources {
		if query.Has(name) || name == "x" && query.Has("y") {
			sources = append(sources, name)
		}
	}
	switch {
	case len(sources) > 1:
		return nil, i18n.Refuse(sources[1], "refuse.two_sources", "First", sources[0], "Second", sources[1])
	case len(sources) == 0:
		return dataset.Builtins[0], nil
	case sources[0] == "data":
		return dataset.FindBuiltin(query["data"][len(query["data"])-1]), nil
	}
	return nil, nil
}

// defaultsOf are the settings that a built-in table adds to the query. Its columns and start go with its own target.
func defaultsOf(builtin *dataset.Builtin, query url.Values) url.Values {
	if builtin == nil {
		return nil
	}
	defaults, _ := url.ParseQuery(builtin.Defaults)
	if query.Has("target") && query.Get("target") != defaults.Get("target") {
		defaults.Del("features")
	}
	if slices.Contains(query["features"], defaults.Get("target")) {
		defaults.Del("target")
	}
	return defaults
}

// LinkedPoints is the data that the link itself holds.
func (v *Spec) LinkedPoints() (*Source, error) {
	if v.x == nil {
		return nil, i18n.Refuse("x", "refuse.no_x")
	}
	for _, column := range v.x {
		if len(column) != len(v.x[0]) {
			return nil, i18n.Refuse("x", "refuse.x_lengths", "First", len(v.x[0]), "Other", len(column))
		}
	}
	if len(v.y) != len(v.x[0]) {
		return nil, i18n.Refuse("y", "refuse.y_length", "X", len(v.x[0]), "Y", len(v.y))
	}
	selection := &dataset.Selection{X: v.x, Y: v.y, Ones: make([]string, len(v.x))}
	selection.Choice = dataset.Choice{Features: dataset.FeatureNames(len(v.x)), Target: "y", Logistic: v.Columns.Logistic, Softmax: v.Columns.Softmax}
	if v.Columns.Logistic {
		if i := slices.IndexFunc(v.y, func(y float64) bool { return y != 0 && y != 1 }); i >= 0 {
			return nil, i18n.Refuse("y", "refuse.labels", "Value", number.Exact(v.y[i]))
		}
		selection.Classes = [2]string{"0", "1"}
	}
	if v.Columns.Softmax {
		isClass := wholeBetween(0, dataset.MaxClasses-1).allows
		if i := slices.IndexFunc(v.y, func(y float64) bool { return !isClass(y) }); i >= 0 {
			return nil, i18n.Refuse("y", "refuse.class_numbers", "Value", number.Exact(v.y[i]), "Last", dataset.MaxClasses-1)
		}
		for class := range max(2, int(slices.Max(v.y))+1) {
			selection.Labels = append(selection.Labels, strconv.Itoa(class))
		}
	}
	return &Source{Selection: selection}, nil
}

// NoSuchTable refuses the id of a table that is not there.
func NoSuchTable(id string) *i18n.Refusal {
	return &i18n.Refusal{Field: "data", Message: i18n.M("refuse.no_table", "Value", quote(id))}
}
