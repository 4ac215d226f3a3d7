package thumbnail

import (
	"math"

	"downhill/internal/model"
	"downhill/internal/model/network"
)

// drawNetwork has a dot for each unit, and a line for each weight that is large enough to see.
func drawNetwork(p *picture, n *network.Network, params []float64) {
	p.window = model.Box{{-0.5, float64(n.Depth()) + 0.5}, {1, 0}}
	height := func(layer, unit int) float64 { return (float64(unit) + 0.5) / float64(n.Sizes[layer]) }
	for j, weight := range params {
		layer, unit, input := n.Place(j)
		colour, width := ground, min(16, 6*math.Abs(weight))*min(1, 5/float64(n.Sizes[layer]))
		if weight < 0 {
			colour = negative
		}
		if input != network.Bias && width >= 1 {
			p.line(colour, width, []float64{float64(layer - 1), float64(layer)}, []float64{height(layer-1, input), height(layer, unit)})
		}
	}
	for layer, size := range n.Sizes {
		var x, y []float64
		for unit := range size {
			x, y = append(x, float64(layer)), append(y, height(layer, unit))
		}
		p.dots(data, min(54, 0.7*side/float64(size)), x, y)
	}
	p.close()
}
