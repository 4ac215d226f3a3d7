// Package cache remembers costly results within a budget of bytes.
package cache

import (
	"context"
	"errors"
	"math"

	"github.com/maypok86/otter/v2"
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
	for {
		value, err := c.entries.Get(ctx, key, otter.LoaderFunc[string, V](func(context.Context, string) (V, error) { return compute() }))
		// Whoever was computing it has gone away, so one of those still waiting takes over.
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return value, err
		}
	}
}
