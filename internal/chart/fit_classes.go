package chart

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/experiment"
)

// classScores gives a score for each class and each of some points. The highest wins, and of equals the first.
type classScores func(params []float64) [][]float64

func scoresAt(e *experiment.Experiment, points [][]float64) classScores {
	if e.Network == nil {
		outputs, zeros := outputsAt(e, points), make([]float64, len(points[0]))
		return func(params []float64) [][]float64 { return [][]float64{zeros, outputs(params)} }
	}
	probe, rest := e.Network.Probe(e.Network.Points(points)), make([]float64, len(points[0]))
	return func(params []float64) [][]float64 {
		scores := probe(params)[e.Network.Depth()]
		if !e.Softmax() {
			for i, chance := range scores[0] {
				rest[i] = 1 - chance
			}
			scores = [][]float64{rest, scores[0]}
		}
		// Chances jump at a sure boundary, where their logarithms stay straight enough to interpolate.
		for _, chances := range scores {
			for i, chance := range chances {
				chances[i] = math.Log(max(chance, 1e-16))
			}
		}
		return scores
	}
}

// winner is the class with the highest score at a point, leaving out one class or −1.
func winner(scores [][]float64, point, without int) int {
	best := -1
	for k := range scores {
		if k != without && (best < 0 || scores[k][point] > scores[best][point]) {
			best = k
		}
	}
	return best
}

func spread(span [2]float64, count int) []float64 {
	return floats.Span(make([]float64, count), span[0], span[1])
}

// gridOver lists count×count points row after row, as a slice for each axis.
func gridOver(across, up [2]float64, count int) [][]float64 {
	xs, ys := spread(across, count), spread(up, count)
	points := [][]float64{make([]float64, count*count), make([]float64, count*count)}
	for i := range count * count {
		points[0][i], points[1][i] = xs[i%count], ys[i/count]
	}
	return points
}

func (f *Fit) boundaryPainter(e *experiment.Experiment) func(params []float64) Model {
	count := 40
	if e.Fitted.Fit().Straight && !e.Softmax() {
		count = 2 // one straight line needs only the corners
	}
	shares := gridOver([2]float64{0, 1}, [2]float64{0, 1}, count)
	grid := &field{columns: count, rows: count, x: shares[0], y: shares[1], values: make([]float64, count*count)}
	onGrid, onRows := scoresAt(e, gridOver(f.Window[0], f.Window[1], count)), scoresAt(e, f.pointsAt(f.Rows))
	return func(params []float64) Model {
		scores := onGrid(params)
		drawn := Model{Regions: make([][]Ring, len(scores))}
		if e.Network != nil {
			drawn.Chances = chanceTiles(scores, count, e.Softmax())
		}
		for k := range scores {
			if drawn.Regions[k] = []Ring{}; k == 0 && !e.Softmax() {
				continue
			}
			for i := range grid.values {
				grid.values[i] = scores[winner(scores, i, k)][i] - scores[k][i]
			}
			drawn.Regions[k] = append(drawn.Regions[k], grid.below(0)...)
		}
		scores = onRows(params)
		for i, class := range f.Classes {
			if winner(scores, i, -1) != int(class) {
				drawn.Wrong = append(drawn.Wrong, i)
			}
		}
		return drawn
	}
}

// chanceTiles letters the logarithms of chances, on a grid that starts at the bottom, as Tiles.Draw does the outputs.
func chanceTiles(scores [][]float64, side int, softmax bool) (tiles []string) {
	zero, reach := 0.0, 1.0
	if !softmax {
		scores, zero, reach = scores[1:], 0.5, 0.5
	}
	chances := make([]float64, side*side)
	for _, class := range scores {
		for i, score := range class {
			chances[(side-1-i/side)*side+i%side] = math.Exp(score)
		}
		tiles = append(tiles, string(appendTile(nil, chances, zero, reach)))
	}
	return tiles
}

func (f *Fit) confusionPainter(e *experiment.Experiment) func(params []float64) Model {
	onRows := scoresAt(e, f.pointsAt(f.Rows))
	return func(params []float64) Model {
		scores := onRows(params)
		counts := make([]int, len(scores)*len(scores))
		for i, class := range f.Y {
			counts[int(class)*len(scores)+winner(scores, i, -1)]++
		}
		return Model{Counts: counts}
	}
}
