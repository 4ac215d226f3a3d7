package homework

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/activity"
	"downhill/internal/classroom"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/number"
)

// An answer is stored in no language. To a question it is the choice's name. To a goal it is a query:
// the settings that the student changed, and their work with the tool under these names.
const (
	routeKey   = "route"
	outputKey  = "output"
	nudgeKey   = "nudge"
	finalKey   = "final"
	cellPrefix = "cell."
	// unchanged stands for the screen as it opens, since an answer cannot be empty.
	unchanged = "unchanged"
)

// The most characters that are kept of a program's output and of a worksheet's cell.
const (
	keptOutput = 2000
	keptCell   = 30
)

// Encode writes a judged attempt as it is stored.
func Encode(s *lesson.Screen, link url.Values, attempt lesson.Attempt, report *lesson.Report) string {
	if s.Question != nil {
		return attempt.Choice
	}
	answer := activity.Changes(s, link)
	set := func(name, value string) {
		if value != "" {
			answer.Set(name, value)
		}
	}
	switch s.Tool {
	case lesson.Walk:
		var route []byte
		for _, direction := range attempt.Route {
			route = strconv.AppendInt(route, int64(direction), 10)
		}
		set(routeKey, string(route))
	case lesson.Worksheet:
		for cell := range report.Marks {
			set(cellPrefix+cell, i18n.Clip(strings.TrimSpace(attempt.Answers[cell]), keptCell))
		}
	case lesson.Program:
		set(outputKey, wholeLines(strings.TrimSpace(attempt.Output), keptOutput))
	case lesson.Nudge:
		if attempt.Nudge != 0 {
			set(nudgeKey, strconv.Itoa(attempt.Nudge))
		}
	case lesson.Dials, lesson.Outlier, lesson.Squares:
	}
	if attempt.Final && len(s.Goal.Sealed) > 0 {
		answer.Set(finalKey, "1")
	}
	return cmp.Or(answer.Encode(), unchanged)
}

// wholeLines cuts a text short at the end of a line, so that no number is changed.
func wholeLines(text string, characters int) string {
	clipped := i18n.Clip(text, characters)
	if end := strings.LastIndexByte(clipped, '\n'); clipped != text && end > 0 {
		return clipped[:end]
	}
	return clipped
}

// Resume gives the settings and the work of a stored answer, to go on from.
func Resume(s *lesson.Screen, answer string) (link url.Values, attempt lesson.Attempt) {
	if s.Question != nil {
		return nil, lesson.Attempt{Choice: answer}
	}
	link, _ = url.ParseQuery(answer)
	attempt = lesson.Attempt{Output: link.Get(outputKey), Final: link.Has(finalKey)}
	attempt.Nudge, _ = strconv.Atoi(link.Get(nudgeKey))
	for _, digit := range link.Get(routeKey) {
		attempt.Route = append(attempt.Route, int(digit-'0'))
	}
	for name := range link {
		if cell, isCell := strings.CutPrefix(name, cellPrefix); isCell {
			if attempt.Answers == nil {
				attempt.Answers = map[string]string{}
			}
			attempt.Answers[cell] = link.Get(name)
		}
	}
	maps.DeleteFunc(link, func(name string, _ []string) bool { return experiment.FindSetting(name) == nil })
	return link, attempt
}

// GoesOnFrom tells whether an answer only adds work to an earlier one: more cells, moves or lines, or its being declared final.
func GoesOnFrom(s *lesson.Screen, answer, earlier string) bool {
	if s.Question != nil {
		return false
	}
	link, now := Resume(s, answer)
	linkBefore, before := Resume(s, earlier)
	for cell, typed := range before.Answers {
		if now.Answers[cell] != typed {
			return false
		}
	}
	isFurther := len(now.Route) >= len(before.Route) && slices.Equal(now.Route[:len(before.Route)], before.Route)
	return link.Encode() == linkBefore.Encode() && now.Nudge == before.Nudge && isFurther && strings.HasPrefix(now.Output, before.Output)
}

// Record stores a judged attempt if it counts, given what the student has done there so far. Any choice counts,
// since its reply shows the right one. Nothing counts after a right answer, so playing on changes no result.
func (s *Store) Record(ctx context.Context, student *classroom.Student, screen *lesson.Screen, soFar classroom.Answer,
	link url.Values, attempt lesson.Attempt, report *lesson.Report) error {
	counts := attempt.Choice != "" || attempt.Counts && screen.Question == nil
	if !counts || soFar.Right {
		return nil
	}
	answer := Encode(screen, link, attempt, report)
	if answer == soFar.Last && !report.Met || answer == unchanged {
		return nil
	}
	submission := classroom.Submission{Screen: screen.ID(), Answer: answer, Right: report.Met, StaysRight: true, Notes: report.Slips}
	if soFar.Attempts > 0 && GoesOnFrom(screen, answer, soFar.Last) {
		submission.Amends = soFar.Last
	}
	return s.classes.Record(ctx, student, submission)
}

// arrows follow the directions of a walk.
var arrows = []rune("→↗↑↖←↙↓↘")

// say words a stored answer: "B. It climbs out", "α = 0.04" or "z₁ = 0, z₂ = 0.5".
func say(l *i18n.Lang, s *lesson.Screen, blanks lesson.Blanks, answer string) string {
	if s.Question != nil {
		return string(rune('A'+slices.Index(s.Question.Choices, answer))) + ". " + s.Texts.Say(l, "choice."+answer, blanks)
	}
	link, work := Resume(s, answer)
	parts := slices.Concat(activity.SayChanges(l, link), lesson.SayCells(work.Answers))
	if s.Tool == lesson.Nudge {
		parts = append(parts, "Δw = "+number.Exact(lesson.Nudges[work.Nudge]))
	}
	if len(work.Route) > 0 {
		var route []rune
		for _, direction := range work.Route {
			route = append(route, arrows[direction])
		}
		parts = append(parts, string(route))
	}
	if work.Output != "" {
		parts = append(parts, strings.Join(strings.FieldsFunc(work.Output, func(r rune) bool { return r == '\n' || r == '\r' }), " | "))
	}
	return strings.Join(parts, l.T("name.comma"))
}
