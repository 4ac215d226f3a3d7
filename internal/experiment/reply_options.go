package experiment

import (
	"cmp"
	"net/url"
	"slices"

	"downhill/internal/i18n"
)

// ReplyOptions say what a reply of the API holds. They are no Settings, since they change neither a run nor a page.
type ReplyOptions struct{ Fix, Sharpness, EndsOnly bool }

// ReadReplyOptions takes them from a query string.
func ReadReplyOptions(raw string) (options ReplyOptions, err error) {
	query, _ := url.ParseQuery(raw) // it skips damaged pairs, which ParseQuery refuses
	// The first of the allowed values is the default.
	read := func(name string, allowed ...string) string {
		text := allowed[0]
		for _, given := range query[name] {
			text = cmp.Or(given, text)
		}
		if !slices.Contains(allowed, text) {
			err = cmp.Or(err, i18n.Refuse(name, "refuse.value", "Value", quote(text), "Wanted", oneOf(allowed)))
		}
		return text
	}
	options = ReplyOptions{Fix: read("fix", "1", "0") == "1", Sharpness: read("sharpness", "0", "1") == "1", EndsOnly: read("path", "all", "ends") == "ends"}
	return options, err
}
