package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/internal/experiment"
	"downhill/internal/export"
	"downhill/internal/i18n"
	"downhill/internal/views"
)

// routeModel serves the fitted model, to read, to save and to train in PyTorch, and a run's small picture.
func (s *server) routeModel(router chi.Router) {
	router.Get("/lab/model", s.shared(modelReply))
	router.Get("/lab/thumbnail", s.opened(s.thumbnail))
	router.Get("/export/model.csv", s.opened(exportModel))
	router.Get("/export/run_torch.py", s.opened(exportPyTorch))
}

func fitted(r *http.Request, e *experiment.Experiment) (*experiment.Outcome, error) {
	if e.Fitted == nil {
		return nil, i18n.Refuse("data", "model.none")
	}
	return e.Run(r.Context())
}

func modelReply(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
	o, err := fitted(r, e)
	if err != nil {
		return nil, err
	}
	return rendered(r.Context(), views.ModelTable(l, o))
}

func exportModel(w http.ResponseWriter, r *http.Request, e *experiment.Experiment) error {
	o, err := fitted(r, e)
	if err != nil {
		return err
	}
	download(w, export.FileName(e, "model", ".csv"), "text/csv")
	_ = export.Model(w, o, languageOf(r))
	return nil
}
