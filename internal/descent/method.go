package descent

import (
	"math"

	"downhill/internal/descent/optim"
)

// Method is everything about a run except the problem.
type Method struct {
	Optimizer                *optim.Optimizer
	Alpha                    float64
	Beta, Beta2, WeightDecay float64
	// Clip is the greatest length of a gradient, or 0 for none.
	Clip     float64
	Schedule *optim.Schedule
	Decay    float64
	// Every counts the steps between a schedule's cuts, and Warmup those over which α rises at first.
	Every, Warmup int
	// Earlier lists the rates that held before Alpha took over, in order.
	Earlier []Phase
	// Batch counts the rows per step: the problem's Rows for all of them.
	Batch   int
	Shuffle bool
	Seed    uint32
	InTurn  bool
	Start   []float64
	Steps   int
	// Stops end the run. Marks only note where they would.
	Stops, Marks []Stop
}

// Phase is a rate that holds for the steps before Until.
type Phase struct {
	Until int
	Alpha float64
}

// BaseRate is α at step k before the schedule scales it.
func (m *Method) BaseRate(k int) float64 {
	for _, phase := range m.Earlier {
		if k < phase.Until {
			return phase.Alpha
		}
	}
	return m.Alpha
}

// Rate is the learning rate of the step that leaves step k.
func (m *Method) Rate(k int) float64 { return m.WarmRate(k) * m.Warmth(k) }

// WarmRate is Rate as it would be with no warm-up.
func (m *Method) WarmRate(k int) float64 {
	return m.BaseRate(k) * m.Schedule.Factor(float64(k), m.plan())
}

// Warmth is the share of its rate that the warm-up allows step k.
func (m *Method) Warmth(k int) float64 {
	if k >= m.Warmup {
		return 1
	}
	return float64(k+1) / float64(m.Warmup)
}

func (m *Method) plan() optim.Plan {
	return optim.Plan{Steps: float64(m.Steps), Decay: m.Decay, Every: float64(m.Every)}
}

// RateLeft is about the sum of the rates of all steps from k on, which is infinite unless the rate decays.
func (m *Method) RateLeft(k int) float64 {
	return m.BaseRate(k) * m.Schedule.Left(float64(k), m.plan())
}

// Decays reports whether the schedule takes the rate towards 0.
func (m *Method) Decays() bool { return m.Schedule.Left(0, m.plan()) < math.Inf(1) }

// Stability is the largest α·λ that settles on a parabola of curvature λ. It is NaN, so that no comparison
// holds, where a step's length does not grow with the gradient.
func (m *Method) Stability() float64 {
	if !m.IsProportional() {
		return math.NaN()
	}
	return m.Optimizer.Stability(m.Beta)
}

// IsProportional reports whether a step's length grows with the gradient, as far as any Clip.
func (m *Method) IsProportional() bool { return m.Optimizer.Stability != nil }

// Felt is a curvature as the method meets it. Dividing by the Hessian makes every one 1.
func (m *Method) Felt(curvature float64) float64 {
	if m.Optimizer.UsesHessian && !math.IsNaN(curvature) {
		return 1
	}
	return curvature
}

// HasPlainSteps reports whether every step is the gradient times one and the same α.
func (m *Method) HasPlainSteps() bool {
	return m.Optimizer.IsPlain() && m.Schedule.Equation == nil && m.Earlier == nil && m.Clip == 0 && m.Warmup <= 1
}

// DecayOf is the weight decay of parameter j. Biases are spared.
func (m *Method) DecayOf(p Problem, j int) float64 {
	if biased, ok := p.(Biased); !m.Optimizer.Uses("weight_decay") || ok && biased.IsBias(j) {
		return 0
	}
	return m.WeightDecay
}

// Pass counts the steps that visit each row once.
func (m *Method) Pass(p Problem) int {
	if m.Batch >= p.Rows() {
		return 1
	}
	return (p.Rows() + m.Batch - 1) / m.Batch
}
