package dataset

import (
	"strings"

	"downhill/internal/i18n"
)

// clip shortens a user's text for a message or a preview.
func clip(text string) string { return i18n.Clip(text, 60) }

// listed is the most items that a message names.
const listed = 12

// list joins the first few items for a message.
func list(items []string) string {
	if len(items) > listed {
		return strings.Join(items[:listed], ", ") + ", …"
	}
	return strings.Join(items, ", ")
}
