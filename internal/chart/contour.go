package chart

import (
	"image"
	"math"
)

// field is a function sampled on a grid whose points may be unevenly placed, row after row.
type field struct {
	columns, rows int
	x, y, values  []float64
}

// Ring is a closed outline, as x, y pairs that run from 0 to RingUnit across the window.
type Ring []int

const RingUnit = 10_000

// below outlines where the field is under the level, by marching squares. All that lies off the grid,
// and NaN, counts as above, so every outline closes. Holes wind the other way, as canvas filling expects.
func (f *field) below(level float64) (rings []Ring) {
	seen := map[image.Point]bool{}
	for row := range f.rows {
		wasInside := false
		for column, value := range f.values[row*f.columns:][:f.columns] {
			// Every outline has an edge with the outside on its left and the inside on its right.
			if start := image.Pt(column, row); value < level && !wasInside && !seen[start] {
				rings = append(rings, f.follow(start, level, seen))
			}
			wasInside = value < level
		}
	}
	return rings
}

func (f *field) at(p image.Point) float64 {
	if p.X < 0 || p.Y < 0 || p.X >= f.columns || p.Y >= f.rows {
		return math.NaN()
	}
	return f.values[p.Y*f.columns+p.X]
}

// follow walks from cell to cell, always across an edge that has one end inside and one outside.
func (f *field) follow(start image.Point, level float64, seen map[image.Point]bool) Ring {
	inside := func(p image.Point) bool { return f.at(p) < level }
	left := image.Pt(-1, 0)
	var points [][2]float64
	for in, outward := start, left; len(points) == 0 || in != start || outward != left; {
		if outward == left {
			seen[in] = true
		}
		points = append(points, f.crossing(in, in.Add(outward), level))
		ahead := image.Pt(-outward.Y, outward.X)
		switch {
		case !inside(in.Add(ahead)):
			outward = ahead
		case !inside(in.Add(ahead).Add(outward)):
			in = in.Add(ahead)
		default:
			in, outward = in.Add(ahead).Add(outward), ahead.Mul(-1)
		}
	}
	return simplify(points)
}

func (f *field) crossing(in, out image.Point, level float64) [2]float64 {
	i := in.Y*f.columns + in.X
	share := (level - f.at(in)) / (f.at(out) - f.at(in))
	if math.IsNaN(share) {
		return [2]float64{f.x[i], f.y[i]}
	}
	o := out.Y*f.columns + out.X
	return [2]float64{f.x[i] + share*(f.x[o]-f.x[i]), f.y[i] + share*(f.y[o]-f.y[i])}
}

// simplify drops the points that stray less than a fraction of a pixel from a straight line (Douglas–Peucker).
func simplify(points [][2]float64) (ring Ring) {
	const tolerance = 2.0 / RingUnit
	var keepFrom func(from, to int)
	keepFrom = func(from, to int) {
		a, b := points[from], points[to%len(points)]
		dx, dy := b[0]-a[0], b[1]-a[1]
		furthest, distance := 0, tolerance*tolerance
		for i := from + 1; i < to; i++ {
			px, py := points[i][0]-a[0], points[i][1]-a[1]
			along := max(0, min(1, (px*dx+py*dy)/(dx*dx+dy*dy+1e-300)))
			if d := (px-along*dx)*(px-along*dx) + (py-along*dy)*(py-along*dy); d > distance {
				furthest, distance = i, d
			}
		}
		if furthest == 0 {
			ring = append(ring, int(math.Round(a[0]*RingUnit)), int(math.Round(a[1]*RingUnit)))
			return
		}
		keepFrom(from, furthest)
		keepFrom(furthest, to)
	}
	keepFrom(0, len(points))
	return ring
}
