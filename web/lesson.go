package web

import (
	"net/http"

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
	router.Get("/lessons", s.page(c.index))
	router.Get("/lessons/{lesson}.toml", s.api(c.file))
	router.Get("/lessons/{lesson}", s.page(c.screen))
	router.Get("/lessons/{lesson}/{screen}", s.page(c.screen))
	router.Post("/lessons/{lesson}/{screen}", s.json(c.judge))
	router.Get("/glossary", s.page(c.glossary))
}

func (c *course) index(w http.ResponseWriter, r *http.Request) error {
	p := c.newPage(r, "site.lessons")
	p.Script, p.Styles = "lesson/index", []string{"lesson"}
	return writePage(w, r, http.StatusOK, views.CoursePage(p, c.tour))
}

func (c *course) glossary(w http.ResponseWriter, r *http.Request) error {
	p := c.newPage(r, "course.glossary")
	p.Styles = []string{"lesson"}
	return writePage(w, r, http.StatusOK, views.GlossaryPage(p))
}

func (c *course) file(w http.ResponseWriter, r *http.Request) error {
	first := lesson.Find(chi.URLParam(r, "lesson"), "")
	if first == nil {
		return errNotFound
	}
	download(w, first.Lesson.Name+".toml", "application/toml")
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = w.Write(first.Lesson.In(languageOf(r)).File()) // fails only when the reader has left
	return nil
}

func (c *course) screen(w http.ResponseWriter, r *http.Request) error {
	screen := lesson.Find(chi.URLParam(r, "lesson"), chi.URLParam(r, "screen"))
	if screen == nil {
		return errNotFound
	}
	return c.player.show(w, r, views.Play{Screen: screen, Tour: c.tour})
}

func (c *course) judge(w http.ResponseWriter, r *http.Request) (any, error) {
	screen := lesson.Find(chi.URLParam(r, "lesson"), chi.URLParam(r, "screen"))
	if screen == nil {
		return nil, errNotFound
	}
	return c.player.answer(w, r, screen)
}
