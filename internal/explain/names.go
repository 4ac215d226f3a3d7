// Package explain puts a run into words and formulas.
package explain

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// Symbol is a parameter's letter: b, w, w₁… or x, y.
func Symbol(p model.Param) string {
	if p.Index == 0 {
		return p.Symbol
	}
	return p.Symbol + number.Subscript(p.Index)
}

// Param names parameter j for an axis or a sentence: "slope w", "weight w₂ of area".
func Param(l *i18n.Lang, e *experiment.Experiment, j int) string {
	if e.Network != nil {
		return networkParam(l, e, j)
	}
	switch p := e.Problem.Params()[j]; {
	case p.Role == model.Coordinate:
		return Symbol(p)
	case p.Role == model.Intercept:
		return l.T("name.intercept")
	case p.Index > 0:
		return l.T("name.weight_of", "Symbol", Symbol(p), "Term", Term(l, e, j))
	case e.Logistic():
		return l.T("name.weight")
	}
	return l.T("name.slope")
}

// Column names a column. Those of built-in tables are translated; users' own stay as they are.
func Column(l *i18n.Lang, e *experiment.Experiment, name string) string {
	if e.Builtin != nil {
		if translated := l.T("column." + name); !strings.HasPrefix(translated, i18n.Missing) {
			return translated
		}
	}
	return name
}

// shortColumn is Column without the unit that ours end in.
func shortColumn(l *i18n.Lang, e *experiment.Experiment, name string) string {
	column := Column(l, e, name)
	if unit := strings.IndexAny(column, ",（"); unit > 0 && e.Builtin != nil {
		return column[:unit]
	}
	return column
}

// Term names the column that parameter j multiplies: "x", "a²·b".
func Term(l *i18n.Lang, e *experiment.Experiment, j int) string {
	return e.Design.Terms[j].Write(func(feature int) string { return shortColumn(l, e, e.Source.Features[feature]) }, "·", number.Superscript)
}

// Target names what the model predicts.
func Target(l *i18n.Lang, e *experiment.Experiment) string {
	name, class := Column(l, e, e.Source.Target), e.Source.Classes[1]
	if class == "" || class == "1" {
		return name
	}
	return name + " = " + Column(l, e, class)
}

// Class names class k of a softmax.
func Class(l *i18n.Lang, e *experiment.Experiment, k int) string {
	return Column(l, e, e.Source.Labels[k])
}

// EquationTerms is how many terms Equation writes out.
const EquationTerms = 4

// Equation returns a function that writes the model in the data's own units: "ŷ = 0.56 + 2.49·x".
// A network has too many terms, and gets an outline.
func Equation(l *i18n.Lang, e *experiment.Experiment) func(params []float64) string {
	if e.Network != nil {
		outline := networkOutline(l, e)
		return func([]float64) string { return outline }
	}
	terms := make([]string, min(e.Problem.Size(), EquationTerms))
	for j := e.Model.Intercepts(); j < len(terms); j++ {
		terms[j] = "·" + Term(l, e, j)
	}
	return func(params []float64) string {
		coefficients := e.Coefficients(params)
		text := number.Show(coefficients[0]) + terms[0]
		for j := 1; j < len(terms); j++ {
			sign, value := " + ", coefficients[j]
			if value < 0 {
				sign, value = " − ", -value
			}
			text += sign + number.Show(value) + terms[j]
		}
		if len(coefficients) > EquationTerms {
			text += " + …"
		}
		if e.Logistic() {
			return "p = σ(" + text + ")"
		}
		return "ŷ = " + text
	}
}

// Accuracy says how many training rows the parameters classify rightly. It is 100% only if all are.
func Accuracy(l *i18n.Lang, e *experiment.Experiment, params []float64) string {
	rows, id := e.Problem.Rows(), "lab.accuracy"
	if rows < len(e.Source.Y) {
		id = "lab.training_accuracy"
	}
	right := int(math.Round(e.Fitted.Accuracy(params) * float64(rows)))
	percent := (200*right + rows) / (2 * rows)
	if right < rows {
		percent = min(percent, 99)
	}
	return l.T(id, "Right", right, "Rows", rows, "Percent", percent)
}

// Choice words a setting with its value: "Adam", "Rows per step: 5".
func Choice(l *i18n.Lang, s *experiment.Setting, value string) string {
	switch {
	case s.Toggle:
		return l.T("name.setting_is", "Setting", i18n.M("setting."+s.Name), "Value", i18n.M("option.switch."+value))
	case s.Options != nil:
		return l.T("option." + s.Name + "." + value)
	case s.Name == "batch" && value == "all":
		return l.T("option.batch.all")
	case s.Name == "hidden" && value == "none":
		value = l.T("lab.off")
	case s.Name == "hidden":
		last, _ := strconv.Atoi(value[strings.LastIndex(value, ",")+1:]) // the noun agrees with it
		return l.T("name.hidden_units", "Count", last, "Units", i18n.Clip(strings.ReplaceAll(value, ",", " + "), 32))
	}
	return l.T("name.setting_is", "Setting", i18n.M("setting."+s.Name), "Value", i18n.Clip(value, 24))
}

// Method words how a run's steps differ from those of plain descent: "Optimiser: momentum, β = 0.9".
func Method(l *i18n.Lang, e *experiment.Experiment) string {
	var choices []string
	for _, s := range experiment.Settings {
		isOfSteps := s.Group == "method" && s.Name != "start" && s.Name != "init_scale" || s.Name == "batch"
		if !isOfSteps || !s.Applies(e) {
			continue
		}
		switch value := e.InForce(s); {
		case s.Name == "beta":
			choices = append(choices, "β\u00a0=\u00a0"+value)
		case s.Name == "beta2":
			choices = append(choices, "β₂\u00a0=\u00a0"+value)
		case value == s.Default:
		case s.Name == "optimizer":
			choices = append(choices, l.T("name.setting_is", "Setting", i18n.M("setting.optimizer"), "Value", Choice(l, s, value)))
		default:
			choices = append(choices, Choice(l, s, value))
		}
	}
	return strings.Join(choices, l.T("name.comma"))
}

var (
	wholePower = regexp.MustCompile(`\^\d+[.,e^]?`)
	bookSigns  = strings.NewReplacer("**", "^", "*", "·", "-", "−")
)

// Typeset writes a formula as a book would: x² − 2·y.
func Typeset(formula string) string {
	return wholePower.ReplaceAllStringFunc(bookSigns.Replace(formula), func(power string) string {
		if n, err := strconv.Atoi(power[1:]); err == nil {
			return number.Superscript(n)
		}
		return power
	})
}
