package experiment

import (
	"gonum.org/v1/gonum/floats"

	"downhill/internal/dataset"
)

// Prediction is what the model says of a new row.
type Prediction struct {
	// Value is in the target's units, or is the chance of class 1.
	Value float64
	// Chances has one for each class of a softmax, and Value is then the likeliest class's.
	Chances []float64
	// Beyond names a feature whose value lies outside those in the data, if any does.
	Beyond string
}

// table is the source's own, or one made of the link's points.
func (s *Source) table() *dataset.Table {
	if s.Table != nil {
		return s.Table
	}
	return dataset.NumberTable(s.Features, s.X)
}

// Inputs lists what Predict needs.
func (s *Source) Inputs() []dataset.Input { return s.table().Inputs(s.Features) }

// Predict applies the model at the step on show to one typed value for each of Inputs.
func (o *Outcome) Predict(typed []string) (p Prediction, err error) {
	features, err := o.Source.table().Encode(o.Source.Features, typed)
	if err != nil {
		return p, err
	}
	columns := make([][]float64, len(features))
	for j, value := range features {
		columns[j] = []float64{value}
		if value < floats.Min(o.Source.X[j]) || value > floats.Max(o.Source.X[j]) {
			p.Beyond = o.Source.Features[j]
		}
	}
	params := o.Run.Params(o.At())
	if n := o.Network; o.Softmax() {
		p.Chances = n.Trace(params, n.Points(columns), 0).A[n.Depth()]
		p.Value = floats.Max(p.Chances)
	} else {
		p.Value = o.Model.Loss.Predict(o.Fitted.Predictor(columns)(params, 0))
	}
	return p, nil
}
