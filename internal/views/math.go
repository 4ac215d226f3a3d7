package views

import (
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/explain"
)

// Formula renders MathML. It is Go and not templ because the elements' names are data.
// Values fill the slots, and may be nil.
func Formula(m explain.Math, values []string) templ.Component {
	var html strings.Builder
	writeMath(&html, explain.Math{Tag: "math", Kids: []explain.Math{m}}, values)
	return templ.Raw(html.String())
}

func writeMath(html *strings.Builder, m explain.Math, values []string) {
	html.WriteString("<" + m.Tag)
	if m.Meaning != "" {
		html.WriteString(` data-meaning="` + m.Meaning + `"`)
	}
	if m.Slot > 0 {
		html.WriteString(` data-slot="` + strconv.Itoa(m.Slot) + `"`)
	}
	html.WriteString(">" + templ.EscapeString(m.Text+slot(values, m.Slot)))
	for _, kid := range m.Kids {
		writeMath(html, kid, values)
	}
	html.WriteString("</" + m.Tag + ">")
}

func slot(values []string, number int) string {
	if number == 0 || values == nil {
		return ""
	}
	return values[number-1]
}

func (l Lab) stepValues() []string {
	if l.Scene == nil {
		return nil
	}
	step := l.Scene.Frame.Step
	if step.First != nil && !l.Query.Has("at") {
		return step.First.Values
	}
	return step.Values
}
