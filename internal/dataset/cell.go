package dataset

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	missingWords = wordSet(`na n/a n.a. nan null <na> nat \n ? ?? . .. ... … -- --- — – н/д #н/д 缺失
		#n/a #div/0! #value! #ref! #num! #name? #null! #дел/0! #знач! #ссылка! #число! #имя?`)
	// These can be labels, but among numbers they only mark a gap.
	gapWords = wordSet("- none nil missing unknown absent нет 无")
)

func isMissing(cell string) bool { return cell == "" || len(cell) <= 16 && missingWords[fold(cell)] }

func isGap(cell string) bool { return isMissing(cell) || len(cell) <= 16 && gapWords[fold(cell)] }

// isValue reports whether a cell can be read as a number or a date.
func isValue(cell string) bool {
	if _, ok := readNumeral(cell); ok {
		return true
	}
	_, ok := readDate(cell)
	return ok
}

// tidy gives a name or label one spelling, on one line. The result shares no memory with the file.
func tidy(text string) string {
	return strings.Clone(norm.NFC.String(strings.Join(strings.FieldsFunc(text, isInvisible), " ")))
}
