package experiment

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
)

// Costs are estimates in nanoseconds of CPU.
const (
	maxCost    = MaxSeconds * 1e9
	mediumCost = 30e6
	heavyCost  = 1e9
)

// ErrBusy means that too much heavy work is waiting already.
var ErrBusy = errors.New("too much heavy work is waiting")

// gate lets light work straight through, and has a lane each for medium and heavy work,
// so that neither a slider nor a class on a mid-sized table waits for a 20-second run.
type gate struct{ medium, heavy lane }

type lane struct {
	working chan struct{}
	present atomic.Int32
	room    int32
}

func newGate() *gate {
	half := max(1, runtime.GOMAXPROCS(0)/2)
	return &gate{
		medium: lane{working: make(chan struct{}, 2*half), room: int32(32 * half)},
		heavy:  lane{working: make(chan struct{}, half), room: int32(3 * half)},
	}
}

// burden is the cost by which a run queues. One that fills over 100 MB is heavy, however quick.
func (e *Experiment) burden() float64 {
	const heavyBytes = 100e6
	if 8*float64(e.Method.Steps)*float64(e.Problem.Size()) > heavyBytes {
		return max(e.Cost(), heavyCost)
	}
	return e.Cost()
}

// Rationed does work of the given cost when its lane has room. The work must not itself wait for a lane.
func Rationed[T any](ctx context.Context, l *Lab, cost float64, work func() (T, error)) (result T, err error) {
	if cost < mediumCost {
		return work()
	}
	lane := &l.gate.medium
	if cost >= heavyCost {
		lane = &l.gate.heavy
	}
	defer lane.present.Add(-1)
	if lane.present.Add(1) > lane.room {
		return result, ErrBusy
	}
	select {
	case lane.working <- struct{}{}:
		defer func() { <-lane.working }()
		return work()
	case <-ctx.Done():
		return result, ctx.Err()
	}
}
