package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"downhill/internal/notation"
)

// This file tells numbers that stand for classes from counts and measurements that merely have few values.

var (
	classWords = notation.WordSet(`class classes label labels species category type kind variety cultivar breed genre group cluster segment digit diagnosis code
		класс метка вид сорт тип категория группа кластер порода жанр цифра диагноз код 类别 类型 种类 品种 分类 标签 类 组别`)
	amountWords = notation.WordSet(`n num number count total amount size age year years months days hours score rating grade mark stars rooms bedrooms children
		число количество кол возраст лет дней часов балл баллы оценка комнат комнаты детей 数 量 年龄 得分 评分 成绩`)
	// Unlike a type or a group, these are seldom there to predict something else.
	speciesWords = notation.WordSet("species variety cultivar breed сорт порода 品种 物种")
)

// holdsManyClasses reports whether the column most likely names three classes or more.
// Its heading decides where it can. Otherwise the codes must count up from 0 or 1, without the thin tail of a count.
// A count starts at 0, so a few codes from 1 may be uneven.
func (c *Column) holdsManyClasses() bool {
	if c.Kind != Number {
		return len(c.Labels) > 2 && len(c.Labels) <= MaxClasses
	}
	classes, rows := len(c.Classes()), c.Len()-c.Missing()
	if classes < 3 || rows < 2*classes || c.Unit != "" || c.hasFractions() || c.isHeaded(amountWords) {
		return false
	}
	if c.isHeaded(classWords) {
		return true
	}
	low, high, _ := c.Extent(math.NaN())
	if low != 0 && low != 1 || int(high-low)+1 != classes {
		return false
	}
	counts := make([]int, classes)
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			counts[int(v-low)]++
		}
	}
	return slices.Min(counts) >= 3 && (4*slices.Min(counts) >= slices.Max(counts) || low == 1 && classes <= 5)
}

func (c *Column) hasFractions() bool {
	return slices.ContainsFunc(c.Values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) })
}

// leadsAsTarget reports whether a first column is more likely the target than a measurement at the table's end:
// it names species, or it has codes by which a table of several measurements is sorted.
func (c *Column) leadsAsTarget(others int) bool {
	const several = 5
	return c.holdsManyClasses() && (c.isHeaded(speciesWords) || c.Kind == Number && others >= several && slices.IsSorted(c.Values))
}

// isHeaded reports whether one of the words is in the column's name.
func (c *Column) isHeaded(words map[string]bool) bool {
	parts := strings.FieldsFunc(notation.Fold(c.Name), func(r rune) bool { return !unicode.IsLetter(r) })
	return !c.Unnamed && slices.ContainsFunc(parts, func(part string) bool { return notation.HasWord(words, part) })
}
