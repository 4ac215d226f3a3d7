package explain

import (
	"math"
	"slices"

	"downhill/internal/descent"
	"downhill/internal/experiment"
	"downhill/internal/model/network"
	"downhill/internal/number"
	"downhill/internal/random"
)

// A network's sheet follows one row forward and its error backward, as far as one chosen parameter.
// This file has the choice, and the pieces that each beat is made of.

const (
	// mostUnits is the size up to which every unit of a network is written out.
	mostUnits = 5
	// mostTerms is the length up to which a sum or a list is written out.
	mostTerms = 4
)

// Chosen is the parameter of a network whose chain rule is shown.
// A link's choice outlives the units that it was made among, so one past the end is no fault.
func Chosen(e *experiment.Experiment) int {
	if e.Display.Param < e.Problem.Size() {
		return e.Display.Param
	}
	return min(1, e.Problem.Size()-1)
}

// Place counts from 1 to the row that is followed, among a step's. Unless the link chooses,
// it passes over a few whose inputs hold a 0, since products of 0 show nothing.
func Place(e *experiment.Experiment) int {
	if !e.Query.Has("row") && !e.InBatches() {
		for i := range min(mostTerms, e.Method.Batch) {
			if !slices.ContainsFunc(e.Design.Train.Inputs(), func(column []float64) bool { return column[i] == 0 }) {
				return i + 1
			}
		}
	}
	return min(e.Display.Row, e.Method.Batch)
}

// Followed is the training row that a network's sheet follows through a move.
func Followed(e *experiment.Experiment, m *descent.Move) int {
	return rowAt(m, min(Place(e), batchSize(e, m))-1)
}

// follower writes a network's sheet.
type follower struct {
	*Sheet
	*network.Network
	// These are the chosen parameter and its place.
	j, layer, unit, input int
	// trace is that of the move whose values are being filled in.
	trace *network.Trace
	// blanks lets a number that stands in several places be sent once.
	blanks map[blank]Math
}

// blank names one number of the trace, or a parameter.
type blank struct {
	of           string
	layer, unit  int
	followsASign bool
}

func (s *Sheet) layNetwork() {
	f := &follower{Sheet: s, Network: s.e.Network, j: s.shown[0], blanks: map[blank]Math{}}
	f.layer, f.unit, f.input = f.Place(f.j)
	s.prepare = func(m *descent.Move) { f.trace = f.Trace(m.Before, f.Train, Followed(s.e, m)) }
	f.layForward()
	f.layBackward()
	f.layChain()
	f.layShares()
}

func (f *follower) isSmall() bool { return f.UnitCount() <= mostUnits }

// written lists the units of a layer that get lines of their own.
func (f *follower) written(layer int) []int {
	switch {
	case f.isSmall():
		return random.Sequence(f.Sizes[layer])
	case layer == f.layer:
		return []int{f.unit}
	case layer == f.Depth():
		return []int{0}
	}
	return nil
}

// listed picks the units of a layer that a sum or a list names: all of a few, or else the first and one that touches the chosen parameter.
func (f *follower) listed(layer int) []int {
	if f.Sizes[layer] <= mostTerms {
		return random.Sequence(f.Sizes[layer])
	}
	second := 1
	switch layer {
	case f.layer:
		second = max(1, f.unit)
	case f.layer - 1:
		second = max(1, f.input)
	}
	return []int{0, second}
}

// sum writes a term for each listed unit of a layer, and those of the others as one number. Each piece starts with its plus.
func (f *follower) sum(layer int, term func(unit int) Math, value func(m *descent.Move, unit int) float64) (pieces []Math) {
	listed := f.listed(layer)
	for _, unit := range listed {
		pieces = append(pieces, after(plus, term(unit)))
	}
	if left := f.Sizes[layer] - len(listed); left > 0 {
		rest := f.factor(func(m *descent.Move) (rest float64) {
			for unit := range f.Sizes[layer] {
				if !slices.Contains(listed, unit) {
					rest += value(m, unit)
				}
			}
			return rest
		})
		pieces = append(pieces, after(plus, labelled(rest.meaning("rest"), words(f.lang.T("worked.more_terms", "Count", left)))))
	}
	return pieces
}

// list writes an item for each listed unit of a layer, with dots for those left out.
func (f *follower) list(layer int, item func(unit int) Math) (items []Math) {
	next := 0
	for _, unit := range append(f.listed(layer), f.Sizes[layer]) {
		if unit > next {
			items = append(items, sign("…"))
		}
		if next = unit + 1; unit < f.Sizes[layer] {
			items = append(items, item(unit))
		}
	}
	return items
}

// named is a letter with a unit's index.
func (f *follower) named(letter string, layer, unit int, meaning string) Math {
	if index := unitIndex(f.Network, layer, unit); index != "" {
		return below(symbol(letter, ""), numeral(index)).meaning(meaning)
	}
	return symbol(letter, meaning)
}

func (f *follower) scoreName(layer, unit int) Math {
	if layer == f.Depth() && !f.e.Classifies() {
		return f.named("z", layer, unit, "network_prediction")
	}
	return f.named("z", layer, unit, "unit_score")
}

// outputName is the symbol of what an input or a hidden unit passes on.
func (f *follower) outputName(layer, unit int) Math {
	if layer == 0 {
		return f.named("x", layer, unit, f.featureMeaning())
	}
	return f.named("h", layer, unit, "unit_output")
}

func (f *follower) errorName(layer, unit int) Math { return f.named("δ", layer, unit, "unit_error") }

func (f *follower) once(b blank, of quantity) Math {
	if _, isMade := f.blanks[b]; !isMade && b.followsASign {
		f.blanks[b] = f.factor(of)
	} else if !isMade {
		f.blanks[b] = f.value(of)
	}
	return f.blanks[b]
}

// Whether a number stands alone, or follows a sign and so may need brackets.
const alone, afterSign = false, true

func (f *follower) score(layer, unit int) Math {
	return f.once(blank{"z", layer, unit, alone}, func(*descent.Move) float64 { return f.trace.Z[layer][unit] })
}

func (f *follower) output(layer, unit int, place bool) Math {
	return f.once(blank{"h", layer, unit, place}, func(*descent.Move) float64 { return f.trace.A[layer][unit] })
}

func (f *follower) unitError(layer, unit int, place bool) Math {
	return f.once(blank{"δ", layer, unit, place}, func(*descent.Move) float64 { return f.trace.Delta[layer][unit] }).meaning("unit_error")
}

func (f *follower) unitSlope(layer, unit int) Math {
	return f.once(blank{"slope", layer, unit, afterSign}, func(*descent.Move) float64 {
		return f.Activation.Slope(f.trace.A[layer][unit])
	}).meaning("unit_slope")
}

func (f *follower) parameter(layer, unit, input int) Math {
	j, meaning := f.Index(layer, unit, input), "link_weight"
	if j == f.j {
		meaning = "chosen"
	} else if input == network.Bias {
		meaning = "bias"
	}
	return f.once(blank{"w", 0, j, input != network.Bias}, func(m *descent.Move) float64 { return m.Before[j] }).meaning(meaning)
}

// target is the followed row's y, or for a softmax whether the unit stands for the row's class.
func (f *follower) target(m *descent.Move, unit int) float64 {
	y := f.Train.Y[Followed(f.e, m)]
	switch {
	case !f.e.Softmax():
		return y
	case int(y) == unit:
		return 1
	}
	return 0
}

// rightChance writes the chance given to the row's own class so that its logarithm is the row's loss, however near it is to 0 or 1.
func (f *follower) rightChance(*descent.Move) string {
	const mostHeld = 700 // exp(−700) is near the smallest float
	if f.trace.Loss > mostHeld {
		return "exp(" + number.Show(-f.trace.Loss) + ")"
	}
	return number.ShowApart(math.Exp(-f.trace.Loss), 1)
}
