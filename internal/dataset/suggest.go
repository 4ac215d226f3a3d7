package dataset

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/model"
	"downhill/internal/notation"
)

var targetNames = notation.WordSet(`y target label class outcome result response output survived diagnosis passed admitted
	purchased churn price saleprice medv mpg цель класс метка результат цена 标签 类别 结果 目标 价格 房价`)

var yearNames = notation.WordSet("year год 年 年份")

// Columns that describe a person often stand first, and are seldom what is predicted.
var traitNames = notation.WordSet("sex gender пол 性别")

// A column that assigns rows to training and testing is known by its name or by its labels.
var (
	splitNames  = notation.WordSet("train training istrain is_training istest is_test split fold subset partition holdout train_test выборка 数据集")
	splitLabels = notation.WordSet("train training test testing val valid validation dev holdout обучение обучающая тест тестовая валидация 训练 测试 验证 训练集 测试集 验证集")
)

// Suggestion is a first choice of columns, with those that it passes over.
type Suggestion struct {
	Choice
	LeftOut []Omission
}

// Suggest picks the target, features and model that the table was most likely made for.
// What it cannot find is left blank.
func (t *Table) Suggest() Suggestion {
	candidates := t.targetCandidates(Choice{})
	target := likeliestTarget(candidates)
	if target == nil {
		return Suggestion{}
	}
	// Only here is the model still free. A link that names no target has one already, and must keep to a column that suits it.
	if others := len(candidates) - 1; t.AllFeatures && candidates[others].Classes() == nil && candidates[0].leadsAsTarget(others) {
		target = candidates[0]
	}
	s := Suggestion{Choice: target.AsTarget()}
	s.Features, s.LeftOut = t.suggestFeatures(target, s.Choice)
	return s
}

// AsTarget suggests the model for predicting this column. It leaves the features blank.
func (c *Column) AsTarget() Choice {
	choice := Choice{Target: c.Name}
	if c.holdsManyClasses() {
		choice.Softmax = true
	} else if classes := c.Classes(); c.Kind == Label || len(classes) == 2 && c.Len()-c.Missing() > 2 {
		choice.Logistic, choice.Positive = true, c.usualPositive(classes)
	}
	return choice
}

// targetCandidates are the columns that are equally likely to be the target, in the table's order.
func (t *Table) targetCandidates(given Choice) []*Column {
	isNamed := func(c *Column) bool { return targetNames[notation.Fold(c.Name)] && !c.Unnamed }
	// Links to a table without AllFeatures rely on its target too, so these wishes do not apply to it.
	refined := func(wish func(*Column) bool) func(*Column) bool {
		return func(c *Column) bool { return !t.AllFeatures || wish(c) }
	}
	return t.preferring(
		func(c *Column) bool { return c.Kind != Text && !slices.Contains(given.Features, c.Name) },
		func(c *Column) bool { return c.varies() || notation.Fold(c.Name) == "y" && !c.Unnamed },
		refined(func(c *Column) bool { return !c.isExtreme() }),
		func(c *Column) bool { return !c.IsPrivate() && c.Kind != Date },
		(*Column).mostlyFilled,
		func(c *Column) bool { return !given.Logistic || c.Kind == Label || len(c.Classes()) == 2 },
		func(c *Column) bool { return !given.Softmax || c.Classes() != nil },
		func(c *Column) bool { return !given.Softmax || c.holdsManyClasses() },
		refined(func(c *Column) bool { return !c.splitsRows() }),
		refined(func(c *Column) bool { return isNamed(c) && !t.isCoordinate(c) }),
		func(c *Column) bool { return len(c.Labels) <= maxNumberClasses },
		func(c *Column) bool { return t.AllFeatures || isNamed(c) },
		refined(func(c *Column) bool { return !yearNames[notation.Fold(c.Name)] }),
	)
}

func likeliestTarget(candidates []*Column) *Column {
	if len(candidates) == 0 {
		return nil
	}
	first, last := candidates[0], candidates[len(candidates)-1]
	if first.Kind == Label && len(first.Labels) == 2 && !traitNames[notation.Fold(first.Name)] && len(last.Classes()) != 2 && len(candidates) > 2 {
		return first
	}
	return last
}

// isCoordinate reports whether a column is the y of a place: it follows x, and z or several other columns follow it.
func (t *Table) isCoordinate(c *Column) bool {
	i := slices.IndexFunc(t.Columns, func(other Column) bool { return other.Name == c.Name })
	after := t.Columns[i+1:]
	return notation.Fold(c.Name) == "y" && i > 0 && notation.Fold(t.Columns[i-1].Name) == "x" && (len(after) > 2 || len(after) > 0 && notation.Fold(after[0].Name) == "z")
}

func (c *Column) splitsRows() bool {
	name := notation.Fold(c.Name)
	isNamed := splitNames[name] || slices.Contains(strings.Split(name, "_"), "train") && len(c.Classes()) == 2
	return isNamed && c.Classes() != nil && (c.Kind == Label || c.Len() > 2*len(c.Classes())) ||
		len(c.Labels) > 1 && !slices.ContainsFunc(c.Labels, func(label string) bool { return !splitLabels[notation.Fold(label)] })
}

// isExtreme reports whether a run would refuse the column's numbers as too large or too small.
func (c *Column) isExtreme() bool {
	low, high, _ := c.Extent(math.NaN())
	return model.IsExtreme(max(-low, high))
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
