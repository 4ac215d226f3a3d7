package check

import "slices"

// Difference is one way in which a learner's program departs from plain full-batch descent.
type Difference string

// The bugs.
const (
	Sign               Difference = "sign"
	Sum                Difference = "sum"
	DividedByOneLess   Difference = "divided-by-n-1"
	DividedTwice       Difference = "divided-twice"
	Uneven             Difference = "uneven"
	InTurn             Difference = "in-turn"
	NoX                Difference = "no-x"
	Swapped            Difference = "swapped"
	FrozenIntercept    Difference = "frozen-intercept"
	NoSigmoid          Difference = "no-sigmoid"
	SigmoidTwice       Difference = "sigmoid-twice"
	Broadcast          Difference = "broadcast"
	NoReset            Difference = "no-reset"
	StaleGradient      Difference = "stale-gradient"
	Overwritten        Difference = "overwritten"
	RowLeftOut         Difference = "row-left-out"
	UpdateInside       Difference = "update-inside"
	PenalisedIntercept Difference = "penalised-intercept"
)

// The conventions.
const (
	Doubled         Difference = "doubled"
	PerRow          Difference = "per-row"
	NoIntercept     Difference = "no-intercept"
	Standardised    Difference = "standardised"
	SampleDeviation Difference = "sample-deviation"
	PenaltyOverN    Difference = "penalty-over-n"
	DefaultPenalty  Difference = "default-penalty"
)

// Sound changes to the method that the learner did not state.
const (
	Momentum  Difference = "momentum"
	Decay     Difference = "decay"
	MiniBatch Difference = "mini-batch"
	Penalty   Difference = "penalty"
	Centred   Difference = "centred"
	MinMax    Difference = "min-max"
)

// IsUnstated tells a change of method from the other conventions.
func (d Difference) IsUnstated() bool {
	return d == Momentum || d == Decay || d == MiniBatch || d == Penalty || d == Centred || d == MinMax
}

// IsConvention tells a sound way of doing it from a mistake.
func (d Difference) IsConvention() bool {
	return d == Doubled || d == PerRow || d == NoIntercept || d == Standardised || d == SampleDeviation || d == PenaltyOverN || d == DefaultPenalty || d.IsUnstated()
}

// bugs leaves out the conventions.
func bugs(differences []Difference) []Difference {
	return slices.DeleteFunc(slices.Clone(differences), Difference.IsConvention)
}

func sound(differences []Difference) bool { return !slices.ContainsFunc(differences, isBug) }

func isBug(d Difference) bool { return !d.IsConvention() }

// within tells that there are no differences but the allowed ones.
func within(differences []Difference, allowed ...Difference) bool {
	return !slices.ContainsFunc(differences, func(d Difference) bool { return !slices.Contains(allowed, d) })
}

// agree tells whether what is said of the first set, that it is sound or has these bugs, is true of the second too.
func agree(said, other []Difference) bool {
	return sound(said) == sound(other) && within(bugs(said), other...)
}
