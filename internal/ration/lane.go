package ration

import (
	"context"
	"runtime"
	"slices"
	"sort"
	"sync"
)

// A lane turns away work that it would not finish within this many nanoseconds.
const longestWait = 60e9

// lane lets a few requests work at once, the oldest first.
type lane struct {
	seats int

	mutex   sync.Mutex
	taken   int
	backlog float64 // the cost of the work that waits in it or is being done
	waiting []*waiter
}

type waiter struct {
	number int64
	seated chan struct{}
}

// enter waits for a seat.
func (l *lane) enter(ctx context.Context, number int64) error {
	l.mutex.Lock()
	if l.taken < l.seats {
		l.taken++
		l.mutex.Unlock()
		return nil
	}
	if l.backlog > longestWait*float64(l.seats) {
		l.mutex.Unlock()
		return ErrBusy
	}
	w := &waiter{number, make(chan struct{})}
	place := sort.Search(len(l.waiting), func(i int) bool { return l.waiting[i].number > number })
	l.waiting = slices.Insert(l.waiting, place, w)
	l.mutex.Unlock()

	select {
	case <-w.seated:
		runtime.Gosched() // Go runs a woken goroutine first, so a long queue would keep new requests from being read
		return nil
	case <-ctx.Done():
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if place = slices.Index(l.waiting, w); place < 0 { // it got its seat meanwhile
		return nil
	}
	l.waiting = slices.Delete(l.waiting, place, place+1)
	return ctx.Err()
}

func (l *lane) leave() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.waiting) == 0 {
		l.taken--
		return
	}
	close(l.waiting[0].seated)
	l.waiting = slices.Delete(l.waiting, 0, 1)
}

func (l *lane) addBacklog(cost float64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.backlog += cost
}
