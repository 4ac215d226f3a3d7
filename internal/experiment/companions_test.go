package experiment_test

import (
	"maps"
	"net/url"
	"testing"

	"downhill/internal/dataset"
	"downhill/internal/lab/labtest"
)

type oneTable struct{ table *dataset.Table }

func (oneTable) Has(string) bool                      { return true }
func (oneTable) MostBytes(string) (int64, error)      { return 0, nil }
func (o oneTable) Get(string) (*dataset.Table, error) { return o.table, nil }

func TestAChangeOfModelKeepsATargetThatSuitsIt(t *testing.T) {
	columns := make([][]float64, 3)
	for row := range 64 {
		for j, classes := range []int{64, 2, dataset.MaxClasses} {
			columns[j] = append(columns[j], float64(row%classes))
		}
	}
	bench := labtest.New(oneTable{dataset.NumberTable([]string{"size", "sold", "shelf"}, columns)})
	for _, c := range []struct{ target, from, to, want string }{
		{"shelf", "linear", "softmax", "shelf"},
		{"shelf", "softmax", "linear", "shelf"},
		{"shelf", "softmax", "logistic", "sold"},
		{"sold", "logistic", "softmax", "sold"},
		{"sold", "softmax", "logistic", "sold"},
	} {
		query := url.Values{"data": {"upload"}, "target": {c.target}, "model": {c.from}}
		e, err := bench.Open(t.Context(), query)
		if err != nil {
			t.Fatal(err)
		}
		query = maps.Clone(query)
		query.Set("model", c.to)
		maps.Copy(query, e.Companions("model", c.to))
		if e, err = bench.OpenQuery(t.Context(), query.Encode()); err != nil {
			t.Errorf("%v: %v", c, err)
		} else if e.Source.Target != c.want {
			t.Errorf("%v: the target became %s", c, e.Source.Target)
		}
	}
}
