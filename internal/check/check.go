// Package check reads what a learner's own descent printed, and finds the program that prints it.
// No code of theirs is run. Start reading at Check.
package check

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/model"
)

// MaxBytes is the longest output accepted.
const MaxBytes = 1 << 20

const (
	// budget is the estimated nanoseconds that one search may take.
	budget = 4e8
	// fewPoints are checked when all of them would take too long.
	fewPoints = 10
)

// patience ends a search by the clock, where the estimate is far too low or the machine is very busy.
var patience = 4 * time.Duration(budget)

// ErrSource refuses a program that was sent in place of its output.
var ErrSource = i18n.Refuse("output", "check.refuse.source")

// Check judges the output against the experiment's data and learning rate.
func Check(ctx context.Context, bench *lab.Lab, e *experiment.Experiment, output string) (*Result, error) {
	if e.Network != nil {
		return nil, i18n.Refuse(networkSetting(e), "check.refuse.network")
	}
	// A line of one digit takes most, and headOf bounds the number of lines.
	const bytesPerByte, programBytes, mostBytes = 500, 8 << 20, 64 << 20
	if err := bench.Budget.Hold(ctx, "output", bench.Budget.AtMost(ctx, min(programBytes+bytesPerByte*int64(len(output)), mostBytes))); err != nil {
		return nil, err
	}
	read, err := lab.Rationed(ctx, bench, 1000*float64(min(len(output), MaxBytes/2)), func() (*reading, error) {
		return readOrRefuse(output, e)
	})
	if err != nil {
		return nil, err
	}
	result, err := judge(ctx, bench, e, read)
	if err != nil {
		return nil, err
	}
	if len(result.Points) == 1 && result.Explained() && read.beforeFinal != nil {
		if err := judgeOtherAnswer(ctx, bench, e, read.beforeFinal(), result); err != nil {
			return nil, err
		}
	}
	isItsRate := func(rate float64) bool { return math.Abs(rate-result.OtherAlpha) < 1e-9*rate }
	if result.Faulty() && result.OtherAlpha > 0 && slices.ContainsFunc(read.statedRates(), isItsRate) { // correct code, run at another α
		result.Outcome, result.Differences, result.Ties, result.Rivals = Unexplained, []Difference{}, nil, nil
	}
	result.NegativeLoss = read.negativeLoss
	return result, nil
}

// judgeOtherAnswer refuses an output whose earlier answer does not get the verdict of its last.
func judgeOtherAnswer(ctx context.Context, bench *lab.Lab, e *experiment.Experiment, earlier *reading, last *Result) error {
	if len(earlier.kinds()) > 0 && earlier.beforeFinal == nil {
		earlier.date(statedSteps(e))
		other, err := judge(ctx, bench, e, earlier)
		if err != nil && !isRefusal(err) || err == nil && other.Explained() && other.Outcome != Tied && slices.Equal(bugs(other.Differences), bugs(last.Differences)) {
			return err
		}
	}
	return i18n.Refuse("output", "check.refuse.two_answers")
}

func judge(ctx context.Context, bench *lab.Lab, e *experiment.Experiment, read *reading) (own *Result, err error) {
	if !isPlain(e) {
		if own, err = againstOwnMethod(ctx, e, read); err != nil || own != nil && own.Outcome == Correct {
			return own, err
		}
	}
	result, err := lab.Rationed(ctx, bench, likelyCost(e.Problem, read), func() (*Result, error) { return againstPlain(ctx, e, read) })
	if own != nil && (isRefusal(err) || err == nil && !result.Explained()) {
		return own, nil
	}
	return result, err
}

// networkSetting is the one that makes the model a network. Its parameters follow none of the programs here.
func networkSetting(e *experiment.Experiment) string {
	if e.IsDeep() {
		return "hidden"
	}
	return "model"
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*i18n.Refusal](err)
	return refused
}

func readOrRefuse(output string, e *experiment.Experiment) (*reading, error) {
	switch {
	case len(output) > MaxBytes:
		return nil, i18n.Refuse("output", "check.refuse.size", "Limit", MaxBytes>>20)
	case strings.TrimSpace(output) == "":
		return nil, i18n.Refuse("output", "check.refuse.empty")
	case isSource(output):
		return nil, ErrSource
	}
	size := e.Problem.Size()
	r := read(output, shape{size, size > 1 && e.Problem.Params()[0].Role == model.Intercept, e.Regression == nil})
	if len(r.kinds()) == 0 && r.broken == nil {
		if r.negativeLoss > 0 {
			return nil, i18n.Refuse("output", "check.note.negative", "Line", r.negativeLoss)
		}
		return nil, i18n.Refuse("output", "check.refuse.no_lines")
	}
	r.date(statedSteps(e))
	return r, nil
}

// statedSteps is the number of passes that the learner gave, or 0.
func statedSteps(e *experiment.Experiment) int {
	if !e.Query.Has("steps") {
		return 0
	}
	return e.Method.Steps
}

// likelyCost estimates the nanoseconds of a search, so that a small one need not queue.
func likelyCost(problem model.Problem, r *reading) float64 {
	const programs, unprinted, perCell = 100, 100, 15
	passes := 0
	for _, t := range slices.Concat(r.kinds()...) {
		if t.counts == nil {
			passes += len(t.points) + unprinted
		} else {
			passes += t.counts[len(t.counts)-1] + unprinted
		}
	}
	return min(budget, programs*float64(passes)*(problem.Cost()+perCell*float64(problem.Rows()*problem.Size())))
}

// againstPlain gives the result of the first kind of reading whose steps some program takes, or else of the first that can be read.
func againstPlain(ctx context.Context, e *experiment.Experiment, r *reading) (*Result, error) {
	var first *Result
	var firstTraces []*trace
	var refusal error
	var contested, suspected bool
	for _, traces := range r.kinds() {
		result, err := searchAll(ctx, e, traces, r.broken)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			refusal = cmp.Or(refusal, err)
		case result.Faulty() && (result.Shows == Weights || result.Unlabelled) && contested: // the same numbers may be the losses of correct code, or a column of a path
		case result.Sound() && suspected: // only faulty programs print the whole path
		case result.Sound() && result.Shows == Weights && first != nil && first.Shows == Parameters && first.contests: // a part cannot show more than the whole
		case result.Faulty() && result.Shows == Losses && first != nil && first.outlasts(result): // the bug does not explain how the parameters go on
		case result.Explained():
			return result, nil
		case result.Rivals != nil:
			return settled(ctx, e, r, result), ctx.Err()
		case first == nil, first.Outcome == Unexplained && result.MayBeRight:
			first, firstTraces = result, traces
		}
		if err == nil && result.contests {
			contested, suspected = true, suspected || !result.MayBeRight
		}
	}
	if first == nil && r.broken != nil {
		s, stop := newSearch(ctx, e, nil)
		defer stop()
		first = &Result{Outcome: Unclear, Differences: []Difference{}}
		if e.Method.HasPlainSteps() {
			s.explainBreak(r.broken, nil, first, statedSteps(e))
		}
		s.allowForDoubled(first)
		first.BrokenLine = r.broken.line
	}
	if first == nil {
		return nil, refusal
	}
	if first.tired && first.Outcome == Unexplained && first.OtherAlpha == 0 && !contested {
		if result, _ := searchOnce(ctx, e, firstTraces, r.broken, true); result != nil && result.Explained() {
			first = result
		}
	}
	return first, ctx.Err()
}

// settled lets the numbers beside a reading choose among its rivals: the losses beside a path, as they often have more digits,
// or the weights beside losses. No other reading can settle what this one leaves open.
func settled(ctx context.Context, e *experiment.Experiment, r *reading, open *Result) *Result {
	var beside []*trace
	if open.Shows == Parameters && len(open.Points) > 1 {
		beside = r.lossesBeside()
	} else if open.Shows == Losses && !open.Unlabelled {
		beside = r.weights
	}
	if len(beside) > 0 {
		result, err := searchAll(ctx, e, beside, r.broken)
		if err == nil && result.Explained() && slices.ContainsFunc(open.Rivals, func(rival []Difference) bool { return slices.Equal(rival, result.Differences) }) {
			return result
		}
	}
	return open
}

// searchAll searches all the lines, and failing that the first few.
func searchAll(ctx context.Context, e *experiment.Experiment, traces []*trace, broken *breakage) (*Result, error) {
	result, err := searchOnce(ctx, e, traces, broken, false)
	if result == nil && err == nil && slices.ContainsFunc(traces, func(t *trace) bool { return len(t.points) > fewPoints }) {
		var heads []*trace
		for _, t := range traces {
			heads = append(heads, t.head(fewPoints))
		}
		result, err = searchOnce(ctx, e, heads, nil, false)
	}
	if result == nil && err == nil && len(traces[0].points) == 1 { // the minimum can be recognised without the run
		var undated []*trace
		for _, t := range traces {
			undated = append(undated, &trace{points: t.points, shows: t.shows, footing: t.footing})
		}
		if result, err = searchOnce(ctx, e, undated, broken, false); result != nil && !result.Explained() {
			result = nil
		}
	}
	if result == nil && err == nil {
		return nil, i18n.Refuse("output", "check.refuse.work")
	}
	return result, err
}

func newSearch(ctx context.Context, e *experiment.Experiment, traces []*trace) (*search, context.CancelFunc) {
	ctx, stop := context.WithTimeout(ctx, patience)
	s := &search{imitator: newImitator(ctx, e.Problem, e.Method.Alpha, budget), traces: traces, starts: [][]float64{e.Method.Start}, followed: map[*trace]int{}}
	if largest(e.Method.Start) > 0 {
		s.starts = append(s.starts, make([]float64, s.size))
	}
	if !e.Method.Optimizer.IsPlain() { // it keeps old gradients on purpose
		s.without(NoReset)
	}
	if !isPlain(e) { // a method that was stated is not swapped for another
		s.without(Momentum, Decay, MiniBatch)
	}
	return s, stop
}

// searchOnce judges the traces. It gives nil if the work or the time runs out.
func searchOnce(ctx context.Context, e *experiment.Experiment, traces []*trace, broken *breakage, thorough bool) (*Result, error) {
	s, stop := newSearch(ctx, e, traces)
	defer stop()
	s.thorough = thorough
	guesses, decided := s.run()
	if !decided {
		return nil, nil
	}
	hurried := s.spent()
	s.ctx, stop = context.WithTimeout(ctx, patience)
	defer stop()
	if s.budget = budget; guesses != nil {
		s.budget *= 2
	}
	result, g := s.conclude(guesses)
	if guesses != nil && s.spent() {
		return nil, nil // a rival that was not tried would look ruled out
	}
	result.MayBeRight = slices.ContainsFunc(guesses, func(g *guess) bool { return g.bugs == 0 })
	if !s.isRead(g.trace, result) {
		return nil, i18n.Refuse("output", "check.refuse.which")
	}
	s.budget, result.Hurried = budget/4, hurried && result.Outcome == Unexplained
	result.contests = result.MayBeRight || slices.ContainsFunc(guesses, (*guess).isPath)
	result.TurnsChaotic, result.tired = s.chaotic, s.tired && !hurried
	s.describe(g, result)
	s.explainBreak(broken, g, result, statedSteps(e))
	s.allowForDoubled(result)
	if !isPlain(e) {
		result.allowFor(&e.Method)
	}
	if result.Differences == nil {
		result.Differences = []Difference{}
	}
	return result, nil
}
