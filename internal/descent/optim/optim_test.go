package optim

import (
	"math"
	"slices"
	"testing"
)

// The equations are what the worked step and the export show, so they must say what the code does.
func TestEquationsAgreeWithTheCode(t *testing.T) {
	for _, o := range Optimizers {
		if o.Stride == 0 || (o.Stride == Proportional || o.UsesHessian) != (o.Stability != nil) || (o.Stride == Measured) != o.NeedsAllRows() {
			t.Errorf("%s needs a stride, and a stability if that is proportional", o.Name)
		}
		if o.NeedsAllRows() { // these look at all parameters at once, and are held to the exported programs
			continue
		}
		s, d := &Step{Params: []float64{2}, Beta: 0.8, Beta2: 0.95, WeightDecay: []float64{0.1}}, []float64{0}
		for range o.Remembered() {
			s.State = append(s.State, []float64{0})
		}
		values := map[string]float64{"beta": s.Beta, "beta2": s.Beta2, "params": 2, "weight_decay": 0.1, "epsilon": o.Epsilon}
		lookUp := func(name string) float64 { return values[name] }
		for _, g := range []float64{1e-9, 3, -0.2, 0, 7} {
			s.Gradient, s.Number = []float64{g}, s.Number+1
			values["g"], values["step"] = g, float64(s.Number)
			o.Direct(d, s)
			for _, e := range o.Equations {
				values[e.Name] = e.Value.At(lookUp)
			}
			got, want := []float64{d[0]}, []float64{o.Direction.At(lookUp)}
			for i, v := range o.Remembered() {
				got, want = append(got, s.State[i][0]), append(want, values[v.Name])
			}
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-14*math.Abs(b) }) {
				t.Errorf("%s, step %d: the code gives %v, and the equations %v", o.Name, s.Number, got, want)
			}
		}
	}
}

func TestSchedulesAgreeWithTheirEquations(t *testing.T) {
	for _, s := range Schedules {
		for _, k := range []float64{0, 1, 17, 40} {
			want := 1.0
			if s.Equation != nil {
				want = s.Equation.At(func(name string) float64 {
					return map[string]float64{"k": k, "steps": 40, "decay": 0.9, "every": 8}[name]
				})
			}
			if got := s.Factor(k, Plan{Steps: 40, Decay: 0.9, Every: 8}); math.Abs(got-want) > 1e-15 {
				t.Errorf("%s at step %v: %v, want %v", s.Name, k, got, want)
			}
		}
	}
}

func TestWhatADecayHasLeftIsTheSumOfItsFactors(t *testing.T) {
	plan := Plan{Steps: 40, Decay: 0.9, Every: 8}
	for _, s := range []*Schedule{Exponential, Stairs} {
		for _, from := range []float64{0, 7, 8, 21} {
			sum := 0.0
			for k := from; k < 5000; k++ {
				sum += s.Factor(k, plan)
			}
			if got := s.Left(from, plan); math.Abs(got-sum) > 1e-9 {
				t.Errorf("%s from step %v: %v, want %v", s.Name, from, got, sum)
			}
		}
	}
}
