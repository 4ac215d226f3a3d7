package kernel

import (
	"runtime"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
)

// SumOver adds up a loss and its gradient over so many rows, given what does so over rows from…to−1. With twoCores it
// always cuts them in two, so that how a sum rounds does not depend on how many cores are free.
func SumOver(rows int, twoCores bool, over func(from, to int) func(params, gradient []float64) float64) func(params, gradient []float64) float64 {
	if !twoCores {
		return over(0, rows)
	}
	first, second := over(0, rows/2), over(rows/2, rows)
	var at, otherGradient []float64
	var otherSum float64
	other := &partner{job: func() { otherSum = second(at, otherGradient) }}
	return func(params, gradient []float64) (sum float64) {
		at, otherGradient = params, slices.Grow(otherGradient[:0], len(gradient))[:len(gradient)]
		other.alongside(func() { sum = first(params, gradient) })
		floats.Add(gradient, otherGradient)
		return sum + otherSum
	}
}

// partner repeats one job on a second core. Waking a core takes longer than a step does,
// so the partner stays awake for a moment after each job, in case another follows.
type partner struct {
	job                      func()
	offered, finished, awake atomic.Bool
}

// alongside runs the partner's job and the caller's own, and returns when both are done.
func (p *partner) alongside(own func()) {
	p.offered.Store(true)
	if !p.awake.Swap(true) {
		go p.linger()
	}
	own()
	if p.offered.Swap(false) { // no core was free
		p.job()
		return
	}
	for !p.finished.Swap(false) {
		runtime.Gosched()
	}
}

func (p *partner) linger() {
	const patience = 200 // some tens of microseconds
	for idle := 0; idle < patience; idle++ {
		if p.offered.Swap(false) {
			p.job()
			p.finished.Store(true)
			idle = 0
		}
		runtime.Gosched()
	}
	p.awake.Store(false)
}
