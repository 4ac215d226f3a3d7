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
func ReadReplyOptions(raw string) (options ReplyOptions, _ error) {
	query, _ := url.ParseQuery(raw) // it skips damaged pairs, which ParseQuery refuses
	for _, option := range []struct {
		name    string
		allowed []string // the first is the default
		on      string
		field   *bool
	}{
		{"fix", []string{"1", "0"}, "1", &options.Fix},
		{"sharpness", []string{"0", "1"}, "1", &options.Sharpness},
		{"path", []string{"all", "ends"}, "ends", &options.EndsOnly},
	} {
		text := option.allowed[0]
		for _, given := range query[option.name] {
			text = cmp.Or(given, text)
		}
		if !slices.Contains(option.allowed, text) {
			return options, i18n.Refuse(option.name, "refuse.value", "Value", quote(text), "Wanted", oneOf(option.allowed))
		}
		*option.field = text == option.on
	}
	return options, nil
}
