package surface

import (
	"downhill/internal/descent"
	"downhill/internal/expr"
)

// Formulas implements descent.Abreast.
func (s *Surface) Formulas() *descent.Formulas {
	f := s.Formula
	return &descent.Formulas{Variables: expr.Variables[:f.Size()], Loss: f.Root, Slopes: f.Slopes, Total: f.IsTotal()}
}

// IsTotal tells that IsUndefined is never true.
func (s *Surface) IsTotal() bool { return s.Formula.IsTotal() }
