// Package database keeps classes and activities in SQLite or PostgreSQL.
//
// One SQL serves both: parameters are $1, $2 and so on, types are TEXT, INTEGER, BIGINT, BOOLEAN and BYTEA,
// and a row is locked by updating it.
package database

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// patience is how long a read or a write may take before the database counts as lost.
const patience = 10 * time.Second

// Config says where the database is.
type Config struct {
	// URL names a PostgreSQL database. Without it, SQLite keeps a file in Dir.
	URL, Dir string
	// Quota is the bytes that may be charged, less those that Elsewhere reports, if it is set.
	Quota     int64
	Elsewhere func() (int64, error)
}

// engine is what differs between the two databases.
type engine interface {
	// connect returns a pool on the present schema, or why there is none.
	connect(ctx context.Context) (*sql.DB, error)
	write(ctx context.Context, work func(*Tx) error) error
	// isBlank reports that nothing has been stored, where that can be told without connecting.
	isBlank() bool
	notify(ctx context.Context, message string) error
	listen(ctx context.Context, hear func(message string))
	close() error
}

// DB connects when it is first needed, and again after a loss, so that the rest of the app works without it.
type DB struct {
	engine engine
	quota  *quota

	life      context.Context
	end       context.CancelFunc
	listeners sync.WaitGroup
}

// Open touches neither the disk nor the network. It fails only on a URL that cannot be read.
func Open(config Config) (db *DB, err error) {
	db = &DB{}
	db.quota = &quota{db: db, limit: config.Quota, elsewhere: config.Elsewhere}
	if config.URL == "" {
		db.engine = newSQLite(config.Dir)
	} else if db.engine, err = newPostgres(config.URL); err != nil {
		return nil, err
	}
	db.life, db.end = context.WithCancel(context.Background())
	return db, nil
}

// Close lets another server have the folder.
func (db *DB) Close() error {
	db.end()
	db.listeners.Wait()
	return db.engine.close()
}

// IsBlank reports that nothing has ever been stored, so that a mere look need not create the database.
func (db *DB) IsBlank() bool { return db.engine.isBlank() }

// Write runs work in a transaction, and returns once that is safely on disk. If work fails, nothing is changed.
// Work must be quick and use only its Tx, because SQLite runs one at a time.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := db.quota.refresh(ctx); err != nil {
		return err
	}
	var charged int64
	var failure error
	err := db.engine.write(ctx, func(tx *Tx) error {
		tx.quota = db.quota
		failure = work(tx)
		charged = tx.charged
		return failure
	})
	if err == nil {
		return nil
	}
	db.quota.add(-charged)
	if failure != nil {
		return failure
	}
	return explain(err)
}

// Each implements Reader.
func (db *DB) Each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	pool, err := db.engine.connect(ctx)
	if err != nil {
		return explain(err)
	}
	return each(ctx, pool, query, args, scan)
}

// Notify sends a short message to the listeners of every server on this database, this one included.
func (db *DB) Notify(ctx context.Context, message string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return explain(db.engine.notify(ctx, message))
}

// Listen calls hear, which must not block, with each message until Close. An empty one says that some may have been missed.
func (db *DB) Listen(hear func(message string)) {
	db.listeners.Go(func() { db.engine.listen(db.life, hear) })
}

func migrate(ctx context.Context, dialect goose.Dialect, pool *sql.DB, options ...goose.ProviderOption) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(dialect, pool, files, options...)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return ErrNewer
	}
	return err
}
