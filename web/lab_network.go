package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/scene"
)

// routeNetwork serves the pictures of a network that the page fetches apart from its frames, by the names of their panels.
func (s *server) routeNetwork(router chi.Router) {
	for _, name := range scene.Histories {
		router.Get("/lab/network/"+name, s.shared(func(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
			run, err := index(r, "run", len(e.Display.Pins))
			if err != nil {
				return nil, err
			}
			until, err := index(r, "until", experiment.MaxSteps)
			if err != nil {
				return nil, err
			}
			return scene.NewHistory(r.Context(), l, e, name, run, until)
		}))
	}
	router.Get("/lab/network/surface", s.shared(drawnBy(scene.NewPathMap)))
}
