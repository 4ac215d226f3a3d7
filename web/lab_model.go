package web

import (
	"net/http"

	"downhill/internal/experiment"
	"downhill/internal/export"
	"downhill/internal/i18n"
	"downhill/internal/views"
)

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
