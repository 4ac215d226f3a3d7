package check

import (
	"strings"
	"testing"

	"downhill/internal/experiment"
	"downhill/internal/export"
)

func TestEveryExamplesOwnTableIsCorrect(t *testing.T) {
	for _, example := range experiment.Examples {
		e, err := bench.OpenQuery(t.Context(), example.Query+"&steps=30")
		if err != nil {
			t.Fatal(err)
		}
		if e.Network != nil {
			continue
		}
		o, _ := e.Run(t.Context())
		var table strings.Builder
		if err := export.CSV(&table, o); err != nil {
			t.Fatal(err)
		}
		if result := checked(t, example.Query, table.String()); result.Outcome != Correct || result.AgainstPlain {
			t.Errorf("%s: %s %v", example.ID, result.Outcome, result.Differences)
		}
	}
}
