package scene

import (
	"context"
	"errors"
	"testing"

	"downhill/internal/chart"
	"downhill/internal/i18n"
)

func TestABlockOfStepsEndsWithItsRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	e := opened(t, "data=xor&hidden=2&steps=20")
	page, err := newPageRuns(ctx, i18n.English, e)
	if err != nil {
		t.Fatal(err)
	}
	o, err := e.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	d, drawn := page.drawerOf(ctx, 0), 0
	d.paint = func([]float64) chart.Model {
		drawn++
		cancel()
		return chart.Model{}
	}
	if _, err := d.steps(ctx, o, 0, 15); !errors.Is(err, context.Canceled) || drawn != 1 {
		t.Errorf("%d steps were drawn, with the error %v", drawn, err)
	}
}
