package dataset

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/notation"
	"downhill/internal/number"
)

// maxNumberClasses is the most different numbers that are still offered as classes.
const maxNumberClasses = 12

// MaxClasses is the most that softmax tells apart.
const MaxClasses = 16

// Classes lists what `positive` can name in this column: its labels, or its numbers if they are few.
func (c *Column) Classes() []string { return c.classesUpTo(maxNumberClasses) }

// SoftmaxClasses counts the classes that softmax would tell apart, or is 0 if they are too many.
func (c *Column) SoftmaxClasses() int {
	if count := len(c.classesUpTo(MaxClasses)); count <= MaxClasses {
		return count
	}
	return 0
}

func (c *Column) classesUpTo(mostNumbers int) []string {
	if c.Kind != Number {
		return c.Labels
	}
	var values []float64
	for _, v := range c.Values {
		if !math.IsNaN(v) && !slices.Contains(values, v) {
			if values = append(values, v); len(values) > mostNumbers {
				return nil
			}
		}
	}
	slices.Sort(values)
	classes := make([]string, len(values))
	for i, v := range values {
		classes[i] = number.Exact(v)
	}
	return classes
}

// class finds the value that stands for the named class, and the class's own spelling.
func (c *Column) class(name string) (value float64, spelling string, ok bool) {
	if c.Kind == Number {
		value, ok = number.Parse(name)
		return value, number.Exact(value), ok && slices.Contains(c.Values, value)
	}
	i := slices.IndexFunc(c.Labels, func(label string) bool { return notation.Fold(label) == notation.Fold(name) })
	if i < 0 {
		return 0, "", false
	}
	return float64(i), c.Labels[i], true
}

var (
	yesWords = notation.WordSet("yes y true t positive pos + pass passed success good spam malignant ja oui si sí да д истина сдал зачёт зачет 是 有 真 对 好 合格 通过 及格 阳性")
	noWords  = notation.WordSet("no n false f negative neg - none fail failed nein non нет н ложь незачёт незачет 否 无 假 阴性")
)

// IsYesOrNo reports whether a label is a word for either.
func IsYesOrNo(label string) bool {
	return yesWords[notation.Fold(label)] || noWords[notation.Fold(label)]
}

// usualPositive picks the class that counts as 1 when nobody has said. Of two it is the one
// that means yes, else the larger number or the later word, so that row order does not matter.
func (c *Column) usualPositive(classes []string) string {
	if len(classes) != 2 {
		return classes[0]
	}
	a, b := notation.Fold(classes[0]), notation.Fold(classes[1])
	switch {
	case c.Kind == Number || yesWords[b] || denies(a, b):
		return classes[1]
	case yesWords[a] || denies(b, a) || a > b:
		return classes[0]
	}
	return classes[1]
}

// denies reports whether a is a plain no, or other with a negation before it ("not admitted").
func denies(a, other string) bool {
	prefix, negated := strings.CutSuffix(a, other)
	return noWords[a] || negated && negations[strings.Trim(prefix, " -_")]
}

var negations = notation.WordSet("no not non un in ab не 不 未 非 无")
