package explain

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/kernel"
	"downhill/internal/number"
)

// Prediction words a prediction in the target's own terms, with a remark on how far to trust it.
func Prediction(l *i18n.Lang, o *experiment.Outcome, p experiment.Prediction) (answer, remark string) {
	remark = l.T("data.predict.step", "Step", o.At(), "Last", o.Run.Steps())
	if p.Beyond != "" {
		remark += " " + l.T("data.predict.beyond", "Name", Column(l, o.Experiment, p.Beyond))
	}
	if p.Chances != nil && kernel.AllFinite(p.Chances) {
		answer, chances := likeliest(l, o.Experiment, p.Chances)
		return answer, chances + " " + remark
	}
	return predicted(l, o.Experiment, p.Value), remark
}

// likeliest names a softmax's answer, and lists the chance of each class.
func likeliest(l *i18n.Lang, e *experiment.Experiment, chances []float64) (answer, list string) {
	var each []string
	for k, chance := range chances {
		each = append(each, l.T("data.predict.chance", "Class", Class(l, e, k), "Percent", percent(chance)))
	}
	best := floats.MaxIdx(chances)
	return l.T("data.predict.class", "Name", Column(l, e, e.Source.Target), "Class", Class(l, e, best), "Percent", percent(chances[best])),
		l.T("data.predict.chances", "List", strings.Join(each, l.T("data.predict.between")))
}

func percent(chance float64) string { return number.ShowDigits(100*chance, 3) }

func predicted(l *i18n.Lang, e *experiment.Experiment, value float64) string {
	const mostDays = 300_000 // keeps the year within four digits
	source := e.Source
	switch {
	case !number.Finite(value):
		return l.T("data.predict.overflow")
	case e.Logistic():
		class, chance := Column(l, e, source.Classes[1]), value
		if value <= 0.5 {
			chance = 1 - value
			if source.Classes[0] == "" {
				class = l.T("data.predict.not", "Class", class)
			} else {
				class = Column(l, e, source.Classes[0])
			}
		}
		return l.T("data.predict.class", "Name", Column(l, e, source.Target), "Class", class, "Percent", percent(chance))
	case source.Table != nil && source.Table.Column(source.Target).Kind == dataset.Date && math.Abs(value) < mostDays:
		return l.T("data.predict.value", "Name", source.Target, "Value", source.Table.Column(source.Target).Show(math.Round(value)))
	}
	return l.T("data.predict.value", "Name", Target(l, e), "Value", number.ShowDigits(value, 6))
}
