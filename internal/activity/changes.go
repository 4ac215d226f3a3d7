package activity

import (
	"net/url"
	"slices"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

// Changes keeps those of a link's settings that the screen leaves free and that differ from its own.
func Changes(s *lesson.Screen, link url.Values) url.Values {
	changes, opening := url.Values{}, s.Opening()
	for _, name := range s.FreeSettings() {
		if link.Has(name) && experiment.FindSetting(name) != nil && !slices.Equal(link[name], opening[name]) {
			changes[name] = link[name]
		}
	}
	return changes
}

// SayChanges words each changed setting: "standardised", "α = 0.9".
func SayChanges(l *i18n.Lang, changes url.Values) (words []string) {
	for _, setting := range experiment.Settings {
		values, isChanged := changes[setting.Name]
		switch value := strings.Join(values, " "); {
		case !isChanged:
		case setting.Name == "alpha":
			words = append(words, "α = "+value)
		case setting.Name == "hidden" && value != "none": // "Hidden layers: 8" would read as eight layers
			words = append(words, l.T("name.setting_is", "Setting", i18n.M("measure.units"), "Value", strings.ReplaceAll(value, ",", " + ")))
		case setting.Group == "" || setting.Name == "axes" || setting.Options != nil && !slices.Contains(setting.Options, value):
			words = append(words, setting.Name+" = "+value)
		default:
			words = append(words, explain.Choice(l, setting, value))
		}
	}
	return words
}
