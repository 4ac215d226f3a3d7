package chart

import (
	"cmp"
	"math"
	"slices"

	"downhill/internal/kernel"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/random"
)

// TileKind says over which points a unit's own small picture shows its output.
type TileKind string

// The kinds of tile.
const (
	PlaneTile TileKind = "plane" // two features: the data chart's window, row after row from the top
	CurveTile TileKind = "curve" // one feature: the window from left to right
	RowsTile  TileKind = "rows"  // otherwise: training rows, in order of their target
)

// A tile has a letter for each point, from tileZero − tileHalf to tileZero + tileHalf. JSON escapes none of these,
// and a step's tiles are so like those of the step before that they compress to little.
const tileZero, tileHalf = 'n', 16

// More inputs than this are too small on the page to have pictures.
const mostPictured = 16

// Looking for units that are off takes a pass over the rows at every step on show.
const mostWatchedRows = 2000

// Tiles draws the small pictures of a network's units.
type Tiles struct {
	Kind TileKind `json:"kind"`
	// Points counts those of one tile.
	Points int `json:"points"`
	// Inputs holds the inputs' tiles, which no step changes.
	Inputs string `json:"inputs"`

	network *network.Network
	// onRows is nil unless units can be off.
	probe, onRows func(params []float64) [][][]float64
}

// NewTiles picks the points, fewer the more units there are.
func NewTiles(f *Fit, n *network.Network) *Tiles {
	t, side := &Tiles{network: n}, max(8, min(20, int(math.Sqrt(4400/float64(n.UnitCount())))))
	var points [][]float64
	switch {
	case len(f.source.X) == 1:
		t.Kind, points = CurveTile, [][]float64{spread(f.featureSpan(0), 40)}
	case len(f.source.X) == 2:
		up := f.featureSpan(1)
		t.Kind, points = PlaneTile, gridOver(f.featureSpan(0), [2]float64{up[1], up[0]}, side)
	default:
		t.Kind, points = RowsTile, f.pointsAt(f.byTarget(n.Fit().Sets[0], 40))
	}
	rows := n.Points(points)
	t.Points, t.probe = len(points[0]), n.Probe(rows)
	t.Inputs = inputTiles(rows)
	if n.IsDeep() && !n.Activation.Saturates && n.Rows() <= mostWatchedRows {
		t.onRows = n.Probe(n.Train)
	}
	return t
}

func inputTiles(rows linear.Rows) string {
	var letters []byte
	if inputs := rows.Inputs(); len(inputs) <= mostPictured {
		for _, input := range inputs {
			letters = appendTile(letters, input, 0, kernel.Largest(input))
		}
	}
	return string(letters)
}

// featureSpan is the range of a feature: the data chart's own, if that shows the features.
func (f *Fit) featureSpan(k int) [2]float64 {
	if f.X != nil {
		return f.Window[k]
	}
	return padded(pick(f.source.X[k], f.Rows), 0.08)
}

// byTarget samples the rows and orders them by their target.
func (f *Fit) byTarget(rows []int, count int) []int {
	sample := pick(rows, random.Sample(len(rows), count))
	slices.SortStableFunc(sample, func(a, b int) int { return cmp.Compare(f.source.Y[a], f.source.Y[b]) })
	return sample
}

// Draw gives the tiles of all units after the inputs. An output without bounds is scaled to its own largest size,
// and the chance of one class against another is measured from a half, so that its sign is that of the score.
func (t *Tiles) Draw(params []float64) string {
	n := t.network
	letters := make([]byte, 0, t.Points*n.UnitCount())
	for i, layer := range t.probe(params)[1:] {
		for _, outputs := range layer {
			zero, reach := 0.0, 1.0
			switch isLast := i+1 == n.Depth(); {
			case isLast && n.Classes == 0 && n.Loss.Classifies():
				zero, reach = 0.5, 0.5
			case isLast && n.Classes == 0, !isLast && !n.Activation.Saturates:
				reach = kernel.Largest(outputs)
			}
			letters = appendTile(letters, outputs, zero, reach)
		}
	}
	return string(letters)
}

// Watches tells whether units that are off are looked for.
func (t *Tiles) Watches() bool { return t.onRows != nil }

// Off lists the hidden units, counted straight through the layers, that put out 0 on every training row.
func (t *Tiles) Off(params []float64) (off []int) {
	if !t.Watches() {
		return nil
	}
	for unit, outputs := range slices.Concat(t.onRows(params)[1:t.network.Depth()]...) {
		if kernel.Largest(outputs) == 0 {
			off = append(off, unit)
		}
	}
	return off
}

func appendTile(letters []byte, values []float64, zero, reach float64) []byte {
	for _, value := range values {
		share := (value - zero) / reach
		if math.IsNaN(share) {
			share = 0
		}
		letters = append(letters, byte(tileZero+tileHalf*max(-1, min(1, share))+0.5))
	}
	return letters
}
