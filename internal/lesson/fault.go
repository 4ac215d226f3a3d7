package lesson

import (
	"errors"
	"strconv"
	"strings"

	"downhill/internal/i18n"
)

// Fault is what is wrong with a lesson, and where. It wraps an *i18n.Refusal that says it all in one sentence.
type Fault struct {
	// Screen counts from 0. It is −1 for a fault of the whole lesson.
	Screen int
	// Key is a path within that screen, such as "goal.solution" or "texts.en.ask". It may be empty.
	Key string
	// Line is 0 where the lesson did not come from a file.
	Line int
	Why  i18n.Message

	screenName string
}

func (f *Fault) Error() string { return f.Unwrap().Error() }

func (f *Fault) Unwrap() error {
	message := f.Why
	for _, place := range []string{f.Key, f.screenName} {
		if place != "" {
			message = i18n.M("lesson.at", "Place", i18n.Clip(place, 60), "Why", message)
		}
	}
	if f.Line > 0 {
		message = i18n.M("lesson.at_line", "Line", strconv.Itoa(f.Line), "Why", message)
	}
	return &i18n.Refusal{Message: message}
}

// at puts a refusal under a key, and passes on anything else.
func at(key string, err error) error {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return &Fault{Screen: -1, Key: strings.Trim(key+"."+fault.Key, "."), Why: fault.Why}
	}
	if refusal, ok := errors.AsType[*i18n.Refusal](err); ok {
		if refusal.Field != "" {
			return &Fault{Screen: -1, Key: key, Why: i18n.M("lesson.at", "Place", refusal.Field, "Why", refusal.Message)}
		}
		return &Fault{Screen: -1, Key: key, Why: refusal.Message}
	}
	return err
}

// locate gives a fault its screen, which is −1 for none, and its line.
func (l *Lesson) locate(screen int, err error) error {
	fault, ok := errors.AsType[*Fault](at("", err))
	if !ok {
		return err
	}
	path := fault.Key
	if fault.Screen = screen; screen >= 0 {
		fault.screenName, path = l.Screens[screen].Name, "screen."+strconv.Itoa(screen)+"."+path
	}
	fault.Line = l.lines.of(path)
	return fault
}

func refuse(id, name string) error { return i18n.Refuse("", id, "Name", i18n.Clip(name, 60)) }

func require(holds bool, id, name string) error {
	if holds {
		return nil
	}
	return refuse(id, name)
}

func atMost(key string, count, limit int) error {
	if count <= limit {
		return nil
	}
	return at(key, i18n.Refuse("", "lesson.too_many", "Limit", limit))
}
