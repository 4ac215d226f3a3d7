package dataset

import (
	"slices"

	"downhill/internal/i18n"
)

// Options settle what a file leaves open. A blank one is taken from the file.
// The field of a refusal is the option's name in lower case, or "file".
type Options struct {
	Encoding  string // a WHATWG label, such as windows-1251
	Sheet     string // the name of a workbook's sheet
	Header    string // yes, no
	Separator string // tab, semicolon, bar, comma, wide-comma, spaces, gaps
	Decimal   string // point, comma
	Dates     string // dmy, mdy, ymd
}

// OptionsFrom asks get for each option by its name.
func OptionsFrom(get func(name string) string) Options {
	return Options{get("encoding"), get("sheet"), get("header"), get("separator"), get("decimal"), get("dates")}
}

// Option is one of Options, with the values that are on offer for it.
type Option struct {
	Name, Value string
	Values      []string
}

// List gives the options whose values do not depend on the file. An encoding may be one that is not on offer.
func (o Options) List() []Option {
	var encodings []string
	for _, page := range codePages {
		encodings = append(encodings, page.name)
	}
	return []Option{
		{"header", o.Header, []string{"yes", "no"}},
		{"separator", o.Separator, separatorNames()},
		{"decimal", o.Decimal, markNames[:]},
		{"dates", o.Dates, orderNames[:]},
		{"encoding", o.Encoding, encodings},
	}
}

// NameOf words a value of an option.
func (o Option) NameOf(value string) i18n.Message {
	if o.Name == "separator" {
		return i18n.M("data.separator." + value)
	}
	return answer(value, "").Label
}

func (o Options) check() error {
	for _, option := range o.List() {
		if option.Name != "encoding" && option.Value != "" && !slices.Contains(option.Values, option.Value) {
			return i18n.Refuse(option.Name, "dataset.bad_option", "Value", clip(option.Value), "Allowed", list(option.Values))
		}
	}
	return nil
}
