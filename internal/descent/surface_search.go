package descent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/number"
)

// A search that gets this far from the origin has found a slope without a bottom.
const horizon = 1e12

// slide goes downhill from a point by Newton steps, and by probing where those fail, as at a corner.
// It returns the lowest point seen, or nil outside the domain, and whether that point is a minimum.
func (s *Surface) slide(from []float64) (end *Minimum, rested bool) {
	end = &Minimum{slices.Clone(from), s.Formula.Evaluate(from, nil)}
	if !number.Finite(end.Loss) {
		return nil, false
	}
	trial := make([]float64, len(from))
	try := func(direction []float64, length float64) bool {
		floats.AddScaledTo(trial, end.Params, length, direction[:len(trial)])
		loss := s.Formula.Evaluate(trial, nil)
		if !(loss < end.Loss) || math.IsInf(loss, 0) {
			return false
		}
		copy(end.Params, trial)
		end.Loss = loss
		return true
	}
	// The radius grows only with success, so that the search stays in the basin where it began.
	radius := 0.05
	for range 400 {
		size := 1 + largest(end.Params)
		if size > horizon {
			return end, false
		}
		if radius < 1e-11*size {
			return end, s.settle(end)
		}
		if step := s.newtonStep(end.Params, math.Abs); step != nil && try(step, min(1, radius/largest(step))) {
			radius = min(2*radius, max(4*largest(step), radius/8))
		} else if slices.ContainsFunc(compass, func(direction []float64) bool { return try(direction, radius) }) {
			radius *= 2
		} else {
			radius /= 8
		}
	}
	return end, s.settle(end)
}

var compass = [][]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}

// settle gives a point its last digits, which the gradient shows and the loss is too flat to,
// and reports whether it is a minimum rather than the domain's edge or a slope that has levelled out.
func (s *Surface) settle(end *Minimum) bool {
	if step := s.newtonStep(end.Params, math.Abs); step != nil && largest(step) < 1e-6*(1+largest(end.Params)) {
		if sharper := floats.AddTo(step, end.Params, step); s.Formula.Evaluate(sharper, nil) <= end.Loss+1e-15*math.Abs(end.Loss) {
			end.Params = sharper
		}
	}
	tidy := slices.Clone(end.Params)
	for j, value := range tidy {
		if math.Abs(value) < 1e-9 {
			tidy[j] = 0
		}
	}
	if loss := s.Formula.Evaluate(tidy, nil); number.Finite(loss) && loss <= end.Loss+1e-15*math.Abs(end.Loss) {
		*end = Minimum{tidy, loss}
	}
	rises := false
	for _, direction := range compass[:2*len(tidy)] {
		probe := func(length float64) float64 {
			return s.Formula.Evaluate(floats.AddScaledTo(make([]float64, len(tidy)), end.Params, length, direction[:len(tidy)]), nil) - end.Loss
		}
		near, noise := 1e-3*(1+largest(end.Params)), 1e-14*math.Abs(end.Loss)+1e-300
		ahead, behind := probe(near), probe(-near)
		if !(ahead >= -noise) {
			return false
		}
		rises = rises || ahead > noise && behind > noise
	}
	return rises
}

// saddleNear follows plain Newton steps, which seek any level point, and returns one that is no minimum.
func (s *Surface) saddleNear(from []float64) *Minimum {
	point := slices.Clone(from)
	for range 40 {
		step := s.newtonStep(point, func(curvature float64) float64 { return curvature })
		if step == nil || floats.Distance(point, from, 2) > 0.1*(1+largest(from)) {
			return nil
		}
		if floats.Add(point, step); largest(step) < 1e-9 {
			level := &Minimum{point, s.Formula.Evaluate(point, nil)}
			if end, _ := s.slide(point); end != nil && end.Loss < level.Loss-1e-7 {
				return level
			}
			return nil
		}
	}
	return nil
}

// newtonStep divides the gradient along each direction of curvature by that curvature, as adjusted.
func (s *Surface) newtonStep(point []float64, adjust func(float64) float64) []float64 {
	gradient, step := make([]float64, len(point)), make([]float64, len(point))
	s.Formula.Evaluate(point, gradient)
	hessian := s.hessian(point)
	for k, direction := range hessian.Directions {
		if slope := floats.Dot(direction, gradient); slope != 0 {
			floats.AddScaled(step, -slope/adjust(hessian.Values[k]), direction)
		}
	}
	if !allFinite(step) {
		return nil
	}
	return step
}

// hessian takes central differences of the exact gradient. Its values may be zero or negative.
func (s *Surface) hessian(point []float64) *Spectrum {
	var h [2][2]float64
	for j, value := range point {
		var ahead, behind [2]float64
		moved, gap := slices.Clone(point), math.Ldexp(1, math.Ilogb(1+math.Abs(value))-18)
		moved[j] = value + gap
		s.Formula.Evaluate(moved, ahead[:])
		moved[j] = value - gap
		s.Formula.Evaluate(moved, behind[:])
		h[j] = [2]float64{(ahead[0] - behind[0]) / (2 * gap), (ahead[1] - behind[1]) / (2 * gap)}
	}
	if len(point) == 1 {
		return &Spectrum{[]float64{h[0][0]}, [][]float64{{1}}}
	}
	middle, radius := (h[0][0]+h[1][1])/2, math.Hypot((h[0][0]-h[1][1])/2, h[0][1])
	sin, cos := math.Sincos(math.Atan2(2*h[0][1], h[0][0]-h[1][1]) / 2)
	return &Spectrum{[]float64{middle + radius, middle - radius}, [][]float64{{cos, sin}, {-sin, cos}}}
}

// curvature is the Hessian at a minimum, or nil where that is a corner or has a flat direction.
func (s *Surface) curvature(at []float64) *Spectrum {
	here, beside := s.hessian(at), slices.Clone(at)
	floats.AddConst(1e-4, beside)
	smooth := math.Abs(s.hessian(beside).Steepest()-here.Steepest()) < 0.1*here.Steepest()
	if !smooth || !(here.Flattest() > 1e-9*here.Steepest()) {
		return nil
	}
	return here
}
