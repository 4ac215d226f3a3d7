package check

import (
	"slices"
	"strconv"
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Explanation is a Result in words.
type Explanation struct {
	Headline    string
	Differences []Named
	Notes       []string
}

// Named is a difference in words: what the program does, and what to do about it.
type Named struct{ Name, Advice string }

// Explain words the result.
func (r *Result) Explain(lang *i18n.Lang) Explanation {
	x := Explanation{Notes: r.notes(lang)}
	switch {
	case r.Sound() && r.TooLarge:
		x.Headline = lang.T("check.headline.too_large")
	case r.Sound() && r.Outcome == Differs:
		x.Headline = lang.T("check.headline.convention")
	case r.Loop != "":
		x.Headline = lang.T("check.headline.loop")
	default:
		x.Headline = lang.T("check.outcome." + string(r.Outcome))
	}
	for _, d := range r.Differences {
		x.Differences = append(x.Differences, Named{lang.T("check.name." + string(d)), lang.T("check.advice." + string(d))})
	}
	return x
}

func (r *Result) notes(lang *i18n.Lang) (notes []string) {
	note := func(when bool, id string, pairs ...any) {
		if when {
			notes = append(notes, lang.T(id, pairs...))
		}
	}
	note(r.Outcome == Correct && !r.TooLarge, "check.note.correct", "Count", len(r.Points))
	note(r.Outcome == Arrived, "check.note.arrived")
	note(r.Outcome == Unclear, "check.note.unclear")
	stuck := r.Outcome == Unexplained && !moves(r.Points)
	note(stuck, "check.note.stuck")
	note(r.Loop != "", "check.loop."+string(r.Loop))
	note(r.Outcome == Unexplained && !stuck && r.OtherAlpha == 0 && r.Loop == "", "check.note.unexplained")
	note(r.OtherAlpha > 0, "check.note.other_alpha", "Alpha", r.OtherAlpha)
	note(r.TooLarge && r.Limit > 0, "check.note.limit", "Limit", r.Limit)
	note(r.TooLarge && r.Limit == 0, "check.note.too_large")
	note(r.Ties != nil, "check.note.ties", "Others", alternatives(lang, r.Ties, nil))
	note(len(r.Rivals) > 0 && r.Outcome == Unclear, "check.note.candidates", "Others", alternatives(lang, r.Rivals, nil))
	note(len(r.Rivals) > 0 && r.Outcome != Unclear, "check.note.rivals", "Others", alternatives(lang, r.Rivals, r.Differences))
	note(r.Every > 1, "check.note.every", "Count", r.Every)
	if r.BrokenLine > 0 {
		const nearOverflow = 1e15
		overflowed := r.TooLarge || largest(r.last().Params) > nearOverflow
		note(overflowed, "check.note.overflow", "Line", r.BrokenLine)
		note(!overflowed, "check.note.broken", "Line", r.BrokenLine)
	}
	note(r.Unchecked, "check.note.unchecked", "Line", r.last().Line)
	note(r.AgainstPlain, "check.note.against_plain")
	return notes
}

// alternatives names the first few explanations, without the differences that are already told.
func alternatives(lang *i18n.Lang, explanations [][]Difference, told []Difference) string {
	const most = 3
	var texts []string
	for _, differences := range explanations[:min(len(explanations), most)] {
		var names []string
		for _, d := range differences {
			if !slices.Contains(told, d) {
				names = append(names, lang.T("check.quoted", "Name", lang.T("check.name."+string(d))))
			}
		}
		texts = append(texts, strings.Join(names, " + "))
	}
	return strings.Join(texts, lang.T("check.or"))
}

// WrongNumbers writes the wrong point's parameters, and the expected ones, with enough digits to tell them apart.
func (r *Result) WrongNumbers() (printed, expected []string) {
	got, want, digits := r.Points[r.Wrong.Index].Params, r.Wrong.Expected, 7
	lookAlike := func(a, b float64) bool { return number.Round(a, digits-2) == number.Round(b, digits-2) }
	for digits < 16 && slices.EqualFunc(got, want, lookAlike) {
		digits++
	}
	for j := range got {
		printed, expected = append(printed, strconv.FormatFloat(got[j], 'g', digits, 64)), append(expected, strconv.FormatFloat(want[j], 'g', digits, 64))
	}
	return printed, expected
}
