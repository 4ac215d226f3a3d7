package explain

import (
	"strconv"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
)

// Fix words a fix for its button: "Fix: standardised, α = 1".
func Fix(l *i18n.Lang, fix experiment.Changes) string {
	var changes []string
	for _, s := range experiment.Settings {
		switch value, changed := fix[s.Name]; {
		case !changed || s.Name == "alpha" || s.Scope == experiment.DisplayScope:
		case value == "":
			changes = append(changes, l.T("fix.without", "Setting", i18n.M("setting."+s.Name)))
		case s.Name == "steps":
			steps, _ := strconv.Atoi(value)
			changes = append(changes, l.T("fix.steps", "Count", steps))
		case s.Name == "start" && value == "random":
			changes = append(changes, l.T("fix.random_start"))
		case s.Name == "start":
			changes = append(changes, l.T("fix.start", "Point", "("+strings.NewReplacer(",", "; ", "-", "−").Replace(value)+")"))
		default:
			changes = append(changes, Choice(l, s, value))
		}
	}
	if alpha := fix["alpha"]; alpha != "" {
		changes = append(changes, "α\u00a0=\u00a0"+alpha)
	}
	return l.T("fix.button", "Changes", strings.Join(changes, l.T("name.comma")))
}
