package optim

import "downhill/internal/expr"

// AdamW is Adam with a pull of every weight towards 0, which the rescaling leaves alone.
var AdamW = register(9, &Optimizer{
	Name: "adamw",
	Direct: func(d []float64, s *Step) {
		Adam.Direct(d, s)
		for j, value := range s.Params {
			d[j] += s.WeightDecay[j] * value
		}
	},
	Equations:  Adam.Equations,
	Direction:  expr.Apply("+", Adam.Direction, expr.MustParse("weight_decay*params")),
	Epsilon:    Adam.Epsilon,
	Beta2:      Adam.Beta2,
	Stride:     Rescaled,
	Steadiness: Adam.Steadiness,
})
