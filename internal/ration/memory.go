package ration

import (
	"cmp"
	"container/list"
	"context"
	"slices"
	"sort"
	"time"

	"downhill/internal/i18n"
)

const (
	// A request that holds no more than this is small, and never waits for memory.
	smallRequest = 512 << 10
	// One that has waited this long is turned away.
	patience = 2 * time.Minute
)

// block is some memory, counted once however many requests hold it.
type block struct {
	bytes   int64
	holders []*request

	// The rest is for a kept value.
	key    string
	value  any
	err    error
	made   chan struct{}
	unused *list.Element
}

// claim is a scope's wait for the block kept under key or, failing that, a new one of so many bytes.
type claim struct {
	*scope
	key   string
	need  int64
	done  chan struct{}
	block *block
	isNew bool
}

// Hold waits until so many bytes are free, and counts them as taken until the context's scope ends.
// More than a request may ever have is refused, as a fault of the setting named by field.
func (b *Budget) Hold(ctx context.Context, field string, bytes int64) error {
	s, end := b.within(ctx)
	defer end()
	_, _, err := s.claim(ctx, field, "", bytes)
	return err
}

// AtMost lowers a loose upper bound on some need to the most that Hold and Keep would not refuse.
func (b *Budget) AtMost(ctx context.Context, bytes int64) int64 {
	s, end := b.within(ctx)
	defer end()
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return max(0, min(bytes, b.reserve-s.heldThroughout()))
}

func (s *scope) claim(ctx context.Context, field, key string, need int64) (_ *block, isNew bool, err error) {
	b, c := s.budget, &claim{scope: s, key: key, need: need, done: make(chan struct{})}
	b.mutex.Lock()
	place := sort.Search(len(b.waiting), func(i int) bool { return b.waiting[i].number > s.number })
	b.waiting = slices.Insert(b.waiting, place, c)
	b.serve()
	b.mutex.Unlock()

	if err := c.wait(ctx); err != nil {
		return nil, false, err
	}
	if c.block == nil {
		return nil, false, i18n.Refuse(field, "refuse.memory", "Limit", int(b.reserve/1e6))
	}
	if c.isNew {
		b.collectGarbageFor(need)
	}
	return c.block, c.isNew, nil
}

func (c *claim) wait(ctx context.Context) (err error) {
	select {
	case <-c.done:
		return nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(patience):
		err = ErrBusy
	}
	b := c.budget
	b.mutex.Lock()
	defer b.mutex.Unlock()
	place := slices.Index(b.waiting, c)
	if place < 0 { // it was served meanwhile
		return nil
	}
	b.waiting = slices.Delete(b.waiting, place, place+1)
	b.serve()
	return c.failed(err)
}

// serve settles every claim that can be settled. It follows each change to what is held.
func (b *Budget) serve() {
	b.inReserve = slices.DeleteFunc(b.inReserve, func(r *request) bool { return r.bytes == 0 || b.used <= b.common/2 })
	if !slices.Contains(b.inReserve, b.favoured) {
		b.favoured = nil
	}
	b.waiting = slices.DeleteFunc(b.waiting, b.settle)
	b.evict()
}

// settle grants or refuses a claim, unless it has to wait.
func (b *Budget) settle(c *claim) bool {
	found, bytes := b.kept[c.key], c.need
	if found != nil {
		bytes = found.bytes
	}
	switch {
	case c.blocks[found] > 0:
	case c.heldThroughout()+bytes > b.reserve:
		close(c.done)
		return true
	case c.bytes+bytes > b.reserve: // another of its scopes must end first
		return false
	case !slices.Contains(b.inReserve, c.request) && b.fitsInCommon(c.request, found, bytes):
	case !b.drawOnReserve(c.request, bytes):
		return false
	}
	if c.block, c.isNew = found, found == nil; c.isNew {
		c.block = b.newBlock(c.key, bytes)
	}
	c.take(c.block)
	close(c.done)
	return true
}

func (b *Budget) fitsInCommon(r *request, found *block, bytes int64) bool {
	inCommon := func(k *block) bool {
		return slices.ContainsFunc(k.holders, func(holder *request) bool { return !slices.Contains(b.inReserve, holder) })
	}
	if r.bytes+bytes <= smallRequest || found != nil && inCommon(found) {
		return true
	}
	free := b.common - b.used
	for _, holder := range b.inReserve {
		for k := range holder.blocks {
			if k.holders[0] == holder && !inCommon(k) {
				free += k.bytes
			}
		}
	}
	if r.bytes <= smallRequest { // newcomers leave room for those under way to finish in
		free -= b.common / 2
	}
	return bytes <= free
}

// drawOnReserve favours the request if nobody else is, and tells whether it may then have so many bytes more.
func (b *Budget) drawOnReserve(r *request, bytes int64) bool {
	b.favoured = cmp.Or(b.favoured, r)
	for _, holder := range b.inReserve {
		if holder != r {
			bytes += holder.bytes
		}
	}
	if b.favoured != r || r.bytes+bytes > b.reserve {
		return false
	}
	if !slices.Contains(b.inReserve, r) {
		b.inReserve = append(b.inReserve, r)
	}
	return true
}

// Answering tells that the request needs nothing more, so that a slow reader keeps from others only what it holds.
func Answering(ctx context.Context) {
	s := scopeOf(ctx)
	if s == nil {
		return
	}
	s.seat.Swap(nil).giveUp()
	b := s.budget
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.favoured == s.request {
		b.favoured = nil
		b.serve()
	}
}

// heldThroughout counts the bytes that stay held for as long as the scope does.
func (s *scope) heldThroughout() (bytes int64) {
	for ; s != nil; s = s.outer {
		for _, k := range s.held {
			bytes += k.bytes
		}
	}
	return bytes
}

func (s *scope) take(k *block) {
	for around := s; around != nil; around = around.outer {
		if slices.Contains(around.held, k) {
			return
		}
	}
	s.held = append(s.held, k)
	if s.blocks == nil {
		s.blocks = map[*block]int{}
	}
	if s.blocks[k]++; s.blocks[k] > 1 {
		return
	}
	s.bytes += k.bytes
	if k.holders = append(k.holders, s.request); len(k.holders) == 1 {
		s.budget.used += k.bytes
		s.budget.markUsed(k)
	}
}

func (s *scope) end() {
	b := s.budget
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, k := range s.held {
		if s.blocks[k]--; s.blocks[k] > 0 {
			continue
		}
		delete(s.blocks, k)
		s.bytes -= k.bytes
		if k.holders = slices.DeleteFunc(k.holders, func(r *request) bool { return r == s.request }); len(k.holders) == 0 {
			b.used -= k.bytes
			b.markUnused(k)
		}
	}
	s.held = nil
	b.serve()
}
