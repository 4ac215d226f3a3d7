package dataset

import (
	"math"
	"slices"
)

var (
	idWords = wordSet("id ид 编号 序号 学号 編號 序號")
	// These also name measurements, so the numbers must bear them out.
	countingWords = wordSet("# № n no nr num number index idx row rownames obs serial instant unnamed номер п/п код")
)

// numbersRows reports whether a column of numbers only tells the rows apart.
func (d *draft) numbersRows() bool {
	if slices.ContainsFunc(d.Values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) }) {
		return false
	}
	heading := words(d.layout.heading(d.index))
	if len(heading) > 0 && (idWords[heading[0]] || idWords[heading[len(heading)-1]]) {
		return true
	}
	if d.index != d.layout.left || d.layout.end-d.layout.left < 3 || len(d.Values) < 3 || d.sparse != nil {
		return false
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(d.Values)))
	distinct := len(sorted) == len(d.Values)
	counts := distinct && slices.IsSorted(d.Values) && sorted[len(sorted)-1]-sorted[0] == float64(len(sorted)-1)
	switch {
	case d.layout.header == nil:
		return counts && sorted[0] <= 1 || 10*len(sorted) >= 9*len(d.Values) && sorted[len(sorted)/2] >= 1e5
	case len(heading) == 0 || heading[0] == "unnamed":
		return distinct
	}
	rownames := d.Name == "X" && d.layout.quoted // what R's read.csv calls the unnamed column
	return counts && (rownames || slices.ContainsFunc(heading, func(word string) bool { return countingWords[word] }))
}
