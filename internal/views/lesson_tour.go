package views

import (
	"slices"

	"github.com/a-h/templ"

	"downhill/internal/lesson"
)

// Play is a screen as the course, an activity, a class or a homework presents it.
type Play struct {
	*lesson.Screen
	Tour Tour
	// Recorded tells that the server keeps the student's work. The page then marks the attempts that count,
	// keeps no progress of its own, and offers the full lab only once the screen is done.
	Recorded bool
	// Earlier is work to go on from.
	Earlier lesson.Attempt
	// Styles are more style sheets.
	Styles []string
	// Banner goes above the screen, and Below under its question or goal. Either may be nil.
	Banner, Below templ.Component
}

// Tour is the screens that a student can go between. It is empty where a teacher sets the pace.
type Tour struct {
	Stops []Stop
	// Home heads each screen, and End follows the last. Without a Label, Home is called by the lesson's title.
	Home, End Link
}

// Link has a path relative to the app's root.
type Link struct{ Path, Label string }

// Stop is a screen and its address, relative to the app's root.
type Stop struct {
	*lesson.Screen
	Path string
	// Standing is "done" or "seen" if the server knows it to be.
	Standing string
}

// StopsUnder gives each screen its name as an address under base.
func StopsUnder(base string, screens []*lesson.Screen) (stops []Stop) {
	for _, screen := range screens {
		stops = append(stops, Stop{Screen: screen, Path: base + "/" + screen.Name})
	}
	return stops
}

// CourseTour goes through every built-in lesson.
func CourseTour() Tour {
	tour := Tour{Home: Link{Path: "lessons"}}
	for _, l := range lesson.Course {
		tour.Stops = append(tour.Stops, StopsUnder("lessons/"+l.Name, l.Screens)...)
	}
	return tour
}

// is also holds for a copy of the screen with a student's own numbers.
func (s Stop) is(screen *lesson.Screen) bool {
	return s.Lesson == screen.Lesson && s.Name == screen.Name
}

// neighbour is the stop that many places on from the screen, or nil past either end.
func (t Tour) neighbour(screen *lesson.Screen, places int) *Stop {
	here := slices.IndexFunc(t.Stops, func(s Stop) bool { return s.is(screen) })
	if i := here + places; here >= 0 && i >= 0 && i < len(t.Stops) {
		return &t.Stops[i]
	}
	return nil
}

func (t Tour) within(l *lesson.Lesson) []Stop {
	return slices.DeleteFunc(slices.Clone(t.Stops), func(s Stop) bool { return s.Lesson != l })
}

// around is as many stops of the screen's lesson as fit in a line.
func (t Tour) around(screen *lesson.Screen) (first int, stops []Stop) {
	const most = 7
	stops = t.within(screen.Lesson)
	here := slices.IndexFunc(stops, func(s Stop) bool { return s.is(screen) })
	first = max(0, min(here-most/2, len(stops)-most))
	return first, stops[first:min(first+most, len(stops))]
}

// link keeps presenter mode on from one screen to the next.
func (s Stop) link(p Page) templ.SafeURL {
	if p.presenting() {
		return templ.URL("./" + s.Path + "?present=1")
	}
	return templ.URL("./" + s.Path)
}
