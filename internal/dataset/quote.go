package dataset

import "strings"

// clip shortens a user's text for a message or a preview.
func clip(text string) string { return clipTo(text, 60) }

func clipTo(text string, runes int) string {
	for i := range text {
		if runes--; runes < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// listed is the most items that a message names.
const listed = 12

// list joins the first few items for a message.
func list(items []string) string {
	if len(items) > listed {
		return strings.Join(items[:listed], ", ") + ", …"
	}
	return strings.Join(items, ", ")
}
