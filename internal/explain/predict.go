package explain

import (
	"math"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// Prediction words a prediction in the target's own terms, with a remark on how far to trust it.
func Prediction(l *i18n.Lang, o *experiment.Outcome, p experiment.Prediction) (answer, remark string) {
	remark = l.T("data.predict.step", "Step", o.At(), "Last", o.Run.Steps())
	if p.Beyond != "" {
		remark += " " + l.T("data.predict.beyond", "Name", Column(l, o.Experiment, p.Beyond))
	}
	return predicted(l, o.Experiment, p.Value), remark
}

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
		return l.T("data.predict.class", "Name", Column(l, e, source.Target), "Class", class, "Percent", number.ShowDigits(100*chance, 3))
	case source.Table != nil && source.Table.Column(source.Target).Kind == dataset.Date && math.Abs(value) < mostDays:
		return l.T("data.predict.value", "Name", source.Target, "Value", source.Table.Column(source.Target).Show(math.Round(value)))
	}
	return l.T("data.predict.value", "Name", Target(l, e), "Value", number.ShowDigits(value, 6))
}
