package experiment

import "testing"

var sharedLab = NewLab(nil)

func open(t testing.TB, query string) *Experiment {
	t.Helper()
	e, err := sharedLab.OpenQuery(t.Context(), query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return e
}

func outcome(t testing.TB, query string) *Outcome {
	t.Helper()
	o, err := open(t, query).Run(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return o
}
