package network

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/descent"
	"downhill/internal/kernel"
)

// nudged is a block with how fast each of its numbers changes as the parameters move in some direction.
// That of the gradient is the Hessian times the direction (Pearlmutter's method).
type nudged struct {
	*block
	// Each of these is the change of the block's own. Sums is that of z.
	dFed, dSums, dDelta []kernel.Matrix
	spare               []kernel.Matrix
}

func (n *Network) newNudged(rows int) *nudged {
	rows = min(rows, blockRows)
	return &nudged{n.newBlock(rows), n.matrices(1, n.Biases, rows), n.matrices(1, 0, rows), n.matrices(1, 0, rows), n.matrices(1, 0, rows)}
}

// HessianTimes implements model.Bent.
func (n *Network) HessianTimes() func(product, params, direction []float64) {
	var at []float64
	total := kernel.SumOver(n.Rows(), n.takesTwoCores(n.Rows()), func(from, to int) descent.Objective {
		b := n.newNudged(to - from)
		return func(direction, product []float64) float64 {
			b.total(stretch{Rows: n.Train, from: from, to: to}, at, direction, product)
			return 0
		}
	})
	return func(product, params, direction []float64) {
		at = params
		// The penalty's Hessian times a direction is its gradient there.
		n.average(total(direction, product), n.Rows(), n.L2, direction, product)
	}
}

// Hessian implements descent.Curved.
func (n *Network) Hessian() func(params []float64) *mat.SymDense {
	if !n.IsDeep() && n.Classes > 0 {
		return n.softmaxHessian
	}
	times, size := n.HessianTimes(), n.Size()
	return func(params []float64) *mat.SymDense {
		cells, axis := make([]float64, size*size), make([]float64, size)
		for j := range axis {
			axis[j] = 1
			times(cells[j*size:][:size], params, axis)
			axis[j] = 0
		}
		return mat.NewSymDense(size, cells)
	}
}

func (b *nudged) total(s stretch, params, direction, product []float64) {
	clear(product)
	for range b.each(s, params) {
		b.measure()
		b.backward(params)
		reshape(b.dFed, b.fed[0].Width, b.Biases, 0)
		for _, matrices := range [][]kernel.Matrix{b.dSums, b.dDelta, b.spare} {
			reshape(matrices, b.fed[0].Width, 0, 0)
		}
		b.nudgeForward(params, direction)
		b.nudgeAnswer()
		b.nudgeBackward(params, direction)
		for layer := 1; layer <= b.Depth(); layer++ {
			kernel.AddDots(b.of(layer, product), b.dDelta[layer], b.fed[layer-1])
			if layer > 1 {
				kernel.AddDots(b.of(layer, product), b.delta[layer], b.dFed[layer-1])
			}
		}
	}
}

// nudgeForward: z = W·a changes by dW·a + W·da, and a by f′·dz.
func (b *nudged) nudgeForward(params, direction []float64) {
	for layer := 1; layer <= b.Depth(); layer++ {
		dz := b.dSums[layer]
		kernel.Product(dz, b.weights(layer, direction), b.fed[layer-1])
		if layer > 1 {
			b.addProduct(dz, layer, b.weights(layer, params), b.dFed[layer-1])
		}
		if layer < b.Depth() {
			da := b.dFed[layer].From(b.Biases)
			copy(da.Cells, dz.Cells)
			b.Activation.chain(da, b.outputs(layer))
		}
	}
}

func (b *nudged) addProduct(to kernel.Matrix, layer int, w kernel.Weights, in kernel.Matrix) {
	kernel.Product(b.spare[layer], w, in)
	f64.Add(to.Cells, to.Cells, b.spare[layer].Cells)
}

// nudgeAnswer: the last δ changes by the loss's curvature times dz. For a softmax that is p·(dz − Σ p·dz).
func (b *nudged) nudgeAnswer() {
	delta, dz, dDelta := b.delta[b.Depth()], b.dSums[b.Depth()], b.dDelta[b.Depth()]
	clear(dDelta.Cells)
	if b.Classes == 0 {
		for i := 0; i < len(b.y) && b.Loss.Curvature != nil; i++ {
			dDelta.Cells[i] = b.Loss.Curvature(delta.Cells[i]) * dz.Cells[i]
		}
		return
	}
	// Each dz is taken from that of the row's class, which changes nothing but keeps the digits where p is nearly 1.
	for i, class := range b.y {
		own, mean := int(class)*dz.Width+i, 0.0
		for cell := i; cell < len(dz.Cells); cell += dz.Width {
			mean += delta.Cells[cell] * (dz.Cells[cell] - dz.Cells[own])
		}
		for cell := i; cell < len(dz.Cells); cell += dz.Width {
			dDelta.Cells[cell] = delta.Cells[cell] * (dz.Cells[cell] - dz.Cells[own] - mean)
		}
		dDelta.Cells[own] -= mean
	}
}

// nudgeBackward: δ = f′·Wᵀ·δ′, where δ′ is the next layer's, changes by f′·(dWᵀ·δ′ + Wᵀ·dδ′) + (f″/f′)·dz·δ.
func (b *nudged) nudgeBackward(params, direction []float64) {
	for layer := b.Depth() - 1; layer >= 1; layer-- {
		dDelta, a := b.dDelta[layer], b.outputs(layer)
		kernel.Product(dDelta, b.weightsBack(layer+1, direction), b.delta[layer+1])
		b.addProduct(dDelta, layer, b.weightsBack(layer+1, params), b.dDelta[layer+1])
		b.Activation.chain(dDelta, a)
		if bend, term := b.Activation.bend, b.spare[layer].Cells; b.Activation.Saturates {
			f64.Scale(term, a.Cells, bend[1])
			f64.AddScalar(term, term, bend[0])
			f64.Mul(term, term, b.dSums[layer].Cells)
			f64.FMA(dDelta.Cells, term, b.delta[layer].Cells, dDelta.Cells)
		}
	}
}
