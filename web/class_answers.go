package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-chi/chi/v5"

	"downhill/internal/check"
	"downhill/internal/classroom"
	"downhill/internal/experiment"
	"downhill/internal/homework"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

// sentSettings are settings in JSON: a query, or an object of texts and numbers.
type sentSettings string

func (s *sentSettings) UnmarshalJSON(data []byte) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(data, &object) != nil {
		return json.Unmarshal(data, (*string)(s))
	}
	query := url.Values{}
	for name, value := range object {
		text := strings.Trim(string(value), "[]") // a number, or a list of them
		_ = json.Unmarshal(value, &text)          // unless it is a text
		query.Set(name, text)
	}
	*s = sentSettings(query.Encode())
	return nil
}

// answer takes an answer by the API, and a phone's answer to a quick question. Its reply never tells whether a prediction is right.
func (c *live) answer(w http.ResponseWriter, r *http.Request, student *classroom.Student) (any, error) {
	var body struct {
		Screen   string
		Settings sentSettings
		lesson.Attempt
	}
	if err := readJSON(w, r, 2*check.MaxBytes, &body); err != nil {
		return nil, err
	}
	stage, err := c.classes.Stage(r.Context(), student.Class)
	if err != nil {
		return nil, err
	}
	if !stage.IsOn(body.Screen) {
		return nil, classroom.ErrOtherScreen
	}
	rawQuery, reply := strings.TrimPrefix(string(body.Settings), "?"), map[string]any{"stored": true}
	if stage.Question.Kind.IsQuick() {
		settings, _ := url.ParseQuery(rawQuery) // the judge names what is missing
		submission, err := c.judge.Answer(r.Context(), stage.Question, body.Choice, settings)
		if err != nil {
			return nil, err
		}
		reply["answer"] = submission.Answer
		return reply, c.vote(r.Context(), student, submission)
	}
	t, err := c.resolve(r.Context(), stage.Link)
	if err != nil {
		return nil, err
	}
	if t.query, err = experiment.ParseQuery(rawQuery); err != nil {
		return nil, err
	}
	if t.screen.Question != nil && body.Choice == "" {
		return nil, i18n.Refuse("choice", "course.refuse.choice", "Name", "")
	}
	body.Counts = true
	report, err := c.judgeOnScreen(r, student, stage.Question, t, body.Attempt)
	if err != nil {
		return nil, err
	}
	if t.screen.Goal != nil {
		reply["met"] = report.Met
	}
	return reply, nil
}

// attempt takes what a lesson's page posts to its own address.
func (c *live) attempt(w http.ResponseWriter, r *http.Request, student *classroom.Student) (any, error) {
	stage, err := c.classes.Stage(r.Context(), student.Class)
	if err != nil {
		return nil, err
	}
	t, err := c.resolve(r.Context(), stage.Link)
	if err != nil {
		return nil, err
	}
	if t.screen == nil || t.path != chi.URLParam(r, "*") {
		return nil, classroom.ErrOtherScreen
	}
	var attempt lesson.Attempt
	if t.query, attempt, err = readAttempt(w, r); err != nil {
		return nil, err
	}
	return c.judgeOnScreen(r, student, stage.Question, t, attempt)
}

// judgeOnScreen stores an attempt that counts. Before the reveal, the report on a question says nothing.
func (c *live) judgeOnScreen(r *http.Request, student *classroom.Student, q *classroom.Question, t target, attempt lesson.Attempt) (*lesson.Report, error) {
	ctx, isQuestion := r.Context(), t.screen.Question != nil
	report, err := t.screen.Judge(ctx, c.lab, languageOf(r), t.query, attempt)
	if err != nil {
		return nil, err
	}
	if answer := homework.Encode(t.screen, t.query, attempt, report); attempt.Counts && answer != "" {
		submission := classroom.Submission{Screen: q.Screen, Answer: answer, Right: report.Met, StaysRight: !isQuestion, Notes: report.Slips}
		if !isQuestion {
			soFar, err := c.classes.AnswerOf(ctx, student, q.Screen)
			if err != nil {
				return nil, err
			}
			if homework.GoesOnFrom(t.screen, answer, soFar.Last) {
				submission.Amends = soFar.Last
			}
		}
		if err := c.vote(ctx, student, submission); err != nil {
			return nil, err
		}
	}
	if isQuestion && (q.Phase != classroom.Revealed || attempt.Choice != "") {
		return report.Held(), nil
	}
	if report.Met {
		report.Feedback, err = c.player.feedback(ctx, languageOf(r), t.screen)
	}
	return report, err
}

func (c *live) vote(ctx context.Context, student *classroom.Student, submission classroom.Submission) error {
	err := c.classes.Vote(ctx, student, submission)
	if err == nil {
		c.hub.Trickled(student.Class)
	}
	return err
}

// viewedStage is the stage for a student or the teacher.
func (c *live) viewedStage(r *http.Request) (*classroom.Stage, error) {
	if _, err := c.classes.Viewer(r.Context(), classroom.Live, codeOf(r), secretOf(r)); err != nil {
		return nil, err
	}
	return c.classes.Stage(r.Context(), codeOf(r))
}

// feedback gives a lesson's answer and explanation, once they are revealed.
func (c *live) feedback(_ http.ResponseWriter, r *http.Request, stage *classroom.Stage) (any, error) {
	if q := stage.Question; q == nil || q.Kind != classroom.Choice || q.Phase != classroom.Revealed {
		return nil, classroom.ErrNotYet
	}
	t, err := c.resolve(r.Context(), stage.Link)
	if err != nil {
		return nil, err
	}
	return c.player.feedback(r.Context(), languageOf(r), t.screen)
}

// overlay gives everyone's taps or runs, once they are shown. A hall asks at the same moment, so it is made once.
func (c *live) overlay(w http.ResponseWriter, r *http.Request, stage *classroom.Stage) error {
	q, lang := stage.Question, languageOf(r)
	if q == nil || !q.Kind.IsQuick() || q.Kind.HasChoices() || !q.IsShown() {
		return classroom.ErrNotYet
	}
	key := fmt.Sprintf("overlay %s %d %s", codeOf(r), stage.Version, lang.Code)
	return c.writeShared(w, r, key, func() (any, error) {
		answers, err := c.classes.AnswersTo(r.Context(), codeOf(r), q.Screen)
		if err != nil {
			return nil, err
		}
		return c.judge.Overlay(r.Context(), lang, q, answers)
	})
}
