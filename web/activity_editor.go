package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/internal/activity"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/views"
)

// routeEditor adds the teacher's pages, and the calls that work on a draft. The draft itself stays in the browser.
func (a *activities) routeEditor(router chi.Router) {
	editor := a.plainPage("activity.page", "editor/main", "teach", views.EditorPage)
	router.Get("/teach", a.plainPage("teach.title", "teach/main", "teach", views.TeacherPage))
	router.Get("/teach/activity", editor)
	router.Get("/activities/new", editor)
	router.Get("/teach/draft/lessons/{lesson}", a.json(givenJSON(courseScreen, copyLesson)))
	router.Post("/teach/draft/open", a.json(a.openFile))
	router.Post("/teach/draft/review", a.json(givenJSON(readDraft, a.review)))
	router.Post("/teach/draft/preview", a.json(givenJSON(readDraft, a.preview)))
	router.Post("/teach/draft/file", a.json(givenJSON(readDraft, a.writeFile)))
}

func copyLesson(_ http.ResponseWriter, r *http.Request, first *lesson.Screen) (any, error) {
	draft, err := activity.DraftOf(first.Lesson.In(languageOf(r)).File())
	return map[string]any{"draft": draft}, err
}

// openFile makes a draft of any file that can be read, so that its first fault can be mended in the form.
func (a *activities) openFile(w http.ResponseWriter, r *http.Request) (any, error) {
	file, l, err := a.proved(r)
	fault, isFaulty := errors.AsType[*lesson.Fault](err)
	if l == nil || err != nil && !isFaulty {
		return nil, err
	}
	reply := map[string]any{}
	if reply["draft"], err = activity.DraftOf(file); err != nil {
		return nil, err
	}
	if isFaulty {
		reply["fault"] = a.explainFailure(w, r, fault).Error
	}
	return reply, nil
}

// readDraft puts together the lesson that the request holds as a draft.
func readDraft(r *http.Request) (*lesson.Lesson, error) {
	draft, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, 2*lesson.MaxBytes))
	if err != nil {
		return nil, i18n.Refuse("", "lesson.too_large", "Limit", lesson.MaxBytes>>10)
	}
	return activity.Draft(draft).Lesson()
}

func (a *activities) review(_ http.ResponseWriter, r *http.Request, l *lesson.Lesson) (any, error) {
	if len(l.Screens) != 1 {
		return nil, i18n.Refuse("", "activity.refuse.draft")
	}
	return activity.NewReview(r.Context(), a.lab, languageOf(r), l.Screens[0])
}

func (a *activities) preview(_ http.ResponseWriter, r *http.Request, l *lesson.Lesson) (any, error) {
	if err := activity.Solve(r.Context(), a.lab, l); err != nil {
		return nil, err
	}
	if err := l.Validate(r.Context(), a.lab); err != nil {
		return nil, err
	}
	id, err := a.activities.Preview(r.Context(), l.File())
	return map[string]string{"link": "activities/" + id}, err
}

// writeFile takes an unfinished draft too, which may be all the copy that a teacher has.
func (a *activities) writeFile(_ http.ResponseWriter, r *http.Request, l *lesson.Lesson) (any, error) {
	err := activity.Solve(r.Context(), a.lab, l)
	note := activity.Note(languageOf(r), l)
	return map[string]string{"file": activity.Noted(string(l.File()), note), "note": note}, err
}
