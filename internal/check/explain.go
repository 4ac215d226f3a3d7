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
	case r.Faulty():
		x.Headline = lang.T("check.outcome.differs")
	case r.Sound() && r.TooLarge && r.NaNCause != LogZero:
		x.Headline = lang.T("check.headline.too_large")
	case r.NaNCause != "":
		x.Headline = lang.T("check.headline.nan." + string(r.NaNCause))
	case r.TooLarge:
		x.Headline = lang.T("check.headline.too_large_anyway")
	case r.Sound() && r.Outcome == Differs:
		x.Headline = lang.T("check.headline.convention")
	case r.Outcome == Unclear && r.Rivals != nil && !slices.ContainsFunc(r.Rivals, sound):
		x.Headline = lang.T("check.headline.some_bug")
	case r.Hurried:
		x.Headline = lang.T("check.outcome.unclear")
	default:
		x.Headline = lang.T("check.outcome." + string(r.Outcome))
	}
	named := slices.Concat(bugs(r.Differences), slices.DeleteFunc(slices.Clone(r.Differences), isBug))
	for _, d := range named { // what needs mending comes first
		x.Differences = append(x.Differences, Named{lang.T("check.name." + string(d)), lang.T("check.advice."+string(d), "Value", r.Value)})
	}
	return x
}

// notebook gathers the notes that apply.
type notebook struct {
	lang  *i18n.Lang
	notes []string
}

func (n *notebook) add(when bool, id string, pairs ...any) {
	if when {
		n.notes = append(n.notes, n.lang.T(id, pairs...))
	}
}

func (r *Result) notes(lang *i18n.Lang) []string {
	n := &notebook{lang: lang}
	r.noteBreak(n)
	n.add(r.NegativeLoss > 0, "check.note.negative", "Line", r.NegativeLoss)
	n.add(r.TooLarge && r.Limit > 0, "check.note.limit", "Limit", r.Limit)
	n.add(r.TooLarge && r.HalvedLimit > 0, "check.note.halved_limit", "Limit", r.HalvedLimit)
	n.add(r.TooLarge && r.Limit == 0, "check.note.too_large")
	if r.Points == nil {
		return n.notes
	}
	isPath := r.Shows == Parameters && len(r.Points) > 1
	n.add(r.Outcome == Correct && !r.TooLarge && isPath, "check.note.correct", "Count", len(r.Points))
	n.add(r.Outcome == Correct && !r.TooLarge && !isPath, "check.note.correct_partial")
	n.add(r.Outcome == Arrived, "check.note.arrived")
	r.noteDoubts(n, isPath)
	n.add(r.Every > 1, "check.note.every", "Count", r.Every)
	n.add(r.Unchecked && !r.TurnsChaotic, "check.note.unchecked", "Line", r.last().Line)
	n.add(r.TurnsChaotic, "check.note.turns_chaotic", "Line", r.last().Line)
	n.add(r.AgainstPlain && !r.Sound(), "check.note.against_plain")
	return n.notes
}

func (r *Result) noteBreak(n *notebook) {
	switch {
	case r.NegativeLog:
		n.add(true, "check.note.negative_log")
	case r.NaNCause == LogZero && r.Faulty():
		n.add(true, "check.note.log_after_bug")
	case r.NaNCause != "":
		n.add(true, "check.cure."+string(r.NaNCause))
	case r.Overflowed:
		n.add(true, "check.note.overflow", "Line", r.BrokenLine)
	case r.BrokenLine > 0 && len(r.Points) > 1:
		n.add(true, "check.note.sudden", "Line", r.BrokenLine)
	case r.BrokenLine > 0:
		n.add(r.DoubledLimit > 0, "check.note.doubled_limit", "Limit", r.DoubledLimit)
		n.add(true, "check.note.broken", "Line", r.BrokenLine)
	}
}

// noteDoubts says what else could print the lines, and the one thing to print that would decide.
func (r *Result) noteDoubts(n *notebook, isPath bool) {
	unclear, unexplained := r.Outcome == Unclear, r.Outcome == Unexplained
	suspects, maybeSound := suspectsAmong(r.Rivals), slices.ContainsFunc(r.Rivals, sound)
	n.add(unclear && suspects != nil && maybeSound, "check.note.right_or", "Others", alternatives(n.lang, suspects, nil))
	n.add(unclear && suspects != nil && !maybeSound, "check.note.candidates", "Others", alternatives(n.lang, suspects, nil))
	n.add(r.Undated, "check.note.undated")
	stuck := !r.Explained() && len(r.Points) > 1 && !moves(r.Points)
	n.add(r.Chaotic, "check.note.chaotic")
	tooLittle := unclear && !stuck && !r.Undated && !r.Chaotic && !r.AgainstPlain && (r.BrokenLine == 0 || r.Overflowed)
	n.add(tooLittle && r.MayBeRight && suspects == nil, "check.note.may_be_right")
	n.add(tooLittle && isPath, "check.note.unclear")
	n.add(tooLittle && !isPath, "check.note.too_few")
	n.add(stuck, "check.note.stuck")
	n.add(r.Hurried, "check.note.hurried")
	mystery := unexplained && !stuck && r.OtherAlpha == 0 && r.NaNCause == ""
	n.add(mystery && isPath, "check.note.unexplained")
	n.add(mystery && !isPath, "check.note.unexplained_partial")
	n.add(mystery && isPath && r.Unlabelled, "check.note.unlabelled")
	n.add(r.OtherAlpha > 0 && unexplained, "check.note.other_alpha", "Alpha", r.OtherAlpha)
	n.add(r.OtherAlpha > 0 && r.Faulty(), "check.note.same_at_alpha", "Alpha", r.OtherAlpha)
	n.add(r.Outcome == Tied && !isPath, "check.note.tied_partial", "Others", alternatives(n.lang, r.Ties, nil))
	n.add(r.Outcome == Tied && isPath, "check.note.tied", "Others", alternatives(n.lang, r.Ties, nil))
	n.add(r.Outcome != Tied && r.Ties != nil, "check.note.ties", "Others", alternatives(n.lang, r.Ties, nil))
	n.add(len(r.Rivals) > 0 && !unclear, "check.note.rivals", "Others", alternatives(n.lang, r.Rivals, r.Differences))
}

// suspectsAmong lists the sets of bugs in the explanations, without those that only add to an earlier one.
func suspectsAmong(explanations [][]Difference) (suspects [][]Difference) {
	for _, differences := range explanations {
		if !sound(differences) && !slices.ContainsFunc(suspects, func(earlier []Difference) bool { return agree(earlier, differences) }) {
			suspects = append(suspects, bugs(differences))
		}
	}
	return suspects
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
		if text := strings.Join(names, " + "); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, lang.T("check.or"))
}

// WrongNumbers writes the wrong point's parameters, and the expected ones, with enough digits to tell them apart.
func (r *Result) WrongNumbers() (printed, expected []string) {
	got, want, digits := r.Points[r.Wrong.Index].Values, r.Wrong.Expected, 7
	lookAlike := func(a, b float64) bool { return number.Round(a, digits-2) == number.Round(b, digits-2) }
	for digits < 16 && slices.EqualFunc(got, want, lookAlike) {
		digits++
	}
	for j := range got {
		printed, expected = append(printed, strconv.FormatFloat(got[j], 'g', digits, 64)), append(expected, strconv.FormatFloat(want[j], 'g', digits, 64))
	}
	return printed, expected
}
