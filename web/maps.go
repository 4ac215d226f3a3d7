package web

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/scene"
)

// routeMaps serves the pictures of many runs. With "glimpse" a grid comes coarse and soon.
func (s *server) routeMaps(router chi.Router) {
	router.Get("/lab/basins", s.shared(gridReply(scene.NewBasins)))
	router.Get("/lab/alpha-beta", s.shared(gridReply(scene.NewAlphaBeta)))
	router.Get("/lab/range", s.shared(drawnBy(scene.NewRangeTest)))
	router.Get("/lab/race", s.shared(drawnBy(scene.Race)))
}

func gridReply[T any](draw func(context.Context, *i18n.Lang, *experiment.Experiment, bool) (T, error)) labReply {
	return func(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
		return draw(r.Context(), l, e, r.URL.Query().Has("glimpse"))
	}
}
