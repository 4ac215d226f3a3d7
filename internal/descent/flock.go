package descent

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"

	"downhill/internal/descent/optim"
)

// ManyObjective is an Objective at many points. Params and gradient hold the first parameter of every point,
// then the second, and so on. Losses may be nil.
type ManyObjective = func(params, gradient, losses []float64)

// Abreast is a problem that is quicker to evaluate at many points at once, to the same digits.
type Abreast interface {
	// ManyObjective serves up to so many points. It is nil where it would gain nothing.
	ManyObjective(most int) ManyObjective
}

// Gather fills in the numbers of point i from a vector of many points, and returns them.
func Gather(point, many []float64, i int) []float64 {
	for j, count := 0, len(many)/max(1, len(point)); j < len(point); j++ {
		point[j] = many[j*count+i]
	}
	return point
}

// Scatter is the reverse of Gather.
func Scatter(many, point []float64, i int) {
	for j, value := range point {
		many[j*(len(many)/len(point))+i] = value
	}
}

// GoesAbreast tells whether a Flock can hold more than one run of the method.
func GoesAbreast(p Problem, m *Method) bool {
	abreast, ok := p.(Abreast)
	return ok && !m.Optimizer.NeedsAllRows() && !m.InTurn && m.Earlier == nil && abreast.ManyObjective(1) != nil && newBatches(p, m) == nil
}

// Entry is what sets one run of a Flock apart.
type Entry struct {
	Start []float64
	Alpha float64
}

// Flock takes the steps of many runs as those of one long vector of parameters. Each run takes the very steps
// that it would take alone. It heeds no stop rule.
type Flock struct {
	// Step has the parameters and the optimiser's state, laid out as for a ManyObjective.
	*optim.Step
	// Slopes and Losses are those at Params.
	Slopes, Losses []float64
	// Entries numbers the runs that are left.
	Entries []int

	// one is the run itself where runs cannot go abreast, and otherwise room to look at any of them.
	one                      *Stepper
	objective                ManyObjective
	alphas, rates, direction []float64
	// factors are the schedule's and the warm-up's in the rates.
	factors [2]float64
}

// NewFlock stands at the starts. It takes one entry, or more if the method GoesAbreast.
func NewFlock(p Problem, method *Method, entries []Entry) *Flock {
	m, count := *method, len(entries)
	m.Alpha = entries[0].Alpha
	f := &Flock{one: newStepper(p, &m, 0, entries[0].Start, nil), Entries: make([]int, count), Losses: make([]float64, count)}
	if count == 1 {
		f.Step, f.Slopes = &f.one.Step, f.one.slope
		if f.Losses[0] = f.one.Loss; f.Slopes == nil {
			f.Slopes = f.one.Gradient // the last step's stands in
		}
		return f
	}
	m.Alpha = 1
	vector := func() []float64 { return make([]float64, count*p.Size()) }
	f.Step = &optim.Step{Params: vector(), Beta: m.Beta, Beta2: m.Beta2}
	f.Slopes, f.direction, f.objective = vector(), vector(), p.(Abreast).ManyObjective(count)
	for range f.one.State {
		f.State = append(f.State, vector())
	}
	for _, decay := range f.one.WeightDecay {
		f.WeightDecay = append(f.WeightDecay, slices.Repeat([]float64{decay}, count)...)
	}
	for i, entry := range entries {
		Scatter(f.Params, entry.Start, i)
		f.Entries[i], f.alphas = i, append(f.alphas, entry.Alpha)
	}
	f.objective(f.Params, f.Slopes, f.Losses)
	return f
}

// Advance is Stepper.Advance for every run. Losses are left as they were unless they are to be measured.
func (f *Flock) Advance(measure bool) {
	if f.objective == nil {
		f.one.Advance()
		f.Losses[0] = f.one.Loss
		return
	}
	m, count := f.one.Method, len(f.Entries)
	factors := [2]float64{1, m.Warmth(f.Number)}
	if m.Schedule.Equation != nil {
		factors[0] = m.WarmRate(f.Number)
	}
	if factors != f.factors || len(f.rates) != count {
		f.factors, f.rates = factors, f.rates[:0]
		for _, alpha := range f.alphas {
			f.rates = append(f.rates, alpha*factors[0]*factors[1])
		}
	}
	if f.Gradient = f.Slopes; m.Clip > 0 {
		f.clip()
	}
	f.Number++
	m.Optimizer.Direct(f.direction[:len(f.Params)], f.Step)
	for from := 0; from < len(f.Params); from += count {
		params, direction := f.Params[from:][:count], f.direction[from:][:count]
		f64.Mul(direction, direction, f.rates)
		f64.Sub(params, params, direction)
	}
	if measure {
		f.objective(f.Params, f.Slopes, f.Losses)
	} else {
		f.objective(f.Params, f.Slopes, nil)
	}
}

func (f *Flock) clip() {
	for i := range f.Entries {
		longest := 0.0 // a quick bound on its length
		for at := i; at < len(f.Gradient); at += len(f.Entries) {
			longest += math.Abs(f.Gradient[at])
		}
		if longest > 0.999*f.one.Method.Clip {
			Gather(f.one.Gradient, f.Gradient, i)
			f.one.clip()
			Scatter(f.Gradient, f.one.Gradient, i)
		}
	}
}

// Ended is Stepper.Ended for run i, whose loss has been measured.
func (f *Flock) Ended(i int, lossBefore float64) Reason {
	if f.objective != nil {
		Gather(f.one.Params, f.Params, i)
		Gather(f.one.slope, f.Slopes, i)
		f.one.Loss = f.Losses[i]
	}
	return f.one.Ended(lossBefore)
}

// Keep lets go of all runs but those listed, which are at least one and in order.
func (f *Flock) Keep(runs []int) {
	count := len(f.Entries)
	f.Params, f.Slopes, f.WeightDecay = keep(f.Params, count, runs), keep(f.Slopes, count, runs), keep(f.WeightDecay, count, runs)
	f.Losses, f.alphas, f.Entries = keep(f.Losses, count, runs), keep(f.alphas, count, runs), keep(f.Entries, count, runs)
	for k, vector := range f.State {
		f.State[k] = keep(vector, count, runs)
	}
}

func keep[T any](many []T, count int, runs []int) []T {
	kept := many[:0]
	for from := 0; from < len(many); from += count {
		for _, i := range runs {
			kept = append(kept, many[from+i])
		}
	}
	return kept
}
