// Package i18n holds every string that a person can see, apart from the lessons' own, in messages/<topic>.<language>.toml.
package i18n

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"downhill/internal/number"
)

//go:embed messages/*.toml
var catalogues embed.FS

// Lang words messages in one language.
type Lang struct {
	Code      string // as in the lang setting
	localizer *goi18n.Localizer
	printer   *message.Printer
}

// Languages lists every language that has a catalogue, English first.
var Languages, matcher, ids = load()

// English is the language of logs and of readers whose own is missing.
var English = Languages[0]

func load() (languages []*Lang, matcher language.Matcher, ids []string) {
	bundle := goi18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	paths, _ := fs.Glob(catalogues, "messages/*.toml")
	for _, path := range paths {
		file, err := bundle.LoadMessageFileFS(catalogues, path)
		if err != nil {
			panic(path + ": " + err.Error())
		}
		for _, m := range file.Messages {
			if file.Tag == language.English {
				ids = append(ids, m.ID)
			}
		}
	}
	for _, tag := range bundle.LanguageTags() {
		languages = append(languages, &Lang{tag.String(), goi18n.NewLocalizer(bundle, tag.String()), message.NewPrinter(tag)})
	}
	return languages, language.NewMatcher(bundle.LanguageTags()), ids
}

// ByCode returns the language with that code, or nil.
func ByCode(code string) *Lang {
	if i := slices.IndexFunc(Languages, func(l *Lang) bool { return l.Code == code }); i >= 0 {
		return Languages[i]
	}
	return nil
}

// Accepted picks the language that best suits an Accept-Language header.
func Accepted(header string) *Lang {
	tags, _, _ := language.ParseAcceptLanguage(header) // none from a malformed header, which means English
	// The matcher ranks another script below a later choice. The bare language keeps zh-TW ahead of en.
	var wanted []language.Tag
	for _, tag := range tags {
		base, _, _ := tag.Raw()
		wanted = append(wanted, tag, language.Make(base.String()))
	}
	_, i, _ := matcher.Match(wanted...)
	return Languages[i]
}

// T words a message. Arguments come as name, value pairs. Numbers are written for people,
// a Message is worded in turn, and the int named "Count" picks the plural form.
func (l *Lang) T(id string, pairs ...any) string {
	config := goi18n.LocalizeConfig{MessageID: id}
	data := make(map[string]any, len(pairs)/2)
	for pair := range slices.Chunk(pairs, 2) {
		name, _ := pair[0].(string)
		data[name] = l.show(pair[1])
		if name == "Count" {
			config.PluralCount = pair[1]
		}
	}
	config.TemplateData = data
	// An error beside a text only means that English stood in.
	if text, _ := l.localizer.Localize(&config); text != "" {
		return text
	}
	return Missing + id
}

// Under words the messages whose ids begin with a prefix, which a page hands to its JavaScript.
// Their blanks are written {name}, and the script fills them in.
func (l *Lang) Under(prefix string) map[string]string {
	texts := map[string]string{}
	for _, id := range ids {
		if strings.HasPrefix(id, prefix) {
			texts[id] = l.T(id)
		}
	}
	return texts
}

// Missing starts the text of a message that no catalogue has, so that tests can spot it.
const Missing = "⟦missing⟧"

// Say words a message that was made before the reader's language was known.
func (l *Lang) Say(m Message) string { return l.T(m.ID, m.Args...) }

func (l *Lang) show(value any) any {
	switch v := value.(type) {
	case Message:
		return l.Say(v)
	case float64:
		return number.Show(v)
	case int:
		if v > -10000 && v < 10000 {
			return v
		}
		return l.printer.Sprint(v)
	}
	return value
}
