package reader

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"downhill/internal/dataset"
	"downhill/internal/notation"
)

var (
	idWords = notation.WordSet("id uid identifier ид идентификатор 编号 序号 学号 工号 考号 編號 序號 學號")
	// These also name measurements, so the numbers must bear them out.
	countingWords = notation.WordSet(`# № n no nr num number index idx row rownames obs observation serial instant unnamed
		case sample subject record entry person patient participant номер п/п код`)
	// So do these, when they stand for a person's number.
	contactWords = notation.WordSet(`phone telephone tel mobile cell contact passport ssn account card roll matric student sid user
		телефон тел паспорт снилс инн зачётка зачетка 电话 手机 号 号码 身份证 電話 手機 號 號碼`)
	timeWords = notation.WordSet("time timestamp ts date datetime epoch unix время 时间 时间戳")
	// What follows the main word in "Phone (home)", "phone2" and "studentid".
	headingTail = regexp.MustCompile(`(?i)(\s*[(（].*|\d+|id|no|num|number)$`)
)

// identifiesRows reports whether a column of numbers only tells the rows, or people, apart. −1 may stand for a missing one.
func (c *columnReader) identifiesRows() bool {
	if c.Unit != "" || slices.ContainsFunc(c.Values, func(v float64) bool { return v < -1 || v != math.Trunc(v) && !math.IsNaN(v) }) {
		return false
	}
	heading := words(c.layout.heading(c.index))
	if isAbout(heading, idWords) || len(heading) > 0 && heading[0] == "id" {
		classes, count := c.Classes(), c.Len()-c.Missing()
		return classes == nil || !areFewKinds(len(classes), count) || len(classes[len(classes)-1]) > 2 // class_id is a class
	}
	return c.areLongCodes(heading) || c.countsRows(heading)
}

// isAbout reports whether a heading's main word is in the set. That is its last, or in Russian its first.
func isAbout(heading []string, set map[string]bool) bool {
	if len(heading) == 0 || slices.Contains(heading, "per") {
		return false
	}
	first, last := heading[0], heading[len(heading)-1]
	return notation.HasWord(set, last) || set[first] && first[0] >= utf8.RuneSelf
}

// areLongCodes spots student and phone numbers: long, and not rounded as amounts are.
func (c *columnReader) areLongCodes(heading []string) bool {
	count, long, round, byLength, least := 0, 0, 0, [20]int{}, 1e4
	if len(heading) == 2 && contactWords[heading[0]] && countingWords[heading[1]] { // "Student no" leaves less doubt
		least = 1e3
	}
	for _, v := range c.Values {
		if v >= least {
			long++
			byLength[min(int(math.Log10(v+0.5))+1, len(byLength)-1)]++
		}
		if v != 0 && !math.IsNaN(v) {
			count++
		}
		if v > 0 && math.Mod(v, 100) == 0 {
			round++
		}
	}
	most := func(some int) bool { return 10*some >= 8*count }
	namesCodes := func(heading []string) bool {
		return isAbout(heading, contactWords) || isAbout(heading, countingWords) && !slices.Contains([]string{"n", "index"}, heading[len(heading)-1])
	}
	switch {
	case count == 0 || !most(long) || most(round) || isAbout(heading, timeWords):
		return false
	case namesCodes(heading) || namesCodes(words(headingTail.ReplaceAllString(c.Name, ""))):
		return true
	case c.layout.header == nil && c.index == c.layout.left && c.layout.end-c.layout.left > 2:
		return byLength[5] < count/2
	}
	// Whatever their heading, amounts this large would differ in length.
	return count >= 5 && slices.Max(byLength[10:]) == count && !slices.IsSorted(c.Values)
}

// countsRows spots row numbers, of which some may have been taken out.
func (c *columnReader) countsRows(heading []string) bool {
	isFirst, count := c.index == c.layout.left, len(c.Values)
	isCounter := func(word string) bool { return countingWords[word] }
	named := slices.ContainsFunc(heading, isCounter) || c.Name == "X" && c.layout.quoted && isFirst // R's name for an unnamed column
	if c.layout.end-c.layout.left < 3 || count < 3 || c.Missing() > 0 || !named && (!isFirst || len(heading) > 0) {
		return false
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(c.Values)))
	if len(sorted) < count || sorted[0] < 0 {
		return false
	}
	rises, span := slices.IsSorted(c.Values), sorted[count-1]-sorted[0]+1
	switch {
	case c.layout.header == nil:
		return rises && sorted[0] <= 1 && span <= 1.25*float64(count)
	case len(heading) == 0 || slices.Contains([]string{"unnamed", "row", "rownames", "№", "#"}, heading[0]) && isFirst:
		return true
	}
	return (isFirst || sorted[0] <= 1) && (rises && span <= 1.5*float64(count) || span == float64(count) && sorted[0] <= 1 && count > 10)
}

// withoutPrivate empties the private columns, except those whose numbers are in keep.
func withoutPrivate(t *dataset.Table, keep map[string]bool) *dataset.Table {
	public := *t
	public.Columns = slices.Clone(t.Columns)
	for i, c := range t.Columns {
		if c.IsPrivate() && !keep[strconv.Itoa(i+1)] {
			public.Columns[i] = dataset.Column{Name: c.Name, Kind: dataset.Text, ID: c.ID, Hidden: c.Hidden}
		}
	}
	return &public
}
