package cache

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

func sized(budget uint64) *Cache[int] { return New(budget, func(bytes int) int { return bytes }) }

func TestAValueIsComputedOnceForAll(t *testing.T) {
	c := sized(1 << 20)
	var computed atomic.Int32
	var class sync.WaitGroup
	for range 50 {
		class.Go(func() {
			if got, err := c.Get(t.Context(), "key", func() (int, error) { computed.Add(1); return 7, nil }); got != 7 {
				t.Error(got, err)
			}
		})
	}
	if class.Wait(); computed.Load() != 1 {
		t.Errorf("computed %d times", computed.Load())
	}
}

func TestErrorsAreNotKept(t *testing.T) {
	c, broken := sized(1<<20), errors.New("broken")
	_, err := c.Get(t.Context(), "key", func() (int, error) { return 0, broken })
	if got, _ := c.Get(t.Context(), "key", func() (int, error) { return 7, nil }); !errors.Is(err, broken) || got != 7 {
		t.Error(err, got)
	}
}

func TestAWaiterTakesOverFromOneWhoLeaves(t *testing.T) {
	c, began := sized(1<<20), make(chan struct{})
	ctx, leave := context.WithCancel(t.Context())
	var both sync.WaitGroup
	both.Go(func() {
		if _, err := c.Get(ctx, "key", func() (int, error) { close(began); <-ctx.Done(); return 0, ctx.Err() }); err == nil {
			t.Error("the one who left got a value")
		}
	})
	<-began
	both.Go(leave)
	if got, err := c.Get(t.Context(), "key", func() (int, error) { return 7, nil }); got != 7 {
		t.Error(got, err)
	}
	both.Wait()
}

func TestTheBudgetIsKept(t *testing.T) {
	c := sized(100_000)
	for i := range 500 {
		size := []int{5000, 1 << 40}[i%2]
		if got, _ := c.Get(t.Context(), strconv.Itoa(i), func() (int, error) { return size, nil }); got != size {
			t.Fatal(got)
		}
	}
	kept := c.entries.(weighed)
	kept.CleanUp()
	held := 0
	for size := range kept.Values() {
		held += size.(int)
	}
	if held == 0 || held > 100_000 {
		t.Errorf("it holds %d bytes", held)
	}
}
