package lab

import (
	"cmp"
	"context"
	"fmt"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/ration"
)

// Uploads finds the tables that users have stored.
type Uploads interface {
	Has(id string) bool
	MostBytes(id string) (int64, error)
	Get(id string) (*dataset.Table, error)
}

// source gathers the chosen columns. The key tells the choice and its table from all others.
func (l *Lab) source(ctx context.Context, v *experiment.Spec, key string) (*experiment.Source, error) {
	var table *dataset.Table
	switch {
	case v.Builtin != nil:
		table = v.Builtin.Table()
	case v.Data != "":
		var err error
		if table, err = l.Upload(ctx, v.Data); err != nil {
			return nil, err
		}
	default:
		return v.LinkedPoints()
	}
	const costPerCell = 10
	cells := table.Rows * (2 + cmp.Or(len(v.Columns.Features), table.MostSuggested()))
	need := 8 * int64(cells)
	if len(v.Columns.Features) == 0 {
		need = l.Budget.AtMost(ctx, need)
	}
	chosen, err := ration.Keep(ctx, l.Budget, "features", fmt.Sprint("columns ", v.Columns.Model(), key), need, func() (*dataset.Selection, error) {
		return Rationed(ctx, l, costPerCell*float64(cells), func() (*dataset.Selection, error) { return table.Select(v.Columns) })
	})
	return &experiment.Source{Selection: chosen, Table: table}, err
}

// Upload returns a stored table. It asks the store each time whether the table is still there,
// because another server may have deleted it.
func (l *Lab) Upload(ctx context.Context, id string) (*dataset.Table, error) {
	if !l.HasUpload(id) {
		return nil, experiment.NoSuchTable(id)
	}
	bytes, err := l.tableBytes.Get(ctx, id, func() (int64, error) { return l.uploads.MostBytes(id) })
	if err != nil {
		return nil, err
	}
	const costPerByte = 8
	return ration.Keep(ctx, l.Budget, "data", "table "+id, l.Budget.AtMost(ctx, bytes), func() (*dataset.Table, error) {
		return Rationed(ctx, l, costPerByte*float64(bytes), func() (*dataset.Table, error) { return l.uploads.Get(id) })
	})
}

// HasUpload implements experiment.Bench.
func (l *Lab) HasUpload(id string) bool { return l.uploads != nil && l.uploads.Has(id) }
