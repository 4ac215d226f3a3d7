package experiment

import (
	"downhill/internal/kernel"
	"downhill/internal/model"
	"downhill/internal/number"
)

// NamedSurface is a formula that links can name, with the part of it worth looking at.
type NamedSurface struct {
	Name    string
	formula string
	box     model.Box
}

var usualBox = model.Box{{-3, 3}, {-3, 3}}

// The bowl's formula is finished by the condition setting.
var bowl = &NamedSurface{"bowl", "(x^2 + y^2*", model.Box{{-3, 3}, {-2, 2}}}

// Surfaces lists the named surfaces.
var Surfaces = []*NamedSurface{
	{"parabola", "x^2", usualBox},
	bowl,
	{"double-well", "(x^2 - 1)^2 + 0.3*x + y^2", model.Box{{-1.8, 1.8}, {-1.3, 1.3}}},
	{"saddle", "x^2 - y^2 + y^4/4", model.Box{{-2.4, 2.4}, {-2.2, 2.2}}},
	{"rosenbrock", "(1 - x)^2 + 100*(y - x^2)^2", model.Box{{-2, 2}, {-1, 2.2}}},
	{"himmelblau", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", model.Box{{-5, 5}, {-5, 5}}},
	{"beale", "(1.5 - x + x*y)^2 + (2.25 - x + x*y^2)^2 + (2.625 - x + x*y^3)^2", model.Box{{-1, 4}, {-1.5, 1.5}}},
	{"rastrigin", "20 + x^2 - 10*cos(2*pi*x) + y^2 - 10*cos(2*pi*y)", model.Box{{-2.4, 2.4}, {-2.4, 2.4}}},
	{"plateau", "1 - exp(-x^2 - y^2) + (x^2 + y^2)/1000", usualBox},
	{"cliff", "(x^2 + y^2)/10 + 2*tanh(10*(x - 1)) + 2", usualBox},
}

// Surface gives the formula to descend and the box in which to look for its minima. The text is empty on a table.
func (v *Spec) Surface() (string, model.Box) {
	switch {
	case v.surface == nil && v.formula == nil:
		return "", model.Box{}
	case v.surface == bowl:
		return bowl.formula + number.Exact(v.condition) + ")/2", bowl.box
	case v.surface != nil:
		return v.surface.formula, v.surface.box
	}
	// The box grows by doubling, so that it holds still while the start is dragged about in it.
	edge := usualBox[0][1]
	for edge < min(kernel.Largest(v.Method.Start), 1e9) {
		edge *= 2
	}
	return v.formula.Text, model.Box{{-edge, edge}, {-edge, edge}}
}
