package dataset

import (
	"cmp"
	"math"
	"net/url"
	"slices"

	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/notation"
)

// A suggestion stays well within what a run accepts.
const (
	MaxSuggested      = 199 // features, which the intercept makes 200 parameters
	maxSuggestedCells = 10_000_000
	maxSuggestedBytes = 24 << 10 // in a link
)

// Omission names the columns that are not suggested as features for one reason.
type Omission struct {
	Reason  string
	Columns []string
}

// Note words the omission.
func (o Omission) Note() i18n.Message {
	return i18n.M("dataset.unused."+o.Reason, "Names", notation.List(o.Columns))
}

// MostSuggested bounds the number of default features without looking at the values.
func (t *Table) MostSuggested() (count int) {
	for _, c := range t.Columns {
		count += max(1, len(c.Labels)-1)
	}
	return min(count, MaxSuggested, maxSuggestedCells/max(1, t.Rows))
}

// Features lists the ways in which a column can be a feature: as it is, or each of three labels or more against the rest.
func (c *Column) Features() (names []string) {
	if c.Kind != Text && len(c.Labels) <= 2 {
		return []string{c.Name}
	}
	for _, label := range c.Labels {
		names = append(names, c.Name+"="+label)
	}
	return names
}

// suggestFeatures takes every usable column, and says why the others are not.
func (t *Table) suggestFeatures(target *Column, choice Choice) (names []string, leftOut []Omission) {
	if !t.AllFeatures {
		return t.firstFeatures(target), nil
	}
	why := map[*Column]string{}
	var usable []*Column
	for i := range t.Columns {
		if c := &t.Columns[i]; c != target {
			if why[c] = c.flaw(); why[c] == "" {
				usable = append(usable, c)
			}
		}
	}
	usable, rows := t.keepingMostRows(target, usable, why)
	room := t.MostSuggested()
	if choice.Softmax { // each class has a weight for every feature
		room = min(room, model.MaxParams/max(1, target.SoftmaxClasses())-1)
	}
	features := t.withinLimits(usable, rows, room, why)
	for i := range t.Columns {
		names = append(names, features[&t.Columns[i]]...)
	}
	if names == nil {
		names = t.firstFeatures(target) // a poor feature is better than none
	}
	for i, c := range t.Columns {
		if reason := why[&t.Columns[i]]; reason != "" && !slices.Contains(names, c.Name) {
			at := slices.IndexFunc(leftOut, func(o Omission) bool { return o.Reason == reason })
			if at < 0 {
				at, leftOut = len(leftOut), append(leftOut, Omission{Reason: reason})
			}
			leftOut[at].Columns = append(leftOut[at].Columns, c.Name)
		}
	}
	return names, leftOut
}

// flaw gives the reason why a column is no feature for any target, if there is one.
func (c *Column) flaw() string {
	switch {
	case c.ID:
		return "identifier"
	case c.Hidden:
		return "hidden"
	case c.Kind == Text:
		return "text"
	case !c.varies():
		return "constant"
	case c.splitsRows():
		return "split"
	case c.isExtreme():
		return "extreme"
	}
	return ""
}

// keepingMostRows takes columns, the fullest first, as long as over half of the target's rows stay complete.
func (t *Table) keepingMostRows(target *Column, columns []*Column, why map[*Column]string) (kept []*Column, rows []int) {
	missing := map[*Column]int{}
	for _, c := range columns {
		missing[c] = c.Missing()
	}
	slices.SortStableFunc(columns, func(a, b *Column) int { return missing[a] - missing[b] })
	rows = t.completeRows([]source{{Column: target}})
	all := len(rows)
	for _, c := range columns {
		left := rows
		if missing[c] > 0 {
			left = slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return math.IsNaN(c.At(row)) })
		}
		if 2*len(left) > all {
			kept, rows = append(kept, c), left
		} else {
			why[c] = "gaps"
		}
	}
	return kept, rows
}

// withinLimits gives each column's features while there is room, which goes first to those that need least.
func (t *Table) withinLimits(columns []*Column, rows []int, room int, why map[*Column]string) map[*Column][]string {
	slices.SortStableFunc(columns, func(a, b *Column) int { return cmp.Compare(max(2, len(a.Labels)), max(2, len(b.Labels))) })
	features, bytes := map[*Column][]string{}, maxSuggestedBytes
	for _, c := range columns {
		names := t.featuresOn(c, rows)
		size := len(url.Values{"features": names}.Encode()) + 1
		switch {
		case len(names) == 0:
			why[c] = "constant"
		case len(names) > room || size > bytes:
			why[c] = "limit"
		default:
			features[c], room, bytes = names, room-len(names), bytes-size
		}
	}
	return features
}

// featuresOn gives the features that carry all that a column says of these rows.
// The commonest of many labels needs none: it is the case where the others are 0.
func (t *Table) featuresOn(c *Column, rows []int) (names []string) {
	if !slices.ContainsFunc(rows, func(row int) bool { return c.At(row) != c.At(rows[0]) }) {
		return nil
	}
	if len(c.Labels) <= 2 {
		return c.Features()
	}
	counts := make([]int, len(c.Labels))
	for _, row := range rows {
		counts[int(c.At(row))]++
	}
	counts[slices.Index(counts, slices.Max(counts))] = 0
	for i, name := range c.Features() {
		if found, _ := t.feature(name); counts[i] > 0 && found.Column == c { // another column may have that very name
			names = append(names, name)
		}
	}
	return names
}

// firstFeatures are the best ten columns that take one weight each.
func (t *Table) firstFeatures(target *Column) (names []string) {
	for _, c := range t.preferring(
		func(c *Column) bool { return c != target && c.Kind != Text && len(c.Labels) != 1 && len(c.Labels) <= 2 },
		(*Column).varies,
		func(c *Column) bool { return !c.ID },
		(*Column).mostlyFilled,
	) {
		names = append(names, c.Name)
	}
	return names[:min(len(names), 10)]
}
