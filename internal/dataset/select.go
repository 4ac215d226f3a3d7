package dataset

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/notation"
)

// source is a chosen column with the way its values become numbers.
type source struct {
	*Column
	one   string  // the class that counts as 1, or empty if values are used as they are
	value float64 // what stands for that class in Values
}

// Select fills the blanks of a Choice from the table's suggestion and gathers the complete rows.
// A feature written "species=Adelie" is 1 for that class and 0 for the others.
func (t *Table) Select(choice Choice) (*Selection, error) {
	target, err := t.target(choice)
	if err != nil {
		return nil, err
	}
	choice.Target, choice.Positive = target.Name, target.one
	if len(choice.Features) == 0 {
		if choice.Features, _ = t.suggestFeatures(target.Column, choice); len(choice.Features) == 0 {
			return nil, i18n.Refuse("features", "dataset.no_features", "Name", target.Name)
		}
	}
	selection := &Selection{Choice: choice, Classes: target.shownClasses()}
	var sources []source
	for i, name := range choice.Features {
		feature, err := t.feature(name)
		switch {
		case err != nil:
			return nil, err
		case feature.Column == target.Column:
			return nil, i18n.Refuse("features", "dataset.feature_is_target", "Name", target.Name)
		case slices.Contains(choice.Features[:i], name):
			return nil, i18n.Refuse("features", "dataset.feature_twice", "Name", name)
		}
		sources = append(sources, feature)
		selection.Ones = append(selection.Ones, feature.one)
	}
	rows := t.completeRows(append(sources, target))
	if len(rows) == 0 {
		return nil, i18n.Refuse("features", "dataset.no_complete_rows")
	}
	for _, feature := range sources {
		selection.X = append(selection.X, feature.gather(rows))
	}
	selection.Y, selection.LeftOut = target.gather(rows), t.Rows-len(rows)
	if choice.Softmax {
		if selection.Labels = target.numberClasses(selection.Y); len(selection.Labels) == 1 {
			return nil, i18n.Refuse("target", "dataset.one_class", "Name", target.Name, "Class", selection.Labels[0])
		}
	}
	return selection, nil
}

// numberClasses replaces the column's values with 0…K−1, in the order of Classes, and names the K classes among them.
func (c *Column) numberClasses(values []float64) (names []string) {
	var present []float64
	for _, name := range c.classesUpTo(MaxClasses) {
		if value, _, _ := c.class(name); slices.Contains(values, value) {
			names, present = append(names, name), append(present, value)
		}
	}
	for i, value := range values {
		values[i] = float64(slices.Index(present, value))
	}
	return names
}

func (t *Table) target(choice Choice) (source, error) {
	if choice.Target == "" {
		suggested := likeliestTarget(t.targetCandidates(choice))
		if suggested == nil {
			return source{}, i18n.Refuse("target", "dataset.no_target")
		}
		choice.Target = suggested.Name
	}
	c, err := t.usable("target", choice.Target)
	if err == nil && choice.Softmax && c.SoftmaxClasses() == 0 {
		return source{}, i18n.Refuse("target", "dataset.too_many_classes", "Name", c.Name, "Limit", MaxClasses)
	}
	if err == nil && choice.Softmax && c.hasFractions() && c.SoftmaxClasses() == c.Len()-c.Missing() {
		return source{}, i18n.Refuse("target", "dataset.amounts", "Name", c.Name)
	}
	if err != nil || choice.Softmax || c.Kind != Label && !choice.Logistic {
		return source{Column: c}, err
	}
	classes := c.Classes()
	switch {
	case c.Kind == Number && len(classes) == 1 && (classes[0] == "0" || classes[0] == "1") && (choice.Positive == "" || choice.Positive == "1"):
		return source{c, "1", 1}, nil
	case len(classes) == 1:
		return source{}, i18n.Refuse("target", "dataset.one_class", "Name", c.Name, "Class", classes[0])
	case c.Kind == Date || c.Kind == Number && (classes == nil || len(classes) > 2 && choice.Positive == ""):
		return source{}, i18n.Refuse("target", "dataset.not_classes", "Name", c.Name)
	case choice.Positive == "" && len(classes) > 2 && !choice.Logistic:
		return source{}, i18n.Refuse("target", "dataset.not_numbers", "Name", c.Name, "Classes", notation.List(classes))
	case choice.Positive == "":
		choice.Positive = c.usualPositive(classes)
	}
	return c.indicator("positive", choice.Positive)
}

func (t *Table) feature(name string) (source, error) {
	if t.Column(name) == nil {
		for i := range t.Columns {
			if class, ok := strings.CutPrefix(name, t.Columns[i].Name+"="); ok && t.Columns[i].Kind == Label {
				return t.Columns[i].indicator("features", class)
			}
		}
	}
	c, err := t.usable("features", name)
	if err != nil || c.Kind != Label {
		return source{Column: c}, err
	}
	if len(c.Labels) > 2 {
		return source{}, i18n.Refuse("features", "dataset.many_labels", "Name", c.Name, "Classes", notation.List(c.Labels), "Class", c.Labels[0])
	}
	return c.indicator("features", c.usualPositive(c.Labels))
}

func (t *Table) usable(field, name string) (*Column, error) {
	c := t.Column(name)
	if c == nil {
		names := make([]string, len(t.Columns))
		for i := range t.Columns {
			names[i] = t.Columns[i].Name
		}
		return nil, i18n.Refuse(field, "dataset.unknown_column", "Name", notation.Clip(name), "Names", notation.List(names))
	}
	if c.Kind == Text {
		return nil, i18n.Refuse(field, "dataset.text_column", "Name", name)
	}
	return c, nil
}

func (c *Column) indicator(field, class string) (source, error) {
	value, spelling, ok := c.class(class)
	if !ok {
		return source{}, i18n.Refuse(field, "dataset.unknown_class", "Name", c.Name, "Class", notation.Clip(class), "Classes", notation.List(c.Classes()))
	}
	return source{c, spelling, value}, nil
}

func (t *Table) completeRows(sources []source) []int {
	rows := make([]int, 0, t.Rows)
	for row := range t.Rows {
		if !slices.ContainsFunc(sources, func(s source) bool { return math.IsNaN(s.At(row)) }) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (s source) gather(rows []int) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = s.encode(s.At(row))
	}
	return values
}

func (s source) encode(value float64) float64 {
	switch {
	case s.one == "":
		return value
	case value == s.value:
		return 1
	}
	return 0
}

func (s source) shownClasses() [2]string {
	if s.one == "" {
		return [2]string{}
	}
	switch classes := s.Classes(); len(classes) {
	case 1:
		return [2]string{"0", "1"}
	case 2:
		return [2]string{classes[1-slices.Index(classes, s.one)], s.one}
	}
	return [2]string{"", s.one}
}
