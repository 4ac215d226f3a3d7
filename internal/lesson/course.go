package lesson

import (
	"cmp"
	"embed"
	"net/url"
)

//go:embed course/*.toml
var files embed.FS

// Part is a run of the course's lessons. Its title is the text "course.part.<name>".
type Part struct {
	Name    string
	Lessons []Entry
}

// Entry names a lesson of the course, and the run that stands for it in the list: a screen's, with changes.
type Entry struct{ Lesson, Screen, Changes string }

// Parts gives the order of the course.
var Parts = []Part{
	{"basics", []Entry{
		{"try-everything", "grid", ""}, {"fog", "follow", "steps=30&alpha=0.15"}, {"gradient", "squares", "start=3.8&steps=8&alpha=0.05"},
		{"one-step", "line", "at="},
	}},
	{"steering", []Entry{
		{"learning-rate", "overshoot", ""}, {"slope", "fixed", ""}, {"scaling", "round-bowl", ""}, {"stopping", "threshold", "alpha=0.05"}, {"batches", "one-row", ""},
	}},
	{"models", []Entry{
		{"losses", "outlier", ""}, {"logistic", "gradient", ""}, {"traps", "two-valleys", ""}, {"overfitting", "too-much", ""}, {"your-loop", "write", ""},
	}},
	{"optimisers", []Entry{
		{"momentum", "carry", "at=&see="}, {"adam", "clip", ""}, {"curvature", "newton", ""},
	}},
	{"networks", []Entry{
		{"hidden-layer", "units", "hidden=4"}, {"backpropagation", "many-rows", "steps=40&alpha=1"}, {"deep", "steeper", "activation=tanh"}, {"edge", "climb", ""},
	}},
}

// Course lists the built-in lessons in order. Its tests validate them, which takes every run.
var Course = loadCourse()

func loadCourse() (course []*Lesson) {
	for _, part := range Parts {
		for _, entry := range part.Lessons {
			file, missing := files.ReadFile("course/" + entry.Lesson + ".toml")
			lesson, err := Parse(file)
			if err := cmp.Or(missing, err); err != nil {
				panic(entry.Lesson + ": " + err.Error())
			}
			lesson.Number = len(course) + 1
			course = append(course, lesson)
		}
	}
	return course
}

// Picture is the query of the entry's run.
func (e Entry) Picture() url.Values {
	return Apply(Apply(Apply(nil, Find(e.Lesson, e.Screen).Lab), "show=&hide=&fog=&search="), e.Changes)
}

// Minutes is a rough estimate of a beginner's time, from the kinds of the lesson's screens.
func (l *Lesson) Minutes() (minutes int) {
	for _, s := range l.Screens {
		switch {
		case s.Question != nil:
			minutes += 2
		case s.Tool == Worksheet:
			minutes += 5
		case s.Tool == Program:
			minutes += 18
		default:
			minutes += 3
		}
	}
	return minutes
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

// Terms lists the glossary's entries in the order in which the course meets them.
var Terms = []string{
	"feature", "parameter", "loss", "minimum", "gradient", "derivative", "step", "rate", "converge", "diverge", "sigmoid", "log-loss",
	"condition", "standardise", "separable", "batch", "epoch", "schedule", "outlier", "l2", "saddle", "momentum", "adam",
	"degree", "sets", "overfit", "warm-up", "clipping", "curvature", "newton", "line-search", "network",
	"backpropagation", "activation", "sharpness",
}
