package views

import (
	"encoding/json"
	"slices"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
)

// Preview is what was understood of a file, or why it could not be read.
type Preview struct {
	*i18n.Lang
	Options dataset.Options
	Report  *dataset.Report
	// Table is nil beside a Refusal, which is a Doubt if one click can settle it.
	Table   *dataset.Table
	Refusal *i18n.Refusal
	Doubt   *dataset.Ambiguity
}

// targetChoice is a column that can be predicted, with what choosing it suggests.
type targetChoice struct {
	dataset.Choice
	// classes is the JSON list of what can count as 1.
	classes string
	isLabel bool
}

func (p Preview) targetChoices() (choices []targetChoice) {
	for i := range p.Table.Columns {
		if c := &p.Table.Columns[i]; c.Kind != dataset.Text {
			classes, _ := json.Marshal(append([]string{}, p.Report.Columns[i].Classes...))
			choices = append(choices, targetChoice{c.AsTarget(), string(classes), c.Kind == dataset.Label})
		}
	}
	return choices
}

// featureChoice is a value of the features setting, and the column that it comes from.
type featureChoice struct{ value, column string }

// featureChoices offers each label of a column that has more than two, to stand against the rest.
func (p Preview) featureChoices() (choices []featureChoice) {
	for _, c := range p.Table.Columns {
		switch {
		case c.Kind == dataset.Label && len(c.Labels) > 2:
			for _, label := range c.Labels {
				choices = append(choices, featureChoice{c.Name + "=" + label, c.Name})
			}
		case c.Kind != dataset.Text:
			choices = append(choices, featureChoice{c.Name, c.Name})
		}
	}
	return choices
}

func (p Preview) kindOf(c dataset.ColumnReport) string {
	if c.ID {
		return p.T("data.kind.numbering")
	}
	return p.T("data.kind." + string(c.Kind))
}

// readingOptions leaves out those that mean nothing for a workbook.
func (p Preview) readingOptions() []dataset.Option {
	return slices.DeleteFunc(p.Options.List(), func(o dataset.Option) bool {
		return p.Report.Sheets != nil && (o.Name == "encoding" || o.Name == "separator")
	})
}

func (p Preview) valuesOf(o dataset.Option) []option {
	options := []option{{"", p.T("data.reading.auto"), o.Value == ""}}
	for _, value := range o.Values {
		options = append(options, option{value, p.Say(o.NameOf(value)), value == o.Value})
	}
	return options
}

func (p Preview) sheets() (options []option) {
	current := p.Report.Sheet
	if current == "" {
		current = p.Options.Sheet
	}
	for _, name := range p.Report.Sheets {
		options = append(options, option{name, name, name == current})
	}
	return options
}
