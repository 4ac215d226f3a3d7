package check

import (
	"slices"
	"testing"
)

// faultyPath is the learner's path with one mistake in the loop over the rows.
func (l learner) faultyPath(mistake string) [][]float64 {
	path, params, sums, n := [][]float64{}, slices.Clone(l.start), make([]float64, len(l.start)), len(l.y)
	update := func() {
		for j := range params {
			params[j] -= l.alpha * sums[j] / float64(n)
		}
	}
	for range 8 {
		for j := range sums {
			if mistake == "divided in place" {
				sums[j] /= float64(n)
			} else if mistake != "never reset" {
				sums[j] = 0
			}
		}
		for i := range n {
			if mistake == "from 1" && i == 0 || mistake == "to n-1" && i == n-1 || mistake == "every other row" && i%2 == 1 {
				continue
			}
			if mistake == "= for +=" {
				clear(sums)
			}
			for j := range sums {
				sums[j] += l.slope(params, j, i, i+1)
			}
			if mistake == "indented" {
				update()
			}
		}
		if mistake != "indented" {
			update()
		}
		path = append(path, slices.Clone(params))
	}
	return path
}

func TestNamesSlipsInTheLoopOverRows(t *testing.T) {
	for mistake, want := range map[string]LoopSlip{
		"never reset": NotReset, "divided in place": NotReset, "= for +=": Overwritten,
		"from 1": RowLeftOut, "to n-1": RowLeftOut, "indented": UpdateInside, "every other row": "",
	} {
		for seed := range uint64(4) {
			l := someLearner(seed, 1+int(seed/2), seed%2 == 1)
			result := checked(t, l.query(), printing(l.faultyPath(mistake), "{w} {b}", "%.6f", 1))
			if result.Loop != want || result.Sound() || result.Wrong == nil {
				t.Errorf("%s, seed %d: %s, with the slip %q", mistake, seed, result.Outcome, result.Loop)
			}
		}
	}
}
