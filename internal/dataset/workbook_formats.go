package dataset

import (
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	isoDate = "yyyy-mm-dd hh:mm:ss"
	// The built-in format that excelize writes by Options.ShortDatePattern.
	shortDateFormat = 14
	// excelize leaves a value as it is under a format that it does not know.
	unknownFormat = -1
)

// What a format code says literally: "text", [Red], \x, and padding.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// plainFormats makes dates read as isoDate and all else as the stored value.
// A sheet's own formats round numbers and hide the order of dates.
func plainFormats(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	custom := map[int]bool{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			code := strings.ToLower(formatLiterals.ReplaceAllString(format.FormatCode, ""))
			custom[format.NumFmtID] = strings.ContainsAny(code, "yd") || strings.Contains(code, "mmm")
		}
		book.Styles.NumFmts = nil
	}
	for i, style := range book.Styles.CellXfs.Xf {
		plain := unknownFormat
		if id := style.NumFmtID; id != nil {
			if isDate, ok := custom[*id]; isDate || !ok && isBuiltInDate(*id) {
				plain = shortDateFormat
			}
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = &plain
	}
}

// isBuiltInDate covers the common date formats and those of East Asian versions of Excel.
func isBuiltInDate(id int) bool {
	return 14 <= id && id <= 17 || id == 22 || 27 <= id && id <= 31 || id == 36 || 50 <= id && id <= 54 || id == 57 || id == 58
}
