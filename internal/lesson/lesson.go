// Package lesson holds the course as data, one file in course/ for each lesson, and judges what students do in it.
package lesson

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/BurntSushi/toml"
)

// Lesson is a few screens on one subject.
type Lesson struct {
	Name    string
	Screens []*Screen `toml:"screen"`
	Number  int       `toml:"-"`
}

// Screen is one idea: the lab with some settings, and either a Question or a Goal.
type Screen struct {
	Name string
	// Lab is the query that the screen opens with. Each of Pins is a pinned run, given as changes to it.
	Lab  string
	Pins []string
	// Free names the settings that the student may change, besides those that have a control on the screen.
	Free []string
	// Claim marks a screen that tests a piece of folklore.
	Claim   bool
	Tool    Tool
	Presets []Preset `toml:"preset"`
	// Readout names the measures that follow the run on show.
	Readout []string
	// Figures fill the blanks of the screen's texts.
	Figures  map[string]Figure
	Question *Question
	Goal     *Goal

	Lesson *Lesson `toml:"-"`
}

// Tool is a way to work that the lab itself does not have.
type Tool string

// The tools.
const (
	Dials     Tool = "dials"     // a slider for each parameter of the start
	Outlier   Tool = "outlier"   // dragging points, or a slider for the height of the last one
	Walk      Tool = "walk"      // steps of one length, in directions that the student picks
	Worksheet Tool = "worksheet" // one step, typed number by number
	Program   Tool = "program"   // what the student's own loop printed
)

// Preset is a button that changes some settings.
type Preset struct{ Name, Set string }

// Question asks for a prediction before the run is shown. Each choice has a reply of its own.
type Question struct {
	Choices []string
	Right   string
}

// Goal is met when all its Needs are.
type Goal struct {
	Needs []Need
	// Sealed names measures that stay hidden until the student has declared their choice final.
	Sealed []string
	// Solution holds changes to the settings that meet the goal, where settings can.
	Solution string
}

// Need bounds a measure from above or from below.
type Need struct {
	Of          string
	Most, Least *float64
	// Unit is as in a Figure, for the bound.
	Unit string
}

//go:embed course/*.toml
var files embed.FS

// Course lists the lessons in the order of their files' names.
var Course = load()

func load() (course []*Lesson) {
	paths, _ := fs.Glob(files, "course/*.toml")
	for i, path := range paths {
		lesson := &Lesson{Number: i + 1}
		read, err := toml.DecodeFS(files, path, lesson)
		if err != nil || len(read.Undecoded()) > 0 {
			panic(fmt.Sprintf("%s: %v, unknown keys: %v", path, err, read.Undecoded()))
		}
		for _, screen := range lesson.Screens {
			screen.Lesson = lesson
		}
		course = append(course, lesson)
	}
	return course
}

// Screens lists every screen of the course in order.
func Screens() (screens []*Screen) {
	for _, lesson := range Course {
		screens = append(screens, lesson.Screens...)
	}
	return screens
}

// Find returns a lesson's screen, or its first where screen is empty, or nil.
func Find(lesson, screen string) *Screen {
	for _, s := range Screens() {
		if s.Lesson.Name == lesson && (screen == "" || s.Name == screen) {
			return s
		}
	}
	return nil
}

// ID names the screen in links and in the student's progress, so it must never change.
func (s *Screen) ID() string { return s.Lesson.Name + "/" + s.Name }

// Neighbour is the screen that many places on in the course, or nil past either end.
func (s *Screen) Neighbour(places int) *Screen {
	screens := Screens()
	if i := slices.Index(screens, s) + places; i >= 0 && i < len(screens) {
		return screens[i]
	}
	return nil
}

// Terms lists the glossary's entries in the order in which the course meets them.
var Terms = []string{
	"feature", "parameter", "loss", "minimum", "gradient", "step", "rate", "converge", "diverge", "sigmoid", "log-loss",
	"condition", "standardise", "separable", "batch", "epoch", "schedule", "outlier", "l2", "saddle", "momentum", "adam",
	"degree", "sets", "overfit",
}
