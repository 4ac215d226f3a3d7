package web

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"downhill/internal/lesson"
	"downhill/internal/views"
)

// course serves the built-in lessons.
type course struct {
	*server
	tour views.Tour
}

func (s *server) routeLessons(router chi.Router) {
	c := &course{s, views.CourseTour()}
	router.Get("/lessons", s.plainPage("site.lessons", "lesson/index", "lesson", c.index))
	router.Get("/lessons/{lesson}.toml", s.api(given(courseScreen, c.file)))
	router.Get("/lessons/{lesson}", s.page(given(courseScreen, c.show)))
	router.Get("/lessons/{lesson}/{screen}", s.page(given(courseScreen, c.show)))
	router.Post("/lessons/{lesson}/{screen}", s.json(givenJSON(courseScreen, s.player.answer)))
	router.Get("/glossary", s.plainPage("course.glossary", "", "lesson", views.GlossaryPage))
}

func (c *course) index(p views.Page) templ.Component { return views.CoursePage(p, c.tour) }

// courseScreen is the screen in the request's path, or the lesson's first where that names none.
func courseScreen(r *http.Request) (*lesson.Screen, error) {
	if screen := lesson.Find(chi.URLParam(r, "lesson"), chi.URLParam(r, "screen")); screen != nil {
		return screen, nil
	}
	return nil, errNotFound
}

func (c *course) file(w http.ResponseWriter, r *http.Request, first *lesson.Screen) error {
	download(w, first.Lesson.Name+".toml", "application/toml")
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = w.Write(first.Lesson.In(languageOf(r)).File()) // fails only when the reader has left
	return nil
}

func (c *course) show(w http.ResponseWriter, r *http.Request, screen *lesson.Screen) error {
	return c.player.show(w, r, views.Play{Screen: screen, Tour: c.tour})
}
