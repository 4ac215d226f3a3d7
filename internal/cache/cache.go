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
type Cache[V any] struct{ entries entries }

// entries keeps otter's types out of Cache, or Go would compile the whole library again for each package that imports this one.
type entries interface {
	get(ctx context.Context, key string, compute func() (any, error)) (any, error)
}

// New makes a cache that holds at most budget bytes, as measured by size.
func New[V any](budget uint64, size func(V) int) *Cache[V] {
	return &Cache[V]{newEntries(budget, func(value any) int { return size(value.(V)) })}
}

// Get returns the kept value, or computes it once for all who ask at the same time. Errors are not kept.
func (c *Cache[V]) Get(ctx context.Context, key string, compute func() (V, error)) (V, error) {
	found, err := c.entries.get(ctx, key, func() (any, error) { return compute() })
	value, _ := found.(V)
	return value, err
}

type weighed struct{ *otter.Cache[string, any] }

func newEntries(budget uint64, size func(any) int) entries {
	const entryBytes = 256 // the cache's own bookkeeping
	return weighed{otter.Must(&otter.Options[string, any]{
		MaximumWeight: budget,
		Weigher: func(key string, value any) uint32 {
			return uint32(min(entryBytes+len(key)+size(value), math.MaxUint32))
		},
	})}
}

func (w weighed) get(ctx context.Context, key string, compute func() (any, error)) (any, error) {
	if ration.HasReserve(ctx) { // whoever is computing it may be waiting for this request's memory
		return w.getAlone(key, compute)
	}
	for {
		value, err := w.Get(ctx, key, otter.LoaderFunc[string, any](func(context.Context, string) (any, error) { return compute() }))
		// Whoever was computing it has gone away, so one of those still waiting takes over.
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return value, err
		}
	}
}

func (w weighed) getAlone(key string, compute func() (any, error)) (value any, err error) {
	value, found := w.GetIfPresent(key)
	if !found {
		if value, err = compute(); err == nil {
			w.Set(key, value)
		}
	}
	return value, err
}
