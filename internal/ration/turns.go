package ration

import (
	"context"
	"sort"
	"time"
)

// Costs are estimates in nanoseconds of CPU.
const (
	// A small request never waits until it has asked for this much work, and up to the second has a lane of its own.
	freeCost, sliderCost = 1e6, 8e6
	heavyCost            = 1e9
)

// Other requests share a lane with those that have asked for about as much work so far: below each of these, or more.
var laneCosts = [...]float64{1e6, 8e6, 64e6, 512e6}

// lanes keep a slider from queueing behind a class's runs, and those behind a search or a 20-second run.
type lanes struct {
	slider, heavy lane
	bySize        [len(laneCosts) + 1]lane
}

func newLanes(cores int) *lanes {
	l := &lanes{slider: lane{seats: cores}, heavy: lane{seats: max(1, cores/2)}}
	for i := range l.bySize {
		l.bySize[i].seats = cores
	}
	return l
}

// choose returns nil for work that need not wait.
func (l *lanes) choose(cost, costSoFar float64, small bool) *lane {
	switch {
	case small && costSoFar < freeCost:
		return nil
	case small && costSoFar < sliderCost:
		return &l.slider
	case cost >= heavyCost:
		return &l.heavy
	}
	return &l.bySize[sort.Search(len(laneCosts), func(size int) bool { return costSoFar < laneCosts[size] })]
}

// Do does work of the given cost, in nanoseconds, when its turn comes.
func Do[T any](ctx context.Context, b *Budget, cost float64, work func() (T, error)) (result T, err error) {
	s, end := b.within(ctx)
	defer end()
	b.mutex.Lock()
	small := s.bytes <= smallRequest
	b.mutex.Unlock()
	if l := b.lanes.choose(cost, float64(s.cost.Add(int64(cost))), small); l != nil {
		l.addBacklog(cost)
		defer l.addBacklog(-cost)
		if err := s.takeSeat(ctx, l); err != nil {
			return result, s.failed(err)
		}
		if small {
			defer l.leave()
		} else {
			defer s.keepSeat(l)
		}
	}
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	defer func(began time.Time) { s.worked.Add(int64(time.Since(began))) }(time.Now())
	return work()
}

// seat is one that a request has kept after its work.
type seat struct{ *lane }

func (r *request) takeSeat(ctx context.Context, l *lane) error {
	kept := r.seat.Swap(nil)
	if kept != nil && kept.lane == l {
		return nil
	}
	kept.giveUp()
	return l.enter(ctx, r.number)
}

// keepSeat holds the seat a little longer, or until the request ends. On a large table, describing and drawing
// a result can cost more than the work that was estimated, and a whole class must not do that at once.
func (r *request) keepSeat(l *lane) {
	const atMost = 50 * time.Millisecond
	kept := &seat{l}
	r.seat.Swap(kept).giveUp()
	time.AfterFunc(atMost, func() {
		if r.seat.CompareAndSwap(kept, nil) {
			kept.giveUp()
		}
	})
}

func (s *seat) giveUp() {
	if s != nil {
		s.leave()
	}
}
