package scene

import (
	"context"
	"math"
	"strings"

	"downhill/internal/chart"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/tune"
)

// AlphaBeta is every pair of α and β, painted by its fate and by how soon it converges.
type AlphaBeta struct {
	Cells
	// Steps has the step at which each cell's run converges, or −1. Fastest is the cell with the least, or −1.
	Steps        []int  `json:"steps"`
	Fastest      int    `json:"fastest"`
	FastestLabel string `json:"fastestLabel"`
	// Beta is the link's own.
	Beta float64 `json:"beta"`
	// Rates is the range across, which Log puts on a log scale.
	Rates [2]float64 `json:"rates"`
	Log   bool       `json:"log"`
	// Limits has the stability limit of each row, if one is known.
	Limits     chart.Series `json:"limits,omitzero"`
	LimitLabel string       `json:"limitLabel"`
	// Fates names each paint.
	Fates  map[string]string `json:"fates"`
	Option chart.Option      `json:"option"`
}

// speedPaints go from the fastest to the slowest, on a log scale of steps.
const speedPaints = "ABCDEFGH"

// NewAlphaBeta runs every pair.
func NewAlphaBeta(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, glimpse bool) (*AlphaBeta, error) {
	found, err := tune.NewAlphaBeta(ctx, e, glimpse)
	if err != nil {
		return nil, err
	}
	a := &AlphaBeta{
		Cells: newCells(l, e, found.Grid), Steps: make([]int, len(found.Fates)), Fastest: -1, Beta: e.Method.Beta, Rates: found.Rates, Log: found.Log,
		Limits: found.Limits, LimitLabel: l.T("maps.pairs.limit"), Option: chart.Axes(l.T("setting.alpha"), "β"),
		Fates: map[string]string{string(paintTrapped): l.T("zone.trapped"), string(paintDiverges): l.T("zone.diverged"), string(paintWanders): l.T("maps.pairs.neither")},
	}
	cells, slowest, arrivals := make([]byte, len(found.Fates)), 0, 0
	for i, fate := range found.Fates {
		switch a.Steps[i] = -1; {
		case found.IsTrapped(i):
			cells[i] = paintTrapped
		case fate.Kind == diagnose.Diverges:
			cells[i] = paintDiverges
		case fate.Kind != diagnose.Rests:
			cells[i] = paintWanders
		default:
			a.Steps[i], slowest, arrivals = fate.Arrived, max(slowest, fate.Arrived), arrivals+1
			if a.Fastest < 0 || fate.Arrived < a.Steps[a.Fastest] {
				a.Fastest = i
			}
		}
	}
	if arrivals > 0 {
		a.paintSpeeds(cells, slowest)
		a.explainSpeeds(l, found.Fates[a.Fastest], slowest, arrivals)
	}
	a.Paints = string(cells)
	for _, paint := range []string{string(paintTrapped), string(paintWanders), string(paintDiverges)} {
		a.explain(l, KeyEntry{Paints: paint, Words: a.Fates[paint]}, strings.Count(a.Paints, paint))
	}
	return a, nil
}

func (a *AlphaBeta) paintSpeeds(cells []byte, slowest int) {
	beyondFastest := func(steps int) float64 { return math.Log(float64(1+steps) / float64(1+a.Steps[a.Fastest])) }
	whole := beyondFastest(slowest + 1)
	for i, steps := range a.Steps {
		if steps >= 0 {
			cells[i] = speedPaints[int(float64(len(speedPaints))*beyondFastest(steps)/whole)]
		}
	}
}

func (a *AlphaBeta) explainSpeeds(l *i18n.Lang, fastest diagnose.Fate, slowest, arrivals int) {
	arrives := l.T("zone.converged")
	if fastest.Separates {
		arrives = l.T("maps.pairs.separates")
	}
	for _, paint := range speedPaints {
		a.Fates[string(paint)] = arrives
	}
	steps, side := a.Steps[a.Fastest], len(a.Across)
	a.FastestLabel = l.T("maps.pairs.fastest", "Count", steps)
	a.explain(l, KeyEntry{
		speedPaints, l.T("maps.pairs.speeds", "Fate", arrives, "Least", steps, "Most", slowest),
		a.FastestLabel + ", " + l.T("maps.pairs.pair", "Alpha", a.Across[a.Fastest%side], "Beta", a.Up[a.Fastest/side]),
	}, arrivals)
}
