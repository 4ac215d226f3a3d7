package linear

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"downhill/internal/descent/loss"
	"downhill/internal/kernel"
	"downhill/internal/model"
	"downhill/internal/random"
)

// Model says how a table is fitted.
type Model struct {
	Loss    *loss.Loss
	Degree  int
	L2      float64
	Scaling *Scaling
	// NoIntercept leaves b out.
	NoIntercept bool
	Split       Split
	Seed        uint32
}

// Intercepts counts the parameters before the weights: 1 for b, or 0.
func (m Model) Intercepts() int {
	if m.NoIntercept {
		return 0
	}
	return 1
}

// Count is the number of parameters for so many features, found without listing them.
func (m Model) Count(features int) float64 {
	count := 1.0
	for k := 1; k <= m.Degree; k++ {
		count = count * float64(features+k) / float64(k)
	}
	return count - 1 + float64(m.Intercepts())
}

// Reasons why a table cannot be fitted.
var (
	ErrMagnitude = errors.New("a column is too large or too small to square")
	ErrEmptySet  = errors.New("the split leaves a set without rows")
	ErrAllZero   = errors.New("there is no intercept, and every feature is 0")
)

// Design is a table as a model sees it: dealt into sets, multiplied out and scaled.
type Design struct {
	Model
	Features
	Train, Validation, Test Rows
	// Means and Deviations describe the training columns, after scaling. Without an intercept they are taken about 0.
	Means, Deviations []float64
	// Baseline is a typical loss when the features are ignored.
	Baseline float64
	// Stiffest is the greatest curvature that a linear model of these columns can have. Only NewDesign sets it.
	Stiffest float64

	fit model.Fit
}

// NewDesign prepares a table, given as one slice per feature, for a model of another package.
// Its Fit leaves out what only an optimum tells.
func NewDesign(ctx context.Context, x [][]float64, y []float64, m Model) (*Design, error) {
	r, err := newUnsolved(ctx, x, y, m)
	if err != nil {
		return nil, err
	}
	r.Stiffest = r.bound.Steepest()
	return new(r.Design), nil
}

// Rows implements descent.Problem.
func (d *Design) Rows() int { return d.Train.Len() }

// Fit implements model.Fitted.
func (d *Design) Fit() *model.Fit { return &d.fit }

// NeedsScaling implements model.Fitted. A penalty steepens the weights' directions and not the intercept's, however the columns are scaled.
func (d *Design) NeedsScaling() bool {
	return !d.fit.Scaled && d.fit.Condition > 20*max(d.fit.Standardised, 1+d.L2/cmp.Or(d.Loss.MostCurvature, 1))
}

// Points makes rows of points in the data's own units, given as one slice per feature.
func (d *Design) Points(x [][]float64) Rows {
	return d.scale(d.expand(x, make([]float64, len(x[0])), random.Sequence(len(x[0]))))
}

func (d *Design) buildRows(x [][]float64, y []float64) error {
	d.Features = Features{Terms: Terms(len(x), d.Degree)[1-d.Intercepts():]}
	for k, set := range []*Rows{&d.Train, &d.Validation, &d.Test} {
		if d.Split[k] > 0 && len(d.fit.Sets[k]) == 0 {
			return ErrEmptySet
		}
		*set = d.expand(x, y, d.fit.Sets[k])
		for _, column := range append(slices.Clone(set.Columns), set.Y) {
			if model.IsExtreme(kernel.Largest(column)) {
				return ErrMagnitude
			}
		}
		if k == 0 {
			d.fitScaling(d.Scaling, d.Train)
		}
		d.scale(*set)
	}
	return nil
}

func (d *Design) unitAndBaseline(c *centred) (unit, baseline float64) {
	if d.Loss.Classifies() {
		baseline, _ = d.Loss.Row(0, 0)
		return 1, baseline
	}
	unit = cmp.Or(c.deviationY, math.Abs(c.meanY), 1)
	baseline, _ = d.Loss.Row(unit, 0)
	return unit, baseline
}

// guessLoss is the loss of one answer for every row: the mean, or each class's share.
func (d *Design) guessLoss() (mean float64) {
	answer, _ := meanAndDeviation(d.Train.Y)
	if d.Loss.Classifies() {
		return stat.Entropy([]float64{answer, 1 - answer})
	}
	for _, y := range d.Train.Y {
		mean += d.Loss.Value(answer, y)
	}
	return mean / float64(d.Train.Len())
}
