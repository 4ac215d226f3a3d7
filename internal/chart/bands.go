package chart

import (
	"cmp"
	"math"
	"slices"
)

// Margin is how far beyond the window the bands reach, as a share of it, so that the page can fit any panel's shape.
const Margin = 0.4

const bandCount = 14

// Bands outline where the loss is under each of a series of levels, highest first, to be painted one on another.
// The first holds the whole of the function's domain.
type Bands struct {
	Levels Series   `json:"-"`
	Rings  [][]Ring `json:"rings"`
	Margin float64  `json:"margin"`
}

// Bands traces the loss at levels that are evenly spaced on a log scale above its lowest value.
func (p *Plane) Bands() Bands {
	count := cmp.Or(p.grid, 101)
	if p.grid == 0 && !p.problem.Shape().Convex { // any shape is possible, so only a fine grid will do
		count = 2*int(max(50, min(200, math.Sqrt(1e7/p.problem.Cost())))) + 1
	}
	bands := Bands{Margin: Margin}
	f := p.sample(count, Margin, 0.002)
	heights := p.heights(f)
	// Near a minimum the root of the height is a straight cone, which interpolates without kinks.
	for i, loss := range f.values {
		f.values[i] = math.Sqrt(max(0, loss-heights.lowest))
	}
	bands.Levels, bands.Rings = Series{math.MaxFloat64}, [][]Ring{f.below(math.MaxFloat64)}
	for k := 0; k < bandCount && heights.high > 0; k++ {
		height := heights.high * math.Pow(heights.low/heights.high, float64(k)/(bandCount-1))
		bands.Levels = append(bands.Levels, heights.lowest+height)
		bands.Rings = append(bands.Rings, f.below(math.Sqrt(height)))
	}
	return bands
}

// heights describes the loss in the window: its lowest value, and how far above that a sliver,
// half and nearly all of the window lie. Shares of the area are not thrown by a pole.
type heights struct{ lowest, low, middle, high float64 }

func (p *Plane) heights(fine *field) heights {
	const count = 41
	var losses []float64
	params := slices.Clone(p.Anchor)
	for i := range count * count {
		// The shear keeps a valley that runs along an axis from falling between the rows.
		column, row := float64(i%count), float64(i/count)
		if loss := p.loss(p.place(params, (column+row/count)/count, (row+column/count)/count)); math.Abs(loss) < 1e300 {
			losses = append(losses, loss)
		}
	}
	if len(losses) == 0 {
		return heights{}
	}
	slices.Sort(losses)
	share := func(s float64) float64 { return losses[int(s*float64(len(losses)-1))] }
	lowest := losses[0]
	for i, loss := range fine.values {
		if loss < lowest && min(fine.x[i], fine.y[i]) >= 0 && max(fine.x[i], fine.y[i]) <= 1 {
			lowest = loss
		}
	}
	lowest = max(lowest, share(0.01)-(share(0.9)-share(0.01)))
	high := share(0.97) - lowest
	return heights{lowest, max(share(0.004)-lowest, 1e-5*high), share(0.5) - lowest, high}
}
