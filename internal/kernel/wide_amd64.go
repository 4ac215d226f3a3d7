package kernel

import "github.com/tphakala/simd/cpu"

// isWide tells whether the processor can run wide_amd64.s, which takes four numbers in each instruction.
var isWide = cpu.HasAVX2() && cpu.HasFMA()

// isWider tells whether it can also run wider_amd64.s, which takes eight.
var isWider = isWide && cpu.HasAVX512VL()

// tile is a group of rows that the assembly takes at once. Its last lies last rows after its first, and the others
// lie step apart. Where too few rows are left to fill it, some are taken twice.
type tile struct{ step, last int }

func newTile(size, rowsLeft int) tile {
	if rowsLeft < size-1 {
		return tile{0, rowsLeft - 1}
	}
	return tile{1, min(size, rowsLeft) - 1}
}

// apart turns rows into cells.
func (t tile) apart(cells int) tile { return tile{t.step * cells, t.last * cells} }

// place is where in a tile of that size one of its rows is found.
func (t tile) place(row, size int) int {
	if row == t.last {
		return size - 1
	}
	return row
}

func wideProduct(out Matrix, w Weights, in Matrix) {
	// The assembly checks no bounds.
	_, _ = out.Cells[out.Height*in.Width-1], in.Cells[in.Height*in.Width-1]
	_ = w.Values[(out.Height-1)*w.Down+(in.Height-1)*w.Across]
	productTile := productTile256
	if isWider && in.Width > Lanes {
		productTile = productTile512
	}
	for i := 0; i < out.Height; i += 4 {
		rows := newTile(4, out.Height-i)
		productTile(&out.Cells[i*in.Width], rows.apart(in.Width), &w.Values[i*w.Down], rows.apart(w.Down), w.Across, &in.Cells[0], in.Height, in.Width)
	}
}

func wideAddDots(sums []float64, a, b Matrix) {
	width := a.Width
	_, _ = a.Cells[a.Height*width-1], b.Cells[b.Height*width-1]
	var dots [3][4]float64
	for firstA := 0; firstA < a.Height; firstA += 4 {
		for firstB := 0; firstB < b.Height; firstB += 3 {
			ofA, ofB := newTile(4, a.Height-firstA), newTile(3, b.Height-firstB)
			if rowA, rowB := &a.Cells[firstA*width], &b.Cells[firstB*width]; isWider { // through a variable, dots would escape
				dotsTile512(&dots, rowA, ofA.apart(width), rowB, ofB.apart(width), width)
			} else {
				dotsTile256(&dots, rowA, ofA.apart(width), rowB, ofB.apart(width), width)
			}
			for k := range ofB.last + 1 {
				column := &dots[ofB.place(k, 3)]
				for i := range ofA.last + 1 {
					sums[(firstA+i)*b.Height+firstB+k] += column[ofA.place(i, 4)]
				}
			}
		}
	}
}

// productTile256 fills four rows of a product, whose width is at least two registers.
//
//go:noescape
func productTile256(out *float64, outRows tile, w *float64, wRows tile, across int, in *float64, height, width int)

//go:noescape
func productTile512(out *float64, outRows tile, w *float64, wRows tile, across int, in *float64, height, width int)

// dotsTile256 sets dots[k][i] to the dot product of row i of a and row k of b.
//
//go:noescape
func dotsTile256(dots *[3][4]float64, a *float64, aRows tile, b *float64, bRows tile, width int)

//go:noescape
func dotsTile512(dots *[3][4]float64, a *float64, aRows tile, b *float64, bRows tile, width int)

// squash replaces each z by (times·e + plus)/(under·e + 1), where e = exp(scale·z).
func squash(z []float64, scale, times, plus, under float64) {
	if isWider {
		squash512(z, scale, times, plus, under)
	} else {
		squash256(z, scale, times, plus, under)
	}
}

//go:noescape
func squash256(z []float64, scale, times, plus, under float64)

//go:noescape
func squash512(z []float64, scale, times, plus, under float64)

//go:noescape
func rectify(z []float64)

func timesHump(delta, a []float64, low float64) {
	if isWider {
		timesHump512(delta, a, low)
	} else {
		timesHump256(delta, a, low)
	}
}

//go:noescape
func timesHump256(delta, a []float64, low float64)

//go:noescape
func timesHump512(delta, a []float64, low float64)

//go:noescape
func timesStep(delta, a []float64)
