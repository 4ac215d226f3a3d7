package descent

import (
	"math"
	"slices"
)

// Loss scores a row from z = b + w·x and its target y.
type Loss struct {
	Name string
	// Slopes replaces each z by ∂ℓ/∂z and returns the sum of ℓ. It takes at most blockRows rows.
	Slopes func(z, y []float64) float64
	// Bend is the largest ∂²ℓ/∂z², or 0 where the loss has a corner.
	Bend float64
	// cost is the nanoseconds that Slopes takes per row.
	cost float64
}

// The losses.
var (
	Squared  = &Loss{"squared", squaredSlopes, 1, 0.7}
	Absolute = &Loss{"absolute", absoluteSlopes, 0, 1.3}
	Huber    = &Loss{"huber", huberSlopes, 1, 1.7}
	Log      = &Loss{"log", logSlopes, 0.25, 3.5}

	Losses = []*Loss{Squared, Absolute, Huber, Log}
)

// Predict turns a score into the model's answer: a probability under log-loss, else the score itself.
func (l *Loss) Predict(z float64) float64 {
	if l == Log {
		return 1 / (1 + math.Exp(-z))
	}
	return z
}

// Row returns one row's loss and its slope ∂ℓ/∂z.
func (l *Loss) Row(z, y float64) (loss, slope float64) {
	row := []float64{z, y}
	loss = l.Slopes(row[:1], row[1:])
	return loss, row[0]
}

// ℓ = ½(z − y)², ∂ℓ/∂z = z − y.
func squaredSlopes(z, y []float64) (sum float64) {
	for i := range z {
		z[i] -= y[i]
		sum += 0.5 * z[i] * z[i]
	}
	return sum
}

// ℓ = |z − y|, ∂ℓ/∂z = sign(z − y).
func absoluteSlopes(z, y []float64) (sum float64) {
	for i := range z {
		miss := z[i] - y[i]
		sum += math.Abs(miss)
		z[i] = sign(miss)
	}
	return sum
}

// ℓ = ½(z − y)² within 1 of the target and |z − y| − ½ beyond; ∂ℓ/∂z = z − y, clipped to ±1.
func huberSlopes(z, y []float64) (sum float64) {
	for i := range z {
		miss := z[i] - y[i]
		z[i] = max(-1, min(1, miss))
		sum += z[i] * (miss - 0.5*z[i])
	}
	return sum
}

// ℓ = log(1 + eᵗ), where t = z for class 0 and −z for class 1; ∂ℓ/∂z = σ(z) − y.
// Written as max(t, 0) + log(1 + e^−|t|), it is finite for any finite z.
func logSlopes(z, y []float64) (sum float64) {
	// One log serves all rows: product is ∏(1 + e) − 1, which keeps the digits of tiny terms.
	product := 0.0
	var fades [64]float64
	for z := range slices.Chunk(z, len(fades)) {
		fade(fades[:], z)
		for i, e := range fades[:len(z)] {
			side := 1 - 2*y[i]
			t := side * z[i]
			wrong := 0.5 + math.Copysign(0.5, t) // 1 or 0, with no branch to mispredict
			sum += wrong * t
			product = product*(1+e) + e
			z[i] = side * (e + wrong*(1-e)) / (1 + e)
		}
		y = y[len(z):]
	}
	return sum + math.Log1p(product)
}

func sign(v float64) float64 {
	if v == 0 {
		return 0
	}
	return math.Copysign(1, v)
}
