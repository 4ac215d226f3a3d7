package activity

import (
	"context"
	"errors"
	"slices"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/lesson"
	"downhill/internal/model/network"
	"downhill/internal/ration"
)

// Review is what the editor's form says of one screen, and what it can offer there.
type Review struct {
	// Run tells what the screen's own run does, or Refused why there is none.
	Run     string `json:"run"`
	Refused string `json:"refused"`
	// LacksTable tells that the refusal is for an upload which this server does not have.
	LacksTable bool `json:"lacksTable"`
	// Panels and Controls are names for the show setting, Sights for see, and Spoilers for hide.
	Panels   []Option `json:"panels"`
	Sights   []Option `json:"sights"`
	Controls []Option `json:"controls"`
	Spoilers []Option `json:"spoilers"`
	// Free names all that the student may change, with or without a control of its own.
	Free []string `json:"free"`
	// Extras words what a copied screen may have besides, by its key in the file and then in the order of that list.
	Extras map[string][]string `json:"extras"`
	// Phrases are those that the run can be measured by, and any others that the goal has.
	Phrases []Offer `json:"phrases"`
	// CanSplit tells that holding rows back would add the phrases of validation, and CanStretch that the data's x can vary by student.
	CanSplit   bool `json:"canSplit"`
	CanStretch bool `json:"canStretch"`
	// Figures words the blanks of the screen's texts.
	Figures map[string]string `json:"figures"`
	Proof   *Proof            `json:"proof,omitzero"`
}

// Option is one box to tick.
type Option struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

// Offer is a phrase with its measure's value as the screen opens.
type Offer struct {
	Phrase
	Label   string `json:"label"`
	Opening string `json:"opening"`
}

// NewReview runs the screen. Its texts need not be finished.
func NewReview(ctx context.Context, bench *lab.Lab, l *i18n.Lang, s *lesson.Screen) (*Review, error) {
	r := &Review{Panels: []Option{}, Sights: []Option{}, Controls: []Option{}, Spoilers: []Option{}, Phrases: []Offer{}, Figures: map[string]string{}, Free: s.FreeSettings(), Extras: extras(l, s)}
	err := r.fill(ctx, bench, l, s)
	if refusal, ok := errors.AsType[*i18n.Refusal](err); ok {
		r.Refused, r.LacksTable, err = l.Say(refusal.Message), refusal.Field == "data", nil
	}
	return r, err
}

func (r *Review) fill(ctx context.Context, bench *lab.Lab, l *i18n.Lang, s *lesson.Screen) error {
	e, err := bench.Open(ctx, s.Opening())
	if err != nil {
		return err
	}
	o, err := e.Run(ctx)
	if err != nil {
		return err
	}
	r.Run = l.T("activity.run", "Data", dataName(l, e), "Alpha", e.Method.Alpha, "Verdict", explain.Sentence(l, o, o.Findings(ctx)))
	r.CanSplit = e.Source != nil && o.Run.Validation == nil
	r.CanStretch = s.Tool == "" && e.Points() != nil && len(e.Source.X) == 1
	r.offerParts(ctx, l, s, e)
	if err := r.offerPhrases(ctx, bench, l, s); err != nil {
		return err
	}
	for name, figure := range s.Figures {
		if r.Figures[name], err = worded(ctx, bench, l, s, figure); i18n.UnlessRefused(err) != nil {
			return err
		} else if err != nil {
			r.Figures[name] = l.T("activity.no_figure")
		}
	}
	if s.Goal == nil || len(s.Goal.Needs) == 0 {
		return nil
	}
	r.Proof, err = newProof(ctx, bench, l, s)
	return err
}

func extras(l *i18n.Lang, s *lesson.Screen) map[string][]string {
	extras := map[string][]string{}
	add := func(key string, what any) {
		extras[key] = append(extras[key], l.T("activity.extra."+key, "What", what))
	}
	for _, preset := range s.Presets {
		add("preset", strings.Join(SayChanges(l, lesson.Apply(nil, preset.Set)), l.T("name.comma")))
	}
	for _, pin := range s.Pins {
		add("pins", strings.Join(SayChanges(l, lesson.Apply(nil, pin)), l.T("name.comma")))
	}
	for _, name := range s.Readout {
		add("readout", i18n.M("measure."+name))
	}
	return extras
}

func dataName(l *i18n.Lang, e *experiment.Experiment) string {
	switch {
	case e.Example() != "":
		return l.T("example." + e.Example())
	case e.Source != nil:
		return l.T("activity.own_rows", "Target", explain.Target(l, e))
	}
	return l.T("example.own")
}

// worded is a figure as a text would show it.
func worded(ctx context.Context, bench *lab.Lab, l *i18n.Lang, s *lesson.Screen, figure lesson.Figure) (string, error) {
	if err := inTime(ctx); err != nil {
		return "", err
	}
	ctx, end := ration.Scope(ctx)
	defer end()
	asking := *s
	asking.Goal, asking.Figures = nil, map[string]lesson.Figure{"Value": figure}
	blanks, err := asking.Blanks(ctx, bench)
	return l.T("course.value", "Value", blanks["Value"]), err
}

// panels are the parts of the lab that change nothing in the run.
var panels = []string{"network", "surface", "fit", "curve", "accuracies", "gradients", "sharpness", "weights", "numbers", "verdict", "stepper", "views"}

// hasPanel counts a model as a network if the student may give it layers.
func hasPanel(e *experiment.Experiment, name string) bool {
	isNetwork := e.Network != nil || e.Fitted != nil && slices.ContainsFunc([]string{"hidden", "network"}, func(part string) bool { return slices.Contains(e.Display.Show, part) })
	switch name {
	case "fit":
		return e.Source != nil
	case "network", "gradients", "sharpness":
		return isNetwork
	case "accuracies":
		return isNetwork && e.Classifies()
	}
	return true
}

func (r *Review) offerParts(ctx context.Context, l *i18n.Lang, s *lesson.Screen, e *experiment.Experiment) {
	for _, name := range panels {
		if hasPanel(e, name) {
			r.Panels = append(r.Panels, Option{name, l.T("part." + name)})
		}
	}
	reachable := withFreeChoices(ctx, s, e)
	for _, name := range experiment.Sights {
		if slices.ContainsFunc(reachable, func(other *experiment.Experiment) bool { return other.Offers(name) }) {
			r.Sights = append(r.Sights, Option{name, l.T("sight." + name)})
		}
	}
	for _, name := range experiment.Spoilers {
		// A start that is not free is never dragged, and a question hides the run's future by itself.
		if name != "drag" && (name != "future" || s.Question == nil) && (name != "equation" || e.Source != nil) {
			r.Spoilers = append(r.Spoilers, Option{name, l.T("activity.spoiler." + name)})
		}
	}
	r.Controls = append(r.Controls, Option{"alpha", l.T("setting.alpha")})
	for _, setting := range experiment.Settings {
		isControl := setting.Group != "" && setting.Scope != experiment.DisplayScope && setting.Name != "mark_stops"
		if isControl && (e.Display.Shows(setting.Name) || slices.ContainsFunc(reachable, setting.Applies)) {
			r.Controls = append(r.Controls, Option{setting.Name, controlLabel(l, setting)})
		}
	}
}

func controlLabel(l *i18n.Lang, setting *experiment.Setting) string {
	if strings.HasPrefix(setting.Name, "stop_") { // its own label leans on its group's heading
		return l.T("activity.stop_rule", "Rule", i18n.M("setting."+setting.Name))
	}
	return l.T("setting." + setting.Name)
}

// withFreeChoices is the experiment, and those that a student's choice of method or layers makes of it: β applies only after momentum is picked.
func withFreeChoices(ctx context.Context, s *lesson.Screen, e *experiment.Experiment) []*experiment.Experiment {
	reachable := []*experiment.Experiment{e}
	for _, name := range s.FreeSettings() {
		if setting := experiment.FindSetting(name); setting != nil && (setting.Scope == experiment.MethodScope || name == "hidden") {
			for _, value := range valuesToTry(e, setting) {
				if other, err := e.With(ctx, withResets(e, experiment.Changes{name: value})); err == nil {
					reachable = append(reachable, other)
				}
			}
		}
	}
	return reachable
}

func (r *Review) offerPhrases(ctx context.Context, bench *lab.Lab, l *i18n.Lang, s *lesson.Screen) error {
	var used []Phrase
	if s.Goal != nil {
		for _, need := range s.Goal.Needs {
			used = append(used, phraseOf(need))
		}
	}
	mayDie := s.Opening().Get("activation") == network.ReLU.Name || slices.Contains(s.FreeSettings(), "activation")
	for _, phrase := range slices.Concat(Phrases, used) {
		if slices.ContainsFunc(r.Phrases, func(offer Offer) bool { return offer.Phrase == phrase }) {
			continue
		}
		if phrase.Of == "dead" && !mayDie && !slices.Contains(used, phrase) {
			continue
		}
		value, err := worded(ctx, bench, l, s, lesson.Figure{Of: phrase.Of})
		switch {
		case i18n.UnlessRefused(err) != nil:
			return err
		case err == nil:
			r.Phrases = append(r.Phrases, Offer{phrase, phrase.Label(l), l.T("activity.opening_value", "Value", value)})
		case slices.Contains(used, phrase):
			r.Phrases = append(r.Phrases, Offer{phrase, phrase.Label(l), ""})
		}
	}
	return nil
}
