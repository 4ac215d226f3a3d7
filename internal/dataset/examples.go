package dataset

import (
	"net/url"
	"slices"
	"strconv"
	"sync"
)

// Builtin is a table that comes with the app. Links name it by ID, so its numbers must never change.
type Builtin struct {
	ID    string
	Table func() *Table
	// Defaults is a query string of the settings that it uses where a link has none.
	Defaults string
	// Credited marks real data, whose source the page names.
	Credited bool
	// Storied marks made-up x and y whose axes are given a meaning for beginners.
	Storied bool
}

// Builtins lists them, the opening example first.
var Builtins = []*Builtin{
	{ID: "bowl", Table: numbers(func() [][]float64 { return Line.Generate(12, 0.7, 4) }), Defaults: "start=3.5,-2&alpha=0.3&steps=60", Storied: true},
	{ID: "ten-points", Table: numbers(func() [][]float64 {
		return [][]float64{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, {2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}
	}), Defaults: "alpha=0.04"},
	{ID: "temperatures", Table: numbers(func() [][]float64 { return [][]float64{{36.6, 38.5}, {0, 1}} }, "temperature", "ill"), Defaults: "model=logistic"},
	{ID: "three-points", Table: numbers(func() [][]float64 { return [][]float64{{1, 2, 4}, {2, 3, 2}} }), Defaults: "start=0,1&alpha=0.15&steps=300"},
	{ID: "overlap", Table: numbers(func() [][]float64 { return Classes.Generate(30, 1, 3) }), Defaults: "model=logistic&start=2,-1&alpha=2&steps=100"},
	{ID: "penguins", Table: Penguins, Defaults: "model=logistic&target=sex&features=body_mass&alpha=1&steps=200", Credited: true},
	{ID: "global-temperature", Table: GlobalTemperature, Defaults: "target=anomaly&features=year&alpha=0.3&steps=100", Credited: true},
	{ID: "rings", Table: numbers(func() [][]float64 { return Rings.Generate(80, 0.4, 2) }), Defaults: "model=logistic&alpha=2&steps=500"},
	{ID: "wave", Table: numbers(func() [][]float64 { return Wave.Generate(30, 0.25, 1) })},
	{ID: "hundred-features", Table: numbers(func() [][]float64 { return ManyFeatures(100, 400) }),
		Defaults: "alpha=0.4&steps=100&" + url.Values{"features": FeatureNames(100)}.Encode()},
	{ID: "xor", Table: numbers(func() [][]float64 { return [][]float64{{0, 0, 1, 1}, {0, 1, 0, 1}, {0, 1, 1, 0}} }), Defaults: "model=logistic&alpha=1"},
	{ID: "spirals", Table: numbers(func() [][]float64 { return twoSpirals(100) }), Defaults: "model=logistic"},
	{ID: "sine", Table: numbers(func() [][]float64 { return sine(20) })},
	{ID: "species", Table: Penguins, Defaults: "model=softmax&target=species&features=bill_length&features=bill_depth", Credited: true},
}

// FindBuiltin returns the built-in table with that id, or nil.
func FindBuiltin(id string) *Builtin {
	if i := slices.IndexFunc(Builtins, func(b *Builtin) bool { return b.ID == id }); i >= 0 {
		return Builtins[i]
	}
	return nil
}

// FeatureNames names unnamed features: x alone, or x1, x2 and so on.
func FeatureNames(count int) []string {
	if count == 1 {
		return []string{"x"}
	}
	names := make([]string, count)
	for j := range names {
		names[j] = "x" + strconv.Itoa(j+1)
	}
	return names
}

func numbers(columns func() [][]float64, names ...string) func() *Table {
	return sync.OnceValue(func() *Table {
		values := columns()
		if names == nil {
			names = append(FeatureNames(len(values)-1), "y")
		}
		return NumberTable(names, values)
	})
}
