package lesson

import (
	"context"
	"math"
	"net/url"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/number"
)

// trial is what measures look at: a run at one of its steps, and what the student did to get it.
type trial struct {
	*experiment.Outcome
	step int
	// tally counts the student's work with the tool: moves made, points moved, or right numbers or lines.
	tool  Tool
	tally int
	// nudged is the place in Nudges of the one in use.
	nudged int
	// sharpness is the one measure that costs enough to wait for its turn.
	sharpness func(step int) (float64, error)
}

func runTrial(ctx context.Context, bench *lab.Lab, query url.Values) (trial, error) {
	e, err := bench.Open(ctx, query)
	if err != nil {
		return trial{}, err
	}
	o, err := e.Run(ctx)
	if err != nil {
		return trial{}, err
	}
	return trial{Outcome: o, step: o.Run.Steps(), sharpness: func(step int) (float64, error) { return o.Sharpness(ctx, step) }}, nil
}

// measure reads one of the measures, and refuses one that this run does not have.
func (t trial) measure(name string) (float64, error) {
	m, ok := measures[name]
	switch {
	case !ok:
		return 0, refuse("lesson.unknown", name)
	case t.step < 0 || t.step > t.Run.Steps():
		return 0, i18n.Refuse("", "lesson.no_step", "Step", t.step, "Last", t.Run.Steps())
	case !m.applies(t):
		return 0, refuse("lesson.no_measure", name)
	}
	if m.work != nil {
		return m.work(t)
	}
	return m.read(t), nil
}

func (t trial) params() []float64 { return t.Run.Params(t.step) }

func (t trial) firstWeight() int {
	if hasData(t) {
		return t.Model.Intercepts()
	}
	return 1
}

// overflowed tells that the run took one more step than it records, to a number too large to hold.
func (t trial) overflowed() bool { return t.Run.Stopped == descent.Overflow }

func (t trial) loss() float64 {
	if t.overflowed() && t.step == t.Run.Steps() {
		return math.Inf(1)
	}
	return t.Run.Losses[t.step]
}

// never is the step of something that does not happen.
var never = math.Inf(1)

type measure struct {
	applies func(t trial) bool
	read    func(t trial) float64
	// work stands in for read where that can fail.
	work func(t trial) (float64, error)
	// word makes a value fit for a message. Without it, it is a plain number.
	word func(value float64) any
}

// measures is all that figures, readouts and goals can speak of. A readout or a goal labels one "measure.<name>".
var measures = map[string]measure{
	"alpha":     decimal(always, func(t trial) float64 { return t.Method.Alpha }),
	"beta":      decimal(hasBeta, func(t trial) float64 { return t.Method.Beta }),
	"limit":     decimal(hasLimit, func(t trial) float64 { return t.Limit.Alpha }),
	"condition": decimal(isRegression, func(t trial) float64 { return t.Fitted.Fit().Condition }),
	"size":      count(always, func(t trial) int { return t.Problem.Size() }),
	"rows":      count(hasData, func(t trial) int { return t.Problem.Rows() }),

	"loss":       decimal(always, trial.loss),
	"start_loss": decimal(always, func(t trial) float64 { return t.Run.Losses[0] }),
	"lowest":     decimal(hasMinimum, func(t trial) float64 { return t.Problem.Best().Loss }),
	"training":   decimal(hasData, trial.loss),
	"validation": decimal(hasValidation, func(t trial) float64 { return t.Run.Validation[t.step] }),
	"test":       decimal(hasTest, func(t trial) float64 { return t.Fitted.TestLoss(t.params()) }),

	"accuracy":            decimal(hasClasses, func(t trial) float64 { return percent(t.Fitted.Accuracy(t.params())) }),
	"validation_accuracy": decimal(hasValidationClasses, validationAccuracy),

	"sharpness": {applies: hasLayers, work: sharpness},
	"edge":      decimal(hasEdge, func(t trial) float64 { return t.Method.Stability() / t.Method.Rate(t.step) }),

	"weight":         decimal(isDeep, func(t trial) float64 { return t.params()[explain.Chosen(t.Experiment)] }), // the one that param names
	"units":          count(hasLayers, units),
	"dead":           count(hasLayers, deadUnits),
	"first_gradient": decimal(isDeep, func(t trial) float64 { return t.layerGradients()[0] }),
	"last_gradient":  decimal(isDeep, func(t trial) float64 { return t.layerGradients()[len(t.Hidden)] }),

	"squares_sum":   decimal(isRegression, func(t trial) float64 { return 2 * t.mean(loss.Squared) * float64(t.Problem.Rows()) }),
	"absolute_sum":  decimal(isRegression, func(t trial) float64 { return t.mean(loss.Absolute) * float64(t.Problem.Rows()) }),
	"squares_mean":  decimal(isRegression, func(t trial) float64 { return t.mean(loss.Squared) }),
	"absolute_mean": decimal(isRegression, func(t trial) float64 { return t.mean(loss.Absolute) }),

	// b and w are as descent moves them; on a surface, b is x. The intercept and the slope are in the data's own units.
	"b":              decimal(hasB, func(t trial) float64 { return t.params()[0] }),
	"w":              decimal(hasWeight, func(t trial) float64 { return t.params()[t.firstWeight()] }),
	"intercept":      decimal(hasIntercept, func(t trial) float64 { return t.Coefficients(t.params())[0] }),
	"slope":          decimal(hasSlope, func(t trial) float64 { return t.Coefficients(t.params())[t.firstWeight()] }),
	"best_intercept": decimal(hasBestIntercept, func(t trial) float64 { return t.bestCoefficient(0) }),
	"best_slope":     decimal(hasBestFit, func(t trial) float64 { return t.bestCoefficient(t.firstWeight()) }),
	"gradient":       decimal(always, gradient),
	"stride":         decimal(hasMoved, func(t trial) float64 { return floats.Distance(t.params(), t.Run.Params(t.step-1), 2) }),
	"growth":         decimal(hasEarlierPass, growth),

	"nudge":     decimal(hasOneParameter, trial.nudge),
	"rise":      decimal(hasOneParameter, trial.rise),
	"ratio":     decimal(hasOneParameter, trial.ratio),
	"gap":       decimal(hasOneParameter, func(t trial) float64 { return math.Abs(t.ratio() - gradient(t)) }),
	"steepness": decimal(hasOneParameter, func(t trial) float64 { return tidy(math.Abs(gradient(t))) }),

	"steps":           count(always, func(t trial) int { return t.Run.Steps() }),
	"arrived":         openCount(arrived),
	"evaluations":     openCount(func(t trial) float64 { return effort(t) + 1 }), // with the start's own, as a grid counts
	"effort":          openCount(effort),
	"rises":           count(always, rises),
	"best_validation": count(hasValidation, func(t trial) int { return t.Run.BestValidation() }),

	"grid_side":   count(always, func(t trial) int { return t.Display.Grid }),
	"grid_points": openCount(gridPoints),
	"grid_time":   {applies: always, read: gridPoints, word: func(points float64) any { return explain.GridTime(math.Log10(points)) }},

	"moves":   tallyOf(Walk),
	"moved":   tallyOf(Outlier),
	"cells":   tallyOf(Worksheet),
	"printed": tallyOf(Program),
}

func always(trial) bool                 { return true }
func hasBeta(t trial) bool              { return t.Method.Optimizer.Uses("beta") }
func hasLimit(t trial) bool             { return t.Limit != nil }
func hasData(t trial) bool              { return t.Fitted != nil }
func isRegression(t trial) bool         { return t.Regression != nil }
func isDeep(t trial) bool               { return t.IsDeep() }
func hasClasses(t trial) bool           { return t.Classifies() }
func hasMinimum(t trial) bool           { return t.Problem.Best() != nil }
func hasBestFit(t trial) bool           { return hasSlope(t) && hasMinimum(t) }
func hasValidation(t trial) bool        { return t.Run.Validation != nil }
func hasValidationClasses(t trial) bool { return hasValidation(t) && hasClasses(t) }
func hasTest(t trial) bool              { return hasData(t) && len(t.Fitted.Fit().Sets[2]) > 0 }
func hasWeight(t trial) bool            { return t.Network == nil && t.Problem.Size() > t.firstWeight() }
func hasSlope(t trial) bool             { return hasData(t) && hasWeight(t) }
func hasB(t trial) bool                 { return t.Network == nil && t.firstWeight() == 1 }
func hasIntercept(t trial) bool         { return hasData(t) && hasB(t) }
func hasBestIntercept(t trial) bool     { return hasIntercept(t) && hasMinimum(t) }
func hasMoved(t trial) bool             { return t.step > 0 }
func hasEarlierPass(t trial) bool       { return hasWeight(t) && t.step >= t.Run.Pass }
func hasEdge(t trial) bool {
	return t.Method.Optimizer.Stride == optim.Proportional && !t.Method.InTurn
}

// hasLayers holds too for a model that the student may give layers, so that a goal is judged with or without them.
func hasLayers(t trial) bool { return isDeep(t) || hasData(t) && t.Display.Shows("hidden") }

func decimal(applies func(trial) bool, read func(trial) float64) measure {
	return measure{applies: applies, read: read}
}

func count(applies func(trial) bool, read func(trial) int) measure {
	return measure{applies: applies, read: func(t trial) float64 { return float64(read(t)) }, word: wordCount}
}

// openCount is a count that may be never, or too large for an int.
func openCount(read func(trial) float64) measure {
	return measure{applies: always, read: read, word: wordCount}
}

func tallyOf(tool Tool) measure {
	return count(func(t trial) bool { return t.tool == tool }, func(t trial) int { return t.tally })
}

func wordCount(value float64) any {
	switch {
	case value == never:
		return i18n.M("course.never")
	case value > 1e6:
		return number.ShowDigits(value, 2)
	}
	return int(value)
}

// worded gives a value to that many digits, or to the lab's usual four for 0.
func (m measure) worded(value float64, digits int) any {
	switch {
	case m.word != nil:
		return m.word(value)
	case digits > 0:
		return number.ShowDigits(value, digits)
	}
	return value
}

// say is worded for a number that stands alone.
func (m measure) say(l *i18n.Lang, value float64) string {
	return l.T("course.value", "Value", m.worded(value, 0))
}

func (t trial) mean(l *loss.Loss) float64 {
	return t.Regression.Train.Mean(l, 0)(t.params(), nil)
}

// bestCoefficient drops the rounding error from an exact 0.
func (t trial) bestCoefficient(j int) float64 {
	value, _ := strconv.ParseFloat(strconv.FormatFloat(t.Coefficients(t.Problem.Best().Params)[j], 'f', 9, 64), 64)
	return value
}

func arrived(t trial) float64 {
	if t.Verdict != diagnose.Converged {
		return never
	}
	return float64(t.Arrived)
}

// effort counts the evaluations that converging took.
func effort(t trial) float64 {
	if arrived(t) == never {
		return never
	}
	return float64(t.Run.Evaluations(t.Arrived))
}

// sharpness is infinite where the numbers have overflowed, so that such a run meets no upper bound.
func sharpness(t trial) (float64, error) {
	value, err := t.sharpness(t.step)
	if err != nil || math.IsNaN(value) || math.IsInf(t.loss(), 1) {
		return math.Inf(1), err
	}
	return value, nil
}

// rises counts the steps that made the loss worse by more than rounding.
func rises(t trial) (steps int) {
	if t.overflowed() {
		steps++
	}
	for step, loss := range t.Run.Losses[1:] {
		if loss > t.Run.Losses[step]*(1+1e-12) {
			steps++
		}
	}
	return steps
}

func gradient(t trial) float64 {
	s := t.Run.From(t.step)
	s.Advance()
	return s.Gradient[0]
}

// growth is how many times larger the weight is than one pass earlier.
func growth(t trial) float64 {
	return math.Abs(t.params()[t.firstWeight()] / t.Run.Params(t.step - t.Run.Pass)[t.firstWeight()])
}

func gridPoints(t trial) float64 { return math.Pow(float64(t.Display.Grid), float64(t.Problem.Size())) }
