package diagnose_test

import (
	"context"
	"testing"

	"downhill/internal/diagnose"
	"downhill/internal/lab/labtest"
	"downhill/internal/model/network"
)

// countedNetwork counts the passes over its rows that ask for the accuracy.
type countedNetwork struct {
	*network.Network
	passes int
}

func (c *countedNetwork) Accuracy(params []float64) float64 {
	c.passes++
	return c.Network.Accuracy(params)
}

func TestJudgingASoftmaxStopsWithItsRequest(t *testing.T) {
	o := labtest.Outcome(t, "x=-2,-1,1,2&y=0,0,1,1&model=softmax&steps=500")
	counted := &countedNetwork{Network: o.Network}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if diagnose.Judge(ctx, o.Run.On(counted)); o.Verdict != diagnose.NoMinimum || counted.passes > 1 {
		t.Errorf("%s, with %d passes after the request had ended", o.Verdict, counted.passes)
	}
}
