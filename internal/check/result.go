package check

import (
	"slices"

	"downhill/internal/experiment"
)

// Outcome is the short answer.
type Outcome string

// The outcomes.
const (
	Correct     Outcome = "correct"
	Differs     Outcome = "differs"
	Arrived     Outcome = "arrived" // at the minimum, with too little of the way there to judge the steps
	Tied        Outcome = "tied"    // on this data a sound program and a faulty one print the very same numbers
	Unclear     Outcome = "unclear" // the lines show too little
	Unexplained Outcome = "unexplained"
)

// Result is what the output shows.
type Result struct {
	Outcome     Outcome
	Differences []Difference
	// Value is the number that goes with an unstated difference: β, the decay, the rows in a batch or λ.
	Value float64
	// Ties are other explanations that give the very same numbers on this problem.
	// Rivals are those that more digits could rule out.
	Ties, Rivals [][]Difference
	// MayBeRight tells that a sound program prints the lines, however little they show.
	MayBeRight bool

	// Points are the numbers read, of which there are none in an output of nan. Unchecked tells that more followed.
	Points    []Point
	Shows     Shown
	Unchecked bool
	// Chaotic tells that nothing fits where even correct programs would differ, and TurnsChaotic that this is why the rest is unchecked.
	Chaotic, TurnsChaotic bool
	// Unlabelled tells that only their place says what the numbers are, and Numbered that each came with its step.
	Unlabelled, Numbered bool
	// Undated tells of a final answer that comes without its number of passes.
	Undated bool
	// Start is the start that was assumed, where the lines do not show it and it was not left free.
	Start []float64
	// Every counts the passes between points where that was deduced and is more than 1.
	Every int
	// FirstNumber is what the learner calls step 0 of the right run.
	FirstNumber int

	// Wrong is the first point that correct code would not print, if there is one.
	Wrong *Wrong
	// Path is the points as parameters of the RightRun, or nil where they do not show them all.
	Path []Point
	// RightLosses are what correct code prints in place of each loss, in the same Measure.
	RightLosses []float64
	Measure     Measure
	// right turns the experiment into the correct program. It is nil for the experiment's own method.
	right experiment.Changes
	// contests tells that some program prints the lines, however little they show, and that it is sound or prints every parameter.
	contests bool
	// tired tells that the rarer programs were not tried.
	tired bool

	// BrokenLine is the first line with nan or inf, or 0, and NaNCause is why, or "" if that is not known.
	// Overflowed tells that the steps before it lead there.
	BrokenLine int
	NaNCause   Cause
	Overflowed bool
	// NegativeLog tells that the program was warned of the logarithm of a negative number.
	NegativeLog bool
	// DoubledLimit is the limit on α for a loss without the ½, where that alone would explain an overflow.
	DoubledLimit float64
	// TooLarge tells that the steps do not settle at this α, and Limit is the largest stable α if it is known.
	TooLarge bool
	Limit    float64
	// HalvedLimit is the limit for a loss without the ½, where the lines do not tell which loss it is.
	HalvedLimit float64
	// OtherAlpha is a learning rate at which correct code prints the same, or 0.
	OtherAlpha float64
	// Hurried tells that time ran out before every explanation of an unexplained output was tried.
	Hurried bool
	// NegativeLoss is the first line of losses that are all below 0, or 0.
	NegativeLoss int
	// AgainstPlain tells that the experiment's own method did not match, and plain descent was the standard.
	AgainstPlain bool
}

// Wrong is an index of Points with the values that belong there.
type Wrong struct {
	Index    int
	Expected []float64
}

// Explained tells whether the output is that of a known program.
func (r *Result) Explained() bool { return r.Outcome != Unclear && r.Outcome != Unexplained }

// Sound tells that nothing in the learner's steps needs to change.
func (r *Result) Sound() bool {
	return (r.Outcome == Correct || r.Outcome == Differs) && sound(r.Differences)
}

// Faulty tells that a bug was found. Where the lines cannot decide, a result is neither sound nor faulty.
func (r *Result) Faulty() bool { return !sound(r.Differences) }

func (r *Result) last() Point { return r.Points[len(r.Points)-1] }

// outlasts tells of parameters that no program prints, and that go on after the other reading's lines end.
func (r *Result) outlasts(other *Result) bool {
	return r.Outcome == Unexplained && r.Shows == Parameters && len(r.Points) > len(other.Points)+1
}

// take records what was read.
func (r *Result) take(t *trace) {
	r.Points, r.Shows, r.Unchecked, r.Unlabelled, r.Numbered = slices.Clone(t.points), t.shows, t.cut, t.footing != labelled, t.counts != nil
}
