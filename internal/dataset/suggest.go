package dataset

import (
	"math"
	"slices"
)

// maxSuggested keeps the first run quick and its formula readable.
const maxSuggested = 10

var targetNames = wordSet(`y target label class outcome result response output survived diagnosis passed admitted
	purchased churn price saleprice medv mpg цель класс метка результат цена 标签 类别 结果 目标 价格 房价`)

// Columns that describe a person often stand first, and are seldom what is predicted.
var traitNames = wordSet("sex gender пол 性别")

// Suggest picks the target, features and model that the table was most likely made for.
// What it cannot find is left blank.
func (t *Table) Suggest() Choice {
	target := t.suggestTarget(Choice{})
	if target == nil {
		return Choice{}
	}
	choice := target.AsTarget()
	choice.Features = t.suggestFeatures(target)
	return choice
}

// AsTarget suggests the model for predicting this column. It leaves the features blank.
func (c *Column) AsTarget() Choice {
	choice := Choice{Target: c.Name}
	if classes := c.Classes(); c.Kind == Label || len(classes) == 2 && c.length()-c.Missing() > 2 {
		choice.Logistic, choice.Positive = true, c.usualPositive(classes)
	}
	return choice
}

func (t *Table) suggestTarget(given Choice) *Column {
	candidates := t.preferring(
		func(c *Column) bool { return c.Kind != Text && !slices.Contains(given.Features, c.Name) },
		func(c *Column) bool { return c.varies() || fold(c.Name) == "y" },
		func(c *Column) bool { return !c.ID && c.Kind != Date },
		(*Column).mostlyFilled,
		func(c *Column) bool { return !given.Logistic || c.Kind == Label || len(c.Classes()) == 2 },
		func(c *Column) bool { return len(c.Labels) <= maxNumberClasses },
		func(c *Column) bool { return targetNames[fold(c.Name)] },
	)
	if len(candidates) == 0 {
		return nil
	}
	first, last := candidates[0], candidates[len(candidates)-1]
	if first.Kind == Label && len(first.Labels) == 2 && !traitNames[fold(first.Name)] && len(last.Classes()) != 2 && len(candidates) > 2 {
		return first
	}
	return last
}

func (t *Table) suggestFeatures(target *Column) []string {
	var names []string
	for _, c := range t.preferring(
		func(c *Column) bool { return c != target && c.Kind != Text && (c.Kind != Label || len(c.Labels) == 2) },
		(*Column).varies,
		func(c *Column) bool { return !c.ID },
		(*Column).mostlyFilled,
	) {
		names = append(names, c.Name)
	}
	return names[:min(len(names), maxSuggested)]
}

// preferring lists the allowed columns, narrowed by each wish in turn that some of them meet.
func (t *Table) preferring(allowed func(*Column) bool, wishes ...func(*Column) bool) []*Column {
	var columns []*Column
	for i := range t.Columns {
		if allowed(&t.Columns[i]) {
			columns = append(columns, &t.Columns[i])
		}
	}
	for _, wish := range wishes {
		if met := slices.DeleteFunc(slices.Clone(columns), func(c *Column) bool { return !wish(c) }); len(met) > 0 {
			columns = met
		}
	}
	return columns
}

func (c *Column) varies() bool {
	first := slices.IndexFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) })
	return first >= 0 && slices.ContainsFunc(c.Values, func(v float64) bool { return v != c.Values[first] && !math.IsNaN(v) })
}

func (c *Column) mostlyFilled() bool { return 2*c.Missing() < c.length() }

// Missing counts the rows that have no value.
func (c *Column) Missing() int {
	count := c.length() - len(c.Values)
	for _, v := range c.Values {
		if math.IsNaN(v) {
			count++
		}
	}
	return count
}
