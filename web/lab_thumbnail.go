package web

import (
	"net/http"

	"downhill/internal/experiment"
	"downhill/internal/thumbnail"
)

// thumbnail serves the small picture of a link's run, drawn once for a whole class, as a shared reply is.
func (s *server) thumbnail(w http.ResponseWriter, r *http.Request, e *experiment.Experiment) error {
	svg, err := s.replies.Get(r.Context(), r.URL.RequestURI(), func() ([]byte, error) {
		o, err := e.Run(r.Context())
		if err != nil {
			return nil, err
		}
		return thumbnail.SVG(r.Context(), o), r.Context().Err()
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	_, _ = w.Write(svg) // fails only when the reader has left
	return nil
}
