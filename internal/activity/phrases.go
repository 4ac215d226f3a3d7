// Package activity holds what teachers make: drafts of lessons, the proof of their goals, and their storage.
package activity

import (
	"slices"
	"strconv"
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

// Phrase is a need of a goal in plain words. Its text is "phrase.<Of>.<Side>".
type Phrase struct {
	Of   string `json:"of"`
	Side string `json:"side"` // "most" or "least", as in a lesson's file
	// Unit is that of a count.
	Unit string `json:"unit"`
}

// Phrases lists those that the editor offers, the most used first.
var Phrases = []Phrase{
	{"arrived", "most", "steps"},
	{"loss", "most", ""},
	{"validation", "most", ""},
	{"accuracy", "least", ""},
	{"validation_accuracy", "least", ""},
	{"steps", "most", "steps"},
	{"rises", "most", "steps"},
	{"alpha", "least", ""},
	{"alpha", "most", ""},
	{"condition", "most", ""},
	{"size", "most", "parameters"},
	{"slope", "least", ""},
	{"slope", "most", ""},
	{"effort", "most", "evaluations"},
	{"units", "most", ""},
	{"dead", "most", ""},
	{"sharpness", "most", ""},
}

func phraseOf(need lesson.Need) Phrase {
	if need.Least != nil {
		return Phrase{need.Of, "least", need.Unit}
	}
	return Phrase{need.Of, "most", need.Unit}
}

// say words the phrase around a bound. A need from a file may have no phrase, and then goes by its measure's label.
func (p Phrase) say(l *i18n.Lang, bound string) string {
	if slices.Contains(Phrases, p) {
		return l.T("phrase."+p.Of+"."+p.Side, "Bound", bound)
	}
	return l.T("phrase.any."+p.Side, "Measure", i18n.M("measure."+p.Of), "Bound", bound)
}

// Label is the phrase with its bound left open: "Converge within … steps".
func (p Phrase) Label(l *i18n.Lang) string {
	if slices.Contains([]string{"steps", "parameters", "evaluations"}, p.Unit) {
		return p.say(l, l.T("phrase.open."+p.Unit))
	}
	return p.say(l, "…")
}

// goalText states a goal's needs, with blanks for their bounds.
func goalText(l *i18n.Lang, needs []lesson.Need) string {
	var text strings.Builder
	for i, need := range needs {
		text.WriteString(l.T("phrase.sentence", "Phrase", phraseOf(need).say(l, "{{.Goal"+strconv.Itoa(i+1)+"}}")))
	}
	return strings.TrimSpace(text.String())
}

// rewordGoals gives each goal's text, and the text that its phrases would make, to reword.
func rewordGoals(l *lesson.Lesson, reword func(text, phrased string) string) {
	for _, s := range l.Screens {
		for code, texts := range s.Texts {
			if lang := i18n.ByCode(code); lang != nil && s.Goal != nil {
				texts.Goal = reword(texts.Goal, goalText(lang, s.Goal.Needs))
				s.Texts[code] = texts
			}
		}
	}
}
