// Package notation reads numbers, dates and names as people write them.
package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/i18n"
)

// Clip shortens a user's text for a message or a preview.
func Clip(text string) string { return i18n.Clip(text, 60) }

// Listed is the most items that a message names.
const Listed = 12

// List joins the first few items for a message.
func List(items []string) string {
	if len(items) > Listed {
		return strings.Join(items[:Listed], ", ") + ", …"
	}
	return strings.Join(items, ", ")
}

// Fold is the form in which labels and names are compared.
func Fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// WordSet gives the set of the words in a text.
func WordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// HasWord reports whether a folded word is in the set. Chinese has no spaces and puts its noun last, so there its end counts too.
func HasWord(set map[string]bool, word string) bool {
	for start, letter := range word {
		if (start == 0 || unicode.Is(unicode.Han, letter)) && set[word[start:]] {
			return true
		}
	}
	return false
}

// Trim drops spaces and other invisible characters at both ends.
func Trim(cell string) string {
	plain := func(b byte) bool { return b > ' ' && b < utf8.RuneSelf }
	if cell == "" || plain(cell[0]) && plain(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, isInvisible)
}

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\uFEFF' || r == '\u200B'
}

// Tidy gives a name or label one spelling, on one line. The result shares no memory with the file.
func Tidy(text string) string {
	return strings.Clone(norm.NFC.String(strings.Join(strings.FieldsFunc(text, isInvisible), " ")))
}
