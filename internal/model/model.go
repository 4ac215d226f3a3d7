// Package model says what a problem can tell of itself, beyond its loss. Each kind of problem has a package under it.
// Callers ask for these capabilities, never for a problem's concrete type.
package model

import (
	"math"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/random"
)

// MagnitudeLimit is the factor of 1 within which numbers must lie, so that their squares and sums stay finite.
const MagnitudeLimit = 1e100

// IsExtreme tells whether a column whose largest absolute value is size lies beyond that limit.
func IsExtreme(size float64) bool {
	return !(size <= MagnitudeLimit) || size > 0 && size < 1/MagnitudeLimit
}

// MaxParams is the most that a network or a softmax has, which are the largest models.
const MaxParams = 1000

// Problem is what every model offers.
type Problem interface {
	descent.Problem
	Params() []Param
	// Best is the lowest minimum, or nil where none is known.
	Best() *descent.Point
	// Spectrum is the curvature at Best, or its upper bound where there is no Best. It may be nil.
	Spectrum() *Spectrum
	// Goal is what a run that stands at params is judged by.
	Goal(params []float64) *Goal
	Shape() Shape
	// Steepest is the curvature that limits a proportional method's rate, or 0 where none is known.
	Steepest(m *descent.Method) (float64, LimitKind)
	// UsualRate is about the largest rate that works for a method without a limit.
	UsualRate(m *descent.Method) float64

	// Cost estimates the nanoseconds of one call of the Objective, and StepCost those of a whole step.
	Cost() float64
	StepCost(m *descent.Method) float64
	// Operations counts a step's arithmetic. Unlike a cost, it may decide a verdict, so it is never tuned to a machine.
	Operations(m *descent.Method) int
	Bytes() int
}

// Param says what a parameter is.
type Param struct {
	Role Role
	// Symbol is its letter, and Index its subscript or 0.
	Symbol string
	Index  int
	// Random is the range of a random start.
	Random [2]float64
}

// RandomStart draws each parameter from its range, and multiplies it by scale.
func RandomStart(p Problem, seed uint32, scale float64) (start []float64) {
	source := random.New(seed, random.StartStream)
	for _, param := range p.Params() {
		start = append(start, scale*source.Between(param.Random[0], param.Random[1])+0) // adding 0 turns −0 into 0
	}
	return start
}

// Role is a parameter's job. Its value picks the explanation in the worked step.
type Role string

// The roles.
const (
	Coordinate Role = "position"
	Intercept  Role = "intercept"
	Weight     Role = "weight"
)

// Shape is what holds for the whole of a loss surface.
type Shape struct {
	// Convex promises that every minimum is the lowest.
	Convex bool
	// FarCurvature bounds the curvature far from the minimum. Where it is small, steps have a greatest length.
	FarCurvature float64
	// Baseline is a loss that is no sign of trouble.
	Baseline float64
}

// Fitted is a model of a table.
type Fitted interface {
	Fit() *Fit
	// NeedsScaling tells that standardising the columns would make descent far easier.
	NeedsScaling() bool
	// Coefficients restates params in the data's own units.
	Coefficients(params []float64) []float64
	// Predictor returns the model's scores for some points, given as one slice per feature, at any parameters.
	Predictor(x [][]float64) func(params []float64, point int) float64
	// Accuracy is the share of training rows that params classify rightly, for a model of classes.
	Accuracy(params []float64) float64
	// TestLoss is the mean loss on the test rows, without any penalty.
	TestLoss(params []float64) float64
	// Sketch is a quick stand-in for the loss, true near the anchor. Sampled counts the rows behind it, or is 0 for all of them.
	Sketch(anchor []float64) (loss func(params []float64) float64, sampled int)
	// Reach is how far parameter j must move to change the scores by a typical amount.
	Reach(j int) float64
}

// Fit is what is known of a model and its table before any run.
type Fit struct {
	Loss *loss.Loss
	// Sets holds the table's row numbers for training, validation and the test.
	Sets [3][]int
	// Straight tells that the scores are linear in the features.
	Straight, Scaled bool
	// Lowest is the training loss that is reached, or neared for ever, and Guess that of one answer for every row.
	Lowest, Guess float64
	// BestValidation is the validation loss at the optimum, or the baseline where there is none.
	BestValidation float64
	// Condition is the condition number of the columns as they are, and Standardised as they would be.
	Condition, Standardised float64
	// Separable counts the rows that some boundary gets right while it gets none wrong. Their loss falls for ever.
	Separable int
	// Collinear tells that many different weights give the very same scores.
	Collinear bool
}

// Hilly is a problem that may have several minima.
type Hilly interface {
	// Minima are those found, lowest first.
	Minima() []descent.Point
	// IsLowest reports whether a minimum with this loss is as low as Best.
	IsLowest(loss float64) bool
	// GoalWithin is Goal, but follows the slope no further than reach.
	GoalWithin(params []float64, reach float64) *Goal
	// Region is the part worth looking at.
	Region() Box
}

// Box is a range for each of two parameters.
type Box [2][2]float64

// LimitKind says what a limit on the rate promises.
type LimitKind string

// The kinds of limit.
const (
	// Exact: every smaller rate converges and every larger one diverges.
	Exact LimitKind = "exact"
	// Guaranteed: every smaller rate is stable, and a larger one may be.
	Guaranteed LimitKind = "guaranteed"
	// Local: no larger rate can rest at the minimum, and a smaller one may still fail on the way there.
	Local LimitKind = "local"
)

// Spectrum holds the eigenvalues of a Hessian that are not zero, largest first, and their directions.
type Spectrum struct {
	Values     []float64
	Directions [][]float64
}

// Steepest is the largest curvature.
func (s *Spectrum) Steepest() float64 { return s.Values[0] }

// Flattest is the smallest curvature.
func (s *Spectrum) Flattest() float64 { return s.Values[len(s.Values)-1] }

// Condition is the condition number: how much steeper the valley is across than along.
func (s *Spectrum) Condition() float64 { return min(s.Steepest()/s.Flattest(), math.MaxFloat64) }

// SteepestAxis is the Hessian's largest diagonal entry: moving one parameter at a time meets no other curvature.
func (s *Spectrum) SteepestAxis() (steepest float64) {
	for j := range s.Directions[0] {
		diagonal := 0.0
		for k, direction := range s.Directions {
			diagonal += s.Values[k] * direction[j] * direction[j]
		}
		steepest = max(steepest, diagonal)
	}
	return steepest
}
