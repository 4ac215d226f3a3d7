package insight

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/chart"
	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/kernel"
	"downhill/internal/number"
)

// Parts is a step taken apart. Each arrow is a change in the two parameters on show. A step with no move has only its Note.
type Parts struct {
	Move chart.Series `json:"move,omitempty"`
	// Downhill is the gradient's share of the Move. Where the gradient does not set the move's length, it only points the way.
	Downhill chart.Series `json:"downhill,omitempty"`
	// Carried is the share of earlier steps. With Downhill it adds up to the Move.
	Carried chart.Series `json:"carried,omitempty"`
	// Fan is Downhill as other batches would have it, and Whole as all the rows would.
	Fan   []chart.Series `json:"fan,omitempty"`
	Whole chart.Series   `json:"whole,omitempty"`
	// Trials are the points that a line search turned down, the last one last: the two parameters on show and the loss.
	Trials []Trial `json:"trials,omitempty"`
	// Rates are an adaptive method's own for the two parameters.
	Rates []string `json:"rates,omitempty"`
	Note  string   `json:"note"`
}

// Trial is a point tried, with the rate that led to it.
type Trial struct {
	At    chart.Series `json:"at"`
	Label string       `json:"label"`
}

const mostInFan, mostTrials = 15, 6

type dissection struct {
	*experiment.Outcome
	lang  *i18n.Lang
	move  *descent.Move
	parts *Parts
	notes []string
}

func partsOf(l *i18n.Lang, o *experiment.Outcome, move *descent.Move) *Parts {
	if move.From == o.Run.Steps() {
		return &Parts{Note: l.T("insight.last_step")}
	}
	d := &dissection{Outcome: o, lang: l, move: move, parts: &Parts{}}
	d.parts.Move = d.arrow(-move.Alpha, move.Direction)
	// The gradient, times this, is drawn as Downhill.
	scale := -length(d.parts.Move) / length(d.arrow(1, move.Gradient))
	switch optimizer := o.Method.Optimizer; {
	case optimizer.Searches && (move.Alpha == 0 || kernel.Largest(move.Direction) == 0):
		d.note("insight.no_search")
	case optimizer.Searches:
		d.addTrials()
	case optimizer.Stride == optim.Shrinking || optimizer.Stride == optim.Rescaled:
		d.addRates()
	case optimizer.Stride == optim.FixedLength:
		d.note("insight.fixed", "Length", move.Alpha)
	case optimizer.UsesHessian:
		d.note("insight.curved")
	case len(move.StateBefore) > 0:
		scale = d.addCarried()
	case o.Method.InTurn:
		d.note("insight.in_turn")
	case slices.Equal(move.Gradient, move.Clipped):
		d.note("insight.plain")
	}
	if !slices.Equal(move.Gradient, move.Clipped) {
		d.note("insight.clipped", "Length", floats.Norm(move.Gradient, 2), "Clip", o.Method.Clip)
	}
	if !number.Finite(scale) { // the gradient has nothing along these two parameters
		scale = -move.Alpha
	}
	d.parts.Downhill = d.arrow(scale, move.Gradient)
	if move.Batch != nil && !o.Method.InTurn {
		d.addFan(scale)
	}
	d.parts.Note = strings.Join(d.notes, " ")
	return d.parts
}

func length(arrow chart.Series) float64 { return math.Hypot(arrow[0], arrow[1]) }

func (d *dissection) arrow(scale float64, vector []float64) chart.Series {
	return chart.Series{scale * vector[d.Display.Axes[0]], scale * vector[d.Display.Axes[1]]}
}

func (d *dissection) note(id string, pairs ...any) { d.notes = append(d.notes, d.lang.T(id, pairs...)) }

// addCarried finds the move that level ground would have allowed, and returns the multiple of the gradient that is the rest.
func (d *dissection) addCarried() (scale float64) {
	size := len(d.move.Before)
	direct := func(gradient, state []float64) []float64 {
		direction := make([]float64, size)
		d.Method.Optimizer.Direct(direction, &optim.Step{
			Params: d.move.Before, Gradient: gradient, State: slices.Collect(slices.Chunk(state, size)), Beta: d.Method.Beta, Number: d.move.From + 1,
		})
		return direction
	}
	carried := direct(make([]float64, size), slices.Clone(d.move.StateBefore))
	pushed := direct(d.move.Clipped, make([]float64, len(d.move.StateBefore)))
	d.parts.Carried = d.arrow(-d.move.Alpha, carried)
	if kernel.Largest(carried) == 0 {
		d.note("insight.nothing_carried")
	} else {
		d.note("insight.carried")
	}
	return -d.move.Alpha * floats.Norm(pushed, 2) / floats.Norm(d.move.Gradient, 2)
}

func (d *dissection) addRates() {
	for _, j := range slices.Compact(slices.Clone(d.Display.Axes)) {
		symbol := explain.Symbol(d.Problem.Params()[j])
		d.parts.Rates = append(d.parts.Rates, d.lang.T("insight.rate", "Symbol", symbol, "Rate", number.ShowDigits(d.ownRate(j), 3)))
	}
	if d.Method.Optimizer.Uses("beta") {
		d.note("insight.adaptive_mean")
	} else {
		d.note("insight.adaptive")
	}
	if slices.ContainsFunc(d.Display.Axes, func(j int) bool { return d.Method.DecayOf(d.Problem, j) > 0 }) {
		d.note("insight.decay")
	}
}

// ownRate is how far parameter j would move for a gradient, or a mean gradient, of 1, given what the optimiser has seen.
func (d *dissection) ownRate(j int) float64 {
	optimizer, size := d.Method.Optimizer, len(d.move.Before)
	values := map[string]float64{"g": 1, "step": float64(d.move.From + 1), "beta2": d.Method.Beta2, "epsilon": optimizer.Epsilon}
	valueOf, remembered := func(name string) float64 { return values[name] }, optimizer.Remembered()
	for i, v := range remembered {
		values[v.Name] = d.move.StateBefore[i*size+j]
	}
	for _, e := range optimizer.Equations {
		switch i := slices.Index(remembered, e.Variable); {
		case i >= 0:
			values[e.Name] = d.move.StateAfter[i*size+j]
		case e.Value.Uses("mean"):
			values[e.Name] = 1
		default:
			values[e.Name] = e.Value.At(valueOf)
		}
	}
	return d.move.Alpha * optimizer.Direction.At(valueOf)
}

func (d *dissection) addTrials() {
	objective, first := d.Problem.Objective(), d.Method.Rate(d.move.From)
	point, halvings := make([]float64, len(d.move.Before)), int(math.Round(math.Log2(first/d.move.Alpha)))
	for k := max(0, halvings-mostTrials); k < halvings; k++ {
		rate := math.Ldexp(first, -k)
		floats.AddScaledTo(point, d.move.Before, -rate, d.move.Clipped)
		d.parts.Trials = append(d.parts.Trials, Trial{append(d.arrow(1, point), objective(point, nil)), "t = " + number.ShowDigits(rate, 3)})
	}
	switch halvings {
	case 0:
		d.note("insight.first_trial", "Rate", first)
	case optim.MostHalvings:
		d.note("insight.no_trial", "Count", halvings)
	default:
		d.note("insight.trials", "Count", halvings, "First", first, "Rate", d.move.Alpha)
	}
}

func (d *dissection) addFan(scale float64) {
	whole, others := descent.Fan(d.Problem, &d.Method, d.move.From, d.move.Before, mostInFan)
	d.parts.Whole = d.arrow(scale, whole)
	for _, gradient := range others {
		d.parts.Fan = append(d.parts.Fan, d.arrow(scale, gradient))
	}
	d.note("insight.fan")
}
