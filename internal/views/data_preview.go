package views

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
	"downhill/internal/reader"
)

// Preview is what was understood of a file, or why it could not be read.
type Preview struct {
	*i18n.Lang
	Options reader.Options
	Report  *reader.Report
	// Table is nil beside a Refusal, which is a Doubt if one click can settle it.
	Table   *dataset.Table
	Refusal *i18n.Refusal
	Doubt   *reader.Ambiguity
}

// manyFeatures is the most that are easy to look through without a search.
const manyFeatures = 12

// columnChoice is a column that a run can use.
type columnChoice struct {
	*dataset.Column
	// position counts from 1, as the option that keeps a private column does.
	position int
}

func (p Preview) columnChoices() (choices []columnChoice) {
	for i := range p.Report.WithPrivate.Columns {
		if c := &p.Report.WithPrivate.Columns[i]; c.Kind != dataset.Text {
			choices = append(choices, columnChoice{c, i + 1})
		}
	}
	return choices
}

// asTarget gives the attributes from which the script follows a change of target.
func (c columnChoice) asTarget(suggested dataset.Suggestion) templ.Attributes {
	choice := c.AsTarget()
	classes, _ := json.Marshal(append([]string{}, c.Classes()...))
	return templ.Attributes{
		"selected": c.Name == suggested.Target, "data-position": strconv.Itoa(c.position), "data-private": c.IsPrivate(),
		"data-classes": string(classes), "data-positive": choice.Positive, "data-model": choice.Model(), "data-label": c.Kind == dataset.Label,
		"data-many": c.SoftmaxClasses() > 2,
	}
}

// isTicked also ticks the target's own boxes, which come into play when another target is chosen.
// One of many labels stays out, as the case that the others stand against.
func (c columnChoice) isTicked(feature string, suggested dataset.Suggestion) bool {
	if c.Name == suggested.Target {
		return feature == c.Name || feature != c.Features()[0]
	}
	return slices.Contains(suggested.Features, feature)
}

// unused says what the suggestion leaves out, and why.
func (p Preview) unused(suggested dataset.Suggestion) (notes []string) {
	for _, omission := range suggested.LeftOut {
		notes = append(notes, p.Say(omission.Note()))
	}
	if slices.ContainsFunc(suggested.Features, func(feature string) bool { return p.Table.Column(feature) == nil }) {
		notes = append(notes, p.T("data.preview.baseline"))
	}
	return notes
}

func (p Preview) hasManyFeatures() bool {
	count := 0
	for _, c := range p.columnChoices() {
		count += len(c.Features())
	}
	return count > manyFeatures
}

func (p Preview) kindOf(c dataset.Column) string {
	switch {
	case c.ID:
		return p.T("data.kind.numbering")
	case c.Hidden:
		return p.T("data.kind.hidden")
	}
	return p.T("data.kind." + string(c.Kind))
}

func (p Preview) linesAside() (count int) {
	for _, group := range p.Report.SetAside {
		count += group.Count
	}
	return count
}

// readingOptions leaves out those that mean nothing for a workbook.
func (p Preview) readingOptions() []reader.Option {
	return slices.DeleteFunc(p.Options.List(), func(o reader.Option) bool {
		return p.Report.Sheets != nil && (o.Name == "encoding" || o.Name == "separator")
	})
}

func (p Preview) valuesOf(o reader.Option) []option {
	options := []option{{"", p.T("data.reading.auto"), o.Value == ""}}
	for _, value := range o.Values {
		options = append(options, option{value, p.Say(o.NameOf(value)), value == o.Value})
	}
	if o.Name == "header" {
		for _, line := range p.Report.FirstLines {
			value := strconv.Itoa(line.Number)
			options = append(options, option{value, p.T("data.reading.line", "Line", line.Number, "Text", i18n.Clip(line.Text, 40)), value == o.Value})
		}
	}
	return options
}

func (p Preview) sheets() (options []option) {
	current := cmp.Or(p.Report.Sheet, p.Options.Sheet)
	for _, name := range p.Report.Sheets {
		options = append(options, option{name, name, name == current})
	}
	return options
}
