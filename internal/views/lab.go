package views

import (
	"context"
	"html/template"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/chart"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/scene"
)

// Lab is the live lab for one experiment.
type Lab struct {
	*i18n.Lang
	*experiment.Experiment
	// Scene is nil where the run is slow: the page then fetches it, showing progress meanwhile.
	Scene *scene.Scene
	// Refused is what was wrong with the link, if the lab has had to leave some of it out.
	Refused *Refused
}

// Refused is a setting that a link gave and the lab could not use.
type Refused struct {
	Field string `json:"field"`
	Value string `json:"value"`
	Error string `json:"error"`
}

// LabStyles are the style sheets of a page with a Lab on it.
var LabStyles = []string{"chart", "lab", "controls", "numbers", "dialogs", "data", "maps", "present", "small", "network", "folded"}

func (l Lab) shows(part string) bool { return l.Display.Shows(part) }

func (l Lab) slidesBeta() bool {
	return l.Method.Optimizer.Uses("beta") && (l.Display.Show == nil || l.shows("beta"))
}

// offersStrides tells whether a press can go by anything but a step: by beats of the worked step, or by passes.
func (l Lab) offersStrides() bool {
	return l.shows("stepper") && (l.shows("numbers") || l.shows("batch") || l.InBatches())
}

// opening is the page's first state, for its script.
func (l Lab) opening() map[string]any {
	return map[string]any{"query": experiment.Encode(l.Query), "scene": l.Scene, "refused": l.Refused}
}

// Regions renders the parts of the page that depend on the scene, by their data-region names.
func (l Lab) Regions(ctx context.Context) (map[string]template.HTML, error) {
	regions := map[string]template.HTML{}
	components := map[string]templ.Component{
		"example": l.exampleName(), "sights": l.sights(), "beta": l.betaLabel(), "quick": l.quickSettings(), "settings": l.settings(), "start": l.start(),
		"surface-notes": l.surfaceNotes(), "fit-notes": l.fitNotes(), "pins": l.pins(), "numbers": l.numbers(),
		"surface-caption": l.caption("surface"), "curve-caption": l.caption("curve"),
		"layers": l.layerButtons(), "units": l.unitButtons(), "network-notes": l.networkNotes(),
		"gradients-notes": aside(l.historyNote("gradients")), "sharpness-notes": aside(l.historyNote("sharpness")),
	}
	for name, component := range components {
		html, err := templ.ToGoHTML(ctx, component)
		if err != nil {
			return nil, err
		}
		regions[name] = html
	}
	return regions, nil
}

func (l Lab) mapNotes() string {
	if l.Scene == nil {
		return ""
	}
	return strings.Join(l.Scene.Maps[0].Notes, " ")
}

func (l Lab) dataNotes() string {
	if l.Scene == nil || l.Scene.Fit == nil {
		return ""
	}
	var notes []string
	fit, source := l.Scene.Fit, l.Source
	note := func(holds bool, id string, pairs ...any) {
		if holds {
			notes = append(notes, l.T(id, pairs...))
		}
	}
	note(fit.Kind == chart.Boundary && l.Regression != nil, "note.classes", "Name", explain.Column(l.Lang, l.Experiment, source.Classes[1]))
	note(slices.ContainsFunc(l.Scene.Pins, func(pin scene.Pin) bool { return !pin.OnData }), "lab.other_columns")
	if !l.Display.Hides("equation") && l.Problem.Size() <= explain.EquationTerms {
		notes = append(notes, explain.FeatureCodings(l.Lang, l.Experiment)...)
	}
	note(slices.Max(fit.Sets) > 0, "note.hollow")
	note(fit.Sampled, "note.sampled", "Sample", len(fit.Rows), "Rows", len(source.Y))
	note(l.Model.L2 > 0 && l.Display.Show == nil, "note.penalty", "Lambda", l.Model.L2)
	note(source.LeftOut > 0, "note.left_out", "Count", source.LeftOut)
	if l.Builtin != nil && l.Builtin.Credited {
		notes = append(notes, l.T("credit."+l.Builtin.ID))
	}
	if l.Builtin != nil && l.Builtin.Storied && l.Display.Show == nil {
		notes = append(notes, l.T("story."+l.Builtin.ID+".note"))
	}
	return strings.Join(notes, " ")
}

func (l Lab) verdict() (kind, sentence string) {
	if l.Scene == nil || l.Display.Hides("future") { // the script tells it once the last step is on show
		return "", ""
	}
	return string(l.Scene.Frame.Verdict), l.Scene.Frame.Sentence
}

// hidesRates tells whether the class is to guess which rates work.
func (l Lab) hidesRates() bool { return l.Display.Hides("zones") || l.Display.Hides("future") }

func exampleGroups() (groups []string) {
	for _, example := range experiment.Examples {
		groups = append(groups, example.Group)
	}
	return slices.Compact(groups)
}
