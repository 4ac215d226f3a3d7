package web

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/views"
)

// page answers failures with a page.
func (s *server) page(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		rememberLanguage(w, r)
		if err := s.withinBudget(handle, w, r); err != nil {
			told := s.explainFailure(w, r, err)
			_ = writePage(w, r, told.Status, views.FailurePage(s.newPage(r, "site.failure"), told.Error))
		}
	}
}

func (s *server) newPage(r *http.Request, titleID string) views.Page {
	p := views.Page{Lang: languageOf(r), Assets: s.Assets, Path: strings.TrimPrefix(r.URL.EscapedPath(), "/"), Query: r.URL.Query(), PublicURL: s.PublicURL}
	p.Title, p.Theme = p.T(titleID), cookieOf(r, "theme")
	return p
}

// plainPage is the same for every reader of a language. A teacher's script fills it from the secrets that the browser holds.
func (s *server) plainPage(titleID, script, style string, page func(views.Page) templ.Component) http.HandlerFunc {
	return s.page(func(w http.ResponseWriter, r *http.Request) error {
		p := s.newPage(r, titleID)
		p.Script, p.Styles = script, []string{style}
		return writePage(w, r, http.StatusOK, page(p))
	})
}

// writePage renders in full before it writes, so that a failure can still be told.
func writePage(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	var html bytes.Buffer
	if err := page.Render(r.Context(), &html); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // fails only when the reader has left
	return nil
}

// redirect keeps the address relative, which http.Redirect would not: a proxy may have taken a prefix off the path.
func redirect(w http.ResponseWriter, to string) {
	w.Header().Set("Location", to)
	w.WriteHeader(http.StatusSeeOther)
}

func notFound(http.ResponseWriter, *http.Request) error { return errNotFound }
