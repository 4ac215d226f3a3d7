package diagnose

import (
	"math"
	"slices"

	"downhill/internal/model"
)

// series sums up the values that one number takes, in order.
type series struct {
	last, low, high, sum float64
	// rise and fall are the furthest that it goes up, and down, from any earlier value.
	rise, fall float64
	// travel is the whole way that it goes, to and fro.
	travel float64
	count  int
}

func (s *series) add(value float64) {
	if s.count == 0 {
		s.last, s.low, s.high = value, value, value
	}
	s.travel += math.Abs(value - s.last)
	s.last, s.sum, s.count = value, s.sum+value, s.count+1
	if value < s.low {
		s.low = value
	} else if value-s.low > s.rise {
		s.rise = value - s.low
	}
	if value > s.high {
		s.high = value
	} else if s.high-value > s.fall {
		s.fall = s.high - value
	}
}

func (s *series) mean() float64 { return s.sum / float64(s.count) }

func (s *series) span() float64 { return s.high - s.low }

// swing is how far it goes to and fro, and 0 if it keeps to one direction.
func (s *series) swing() float64 { return min(s.rise, s.fall) }

// stretch sums up some consecutive steps, in memory that does not grow with their number.
type stretch struct {
	params     []series
	loss, miss series
	// rates is the sum of the rates of its steps.
	rates float64
}

func (s *stretch) add(params []float64, loss, miss float64) {
	if s.params == nil {
		s.params = make([]series, len(params))
	}
	for j, value := range params {
		s.params[j].add(value)
	}
	s.loss.add(loss)
	s.miss.add(miss)
}

// stretch sums up the kept steps from…to of the run.
func (r run) stretch(from, to int) *stretch {
	s := &stretch{}
	for step := from; step <= to; step = r.NextKept(step + 1) {
		s.add(r.Params(step), r.Losses[step], 0)
	}
	return s
}

// most is the greatest measure of any parameter, in tolerances.
func (s *stretch) most(measure func(*series) float64, g *model.Goal) (most float64) {
	for j := range s.params {
		most = max(most, measure(&s.params[j])/g.Tolerance[j])
	}
	return most
}

// swing is the widest of the parameters' and the loss's. Above 1, it does not fit within the goal.
func (s *stretch) swing(g *model.Goal) float64 {
	return max(s.most((*series).swing, g)/2, s.loss.swing()/g.LossTolerance)
}

// curves reports whether the stretch goes downhill all the way, with no parameter that does more than turn once or twice.
func (s *stretch) curves() bool {
	return s.loss.rise == 0 && !slices.ContainsFunc(s.params, func(p series) bool { return p.travel > 3*p.span() })
}

// gainsOn reports whether the stretch is further on than an earlier one, by more than its swings could explain.
func (s *stretch) gainsOn(earlier *stretch, g *model.Goal) bool {
	if gain := earlier.loss.mean() - s.loss.mean(); gain > s.loss.swing()/2+1e-13*math.Abs(s.loss.low) {
		return true
	}
	return g.Ending == model.Hollow && s.nears(earlier, g)
}

// nears reports whether a parameter that is still off is drifting towards its value.
func (s *stretch) nears(earlier *stretch, g *model.Goal) bool {
	for j, target := range g.Params {
		now := &s.params[j]
		off := max(now.low-target, target-now.high) > g.Tolerance[j]
		if off && math.Abs(earlier.params[j].mean()-target)-math.Abs(now.mean()-target) > now.swing()/2 {
			return true
		}
	}
	return false
}
