package model

// Layered is a network. It has no exact optimum, so its runs are judged by the loss that it is known to reach.
type Layered interface {
	Fitted
	// Record is the best that a few well-tuned runs make of this network. They are run once, when first asked for.
	Record() Record
	// Roomier is the Record of a larger network that halves this one's loss, or nil if none is found.
	Roomier() *Record
	// Penalty is λ.
	Penalty() float64
	// Unpenalised is the Record of the same network without its L2 penalty.
	Unpenalised() Record
	// MissesPattern tells that even the Record errs alike on neighbouring rows, which noise would not make it do.
	MissesPattern() bool
	// Examine looks inside the network, at the start of a run and later on.
	Examine(start, later []float64) Health
	// TargetSize is the root mean square of a target that is an amount, and 0 for classes.
	TargetSize() float64
	// Span gives a layer's parameters as from…to−1. The first layer is 1.
	Span(layer int) (from, to int)
}

// Record is a loss that a network has been seen to reach.
type Record struct {
	// Hidden counts the units of each hidden layer.
	Hidden []int
	// Validation is 0 without validation rows.
	Loss, Validation float64
}

// Health is the state of a network's hidden units.
type Health struct {
	Layers []LayerHealth
	// Signal is the size of the error that reaches the first layer, as a share of that at the output.
	Signal float64
}

// LayerHealth counts the units of one hidden layer.
type LayerHealth struct {
	Units int
	// Alike is the largest group that started with the same weights and still has them, or 0.
	Alike int
	// Dead units are off on every training row.
	Dead, DeadAtStart int
	// Flat is the share of the units' sums that land where tanh or the sigmoid has all but levelled off.
	Flat float64
}
