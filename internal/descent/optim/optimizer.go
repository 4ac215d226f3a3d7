// Package optim has a file for each optimiser, and the schedules. The definitions and constants are PyTorch's.
package optim

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"downhill/internal/expr"
)

// Optimizer turns a gradient into a direction d. The step is then θ ← θ − α·d.
type Optimizer struct {
	Name string
	// Direct updates the state and fills in d.
	Direct func(d []float64, s *Step)

	// Equations and Direction say the same of one parameter, for the worked step and the NumPy export.
	// They may use their own variables, and g, params, step, epsilon, beta, beta2 and weight_decay. One that UsesHessian has just d.
	Equations []Equation
	Direction *expr.Node
	Epsilon   float64
	// Beta2 is the usual β₂, and Usual about the largest useful α where that does not depend on the problem's scale.
	Beta2, Usual float64

	Stride Stride
	// UsesHessian marks one that divides the gradient by Step.Hessian, and Searches one that tries rates out on Step.Objective.
	UsesHessian, Searches bool
	// Compounds tells that long steps make for longer ones, so that a run can blow up after any number of them.
	Compounds bool
	// Stability is the largest α·λ that settles on a parabola of curvature λ, where steps grow with the distance.
	Stability func(beta float64) float64
	// Steadiness is an α·λ that surely settles for parameter j up to a later step, where its state sets the length of its steps.
	Steadiness func(s *Step, until int) func(j int) float64
}

// Step is all that an optimiser may look at.
type Step struct {
	Params, Gradient []float64
	// State has a vector for each remembered variable, in the order of the equations. Each starts at 0.
	State [][]float64
	// Rate is this step's α. A method that Searches replaces it by the one that it found.
	Rate, Beta, Beta2 float64
	// WeightDecay has a value for each parameter, since biases are spared.
	WeightDecay []float64
	// Loss is the loss at Params, over all rows.
	Loss float64
	// Number counts from 1.
	Number int
	// Objective gives the loss on this step's rows at any point, and the gradient unless that is nil.
	Objective func(params, gradient []float64) float64
	// Hessian gives the second derivatives at any point: the very same matrix, where they are the same everywhere.
	Hessian func(params []float64) *mat.SymDense
	// Evaluations is what the step cost beyond its one gradient, in passes over its rows.
	Evaluations int

	inverse inverse
}

// Stride says how the length of a step depends on the gradient's size.
type Stride int

// The strides.
const (
	Proportional Stride = iota + 1
	// FixedLength steps heed only the gradient's sign.
	FixedLength
	// Shrinking steps are divided by all the gradients so far, and Rescaled ones by the recent ones.
	Shrinking
	Rescaled
	// Measured steps take their length from the ground itself, by its curvature or by trial.
	Measured
)

// Variable is a number that an optimiser has for each parameter.
type Variable struct {
	// Name is used in equations and in code, and Letter in the worked step, where Meaning picks its explanation.
	Name, Letter, Meaning string
	// Passing marks one that is worked out afresh at each step, and not remembered.
	Passing bool
}

// The variables that several optimisers have.
var (
	velocity = Variable{Name: "velocity", Letter: "v", Meaning: "velocity"}
	squares  = Variable{Name: "squares", Letter: "s", Meaning: "squares"}
	mean     = Variable{Name: "mean", Letter: "m", Meaning: "mean_gradient"}
)

// Equation gives a variable its new value.
type Equation struct {
	Variable
	Value *expr.Node
}

func (v Variable) gets(value string) Equation { return Equation{v, expr.MustParse(value)} }

// Optimizers lists them all in the order of the form.
var Optimizers []*Optimizer

var places = map[*Optimizer]int{}

// register puts an optimiser in Optimizers, at its place.
func register(place int, o *Optimizer) *Optimizer {
	places[o], Optimizers = place, append(Optimizers, o)
	slices.SortFunc(Optimizers, func(a, b *Optimizer) int { return places[a] - places[b] })
	return o
}

// Remembered lists the variables of Step.State.
func (o *Optimizer) Remembered() (variables []Variable) {
	for _, e := range o.Equations {
		if !e.Passing {
			variables = append(variables, e.Variable)
		}
	}
	return variables
}

// Uses tells whether a setting has any effect: beta, beta2 or weight_decay.
func (o *Optimizer) Uses(setting string) bool {
	return o.Direction.Uses(setting) || slices.ContainsFunc(o.Equations, func(e Equation) bool { return e.Value.Uses(setting) })
}

// IsPlain tells an optimiser whose direction is the gradient itself.
func (o *Optimizer) IsPlain() bool { return o.Direction.Name == "g" && o.Stride == Proportional }

// NeedsAllRows tells an optimiser that mini-batches would mislead.
func (o *Optimizer) NeedsAllRows() bool { return o.UsesHessian || o.Searches }
