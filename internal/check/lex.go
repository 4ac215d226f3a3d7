package check

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// role is what a label says about the number after it.
type role int

const (
	unlabelled role = iota
	intercept
	weight
	lossValue
	stepNumber
	// other is any further number that is no parameter: a score, a rate, a gradient, a time or a total.
	other
)

func (r role) mayBeParameter() bool { return r == unlabelled || r == intercept || r == weight }

var roles = map[role][]string{
	intercept:  {"b", "bias", "intercept", "смещение", "сдвиг", "свободный", "截距", "偏置"},
	weight:     {"w", "weight", "weights", "slope", "coef", "coefs", "coefficients", "вес", "веса", "наклон", "权重", "斜率"},
	lossValue:  {"j", "loss", "cost", "mse", "rmse", "error", "потери", "потеря", "ошибка", "损失", "误差", "代价"},
	stepNumber: {"epoch", "epochs", "step", "iter", "iteration", "эпоха", "шаг", "итерация", "第"},
	other: {
		"true", "actual", "target", "predicted", "prediction", "mae", "acc", "accuracy", "score", "lr", "rate", "eta", "time", "of",
		"grad", "gradient", "norm", "dw", "db", "точность", "градиент", "из", "准确率", "学习率", "梯度",
	},
}

// roleOf ignores an index, as in w1 or w[1]. Chinese has no spaces, so there the label may end a longer word.
func roleOf(word string) role {
	word = strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	for role, labels := range roles {
		for _, label := range labels {
			if word == label || label[0] >= 0xE0 && strings.HasSuffix(word, label) {
				return role
			}
		}
	}
	return unlabelled
}

// field is one printed number.
type field struct {
	value float64
	role  role
	// place is the power of ten of the last digit, and digits counts the significant ones.
	place, digits int
	scientific    bool
	// factored tells that it stood under a common factor, which fixes its last digit whatever the others show.
	factored bool
}

// record is a stretch of the output that may hold one set of parameters.
type record struct {
	line    int // from 1
	text    string
	wording string // its words without its numbers
	fields  []field
	// rank is its place among the records that hold numbers.
	rank int
	// stacked tells that it was cut from one long column, which may as well be a column of losses.
	stacked bool
}

var (
	// wrapping is what libraries print around a number, a logger's date and time, and an object's address.
	wrapping = regexp.MustCompile(`\b0x[\da-f]+|\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d(?:[.,]\d+)?|(?:np|numpy|torch|tf)\.\w+|\b(?:dtype|device|grad_fn|requires_grad)=[^,)\n]*|\bshape=\([\d, ]*\)|\b(?:tensor|array|numpy)\b`)
	// A word takes an index with it, as in w1, unless it is Chinese or counts passes: numbers follow those with no space.
	token = regexp.MustCompile(`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|-?∞|\p{Han}+|epoch|step|iter(?:ation)?|эпоха|шаг|-?[\p{Latin}\p{Greek}\p{Cyrillic}]+(?:_?\d+\b|[₀-₉]+|\[\d+\])?`)

	// unit follows a duration, a speed or a share.
	unit = regexp.MustCompile(`^(?:%|(?:[mnuµ]?s|sec|it)\b)`)
	// passesDone follows their number, as in "after 100 iterations".
	passesDone = regexp.MustCompile(`^ (?:iterations|epochs|steps|итераций|эпох|шагов)(?:\PL|$)`)
	missingInR = regexp.MustCompile(`\bNA\b`)
	// tightList is a list as code writes it, whose commas part numbers.
	tightList = regexp.MustCompile(`[\[(]-?\d+(?:,-?\d+)+[\])]`)

	pointed, commaed = regexp.MustCompile(`\d\.\d`), regexp.MustCompile(`(\d+),(\d+)`)
	lookalikes       = strings.NewReplacer("\r\n", "\n", "\r", "\n", "−", "-")
	notNumbers       = strings.NewReplacer("∞", "inf", "-nan", "nan")
)

// plainNumbers leaves only decimal points. Commas between digits are decimal where points
// are all but absent, unless all of them stand in lists such as [1,2].
func plainNumbers(text string) string {
	text = wrapping.ReplaceAllString(strings.ToLower(missingInR.ReplaceAllString(text, "nan")), " ")
	const sample = 2000
	if 4*len(pointed.FindAllStringIndex(text, sample)) < len(commaed.FindAllStringIndex(text, 4*sample)) &&
		commaed.MatchString(tightList.ReplaceAllString(text, " ")) {
		text = commaed.ReplaceAllString(text, "$1.$2")
	}
	return text
}

// lex finds a record's words and numbers.
func lex(text string) (wording string, fields []field) {
	var words strings.Builder
	label, adjacent, several := unlabelled, unlabelled, false
	ofLoss := false // as in "cost after step 3: 0.5"
	spans := token.FindAllStringIndex(text, -1)
	fields = make([]field, 0, len(spans))
	for _, span := range spans {
		before, item, after := text[:span[0]], text[span[0]:span[1]], text[span[1]:]
		f, isNumber := readField(item)
		if !isNumber {
			words.WriteString(item + " ")
			ofLoss = false
			// Words such as "step" and "gradient" also occur in prose, so they label only a number right after them.
			if adjacent = roleOf(strings.TrimPrefix(item, "-")); adjacent == intercept || adjacent == weight || adjacent == lossValue && item != "j" {
				label, several = adjacent, several || label != unlabelled && label != adjacent
			}
			continue
		}
		whole := strings.Trim(item, "0123456789") == ""
		switch {
		case adjacent == other, unit.MatchString(after), whole && strings.HasSuffix(before, "/"):
			f.role = other
		case whole && (adjacent == stepNumber || strings.HasPrefix(after, "/") || label == unlabelled && passesDone.MatchString(after)):
			f.role = stepNumber
		case (adjacent == lossValue || ofLoss) && label == unlabelled:
			f.role = lossValue
		case !several: // in "w, b = 1 2" the last label is not the next number's
			f.role = label
		}
		ofLoss = f.role == stepNumber && label == lossValue && !several
		fields, label, adjacent, several = append(fields, f), unlabelled, unlabelled, false
	}
	return words.String(), fields
}

func readField(text string) (f field, ok bool) {
	text = notNumbers.Replace(text)
	var err error
	if f.value, err = strconv.ParseFloat(text, 64); err != nil && f.value == 0 { // out of range gives ±Inf
		return f, false
	}
	mantissa, exponent, scientific := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if scientific { // NumPy pads a rounded number with zeros to the width of its neighbours
		fraction = strings.TrimRight(fraction, "0")
	}
	power, _ := strconv.ParseInt(exponent, 10, 16)
	f.place, f.digits, f.scientific = int(power)-len(fraction), len(strings.TrimLeft(whole+fraction, "+-0")), scientific
	return f, true
}
