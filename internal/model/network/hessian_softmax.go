package network

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/kernel"
)

// softmaxHessian serves a softmax with no hidden layer, in a tenth of the time of a product for each parameter.
// The part for classes k and l is the mean of −pₖ·pₗ·x·xᵀ, and each class's parts add up to 0.
func (n *Network) softmaxHessian(params []float64) *mat.SymDense {
	size, width := n.Size(), n.perUnit(1)
	hessian := mat.NewDense(size, size, nil)
	part := func(k, l int) *mat.Dense {
		return hessian.Slice(k*width, (k+1)*width, l*width, (l+1)*width).(*mat.Dense)
	}
	sums := n.sumPairs(params)
	floats.Scale(1/float64(n.Rows()), sums)
	for k := range n.Classes {
		for l := range k {
			pair := mat.NewDense(width, width, sums[:width*width])
			sums = sums[width*width:]
			part(l, k).Scale(-1, pair)
			for _, own := range []*mat.Dense{part(k, k), part(l, l)} {
				own.Add(own, pair)
			}
		}
	}
	for j := range size {
		if !n.IsBias(j) {
			hessian.Set(j, j, hessian.At(j, j)+n.L2)
		}
	}
	return mat.NewSymDense(size, hessian.RawMatrix().Data) // which reads the upper half
}

// sumPairs gives Σ pₖ·pₗ·x·xᵀ for each k and each l below it, end to end.
func (n *Network) sumPairs(params []float64) []float64 {
	b, width := n.newBlock(n.Rows()), n.perUnit(1)
	sums := make([]float64, n.pairs()*width*width)
	both, room := make([]float64, blockRows), make([]float64, width*blockRows)
	for range b.each(whole(n.Train), params) {
		x, p, rest := b.fed[0], b.outputs(1), sums
		weighted := kernel.Matrix{Cells: room[:len(x.Cells)], Height: width, Width: x.Width}
		kernel.Softmax(p, b.y, b.room)
		for k := range n.Classes {
			for l := range k {
				f64.Mul(both, p.Row(k), p.Row(l))
				for input := range width {
					f64.Mul(weighted.Row(input), x.Row(input), both)
				}
				kernel.AddDots(rest, weighted, x)
				rest = rest[width*width:]
			}
		}
	}
	return sums
}

func (n *Network) pairs() int { return n.Classes * (n.Classes - 1) / 2 }
