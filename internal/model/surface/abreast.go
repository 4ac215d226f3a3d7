package surface

import "downhill/internal/descent"

// ManyObjective implements descent.Abreast.
func (s *Surface) ManyObjective(most int) descent.ManyObjective { return s.Formula.Abreast(most) }

// IsTotal tells that IsUndefined is never true.
func (s *Surface) IsTotal() bool { return s.Formula.IsTotal() }
