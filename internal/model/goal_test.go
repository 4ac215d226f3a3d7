package model

import (
	"math/rand/v2"
	"testing"

	"downhill/internal/descent"
)

func TestWithinAgreesWithMiss(t *testing.T) {
	chance, inside := rand.New(rand.NewPCG(1, 1)), 0
	g := NewGoal(descent.Point{Params: []float64{2, 0}, Loss: 1}, []float64{0.1, 0.5}, 0.01)
	for range 1000 {
		params, loss, share := []float64{2 + 0.01*chance.NormFloat64(), 0.003 * chance.NormFloat64()}, 1+0.03*chance.Float64(), 2*chance.Float64()
		within := g.Within(share, params, loss)
		if within != (g.Miss(params, loss) <= share) {
			t.Errorf("%v at the loss %v misses by %v, and is within %v: %v", params, loss, g.Miss(params, loss), share, within)
		}
		if within {
			inside++
		}
	}
	if inside < 100 || inside > 900 {
		t.Errorf("%d of 1,000 were within, which tries only one side", inside)
	}
}
