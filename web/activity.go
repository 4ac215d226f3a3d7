package web

import (
	"context"
	"io"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"downhill/internal/activity"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/views"
)

// activities serves what teachers have written, to them and to their students.
type activities struct{ *server }

func (s *server) routeActivities(router chi.Router) {
	a := &activities{s}
	router.Post("/api/activities", s.json(a.create))
	router.Get("/api/activities/{id}", s.json(givenJSON(a.own, a.read)))
	router.Get("/api/activities/{id}/file", s.api(given(a.own, a.download)))
	router.Put("/api/activities/{id}", s.json(givenJSON(a.own, a.replace)))
	router.Delete("/api/activities/{id}", s.json(givenJSON(a.own, a.delete)))
	router.Get("/activities/{id}", s.page(a.show))
	router.Get("/activities/{id}/{screen}", s.page(a.show))
	router.Post("/activities/{id}", s.json(givenJSON(a.screen, s.player.answer)))
	router.Post("/activities/{id}/{screen}", s.json(givenJSON(a.screen, s.player.answer)))
	a.routeEditor(router)
}

// readLessonFile leaves a file that is too long for lesson.Parse to refuse.
func readLessonFile(r *http.Request) ([]byte, error) {
	file, err := io.ReadAll(io.LimitReader(r.Body, lesson.MaxBytes+1))
	if err != nil {
		return nil, i18n.Refuse("", "activity.refuse.cut_short")
	}
	return file, nil
}

// proved reads the request's file, and validates it. The file is written anew only if the server had to find a solution.
func (a *activities) proved(r *http.Request) (file []byte, l *lesson.Lesson, err error) {
	if file, err = readLessonFile(r); err != nil {
		return nil, nil, err
	}
	if l, err = lesson.Parse(file); err != nil {
		return nil, nil, err
	}
	found, err := activity.Prove(r.Context(), a.lab, l)
	if err != nil || !found {
		return file, l, err
	}
	file = l.File()
	_, err = lesson.Parse(file) // it may have grown too long
	return file, l, err
}

// faultReply is a refusal with its place, for the editor.
type faultReply struct {
	failure
	Line   int    `json:"line,omitzero"`
	Screen int    `json:"screen"`
	Key    string `json:"key"`
	Why    string `json:"why"`
}

func (a *activities) create(_ http.ResponseWriter, r *http.Request) (any, error) {
	file, l, err := a.proved(r)
	if err != nil {
		return nil, err
	}
	id, key, err := a.activities.Create(r.Context(), file, l)
	return map[string]any{"id": id, "key": key, "revision": 1}, err
}

func (a *activities) own(r *http.Request) (*activity.Activity, error) {
	return a.activities.Teacher(r.Context(), chi.URLParam(r, "id"), bearer(r))
}

func (a *activities) read(_ http.ResponseWriter, _ *http.Request, own *activity.Activity) (any, error) {
	draft, err := activity.DraftOf([]byte(own.File))
	return map[string]any{"revision": own.Revision, "draft": draft}, err
}

func (a *activities) download(w http.ResponseWriter, r *http.Request, own *activity.Activity) error {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "application/toml; charset=utf-8")
	_, _ = io.WriteString(w, activity.Noted(own.File, activity.Note(languageOf(r), own.Lesson))) // fails only when the reader has left
	return nil
}

func (a *activities) replace(_ http.ResponseWriter, r *http.Request, own *activity.Activity) (any, error) {
	revision := 0
	if text := r.URL.Query().Get("revision"); text != "" {
		if revision, _ = strconv.Atoi(text); revision != own.Revision {
			return nil, activity.ErrOutdated
		}
	}
	file, l, err := a.proved(r)
	if err != nil {
		return nil, err
	}
	revision, err = a.activities.Replace(r.Context(), own.ID, revision, file, l)
	return map[string]int{"revision": revision}, err
}

func (a *activities) delete(_ http.ResponseWriter, r *http.Request, own *activity.Activity) (any, error) {
	return deleted, a.activities.Delete(r.Context(), own.ID)
}

// activityScreen finds a screen of an activity, or its first where name is empty.
func (s *server) activityScreen(ctx context.Context, id, name string) (*lesson.Screen, error) {
	found, err := s.activities.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return found.Screen(name)
}

func (a *activities) show(w http.ResponseWriter, r *http.Request) error {
	found, err := a.activities.Get(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	screen, err := found.Screen(chi.URLParam(r, "screen"))
	if err != nil {
		return err
	}
	if found.IsPreview() {
		w.Header().Set("Content-Security-Policy", framablePolicy+"; frame-ancestors 'self'")
	}
	return a.player.show(w, r, views.Play{Screen: screen, Tour: views.Tour{Stops: views.StopsUnder("activities/"+found.ID, found.Lesson.Screens)}})
}

func (a *activities) screen(r *http.Request) (*lesson.Screen, error) {
	return a.activityScreen(r.Context(), chi.URLParam(r, "id"), chi.URLParam(r, "screen"))
}
