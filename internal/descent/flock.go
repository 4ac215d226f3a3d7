package descent

import (
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"

	"downhill/internal/descent/optim"
	"downhill/internal/expr"
)

// Abreast is a problem that can be written out, and so be worked out at many points at once, to the same digits.
type Abreast interface {
	// Formulas is nil where that would gain nothing.
	Formulas() *Formulas
}

// Formulas are an objective written out. Total tells that they have a value everywhere, unless it is too large.
type Formulas struct {
	Variables []string
	Loss      *expr.Node
	Slopes    []*expr.Node
	Total     bool
}

// GoesAbreast tells whether a Flock can hold more than one run of the method.
func GoesAbreast(p Problem, m *Method) bool {
	abreast, ok := p.(Abreast)
	return ok && !m.Optimizer.NeedsAllRows() && !m.InTurn && m.Earlier == nil && newBatches(p, m) == nil && abreast.Formulas() != nil
}

// Entry is what sets one run of a Flock apart.
type Entry struct {
	Start       []float64
	Alpha, Beta float64
}

// Flock takes the steps of many runs at once, by the optimiser's equations. Each run takes the very steps
// that it would take alone. It heeds no stop rule.
type Flock struct {
	// Number counts the steps taken.
	Number int
	// Entries numbers the runs that are left. The columns have a number for each of them:
	// Params and Slopes a column for each parameter.
	Entries        []int
	Params, Slopes [][]float64
	Losses         []float64

	// columns are Params, Slopes, the optimiser's state, and then those named by flockColumns.
	columns [][]float64
	// one is the run itself where there is only one, and otherwise room to look at any of them.
	one *Stepper
	// step takes a step, and measuredStep also finds the loss after it.
	step, measuredStep *expr.Vectors
}

var flockColumns = []string{"loss", "alpha", "beta", "rate", "step"}

// partSize is a count of runs whose columns fit in the processor's first cache.
const partSize = 48 * expr.Lanes

// NewFlock stands at the starts. It takes one entry, or more if the method GoesAbreast.
func NewFlock(p Problem, method *Method, entries []Entry) *Flock {
	m, count, size := *method, len(entries), p.Size()
	m.Alpha, m.Beta = entries[0].Alpha, entries[0].Beta
	f := &Flock{one: newStepper(p, &m, 0, entries[0].Start, nil), Entries: make([]int, count)}
	if count == 1 {
		slope := f.one.slope
		if slope == nil {
			slope = f.one.Gradient // the last step's stands in
		}
		f.Params, f.Slopes, f.Losses = slices.Collect(slices.Chunk(f.one.Params, 1)), slices.Collect(slices.Chunk(slope, 1)), []float64{f.one.Loss}
		return f
	}
	m.Alpha = 1
	formulas := p.(Abreast).Formulas()
	names, move, measure := writeStep(p, &m, formulas)
	stride := (count/expr.Lanes + 1) * expr.Lanes
	f.columns = slices.Collect(slices.Chunk(make([]float64, len(names)*stride), stride))
	f.cut(0, count)
	for i, entry := range entries {
		for j, value := range entry.Start {
			f.Params[j][i] = value
		}
		f.Entries[i], f.column("alpha")[i], f.column("rate")[i], f.column("beta")[i] = i, entry.Alpha, entry.Alpha, entry.Beta
	}
	compile := func(assignments ...[]expr.Assignment) *expr.Vectors {
		return expr.NewVectors(names, slices.Concat(assignments...), min(stride, partSize), formulas.Total)
	}
	f.step, f.measuredStep = compile(move, measure[:size]), compile(move, measure)
	for start, from := compile(measure), 0; from < count; from += partSize {
		start.Bind(f.part(from).columns)
		start.Run()
	}
	return f
}

// writeStep names the columns, and writes out the move of every parameter and the slopes and loss where it lands.
func writeStep(p Problem, m *Method, formulas *Formulas) (names []string, move, measure []expr.Assignment) {
	of := func(name string, j int) string { return fmt.Sprint(name, " ", j) }
	var slopes, states []string
	for j, variable := range formulas.Variables {
		own := map[string]*expr.Node{
			"params": {Name: variable}, "g": {Name: of("g", j)},
			"beta2": expr.Number(m.Beta2), "epsilon": expr.Number(m.Optimizer.Epsilon), "weight_decay": expr.Number(m.DecayOf(p, j)),
		}
		for _, e := range m.Optimizer.Equations {
			own[e.Name] = &expr.Node{Name: of(e.Name, j)}
		}
		for _, e := range m.Optimizer.Equations {
			move = append(move, expr.Assignment{Name: of(e.Name, j), Value: e.Value.With(own)})
		}
		stride := expr.Apply("*", &expr.Node{Name: "rate"}, m.Optimizer.Direction.With(own))
		move = append(move, expr.Assignment{Name: variable, Value: expr.Apply("-", own["params"], stride)})
		slopes, measure = append(slopes, of("g", j)), append(measure, expr.Assignment{Name: of("g", j), Value: formulas.Slopes[j]})
	}
	for _, v := range m.Optimizer.Remembered() {
		for j := range formulas.Variables {
			states = append(states, of(v.Name, j))
		}
	}
	return slices.Concat(formulas.Variables, slopes, states, flockColumns), move, append(measure, expr.Assignment{Name: "loss", Value: formulas.Loss})
}

// cut narrows the flock to some of its runs.
func (f *Flock) cut(from, to int) {
	f.columns = slices.Clone(f.columns)
	for k, column := range f.columns {
		f.columns[k] = column[from:to]
	}
	size := len(f.one.Params)
	f.Entries, f.Params, f.Slopes, f.Losses = f.Entries[from:to], f.columns[:size], f.columns[size:2*size], f.column("loss")
}

func (f *Flock) column(name string) []float64 {
	return f.columns[len(f.columns)-len(flockColumns)+slices.Index(flockColumns, name)]
}

func (f *Flock) part(from int) *Flock {
	part := *f
	part.cut(from, min(from+partSize, len(f.Entries)))
	return &part
}

// Walk hands out one part of the flock after another, each with its Stepper.Advance, which must be called as often for all.
// That leaves Losses as they were unless they are to be measured.
func (f *Flock) Walk(visit func(part *Flock, advance func(measure bool))) {
	if f.columns == nil {
		visit(f, func(bool) {
			f.one.Advance()
			f.Number, f.Losses[0] = f.one.Number, f.one.Loss
		})
		return
	}
	var part *Flock
	for from := 0; from < len(f.Entries); from += partSize {
		part = f.part(from)
		visit(part, part.advancer())
	}
	f.Number = part.Number
}

func (f *Flock) advancer() func(measure bool) {
	f.step.Bind(f.columns)
	f.measuredStep.Bind(f.columns)
	m := f.one.Method
	alphas, rates, numbers, usesNumber := f.column("alpha"), f.column("rate"), f.column("step"), m.Optimizer.Uses("step")
	return func(measure bool) {
		if m.Schedule.Equation != nil || f.Number < m.Warmup {
			f64.Scale(rates, alphas, m.WarmRate(f.Number))
			f64.Scale(rates, rates, m.Warmth(f.Number))
		}
		if m.Clip > 0 {
			f.clip()
		}
		if f.Number++; usesNumber {
			f64.AddScalar(numbers, numbers, 1)
		}
		if measure {
			f.measuredStep.Run()
		} else {
			f.step.Run()
		}
	}
}

func (f *Flock) clip() {
	for i := range f.Entries {
		longest := 0.0 // a quick bound on its length
		for _, slopes := range f.Slopes {
			longest += math.Abs(slopes[i])
		}
		if longest > 0.999*f.one.Method.Clip {
			Gather(f.one.Gradient, f.Slopes, i)
			f.one.clip()
			for j, slope := range f.one.Gradient {
				f.Slopes[j][i] = slope
			}
		}
	}
}

// Gather fills in the numbers of run i from their columns, and returns them.
func Gather(point []float64, columns [][]float64, i int) []float64 {
	for j := range point {
		point[j] = columns[j][i]
	}
	return point
}

// stepper stands where run i does, until the next call. Its loss must have been measured.
func (f *Flock) stepper(i int) *Stepper {
	if s := f.one; f.columns != nil {
		Gather(s.Params, f.Params, i)
		Gather(s.slope, f.Slopes, i)
		Gather(s.state, f.columns[2*len(s.Params):], i)
		s.Number, s.Loss, s.Beta = f.Number, f.Losses[i], f.column("beta")[i]
	}
	return f.one
}

// Step is what the optimiser knows of run i, until the next call.
func (f *Flock) Step(i int) *optim.Step { return &f.stepper(i).Step }

// Ended is Stepper.Ended for run i.
func (f *Flock) Ended(i int, lossBefore float64) Reason { return f.stepper(i).Ended(lossBefore) }

// Keep lets go of all runs but those listed, which are at least one and in order.
func (f *Flock) Keep(runs []int) {
	for _, column := range f.columns {
		keep(column, runs)
	}
	keep(f.Entries, runs)
	f.cut(0, len(runs))
}

func keep[T any](column []T, runs []int) {
	for k, i := range runs {
		column[k] = column[i]
	}
}
