package scene

import (
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/chart"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/tune"
)

// Basins is every start on the map, painted by its fate.
type Basins struct {
	Cells
	// Minima are those that some start reaches, unless the link hides them.
	Minima []PaintedMinimum `json:"minima"`
}

// PaintedMinimum ties a paint to its minimum, which may lie outside its own basin.
type PaintedMinimum struct {
	At    chart.Series `json:"at"`
	Paint string       `json:"paint"`
}

// minimumPaints are for the minima. The first is kept for a lowest one.
const minimumPaints = "0123456"

// NewBasins paints the link's window, or else the one that the map would have.
func NewBasins(ctx context.Context, l *i18n.Lang, e *experiment.Experiment, glimpse bool) (*Basins, error) {
	if !e.Offers("basins") {
		return nil, i18n.Refuse("see", "maps.refuse.no_basins")
	}
	window := e.Display.Window
	if window == nil {
		window = &chart.NewPlane(ctx, e).Window
	}
	found, err := tune.NewBasins(ctx, e, *window, glimpse)
	if err != nil {
		return nil, err
	}
	b, paints := &Basins{newCells(l, e, found.Grid), []PaintedMinimum{}}, paintPlaces(found.Places)
	cells := make([]byte, len(found.Fates))
	for i, fate := range found.Fates {
		switch {
		case found.Place[i] >= 0:
			cells[i] = paints[found.Place[i]]
		case fate.Kind == diagnose.Diverges:
			cells[i] = paintDiverges
		case fate.Kind == diagnose.NoStart:
			cells[i] = paintNone
		default:
			cells[i] = paintWanders
		}
	}
	b.Paints = string(cells)
	b.explainMinima(l, e, found.Places, paints)
	for _, other := range []struct{ paint, words string }{
		{string(paintTrapped), "maps.basins.saddle"}, {string(paintDiverges), "zone.diverged"}, {string(paintWanders), "maps.basins.neither"},
	} {
		b.explain(l, KeyEntry{Paints: other.paint, Words: l.T(other.words)}, strings.Count(b.Paints, other.paint))
	}
	return b, nil
}

// paintPlaces gives each minimum in turn the paint whose other minima lie furthest from it.
func paintPlaces(places []tune.Place) []byte {
	const mostCompared = 400
	paints := make([]byte, len(places))
	for i, place := range places {
		room := slices.Repeat([]float64{math.Inf(1)}, len(minimumPaints))
		if i > 0 || !place.Lowest {
			room[0] = 0
		}
		for k := max(0, i-mostCompared); k < i; k++ {
			if used := strings.IndexByte(minimumPaints, paints[k]); used >= 0 {
				room[used] = min(room[used], floats.Distance(place.Params, places[k].Params, 2))
			}
		}
		if paints[i] = minimumPaints[floats.MaxIdx(room)]; place.Saddle {
			paints[i] = paintTrapped
		}
	}
	return paints
}

// explainMinima gives the lowest minima one line of the key and the others another. Where they are hidden it tells neither apart.
func (b *Basins) explainMinima(l *i18n.Lang, e *experiment.Experiment, places []tune.Place, paints []byte) {
	const mostListed = 12
	isHidden, axes := e.Display.Hides("minimum"), e.Display.Axes
	for _, lowest := range []bool{true, false} {
		var own []byte
		var listed []string
		cells := 0
		for i, place := range places {
			if place.Cells == 0 || place.Saddle || (place.Lowest || isHidden) != lowest {
				continue
			}
			own, cells = append(own, paints[i]), cells+place.Cells
			if across, up := place.Params[axes[0]], place.Params[axes[1]]; !isHidden {
				b.Minima = append(b.Minima, PaintedMinimum{chart.Series{across, up}, string(paints[i])})
				listed = append(listed, "("+number.Show(across)+", "+number.Show(up)+") "+b.share(l, place.Cells))
			}
		}
		words := "maps.basins.local"
		if isHidden {
			words = "maps.basins.some"
		} else if lowest {
			words = "maps.basins.lowest"
		}
		if len(own) > 1 {
			words = "maps.basins.several." + strings.TrimPrefix(words, "maps.basins.")
		}
		if len(listed) > mostListed {
			listed = append(listed[:mostListed], "…")
		}
		entry := KeyEntry{Words: l.T(words, "Number", len(own)), Detail: strings.Join(listed, "; ")}
		slices.Sort(own)
		entry.Paints = string(slices.Compact(own))
		b.explain(l, entry, cells)
	}
}
