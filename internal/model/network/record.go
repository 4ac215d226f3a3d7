package network

import (
	"context"
	"math"
	"slices"
	"sync"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
)

// This file finds the loss that a network is known to reach, by training it with every advantage.

// known holds what is found once, when it is first asked for.
type known struct {
	recordOnce, roomierOnce, unpenalisedOnce sync.Once
	record, unpenalised                      model.Record
	roomier                                  *model.Record
	missesPattern                            bool
}

// The work of a record is bounded whatever the table: a step sees about this many rows × parameters,
// and there are as many tries as would fill recordCells.
const (
	recordSteps = 1000
	batchCells  = 25_000
	recordCells = 30_000
)

// Record implements model.Layered.
func (n *Network) Record() model.Record {
	n.known.recordOnce.Do(func() {
		var params []float64
		if n.known.record, params = n.findRecord(); params != nil {
			n.known.missesPattern = n.errsAlike(params)
		}
	})
	return n.known.record
}

// MissesPattern implements model.Layered.
func (n *Network) MissesPattern() bool {
	n.Record()
	return n.known.missesPattern
}

// Penalty implements model.Layered.
func (n *Network) Penalty() float64 { return n.L2 }

// Unpenalised implements model.Layered.
func (n *Network) Unpenalised() model.Record {
	n.known.unpenalisedOnce.Do(func() {
		free := n.Resized(n.Sizes[1:n.Depth()], n.Activation)
		free.L2 = 0
		n.known.unpenalised, _ = free.findRecord()
	})
	return n.known.unpenalised
}

func (n *Network) findRecord() (record model.Record, best []float64) {
	easy := n.eased()
	tries := min(12, max(2, recordCells/(easy.batch*n.Size()+1000)))
	rates := []float64{0.1, 0.03}
	if !n.IsDeep() { // it has no traps, but classes that hardly touch need large weights
		tries, rates = 2, []float64{0.1, 2}
	}
	record = model.Record{Hidden: n.Sizes[1:n.Depth()], Loss: math.Inf(1)}
	var ends [2][]float64
	for try := 0; try < tries && record.Loss > 0.002*n.Fit().Guess; try++ {
		if try%2 == 0 { // two at a time, since the first verdict on a table waits for them
			var other sync.WaitGroup
			if try+1 < tries {
				other.Go(func() { ends[1] = easy.train(rates[1], uint32(try+1)) })
			}
			ends[0] = easy.train(rates[0], uint32(try))
			other.Wait()
		}
		params := ends[try%2]
		if loss := n.Objective()(params, nil); loss < record.Loss {
			if record.Loss, best = loss, params; n.HeldOut() != nil {
				record.Validation = n.HeldOut()(params, nil)
			}
		}
	}
	return record, best
}

// train returns the network's own parameters after one well-tuned run.
func (e *easedNetwork) train(alpha float64, seed uint32) []float64 {
	method := descent.Method{
		Optimizer: optim.Adam, Alpha: alpha, Beta: 0.9, Beta2: 0.99, Schedule: optim.Cosine, Warmup: 30, Steps: recordSteps, Start: e.start(seed),
	}
	params := method.Start
	if end, err := descent.End(context.Background(), e, &method); err == nil { // it is shared, so no one request may cut it short
		params = end.Params
	}
	return e.own(params, make([]float64, e.Size()))
}

// Roomier implements model.Layered. It tries wider layers, and then two of them.
func (n *Network) Roomier() *model.Record {
	n.known.roomierOnce.Do(func() {
		hidden := n.Sizes[1:n.Depth()]
		width := min(MaxUnits, max(8, 2*slices.Max(append([]int{0}, hidden...))))
		for depth := min(2, max(1, len(hidden))); depth <= 2 && n.known.roomier == nil; depth++ {
			other := n.Resized(slices.Repeat([]int{width}, depth), n.Activation)
			if other.Size() > n.Size() && other.Size() <= model.MaxParams && other.Record().Loss < n.Record().Loss/2 {
				n.known.roomier = new(other.Record())
			}
		}
	})
	return n.known.roomier
}
