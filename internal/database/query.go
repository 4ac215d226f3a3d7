package database

import (
	"cmp"
	"context"
	"database/sql"
)

// Reader is a DB or a Tx.
type Reader interface {
	// Each calls scan, which must not use the database, for each row of a query.
	Each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error
}

// All reads every row of a query. Fields lists where in a T each column goes.
func All[T any](ctx context.Context, from Reader, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	err = from.Each(ctx, query, args, func(row *sql.Rows) error {
		all = append(all, *new(T))
		return row.Scan(fields(&all[len(all)-1])...)
	})
	return all, err
}

// One is All for a query of at most one row. If there is none it returns nil, with missing as its error.
func One[T any](ctx context.Context, from Reader, missing error, fields func(*T) []any, query string, args ...any) (*T, error) {
	all, err := All(ctx, from, fields, query, args...)
	if err != nil || len(all) == 0 {
		return nil, cmp.Or(err, missing)
	}
	return &all[0], nil
}

// Value is the fields of a query of one column.
func Value[T any](value *T) []any { return []any{value} }

// Tx is a transaction. Its statements ignore their caller's leaving, since SQLite would undo the writes that share its commit.
type Tx struct {
	ctx     context.Context
	tx      *sql.Tx
	quota   *quota
	charged int64
	part    int
	erases  bool
}

// Exec runs a statement, and returns how many rows it changed.
func (t *Tx) Exec(query string, args ...any) (int64, error) {
	result, err := t.tx.ExecContext(t.ctx, query, args...)
	if err != nil {
		return 0, explain(err)
	}
	return result.RowsAffected()
}

// Each implements Reader.
func (t *Tx) Each(_ context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	return each(t.ctx, t.tx, query, args, scan)
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func each(ctx context.Context, from querier, query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return explain(rows.Err())
}
