package web

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"downhill/internal/activity"
	"downhill/internal/classroom"
	"downhill/internal/homework"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/views"
)

// homeworks serves homework. This file has the teacher's side.
type homeworks struct {
	*server
	store *homework.Store
}

func (s *server) routeHomework(router chi.Router) {
	h := &homeworks{s, homework.NewStore(s.classes)}
	router.Get("/teach/homework", s.plainPage("homework.set", "assign/main", "teach", func(p views.Page) templ.Component {
		return views.AssignPage(p, s.Passphrase != "")
	}))
	router.Get("/teach/results", s.plainPage("homework.results", "results/main", "teach", views.ResultsPage))
	router.Post("/api/homework", s.json(h.create))
	router.Get("/api/homework/{code}/results", s.json(givenJSON(h.own, h.results)))
	router.Get("/api/homework/{code}/results.csv", s.api(given(h.own, h.resultsCSV)))
	router.Put("/api/homework/{code}/closed", s.json(givenJSON(h.own, h.setClosed)))
	router.Delete("/api/homework/{code}", s.json(givenJSON(h.own, h.delete)))
	router.Post("/api/homework/{code}/students/{number}/token", s.json(givenJSON(h.own, h.renewToken)))
	router.Delete("/api/homework/{code}/students/{number}", s.json(givenJSON(h.own, h.removeStudent)))
	h.routeStudents(router)
}

// assignment asks for homework.
type assignment struct {
	Title string `json:"title"`
	// Screens are ids such as "learning-rate/four-fates". Keys holds those of any activities among them, by id.
	Screens    []string          `json:"screens"`
	Keys       map[string]string `json:"keys"`
	OwnNumbers bool              `json:"own_numbers"`
	Passphrase string            `json:"passphrase"`
}

func (h *homeworks) create(w http.ResponseWriter, r *http.Request) (any, error) {
	var asked assignment
	if err := readJSON(w, r, 64<<10, &asked); err != nil {
		return nil, err
	}
	if err := h.classes.Admit(r.Context(), asked.Passphrase); err != nil {
		return nil, err
	}
	screens, err := h.picked(r.Context(), asked)
	if err != nil {
		return nil, err
	}
	code, key, err := h.store.Create(r.Context(), asked.Title, screens, asked.OwnNumbers)
	return map[string]string{"code": code, "key": key}, err
}

// picked reads each activity once, so that all its screens are of one version.
func (h *homeworks) picked(ctx context.Context, asked assignment) (screens []*lesson.Screen, err error) {
	if len(asked.Screens) > homework.MaxScreens {
		return nil, homework.ErrScreens
	}
	own := map[string]*activity.Activity{}
	for _, id := range asked.Screens {
		source, name, _ := strings.Cut(id, "/")
		screen := lesson.Find(source, name)
		if key := asked.Keys[source]; screen == nil && key != "" {
			if own[source] == nil {
				if own[source], err = h.activities.Teacher(ctx, source, key); err != nil {
					return nil, err
				}
			}
			screen, _ = own[source].Screen(name)
		}
		if screen == nil || name == "" {
			return nil, i18n.Refuse("screens", "homework.refuse.screen", "Name", i18n.Clip(id, 60))
		}
		screens = append(screens, screen)
	}
	for _, upload := range activity.Uploads(screens) {
		if !h.uploads.Has(upload) {
			return nil, i18n.Refuse("screens", "homework.refuse.upload")
		}
	}
	return screens, nil
}

// setHomework is homework with the state of its class.
type setHomework struct {
	*homework.Homework
	isClosed bool
}

func (h *homeworks) of(ctx context.Context, class *classroom.Class) (setHomework, error) {
	set, err := h.store.Get(ctx, class.Code)
	return setHomework{set, class.Closed}, err
}

// own is the homework whose key the request holds.
func (h *homeworks) own(r *http.Request) (setHomework, error) {
	class, err := h.classes.Teacher(r.Context(), classroom.Homework, chi.URLParam(r, "code"), bearer(r))
	if err != nil {
		return setHomework{}, homework.Reworded(err)
	}
	return h.of(r.Context(), class)
}

// figures leaves a blank unfilled where its run cannot be made, so that results outlive an upload.
func (h *homeworks) figures(r *http.Request) homework.Blanks {
	return func(screen *lesson.Screen) lesson.Blanks {
		blanks, _ := h.player.blanksOf(r.Context(), screen)
		return blanks
	}
}

// holdResults claims the memory that a full table takes while it is made.
func (h *homeworks) holdResults(ctx context.Context, set setHomework) error {
	const bytesPerCell = 1000
	return h.lab.Budget.Hold(ctx, "", h.lab.Budget.AtMost(ctx, int64(len(set.Screens))*classroom.MaxStudents*bytesPerCell))
}

func (h *homeworks) results(_ http.ResponseWriter, r *http.Request, set setHomework) (any, error) {
	if err := h.holdResults(r.Context(), set); err != nil {
		return nil, err
	}
	table, err := h.store.Table(r.Context(), languageOf(r), set.Homework, h.figures(r))
	return struct {
		Title      string `json:"title"`
		Closed     bool   `json:"closed"`
		OwnNumbers bool   `json:"own_numbers"`
		*homework.Table
	}{set.Title, set.isClosed, set.OwnNumbers, table}, err
}

func (h *homeworks) resultsCSV(w http.ResponseWriter, r *http.Request, set setHomework) error {
	if err := h.holdResults(r.Context(), set); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := h.store.WriteCSV(r.Context(), &file, languageOf(r), set.Homework, h.figures(r)); err != nil {
		return err
	}
	downloadResults(w, "results.csv")
	_, _ = file.WriteTo(w) // fails only when the reader has left
	return nil
}

func (h *homeworks) setClosed(w http.ResponseWriter, r *http.Request, set setHomework) (any, error) {
	state := struct {
		Closed bool `json:"closed"`
	}{true}
	if err := readJSON(w, r, 1<<10, &state); err != nil {
		return nil, err
	}
	return state, h.classes.SetClosed(r.Context(), set.Code, state.Closed)
}

func (h *homeworks) delete(_ http.ResponseWriter, r *http.Request, set setHomework) (any, error) {
	return deleted, h.classes.Delete(r.Context(), set.Code)
}

// studentNumber is 0, which nobody has, where the path holds no number.
func studentNumber(r *http.Request) int {
	number, _ := strconv.ParseUint(chi.URLParam(r, "number"), 10, 31)
	return int(number)
}

func (h *homeworks) renewToken(_ http.ResponseWriter, r *http.Request, set setHomework) (any, error) {
	token, err := h.classes.NewToken(r.Context(), set.Code, studentNumber(r))
	return map[string]string{"token": token}, err
}

func (h *homeworks) removeStudent(_ http.ResponseWriter, r *http.Request, set setHomework) (any, error) {
	return deleted, h.classes.Remove(r.Context(), set.Code, studentNumber(r))
}
