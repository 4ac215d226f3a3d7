// Package cache remembers small results within a fixed number of bytes. Large ones are for ration.Keep.
package cache

import (
	"context"
	"errors"
	"math"

	"github.com/maypok86/otter/v2"

	"downhill/internal/ration"
)

// Cache maps keys to values that depend on nothing but the key.
type Cache[V any] struct{ entries *otter.Cache[string, V] }

// entryBytes allows for the cache's own bookkeeping.
const entryBytes = 256

// New makes a cache that holds at most budget bytes, as measured by size.
func New[V any](budget uint64, size func(V) int) *Cache[V] {
	return &Cache[V]{otter.Must(&otter.Options[string, V]{
		MaximumWeight: budget,
		Weigher:       func(key string, value V) uint32 { return uint32(min(entryBytes+len(key)+size(value), math.MaxUint32)) },
	})}
}

// Get returns the kept value, or computes it once for all who ask at the same time. Errors are not kept.
func (c *Cache[V]) Get(ctx context.Context, key string, compute func() (V, error)) (V, error) {
	if ration.HasReserve(ctx) { // whoever is computing it may be waiting for this request's memory
		return c.getAlone(key, compute)
	}
	for {
		value, err := c.entries.Get(ctx, key, otter.LoaderFunc[string, V](func(context.Context, string) (V, error) { return compute() }))
		// Whoever was computing it has gone away, so one of those still waiting takes over.
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return value, err
		}
	}
}

func (c *Cache[V]) getAlone(key string, compute func() (V, error)) (value V, err error) {
	value, found := c.entries.GetIfPresent(key)
	if !found {
		if value, err = compute(); err == nil {
			c.entries.Set(key, value)
		}
	}
	return value, err
}
