package explain

import (
	"strings"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// TargetCoding says how the target became a number, or which class each letter stands for. It is empty if it was a number already.
func TargetCoding(l *i18n.Lang, e *experiment.Experiment) string {
	if e.Softmax() {
		var sentences []string
		for k := range e.Network.Classes {
			sentences = append(sentences, l.T("model.class_letter", "Letter", classLetter(k), "Class", Class(l, e, k)))
		}
		return strings.Join(sentences, " ")
	}
	return coding(l, e, e.Source.Target, e.Source.Positive)
}

// FeatureCoding is TargetCoding for feature k.
func FeatureCoding(l *i18n.Lang, e *experiment.Experiment, k int) string {
	return coding(l, e, e.Source.Features[k], e.Source.Ones[k])
}

// FeatureCodings lists those that are not empty. Of the features named like "shelf=top", the first explains the rest.
func FeatureCodings(l *i18n.Lang, e *experiment.Experiment) (codings []string) {
	explained := false
	for k, name := range e.Source.Features {
		text := FeatureCoding(l, e, k)
		namesClass := text != "" && e.Source.Table.Column(name) == nil
		if text != "" && (!namesClass || !explained) {
			codings = append(codings, text)
		}
		explained = explained || namesClass
	}
	return codings
}

func coding(l *i18n.Lang, e *experiment.Experiment, name, one string) string {
	if e.Source.Table == nil {
		return ""
	}
	switch column := e.Source.Table.Column(name); {
	case column != nil && column.Kind == dataset.Date:
		return l.T("model.day_zero", "Name", shortColumn(l, e, name), "Day", column.Since)
	case one != "" && (one != "1" || column == nil || len(column.Classes()) > 2):
		return l.T("model.counts_as_one", "Name", shortColumn(l, e, name), "Label", Column(l, e, one))
	}
	return ""
}

// Predicts says what the sum of the model's terms stands for.
func Predicts(l *i18n.Lang, e *experiment.Experiment) string {
	name := shortColumn(l, e, e.Source.Target)
	switch {
	case e.IsDeep():
		return networkPredicts(l, e, name)
	case e.Softmax():
		return l.T("model.softmax_predicts", "Name", name)
	case e.Logistic():
		return l.T("model.predicts_chance", "Name", name)
	}
	return l.T("model.predicts", "Name", name)
}

func networkPredicts(l *i18n.Lang, e *experiment.Experiment, name string) string {
	layers, output := "model.network_layers", "model.network_predicts"
	if e.Model.NoIntercept {
		layers = "model.network_layers_no_bias"
	}
	if e.Softmax() {
		output = "model.network_predicts_classes"
	} else if e.Logistic() {
		output = "model.network_predicts_chance"
	}
	return l.T(layers, "Activation", ActivationSymbol(e.Network.Activation)) + " " + l.T(output, "Name", name)
}
