package surface

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/kernel"
	"downhill/internal/model"
	"downhill/internal/number"
)

// A search that gets this far from the origin has found a slope without an end.
const horizon = 1e12

// slide goes downhill from a point by Newton steps, and by probing where those fail, as at a corner.
// It returns the lowest point seen, and what lies there, which is unknown if that is out of reach.
func (s *Surface) slide(from []float64, reach float64) (*descent.Point, model.Ending) {
	end := &descent.Point{Params: slices.Clone(from), Loss: s.height(from)}
	trial := make([]float64, len(from))
	try := func(direction []float64, length float64) bool {
		floats.AddScaledTo(trial, end.Params, length, direction[:len(trial)])
		loss := s.height(trial)
		if loss >= end.Loss {
			return false
		}
		copy(end.Params, trial)
		end.Loss = loss
		return true
	}
	// The radius grows only with success, and no probe leaps a ridge, so that the search stays in the basin where it began.
	radius, stuck := 0.05, false
	probe := func(direction []float64) bool {
		for _, share := range []float64{1.0 / 16, 1.0 / 4, 1.0 / 2} {
			if floats.AddScaledTo(trial, end.Params, share*radius, direction[:len(trial)]); s.height(trial) > end.Loss {
				return false
			}
		}
		return try(direction, radius)
	}
	var milestones []float64 // the loss at each thousandfold distance from the start
	for range 400 {
		size, gone := 1+kernel.Largest(end.Params), floats.Distance(end.Params, from, math.Inf(1))
		if gone > reach {
			return end, model.Unknown
		}
		if gone >= math.Pow(1e3, float64(len(milestones)+1)) {
			milestones = append(milestones, end.Loss)
		}
		if n := len(milestones); size > horizon && n >= 3 {
			// Even a logarithm falls as far in each thousandfold as in the one before.
			if late := milestones[n-2] - milestones[n-1]; late > 0.5*(milestones[n-3]-milestones[n-2]) {
				return end, model.Bottomless
			}
			return end, model.Levelling
		}
		if stuck = radius < 1e-11*size; stuck {
			break
		}
		if step := s.newtonStep(end.Params, math.Abs); step != nil && try(step, min(1, radius/kernel.Largest(step))) {
			radius = min(2*radius, max(4*kernel.Largest(step), radius/8))
		} else if slices.ContainsFunc(compass, probe) {
			radius *= 2
		} else {
			radius /= 8
		}
	}
	switch end = s.settle(end); {
	case s.isHollow(end) && !s.slopesOn(end.Params) && !s.floorGoesOn(end):
		return end, model.Hollow
	case end.Loss < -1e100:
		return end, model.Bottomless
	case s.steepness(end.Params) <= 1e-9*s.relief && s.fallsAway(end):
		return end, model.Ledge
	case s.steepness(end.Params) <= 1e-9*s.relief:
		return end, model.Levelling
	case stuck && !s.floorGoesOn(end):
		return end, model.Edge
	}
	return end, model.Unknown
}

// floorGoesOn is true in a valley so narrow that every straight probe hits a wall, while its floor goes on down.
// It moves along the valley, and then back down to the floor.
func (s *Surface) floorGoesOn(at *descent.Point) bool {
	here := s.hessian(at.Params, 1)
	if len(at.Params) == 1 || here.Flattest() > 1e-9*here.Steepest() {
		return false
	}
	return slices.ContainsFunc([]float64{-0.01, 0.01}, func(share float64) bool {
		probe, gradient := slices.Clone(at.Params), make([]float64, len(at.Params))
		floats.AddScaled(probe, share*(1+kernel.Largest(probe)), here.Directions[1])
		for range 8 {
			s.Formula.Evaluate(probe, gradient)
			floats.AddScaled(probe, -floats.Dot(gradient, here.Directions[0])/here.Steepest(), here.Directions[0])
		}
		return s.height(probe) < at.Loss-1e-9*(math.Abs(at.Loss)+s.relief)
	})
}

// slopesOn finds a slope too slight for the loss to show beside steeper walls, as along x on exp(−x) + y².
func (s *Surface) slopesOn(point []float64) bool {
	return slices.ContainsFunc(compass[:2*len(point)], func(direction []float64) bool {
		probe, gradient := slices.Clone(point), make([]float64, len(point))
		floats.AddScaled(probe, 1e-3*(1+kernel.Largest(point)), direction[:len(point)])
		s.Formula.Evaluate(probe, gradient)
		return floats.Dot(gradient, direction[:len(point)]) < 0
	})
}

func (s *Surface) fallsAway(at *descent.Point) bool {
	return slices.ContainsFunc(compass, func(direction []float64) bool {
		probe := floats.AddScaledTo(make([]float64, len(at.Params)), at.Params, 0.1, direction[:len(at.Params)])
		return s.height(probe) < at.Loss-1e-7*s.relief
	})
}

func (s *Surface) steepness(point []float64) float64 {
	var gradient [2]float64
	s.Formula.Evaluate(point, gradient[:])
	return kernel.Largest(gradient[:])
}

// isLevel tells ground that is truly flat, as left of 0 in |x| + x, from a slope that has merely become too slight
// to compute, as far out on exp(−x). It looks at the slope where the flat ground begins.
func (s *Surface) isLevel(point []float64) bool {
	if s.steepness(point) != 0 {
		return false
	}
	flat, sloping, middle := slices.Clone(point), slices.Clone(s.highest), make([]float64, len(point))
	for i := 0; i < 40 && sloping != nil; i++ {
		floats.Scale(0.5, floats.AddTo(middle, flat, sloping))
		if s.steepness(middle) == 0 {
			copy(flat, middle)
		} else {
			copy(sloping, middle)
		}
	}
	return sloping == nil || slices.Equal(sloping, s.highest) || !(s.steepness(sloping) < 1e-200)
}

var compass = [][]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}

// settle gives a point its last digits, which the gradient shows and the loss is too flat to.
// It prefers round numbers, so that a minimum at (3, 2) is reported as just that.
func (s *Surface) settle(end *descent.Point) *descent.Point {
	moveTo := func(point []float64) bool {
		loss := s.height(point)
		better := loss <= end.Loss+1e-15*math.Abs(end.Loss) && s.steepness(point) <= s.steepness(end.Params)
		if better {
			end = &descent.Point{Params: point, Loss: loss}
		}
		return better
	}
	for range 30 {
		step := s.newtonStep(end.Params, math.Abs)
		if step == nil || kernel.Largest(step) < 1e-15 || kernel.Largest(step) > 0.05 || !moveTo(floats.AddTo(step, end.Params, step)) {
			break
		}
	}
	round := slices.Clone(end.Params)
	for j, value := range round {
		round[j] = math.Round(1e4*value)/1e4 + 0 // adding 0 turns −0 into 0
		alone := slices.Clone(end.Params)
		alone[j] = round[j]
		moveTo(alone)
	}
	moveTo(round)
	return end
}

// isHollow tells a minimum from the domain's edge, a pole, or a slope that has levelled out.
// It looks further and further until the ground differs by more than rounding.
func (s *Surface) isHollow(at *descent.Point) bool {
	noise, probe := 1e-14*(math.Abs(at.Loss)+s.relief), make([]float64, len(at.Params))
	rise := func(direction []float64, share float64) float64 {
		floats.AddScaledTo(probe, at.Params, share*(1+kernel.Largest(at.Params)), direction[:len(probe)])
		return s.height(probe) - at.Loss
	}
	for _, share := range []float64{1e-3, 1e-2, 1e-1} {
		walled := false
		for _, direction := range compass[:2*len(probe)] {
			// Right beside a minimum the ground is about level. Beside a pole it never is.
			ahead, beside := rise(direction, share), rise(direction, 1e-9)
			if !number.Finite(ahead) || ahead < -noise || beside < -1e-6*ahead-noise || beside > 0.1*ahead+noise {
				return false
			}
			walled = walled || ahead > noise && rise(direction, -share) > noise
		}
		if walled {
			return true
		}
	}
	return false
}

// saddleNear follows plain Newton steps, which seek any level point, and returns one that is no minimum.
func (s *Surface) saddleNear(from []float64) *descent.Point {
	point := slices.Clone(from)
	for range 40 {
		step := s.newtonStep(point, func(curvature float64) float64 { return curvature })
		if step == nil || floats.Distance(point, from, 2) > 0.1*(1+kernel.Largest(from)) {
			return nil
		}
		if floats.Add(point, step); kernel.Largest(step) < 1e-9 {
			level := &descent.Point{Params: point, Loss: s.Formula.Evaluate(point, nil)}
			if end, ending := s.slide(point, math.Inf(1)); ending == model.Ledge || end.Loss < level.Loss-1e-7*s.relief {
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
	hessian := s.hessian(point, 1)
	for k, direction := range hessian.Directions {
		if slope := floats.Dot(direction, gradient); slope != 0 {
			floats.AddScaled(step, -slope/adjust(hessian.Values[k]), direction)
		}
	}
	if !kernel.AllFinite(step) {
		return nil
	}
	return step
}

// hessian takes central differences of the exact gradient. Its values may be zero or negative.
func (s *Surface) hessian(point []float64, widening float64) *model.Spectrum {
	var h [2][2]float64
	for j, value := range point {
		var ahead, behind [2]float64
		moved, gap := slices.Clone(point), math.Ldexp(widening, math.Ilogb(1+math.Abs(value))-18)
		moved[j] = value + gap
		s.Formula.Evaluate(moved, ahead[:])
		moved[j] = value - gap
		s.Formula.Evaluate(moved, behind[:])
		h[j] = [2]float64{(ahead[0] - behind[0]) / (2 * gap), (ahead[1] - behind[1]) / (2 * gap)}
	}
	if len(point) == 1 {
		return &model.Spectrum{Values: []float64{h[0][0]}, Directions: [][]float64{{1}}}
	}
	middle, radius := (h[0][0]+h[1][1])/2, math.Hypot((h[0][0]-h[1][1])/2, h[0][1])
	sin, cos := math.Sincos(math.Atan2(2*h[0][1], h[0][0]-h[1][1]) / 2)
	return &model.Spectrum{Values: []float64{middle + radius, middle - radius}, Directions: [][]float64{{cos, sin}, {-sin, cos}}}
}

// curvature is the Hessian at a minimum without its flat directions, or nil at a corner or where all are flat.
// At such points the differences depend on how wide they are taken.
func (s *Surface) curvature(at []float64) *model.Spectrum {
	here := s.hessian(at, 1)
	if !(math.Abs(s.hessian(at, 4).Steepest()-here.Steepest()) < 0.01*here.Steepest()) {
		return nil
	}
	if !(here.Flattest() > 1e-9*here.Steepest()) {
		return &model.Spectrum{Values: here.Values[:1], Directions: here.Directions[:1]}
	}
	return here
}
