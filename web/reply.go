package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"downhill/internal/classroom"
	"downhill/internal/database"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/lesson"
	"downhill/internal/ration"
	"downhill/internal/reader"
)

// handler is an http.HandlerFunc that leaves its failures to the route's kind: JSON or a page.
type handler func(w http.ResponseWriter, r *http.Request) error

// jsonHandler gives the value to answer with, which counts only where there is no error.
type jsonHandler func(w http.ResponseWriter, r *http.Request) (any, error)

// given first finds what a handler works on, such as the request's experiment or its student, and fails if it cannot.
func given[T any](find func(*http.Request) (T, error), handle func(http.ResponseWriter, *http.Request, T) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		found, err := find(r)
		if err != nil {
			return err
		}
		return handle(w, r, found)
	}
}

// givenJSON is given for a jsonHandler.
func givenJSON[T any](find func(*http.Request) (T, error), handle func(http.ResponseWriter, *http.Request, T) (any, error)) jsonHandler {
	return func(w http.ResponseWriter, r *http.Request) (any, error) {
		found, err := find(r)
		if err != nil {
			return nil, err
		}
		return handle(w, r, found)
	}
}

// failure is how an error is told to the user.
type failure struct {
	Status int    `json:"-"`
	Error  string `json:"error"`
	Field  string `json:"field"`
}

// explainFailure also sets the headers that go with the failure.
func (s *server) explainFailure(w http.ResponseWriter, r *http.Request, err error) failure {
	lang := languageOf(r)
	w.Header().Set("Cache-Control", "no-store")
	if refusal, ok := errors.AsType[*i18n.Refusal](err); ok {
		return failure{http.StatusBadRequest, lang.Say(refusal.Message), refusal.Field}
	}
	if stopped, ok := errors.AsType[*lab.Overtime](err); ok {
		return failure{http.StatusBadRequest, lang.Say(stopped.Message), stopped.Field}
	}
	if denial, ok := errors.AsType[*classroom.Denial](err); ok {
		if denial.Reason == classroom.Anonymous {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		return failure{denialStatuses[denial.Reason], lang.Say(denial.Message), denial.Field}
	}
	if broken, ok := errors.AsType[*database.Failure](err); ok {
		s.logFailure(r, err)
		if broken == database.ErrQuota || broken == database.ErrDiskFull {
			return failure{http.StatusInsufficientStorage, lang.Say(broken.Message), ""}
		}
		w.Header().Set("Retry-After", "2")
		return failure{http.StatusServiceUnavailable, lang.Say(broken.Message), ""}
	}
	switch {
	case errors.Is(err, ration.ErrBusy):
		w.Header().Set("Retry-After", "2")
		return failure{http.StatusServiceUnavailable, lang.T("refuse.busy"), ""}
	case errors.Is(err, errUploadsBusy):
		w.Header().Set("Retry-After", "10")
		return failure{http.StatusServiceUnavailable, lang.T("data.busy"), ""}
	case errors.Is(err, errNotFound):
		return failure{http.StatusNotFound, lang.T("refuse.not_found"), ""}
	case errors.Is(err, context.Canceled):
		return failure{Status: http.StatusRequestTimeout} // nobody is left to read it
	}
	s.logFailure(r, err)
	return failure{http.StatusInternalServerError, lang.T("refuse.server"), ""}
}

// logFailure keeps to a budget, because a whole hall meets a lost database at once.
func (s *server) logFailure(r *http.Request, err error) {
	if _, ok := s.failureLog.take(time.Now()); ok {
		s.Logger.Error("failure", "route", routeOf(r), "cause", err)
	}
}

var denialStatuses = map[classroom.Reason]int{
	classroom.Anonymous: http.StatusUnauthorized, classroom.Forbidden: http.StatusForbidden,
	classroom.Missing: http.StatusNotFound, classroom.Untimely: http.StatusConflict,
}

var errNotFound = errors.New("no such page")

var deleted = map[string]bool{"deleted": true}

// withinBudget handles a request with a share of the server's memory, which it holds until it has answered.
func (s *server) withinBudget(handle handler, w http.ResponseWriter, r *http.Request) error {
	ctx, end := s.lab.Budget.Begin(r.Context())
	defer end()
	err := handle(&impatientReply{w, transfer{connection: http.NewResponseController(w), stall: stallTime}, ctx}, r.WithContext(ctx))
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// api answers failures in JSON.
func (s *server) api(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := s.withinBudget(handle, w, r); err != nil {
			s.writeFailure(w, r, err)
		}
	}
}

// json is api for a handler whose success is JSON too.
func (s *server) json(handle jsonHandler) http.HandlerFunc {
	return s.api(func(w http.ResponseWriter, r *http.Request) error {
		value, err := handle(w, r)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, value)
	})
}

// writeFailure adds what helps to mend it: the place of a lesson's fault, or the answers to a file's ambiguity.
func (s *server) writeFailure(w http.ResponseWriter, r *http.Request, err error) {
	told := s.explainFailure(w, r, err)
	var reply any = told
	if fault, ok := errors.AsType[*lesson.Fault](err); ok {
		reply = faultReply{told, fault.Line, fault.Screen, fault.Key, languageOf(r).Say(fault.Why)}
	} else if doubt, ok := errors.AsType[*reader.Ambiguity](err); ok {
		reply = newQuestionReply(languageOf(r), told, doubt)
	}
	_ = writeJSON(w, told.Status, reply)
}

// writeJSON answers with what no cache may keep, since it may depend on a key or a token.
func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		w.Header().Set("Cache-Control", "no-store")
		writeEncoded(w, status, body)
	}
	return err
}

func writeEncoded(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails only when the reader has left
}

// readJSON reads a body of up to limit bytes. An empty one leaves the value as it is.
func readJSON(w http.ResponseWriter, r *http.Request, limit int64, value any) error {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(value)
	if err != nil && !errors.Is(err, io.EOF) {
		return i18n.Refuse("", "class.refuse.body", "Limit", int(limit>>10))
	}
	return nil
}

// bearer is the key or token in the request's Authorization header, if it has one.
func bearer(r *http.Request) string {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}

// cookieOf is empty where the request has no such cookie.
func cookieOf(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// open opens the experiment in the request's query.
func (s *server) open(r *http.Request) (*experiment.Experiment, error) {
	return s.lab.OpenQuery(r.Context(), r.URL.RawQuery)
}

// run runs the experiment in the request's query.
func (s *server) run(r *http.Request) (*experiment.Outcome, error) {
	e, err := s.open(r)
	if err != nil {
		return nil, err
	}
	return e.Run(r.Context())
}
