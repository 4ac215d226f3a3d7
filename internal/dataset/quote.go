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

// list joins the first few items for a message.
func list(items []string) string {
	const shown = 12
	if len(items) > shown {
		return strings.Join(items[:shown], ", ") + ", …"
	}
	return strings.Join(items, ", ")
}
