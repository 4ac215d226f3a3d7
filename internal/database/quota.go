package database

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// RowBytes is what to charge for a row and its indexes, on top of its texts.
	RowBytes = 256
	// An owner's charges are spread over this many rows.
	chargeParts = 8
	// What other servers and uploads have taken is seen this much later, at most.
	recountEvery = time.Second
)

// quota follows the bytes in use between counts.
type quota struct {
	db        *DB
	limit     int64
	elsewhere func() (int64, error)

	mutex     sync.Mutex
	countedAt time.Time
	used      int64
}

func (q *quota) refresh(ctx context.Context) error {
	q.mutex.Lock()
	isDue := time.Since(q.countedAt) > recountEvery
	if isDue {
		q.countedAt = time.Now() // other writers go by the last count meanwhile
	}
	q.mutex.Unlock()
	if !isDue {
		return nil
	}
	used, err := q.db.Used(ctx)
	if err == nil && q.elsewhere != nil {
		var others int64
		others, err = q.elsewhere()
		used += others
	}
	if err != nil {
		return explain(err)
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.used = used
	return nil
}

// add reports whether there was room.
func (q *quota) add(bytes int64) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if bytes > 0 && q.used+bytes > q.limit {
		q.countedAt = time.Time{} // so that room which is made counts at once
		return false
	}
	q.used += bytes
	return true
}

// Used adds up all charges.
func (db *DB) Used(ctx context.Context) (int64, error) {
	if db.engine.isBlank() {
		return 0, nil
	}
	used, err := One(ctx, db, nil, Value[int64], `SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM charges`)
	if err != nil {
		return 0, err
	}
	return *used, nil
}

// Charge counts bytes against the quota in an owner's name, such as "class ABC", or fails with ErrQuota.
// Negative bytes are given back. Charge after changing the owner's own rows, so that locks are taken in one order.
func (t *Tx) Charge(owner string, bytes int) error {
	if bytes == 0 {
		return nil
	}
	if !t.quota.add(int64(bytes)) {
		return ErrQuota
	}
	t.charged += int64(bytes)
	if t.part == 0 {
		t.part = 1 + rand.IntN(chargeParts)
	}
	_, err := t.Exec(`INSERT INTO charges (owner, part, bytes) VALUES ($1, $2, $3)
		ON CONFLICT (owner, part) DO UPDATE SET bytes = charges.bytes + excluded.bytes`, owner, t.part, bytes)
	return err
}

// Release gives back all that was charged to an owner whose rows have been deleted, and erases them.
func (t *Tx) Release(owner string) error {
	t.Erase()
	parts, err := All(t.ctx, t, Value[int64], `DELETE FROM charges WHERE owner = $1 RETURNING bytes`, owner)
	var freed int64
	for _, bytes := range parts {
		freed += bytes
	}
	t.quota.add(-freed)
	t.charged -= freed
	return err
}

// Erase asks that what the transaction deletes or overwrites be left in none of SQLite's files.
func (t *Tx) Erase() { t.erases = true }
