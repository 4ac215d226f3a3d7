package insight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/kernel"
	"downhill/internal/number"
)

// Curvature is how the surface bends at the step on show.
type Curvature struct {
	// Bends are the two principal ones in the plane on show, the lesser first. They are missing where the Hessian is not finite.
	Bends []Bend `json:"bends,omitempty"`
	// Across is the curvature along the first parameter on show alone, and Slope the whole loss's slope there.
	Across float64 `json:"across"`
	Slope  float64 `json:"slope"`
	// Note tells of every direction, on show or not.
	Note string `json:"note"`
}

// Bend is the curvature along a direction of length 1.
type Bend struct {
	Value     float64      `json:"value"`
	Direction chart.Series `json:"direction"`
}

func curvatureAt(l *i18n.Lang, o *experiment.Outcome, move *descent.Move) *Curvature {
	curved, _ := o.Problem.(descent.Curved)
	hessian, x, y := curved.Hessian()(move.Before), o.Display.Axes[0], o.Display.Axes[1]
	var whole, plane mat.EigenSym
	if !(kernel.Largest(hessian.RawSymmetric().Data) < 1e150) || !kernel.AllFinite(hessian.RawSymmetric().Data) || !whole.Factorize(hessian, false) ||
		o.Fitted == nil && isCorner(o.Problem.Objective(), move.Before, hessian) {
		return &Curvature{Note: l.T("insight.no_curvature")}
	}
	gradient, values := make([]float64, len(move.Before)), whole.Values(nil)
	o.Problem.Objective()(move.Before, gradient)
	c := &Curvature{Across: hessian.At(x, x), Slope: number.Clamp(gradient[x]), Note: shapeNote(l, values)}
	if plane.Factorize(mat.NewSymDense(2, []float64{hessian.At(x, x), hessian.At(x, y), hessian.At(x, y), hessian.At(y, y)}), true) {
		var directions mat.Dense
		plane.VectorsTo(&directions)
		for k, value := range plane.Values(nil) {
			c.Bends = append(c.Bends, Bend{value, mat.Col(nil, k, &directions)})
		}
	}
	if steepest := values[len(values)-1]; number.Finite(2/steepest) && steepest > 0 && !o.Display.Hides("zones") {
		c.Note += " " + rateNote(l, &o.Method, o.Method.Rate(move.From), steepest)
	}
	return c
}

// isCorner finds a slope that jumps, as that of |x| does at 0, where the rules of calculus give a curvature of 0.
// The closer one looks there, the sharper the bend.
func isCorner(objective descent.Objective, at []float64, hessian *mat.SymDense) bool {
	bend := func(j int, gap float64) float64 {
		probe, ahead, behind := slices.Clone(at), make([]float64, len(at)), make([]float64, len(at))
		gap *= 1 + math.Abs(at[j])
		probe[j] = at[j] + gap
		objective(probe, ahead)
		probe[j] = at[j] - gap
		objective(probe, behind)
		const rounding = 1e-12
		return (math.Abs(ahead[j]-behind[j]) - rounding*math.Abs(ahead[j])) / (2 * gap)
	}
	for j := range at {
		if bend(j, 1e-12) > 2*max(math.Abs(bend(j, 1e-10)), math.Abs(hessian.At(j, j)), 1) {
			return true
		}
	}
	return false
}

// shapeNote words the Hessian's eigenvalues, which come lowest first.
func shapeNote(l *i18n.Lang, values []float64) string {
	low, high, drowned := values[0], values[len(values)-1], optim.Flat*kernel.Largest(values)
	id := "insight.bowl"
	switch {
	case drowned == 0:
		id = "insight.flat"
	case high <= drowned:
		id = "insight.hilltop"
	case len(values) == 1:
		id = "insight.parabola"
	case low < -drowned:
		id = "insight.saddle"
	case low <= drowned:
		id = "insight.trough"
	}
	show := func(value float64) string { return number.ShowDigits(value, 3) }
	return l.T(id, "High", show(high), "Low", show(low), "Condition", show(high/low))
}

// rateNote sets α beside 2/λ, and beside the method's own limit where that is another.
func rateNote(l *i18n.Lang, m *descent.Method, alpha, steepest float64) string {
	plain, limit := 2/steepest, m.Stability()/steepest
	if m.Optimizer.Stride != optim.Proportional || m.InTurn {
		return l.T("insight.other_limit", "Plain", plain)
	}
	sign := "<"
	if math.Abs(alpha/limit-1) < 1e-12 {
		sign, limit = "=", alpha
	} else if alpha > limit {
		sign = ">"
	}
	id := "insight.limit"
	if m.Stability() != 2 {
		id = "insight.momentum_limit"
	}
	return l.T(id, "Alpha", number.ShowApart(alpha, limit), "Sign", sign, "Limit", number.ShowApart(limit, alpha), "Plain", plain)
}
