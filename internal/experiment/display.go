package experiment

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/model"
)

// Display holds the settings that change the picture and not the run.
type Display struct {
	At       int // past the end means the last step
	View     string
	LossAxis string
	Axes     []int
	Window   *model.Box
	Fog      bool
	Arrows   bool
	Search   bool
	Grid     int
	Test     bool
	Beat     int // 0 where a step is taken whole
	Present  bool
	Simple   bool   // only the first visit's controls
	Large    string // the panel that takes the room of all
	Show     []string
	Hide     []string
	See      []string
	Pins     []Pin

	// Param and Row are the parameter and the row, among a step's from 1, that a network's worked step follows.
	Param, Row int
	// DataWindow frames the data chart for as long as it holds every point.
	DataWindow *model.Box
}

// Parts are the panels and controls that the show setting can name, besides the settings of the form.
var Parts = []string{"examples", "alpha", "stepper", "verdict", "fix", "compare", "settings", "views", "surface", "fit", "curve", "weights", "numbers", "points", "sights", "race",
	"network", "accuracies", "gradients", "sharpness"}

// Panels are what the large setting can name.
var Panels = []string{"surface", "fit", "curve", "weights", "numbers", "sweep", "alpha-beta", "range", "network", "accuracies", "gradients", "sharpness"}

// Shows tells whether a part or a setting is on the page. A link that names none shows every part.
func (d *Display) Shows(part string) bool {
	return slices.Contains(d.Show, part) || d.Show == nil && slices.Contains(Parts, part)
}

// Spoilers are what the hide setting can leave out, so that a class can guess first: all that follows the step on show,
// the marked minima, the gradient, the model's equation, all that tells which rates work, and the dragging of the start.
var Spoilers = []string{"future", "minimum", "gradient", "equation", "zones", "drag"}

// Hides tells whether the link leaves out one of the Spoilers.
func (d *Display) Hides(spoiler string) bool { return slices.Contains(d.Hide, spoiler) }

// hasAxes is true where the surface is drawn along parameters. A network's is drawn along its path.
func hasAxes(e *Experiment) bool { return e.Network == nil }

func onAxes(e *Experiment) bool { return onMap(e) && hasAxes(e) }

var displaySettings = []*Setting{
	whole(Setting{Name: "at", Scope: DisplayScope}, 0, math.MaxInt32, func(v *Spec) *int { return &v.Display.At }),
	word(Setting{Name: "view", Scope: DisplayScope, Options: []string{"map", "3d", "slice"}}, func(v *Spec) *string { return &v.Display.View }),
	word(Setting{Name: "loss_axis", Scope: DisplayScope, Default: "log", Options: []string{"log", "linear"}}, func(v *Spec) *string { return &v.Display.LossAxis }),
	{Name: "axes", Scope: DisplayScope, Group: "picture", Resets: []string{"window"}, read: readAxes, applies: onAxes},
	{Name: "camera", Scope: DisplayScope, read: readCamera},
	{Name: "window", Scope: DisplayScope, read: func(v *Spec, text string) (err error) { v.Display.Window, err = readWindow(text); return err }},
	{Name: "data_window", Scope: DisplayScope, read: func(v *Spec, text string) (err error) { v.Display.DataWindow, err = readWindow(text); return err }},
	toggle(Setting{Name: "fog", Scope: DisplayScope, Group: "picture", applies: onAxes}, func(v *Spec) *bool { return &v.Display.Fog }),
	toggle(Setting{Name: "arrows", Scope: DisplayScope, Group: "picture", applies: onAxes}, func(v *Spec) *bool { return &v.Display.Arrows }),
	toggle(Setting{Name: "search", Scope: DisplayScope, Group: "picture", applies: hasAxes}, func(v *Spec) *bool { return &v.Display.Search }),
	whole(Setting{Name: "grid", Scope: DisplayScope, Default: "40", Group: "picture", applies: func(e *Experiment) bool { return hasAxes(e) && e.Display.Search }},
		2, MaxGrid, func(v *Spec) *int { return &v.Display.Grid }),
	toggle(Setting{Name: "test", Scope: DisplayScope, Group: "picture", applies: func(e *Experiment) bool { return onTable(e) && len(e.Fitted.Fit().Sets[2]) > 0 }},
		func(v *Spec) *bool { return &v.Display.Test }),
	whole(Setting{Name: "beat", Scope: DisplayScope}, 1, 4, func(v *Spec) *int { return &v.Display.Beat }),
	whole(Setting{Name: "param", Scope: DisplayScope, Default: "1"}, 0, math.MaxInt32, func(v *Spec) *int { return &v.Display.Param }),
	whole(Setting{Name: "row", Scope: DisplayScope, Default: "1"}, 1, math.MaxInt32, func(v *Spec) *int { return &v.Display.Row }),
	toggle(Setting{Name: "present", Scope: DisplayScope}, func(v *Spec) *bool { return &v.Display.Present }),
	toggle(Setting{Name: "simple", Scope: DisplayScope}, func(v *Spec) *bool { return &v.Display.Simple }),
	word(Setting{Name: "large", Scope: DisplayScope, Options: Panels}, func(v *Spec) *string { return &v.Display.Large }),
	{Name: "show", Scope: DisplayScope, read: readShow},
	{Name: "hide", Scope: DisplayScope, read: readOptions(Spoilers, func(v *Spec) *[]string { return &v.Display.Hide })},
	{Name: "see", Scope: DisplayScope, read: readOptions(Sights, func(v *Spec) *[]string { return &v.Display.See })},
	{Name: "pin", Scope: DisplayScope, Repeats: true, read: readPin},
	choice(Setting{Name: "lang", Scope: DisplayScope}, i18n.Languages, func(l *i18n.Lang) string { return l.Code }, func(v *Spec) **i18n.Lang { return &v.lang }),
}

func readOptions(options []string, field func(*Spec) *[]string) func(*Spec, string) error {
	return func(v *Spec, text string) error {
		*field(v) = strings.Split(text, ",")
		for _, name := range *field(v) {
			if !slices.Contains(options, name) {
				return refuseOption(name, options)
			}
		}
		return nil
	}
}
