package lesson

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"downhill/internal/experiment"
)

// viewSettings lists the settings that any screen takes from its link. None of them changes the run.
var viewSettings = []string{"at", "beat", "param", "row", "loss_axis", "large", "present", "lang"}

// Apply returns the query with changes, written as a query too. An empty value removes a setting.
func Apply(query url.Values, changes string) url.Values {
	parsed, _ := url.ParseQuery(changes) // Validate refuses a malformed one
	result := url.Values{}
	maps.Copy(result, query)
	for name, texts := range parsed {
		if result[name] = texts; texts[0] == "" {
			delete(result, name)
		}
	}
	return result
}

func hide(query url.Values, spoiler string) {
	query.Set("hide", strings.TrimPrefix(query.Get("hide")+","+spoiler, ","))
}

// FreeSettings lists the settings that the student may change.
func (s *Screen) FreeSettings() []string {
	names := slices.Concat(s.Free, strings.Split(Apply(nil, s.Lab).Get("show"), ","))
	for _, preset := range s.Presets {
		changes, _ := url.ParseQuery(preset.Set)
		names = slices.AppendSeq(names, maps.Keys(changes))
	}
	// A press on one of these pictures sets the rates that it shows.
	if own := Apply(nil, s.Lab); !strings.Contains(own.Get("hide"), "zones") {
		for sight := range strings.SplitSeq(own.Get("see"), ",") {
			names = append(names, map[string][]string{"alpha-beta": {"alpha", "beta"}, "range": {"alpha"}}[sight]...)
		}
	}
	if s.Tool == Outlier {
		names = append(names, "x", "y")
	}
	if s.Tool == Dials || s.Tool == Squares {
		names = append(names, "start")
	}
	return names
}

// Opening is the screen's own settings.
func (s *Screen) Opening() url.Values {
	query := Apply(nil, s.Lab)
	for _, pin := range s.Pins {
		query.Add("pin", experiment.Encode(experiment.Within(Apply(query, pin), experiment.ModelScope, experiment.MethodScope)))
	}
	if !slices.Contains(s.FreeSettings(), "start") {
		hide(query, "drag")
	}
	return query
}

// Settings is the screen's own settings with what a link may change in them, so no link can change the problem.
// What the link lacks stays as the screen has it, since the lab's own default might meet the goal,
// unless the page removes it itself: new layers cannot keep the old start.
func (s *Screen) Settings(link url.Values) url.Values {
	query, names := s.Opening(), slices.Concat(s.FreeSettings(), viewSettings)
	if slices.Contains(names, "sights") {
		names = append(names, "see")
	}
	for _, name := range names {
		if !link.Has(name) {
			continue
		}
		query[name] = link[name]
		for _, reset := range resetsOf(name) {
			if !link.Has(reset) {
				query.Del(reset)
			}
		}
	}
	if s.Tool == Worksheet {
		return withFreshProblem(query)
	}
	return query
}

// resetsOf takes the name of a setting or of a part.
func resetsOf(name string) []string {
	if setting := experiment.FindSetting(name); setting != nil {
		return setting.Resets
	}
	return nil
}

// BeforeAnswer is the settings while a prediction is awaited: the run stands at its start, which cannot be moved,
// and nothing ahead is drawn, nor any picture of why it goes as it does.
func BeforeAnswer(query url.Values) url.Values {
	hidden := Apply(query, "at=0&beat=&see=")
	if !strings.Contains(hidden.Get("hide"), "drag") {
		hide(hidden, "drag")
	}
	hide(hidden, "future") // even a second time: the page fetches the run only because its settings differ from these
	return hidden
}

// RunIsTheAnswer tells that the screen's page must hold no step of its run.
func (s *Screen) RunIsTheAnswer() bool {
	return s.Question != nil || s.Tool == Worksheet || s.Tool == Program
}

// WithoutSteps is the settings with the run and each pinned one stopped at its start.
func WithoutSteps(query url.Values) url.Values {
	unrun := Apply(query, "steps=0&pin=")
	for _, pin := range query["pin"] {
		unrun.Add("pin", experiment.Encode(Apply(Apply(nil, pin), "steps=0")))
	}
	return unrun
}

// InFullLab is the settings with every control and mark back. A screen that takes no steps gets a run.
func InFullLab(query url.Values) url.Values {
	full := Apply(query, "show=&hide=")
	if full.Get("steps") == "0" {
		full.Del("steps")
	}
	return full
}
