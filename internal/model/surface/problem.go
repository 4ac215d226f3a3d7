package surface

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"downhill/internal/descent"
	"downhill/internal/expr"
	"downhill/internal/kernel"
	"downhill/internal/model"
)

// These methods implement model.Problem, descent.Curved and descent.Partial.

func (s *Surface) Size() int { return s.Formula.Size() }

func (s *Surface) Rows() int { return 0 }

func (s *Surface) Objective() descent.Objective { return s.Formula.Evaluate }

func (s *Surface) Hessian() func(params []float64) *mat.SymDense {
	return func(params []float64) *mat.SymDense {
		hessian := mat.NewSymDense(s.Size(), nil)
		for j, slope := range s.Formula.SlopeFormulas() {
			row := make([]float64, s.Size())
			slope.Evaluate(params, row)
			for k := j; k < s.Size(); k++ {
				hessian.SetSym(j, k, row[k])
			}
		}
		return hessian
	}
}

func (s *Surface) Params() (params []model.Param) {
	for j, name := range expr.Variables[:s.Size()] {
		params = append(params, model.Param{Role: model.Coordinate, Symbol: name, Random: s.box[j]})
	}
	return params
}

func (s *Surface) Spectrum() *model.Spectrum { return s.spectrum }

func (s *Surface) Shape() model.Shape { return model.Shape{FarCurvature: math.Inf(1), Baseline: 1} }

func (s *Surface) Steepest(m *descent.Method) (float64, model.LimitKind) {
	if s.spectrum == nil || m.InTurn {
		return 0, ""
	}
	return s.spectrum.Steepest(), model.Local
}

func (s *Surface) UsualRate(m *descent.Method) float64 {
	if m.InTurn && s.spectrum != nil {
		return 2 / s.spectrum.SteepestAxis()
	}
	return 1
}

func (s *Surface) Cost() float64 { return 4 * float64(len(s.Formula.Text)) }

func (s *Surface) StepCost(m *descent.Method) float64 {
	return model.StepCost(s, m, s.Cost(), 2*float64(s.Operations(m)))
}

func (s *Surface) Operations(m *descent.Method) int { return 100 * (model.Passes(s, m) - 1) }

func (s *Surface) Bytes() int { return 3000 + 1000*len(s.Formula.Text) + 100*len(s.minima) }

func (s *Surface) IsUndefined(params []float64, lossBefore float64) bool {
	// A pole is hit exactly, so the loss is finite again just beside it; an overflow stays one.
	beside := slices.Clone(params)
	for j := range beside {
		beside[j] += float64(j+1) * 1e-9 * (1 + math.Abs(beside[j]))
	}
	huge := kernel.Largest(params) > 1e15 && math.Abs(lossBefore) > 1e15
	return !huge && !s.IsTotal() && !math.IsInf(s.Formula.Evaluate(beside, nil), 0)
}
