package network

import (
	"downhill/internal/kernel"
	"downhill/internal/model/linear"
)

// blockRows rows of every layer stay in the processor's cache between the way forward and the way back.
// It is no power of two, at which the units' rows would compete for the same places in that cache.
const blockRows = 208

// block is a Trace of many rows at once, in which each unit has a number for every row.
type block struct {
	*Network
	// fed[layer] is what a layer feeds the next: a row of ones for the biases, if there are any, and its units' outputs.
	// The last layer's outputs are its scores.
	fed, delta []kernel.Matrix
	y          []float64
	room       []float64 // for kernel.Softmax
}

// newBlock has room for the given number of rows, or for blockRows of them at a time.
func (n *Network) newBlock(rows int) *block {
	rows = min(rows, blockRows)
	return &block{Network: n, fed: n.matrices(0, n.Biases, rows), delta: n.matrices(1, 0, rows), y: make([]float64, rows), room: make([]float64, 2*rows)}
}

// matrices makes one for each layer from the first on, with so many rows besides its units'.
func (n *Network) matrices(first, extra, rows int) []kernel.Matrix {
	all := make([]kernel.Matrix, len(n.Sizes))
	for layer := first; layer < len(all); layer++ {
		all[layer].Height = n.Sizes[layer] + extra
		all[layer].Cells = make([]float64, 0, all[layer].Height*padded(rows))
	}
	return all
}

func padded(rows int) int { return (rows + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes }

// reshape gives each matrix the width, and its first rows one value throughout.
func reshape(matrices []kernel.Matrix, width, first int, value float64) {
	for layer := range matrices {
		if m := &matrices[layer]; m.Width != width && m.Height > 0 {
			m.Cells, m.Width = m.Cells[:m.Height*width], width
			fill(m.Cells[:first*width], value)
		}
	}
}

func fill(values []float64, value float64) {
	for i := range values {
		values[i] = value
	}
}

// stretch is rows from…to−1 of a table, or of those picked from it.
type stretch struct {
	linear.Rows
	picked   []int
	from, to int
}

func whole(rows linear.Rows) stretch { return stretch{Rows: rows, to: rows.Len()} }

func (s *stretch) copyTo(to, column []float64, first int) {
	if s.picked == nil {
		copy(to, column[first:])
		return
	}
	for k, i := range s.picked[first:][:len(to)] {
		to[k] = column[i]
	}
}

// each loads one block of the rows after another, takes it forward, and yields the place of its first row.
func (b *block) each(s stretch, params []float64) func(yield func(first int) bool) {
	return func(yield func(int) bool) {
		for first := s.from; first < s.to; first += blockRows {
			b.load(&s, first, min(blockRows, s.to-first))
			if b.forward(params); !yield(first) {
				return
			}
		}
	}
}

// load pads the rows with copies of the last, which can overflow no sooner than it does.
func (b *block) load(s *stretch, first, count int) {
	reshape(b.fed, padded(count), b.Biases, 1)
	reshape(b.delta, padded(count), 0, 0)
	for input, column := range s.Inputs() {
		values := b.fed[0].Row(b.Biases + input)
		s.copyTo(values[:count], column, first)
		fill(values[count:], values[count-1])
	}
	b.y = b.y[:count]
	s.copyTo(b.y, s.Y, first)
}

func (b *block) outputs(layer int) kernel.Matrix { return b.fed[layer].From(b.Biases) }

// weights is a layer's matrix W, biases included.
func (l Layout) weights(layer int, params []float64) kernel.Weights {
	return kernel.Weights{Values: l.of(layer, params), Down: l.perUnit(layer), Across: 1}
}

// weightsBack is Wᵀ, without the biases.
func (l Layout) weightsBack(layer int, params []float64) kernel.Weights {
	return kernel.Weights{Values: l.of(layer, params)[l.Biases:], Down: 1, Across: l.perUnit(layer)}
}

func (b *block) forward(params []float64) {
	for layer := 1; layer <= b.Depth(); layer++ {
		kernel.Product(b.outputs(layer), b.weights(layer, params), b.fed[layer-1])
		if layer < b.Depth() {
			b.Activation.apply(b.outputs(layer))
		}
	}
}

// measure sums the rows' losses, and sets the last layer's δ, which is 0 for the padding.
func (b *block) measure() (sum float64) {
	delta, count := b.delta[b.Depth()], len(b.y)
	copy(delta.Cells, b.outputs(b.Depth()).Cells)
	if b.Classes == 0 {
		clear(delta.Cells[count:])
		return b.Loss.Slopes(delta.Cells[:count], b.y)
	}
	sum = kernel.Softmax(delta, b.y, b.room)
	for i, class := range b.y {
		own := &delta.Row(int(class))[i]
		if *own--; *own > -1e-4 { // p − 1 has lost digits, which the other classes' chances still have
			*own = 0
			rest := 0.0
			for cell := i; cell < len(delta.Cells); cell += delta.Width {
				rest += delta.Cells[cell]
			}
			*own = -rest
		}
	}
	return sum
}

// backward sets the hidden layers' δ.
func (b *block) backward(params []float64) {
	for layer := b.Depth() - 1; layer >= 1; layer-- {
		kernel.Product(b.delta[layer], b.weightsBack(layer+1, params), b.delta[layer+1])
		b.Activation.chain(b.delta[layer], b.outputs(layer))
	}
}

// total sums the rows' losses, and their gradients unless gradient is empty.
func (b *block) total(s stretch, params, gradient []float64) (sum float64) {
	clear(gradient)
	for range b.each(s, params) {
		if sum += b.measure(); len(gradient) == 0 {
			continue
		}
		b.backward(params)
		for layer := 1; layer <= b.Depth(); layer++ {
			kernel.AddDots(b.of(layer, gradient), b.delta[layer], b.fed[layer-1])
		}
	}
	return sum
}

// class is the one that the scores of row i favour. Of equals it is the first.
func (b *block) class(i int) (best int) {
	scores := b.outputs(b.Depth())
	if b.Classes == 0 && scores.Cells[i] > 0 {
		return 1
	}
	for class := 1; class < b.Classes; class++ {
		if scores.Row(class)[i] > scores.Row(best)[i] {
			best = class
		}
	}
	return best
}
