package experiment

import "slices"

// Example is an entry of the lab's menu.
type Example struct {
	// ID is the id of its table, the name of its surface, or "formula". A table's second entry, with a network, adds "-network".
	ID    string
	Group string
	Query string
}

// Examples lists the menu in order. It has every built-in table and every named surface.
var Examples = []Example{
	{"bowl", "lines", "data=bowl"},
	{"ten-points", "lines", "data=ten-points"},
	{"three-points", "lines", "data=three-points"},
	{"global-temperature", "lines", "data=global-temperature&scale=standard&start=1,-0.6"},
	{"wave", "lines", "data=wave&degree=11&scale=standard&split=40,40,20&seed=10&optimizer=momentum&alpha=0.2&steps=20000"},
	{"hundred-features", "lines", "data=hundred-features"},
	{"temperatures", "classes", "data=temperatures&at=0"},
	{"overlap", "classes", "data=overlap"},
	{"penguins", "classes", "data=penguins&scale=standard&start=-2,-1.5"},
	{"rings", "classes", "data=rings&degree=2&scale=standard&l2=0.01"},
	{"xor", "networks", "data=xor&hidden=4&steps=500"},
	{"rings-network", "networks", "data=rings&hidden=6&scale=standard&alpha=0.5&steps=1000"},
	{"spirals", "networks", "data=spirals&hidden=8,8&scale=standard&optimizer=adam&alpha=0.03"},
	{"wave-network", "networks", "data=wave&hidden=6&scale=standard&alpha=0.2"},
	{"sine", "networks", "data=sine&hidden=8,8&scale=standard&alpha=0.2"},
	{"species", "networks", "data=species&hidden=4&scale=standard&alpha=0.5&steps=500"},
	{"surface-parabola", "surfaces", "surface=parabola&start=-2&alpha=0.15&steps=40"},
	{"surface-bowl", "surfaces", "surface=bowl&start=-2.6,1.2&alpha=0.15&steps=100"},
	{"surface-double-well", "surfaces", "surface=double-well&start=1.5,1&alpha=0.05&steps=100"},
	{"surface-saddle", "surfaces", "surface=saddle&start=-2,0.001&alpha=0.1&steps=100"},
	{"surface-rosenbrock", "surfaces", "surface=rosenbrock&start=-1.2,1&optimizer=momentum&alpha=0.001&steps=2000"},
	{"surface-himmelblau", "surfaces", "surface=himmelblau&start=0,-1&alpha=0.005&steps=200"},
	{"surface-beale", "surfaces", "surface=beale&start=1,1.2&alpha=0.02&steps=2000"},
	{"surface-rastrigin", "surfaces", "surface=rastrigin&start=1.7,-1.3&alpha=0.002&steps=60"},
	{"surface-plateau", "surfaces", "surface=plateau&start=-2,1.5&alpha=0.5&steps=150"},
	{"surface-cliff", "surfaces", "surface=cliff&start=2.5,1.5&alpha=0.3&steps=150"},
	{"formula", "surfaces", "formula=sin(2*x)%2Bx^2/4%2By^2/2&start=-2.2,2&alpha=0.15&steps=100"},
}

// Example is the ID of the menu's entry for this table or surface, or empty for the user's own data.
func (e *Experiment) Example() string {
	id := "formula"
	switch {
	case e.surface != nil:
		id = "surface-" + e.surface.Name
	case e.Builtin != nil:
		id = e.Builtin.ID
	case e.Source != nil:
		return ""
	}
	if e.IsDeep() && slices.ContainsFunc(Examples, func(example Example) bool { return example.ID == id+"-network" }) {
		return id + "-network"
	}
	return id
}
