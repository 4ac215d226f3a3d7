package kernel

import "github.com/tphakala/simd/cpu"

// isWide tells whether the processor can run wide_amd64.s, which takes four numbers in each instruction.
var isWide = cpu.HasAVX2() && cpu.HasFMA()

// tile places a group of rows that the assembly takes at once, so that it covers the row next and none beyond height.
// The last group overlaps the one before it. Where there are too few rows for a group, it is one row repeated.
func tile(next, size, height int) (first, step, end int) {
	if height < size {
		return next, 0, next + 1
	}
	first = min(next, height-size)
	return first, 1, first + size
}

func wideProduct(out Matrix, w Weights, in Matrix) {
	// The assembly checks no bounds.
	_, _ = out.Cells[out.Height*in.Width-1], in.Cells[in.Height*in.Width-1]
	_ = w.Values[(out.Height-1)*w.Down+(in.Height-1)*w.Across]
	for next := 0; next < out.Height; {
		first, step, end := tile(next, 4, out.Height)
		productTile(&out.Cells[first*in.Width], step*in.Width, &w.Values[first*w.Down], step*w.Down, w.Across, &in.Cells[0], in.Height, in.Width)
		next = end
	}
}

func wideAddDots(sums []float64, a, b Matrix) {
	width := a.Width
	_, _ = a.Cells[a.Height*width-1], b.Cells[b.Height*width-1]
	var dots [3][4]float64
	for nextA := 0; nextA < a.Height; {
		firstA, stepA, endA := tile(nextA, 4, a.Height)
		for nextB := 0; nextB < b.Height; {
			firstB, stepB, endB := tile(nextB, 3, b.Height)
			dotsTile(&dots, &a.Cells[firstA*width], stepA*width, &b.Cells[firstB*width], stepB*width, width)
			for k := nextB; k < endB; k++ {
				column := &dots[k-firstB]
				for i := nextA; i < endA; i++ {
					sums[i*b.Height+k] += column[i-firstA]
				}
			}
			nextB = endB
		}
		nextA = endA
	}
}

// productTile fills four rows of a product.
//
//go:noescape
func productTile(out *float64, outDown int, w *float64, down, across int, in *float64, height, width int)

// dotsTile sets dots[k][i] to the dot product of row i of a and row k of b.
//
//go:noescape
func dotsTile(dots *[3][4]float64, a *float64, aDown int, b *float64, bDown, width int)

// squash replaces each z by (times·t + plus)/(t + 2), where t = e^(scale·z) − 1.
//
//go:noescape
func squash(z []float64, scale, times, plus float64)

//go:noescape
func rectify(z []float64)

//go:noescape
func timesHump(delta, a []float64, low float64)

//go:noescape
func timesStep(delta, a []float64)
