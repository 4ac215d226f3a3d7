package views

import (
	"net/url"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/number"
)

// Screen is one screen of a lesson, around its lab.
type Screen struct {
	*i18n.Lang
	Play
	Lab    Lab
	Blanks lesson.Blanks
	// Unveiled is the settings that follow a prediction, on a screen that asks for one.
	Unveiled url.Values
}

func (s Screen) text(key string) string { return s.Text(s.Lang, key, s.Blanks) }

// prose renders a text written in Markdown.
func prose(text string) templ.Component { return templ.Raw(lesson.Markdown(text)) }

// path is the screen's own address. The page may also stand at its lesson's.
func (s Screen) path(p Page) string {
	if here := s.Tour.neighbour(s.Screen, 0); here != nil {
		return here.Path
	}
	return p.Path
}

// progressName is what the browser's stored progress calls the screen at a path.
func progressName(path string) string { return strings.TrimPrefix(path, "lessons/") }

// forScript is what the screen's script needs.
func (s Screen) forScript(p Page) map[string]any {
	return map[string]any{
		"id": s.ID(), "path": s.path(p), "name": progressName(s.path(p)), "isRecorded": s.Recorded, "earlier": s.Earlier,
		"opening": experiment.Encode(s.Opening()), "unveiled": experiment.Encode(s.Unveiled),
	}
}

// inCourse tells that the screen is met as part of the built-in course, whose lessons go by their numbers.
func (s Screen) inCourse() bool { return s.Tour.Home.Path == "lessons" }

func (s Screen) place() string {
	title := s.Lesson.Texts.Say(s.Lang, "title", nil)
	switch {
	case s.Tour.Home.Label != "":
		return s.Tour.Home.Label
	case s.inCourse():
		return s.T("course.place", "Number", s.Lesson.Number, "Title", title)
	}
	return title
}

func (s Screen) showsWorking() bool { return s.Tool == lesson.Squares || s.Tool == lesson.Nudge }

// letter labels the choice in that place, so that a room can speak of it.
func letter(place int) string { return string(rune('A' + place)) }

// notes words the screen's Notes, except for a glossary term that its own text brings in.
func (s Screen) notes() string {
	var notes []string
	for _, name := range s.Notes(s.Lab.Experiment) {
		if !strings.Contains(s.text("text"), "#term-"+name+")") {
			notes = append(notes, s.T("course.note."+name))
		}
	}
	return strings.Join(notes, " ")
}

func (s Screen) freshLink(p Page) templ.SafeURL {
	return templ.URL("./" + s.path(p) + "?seed=" + number.Exact(float64(max(1, s.Lab.Method.Seed+1))))
}

// checkLink leaves out the start and the steps, which a check reads from the output.
func (s Screen) checkLink() templ.SafeURL {
	query := lesson.Apply(s.Lab.Query, "start=&steps=")
	return templ.URL("./check?" + experiment.Encode(experiment.Within(query, experiment.SourceScope, experiment.ModelScope, experiment.MethodScope)))
}

// code is the loop to write, in no language in particular, with the screen's own data.
func (s Screen) code() string {
	return s.T("course.program.code", "X", spacedList(s.Lab.Source.X[0]), "Y", spacedList(s.Lab.Source.Y), "Alpha", number.Exact(s.Lab.Method.Alpha), "Steps", s.Lab.Method.Steps)
}

// compass lays the directions of a walk out row by row. −1 is the middle.
var compass = []int{3, 2, 1, 4, -1, 0, 5, 6, 7}
