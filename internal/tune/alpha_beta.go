package tune

import (
	"context"
	"math"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
)

// AlphaBetaSide counts the values of α, and of β, on a full α–β map.
const AlphaBetaSide = 64

// AlphaBeta is a Grid with α across and β up. Neither depends on the experiment's own α or β.
type AlphaBeta struct {
	*Grid
	// Rates is the range of α. Log tells that it is evenly spaced on a log scale.
	Rates [2]float64
	Log   bool
	// Limits has the stability limit at each β, where no larger rate can rest at the minimum.
	Limits []float64

	problem model.Problem
}

// NewAlphaBeta runs the experiment at each pair.
func NewAlphaBeta(ctx context.Context, e *experiment.Experiment, glimpse bool) (_ *AlphaBeta, err error) {
	if !e.Offers("alpha-beta") {
		return nil, i18n.Refuse("optimizer", "maps.refuse.no_beta")
	}
	if err := e.CheckStart(ctx); err != nil {
		return nil, err
	}
	withBeta := func(beta float64) *experiment.Experiment {
		other := *e
		other.Method.Beta = beta
		return &other
	}
	limitAt := func(beta float64) *diagnose.Limit { return diagnose.LimitOf(e.Problem, &withBeta(beta).Method) }
	a := &AlphaBeta{problem: e.Problem}
	// The edge of stability is a straight line or a gentle curve, which a log scale would squeeze into a few cells.
	if limit := limitAt(0); limit != nil && limit.Kind != model.Guaranteed && !e.InBatches() {
		a.Rates[1] = AlphaBetaSide * number.Round(1.13*max(limit.Alpha, limitAt(0.99).Alpha)/AlphaBetaSide, 2)
	} else {
		rates := NewSlider(withBeta(0.5)).Rates
		a.Rates, a.Log = [2]float64{rates[0], rates[len(rates)-1]}, true
	}
	plan := &gridPlan{
		from: e, timed: true, most: AlphaBetaSide,
		axes: func(side int) (across, up []float64) { return a.rates(side), betas(side) },
		set:  func(run *descent.Entry, alpha, beta float64) { run.Alpha, run.Beta = alpha, beta },
	}
	if a.Grid, err = plan.draw(ctx, glimpse); err != nil {
		return nil, err
	}
	for i := 0; i < len(a.Up) && !a.Log; i++ {
		a.Limits = append(a.Limits, limitAt(a.Up[i]).Alpha)
	}
	return a, nil
}

// IsTrapped tells whether the run of a cell rests anywhere but at the lowest minimum.
func (a *AlphaBeta) IsTrapped(cell int) bool {
	return a.Fates[cell].Kind == diagnose.Rests && !isLowest(a.problem, a.Fates[cell])
}

func (a *AlphaBeta) rates(count int) (rates []float64) {
	for i := range count {
		share := (float64(i) + 0.5) / float64(count)
		rate := share * a.Rates[1]
		if a.Log {
			rate = a.Rates[0] * math.Pow(a.Rates[1]/a.Rates[0], share)
		}
		rates = append(rates, number.Round(rate, 3))
	}
	return rates
}

// betas are stops of the β slider from 0 to 0.99. A full map has every second one up to 0.72, and then every one.
func betas(count int) (values []float64) {
	const evenUntil = experiment.BetaStops - AlphaBetaSide
	for i := range count {
		row := i * (AlphaBetaSide - 1) / (count - 1)
		values = append(values, float64(row+min(row, evenUntil))/experiment.BetaStops)
	}
	return values
}
