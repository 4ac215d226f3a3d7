package web

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/scene"
	"downhill/internal/views"
)

func (s *server) labPage(w http.ResponseWriter, r *http.Request) error {
	return s.writeLab(w, r, false)
}

func (s *server) embedPage(w http.ResponseWriter, r *http.Request) error {
	allowFraming(w)
	return s.writeLab(w, r, true)
}

func (s *server) writeLab(w http.ResponseWriter, r *http.Request, embedded bool) error {
	query, err := experiment.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return err
	}
	p := s.newPage(r, "lab.title")
	p.Script, p.Charts, p.Styles, p.Embedded = "lab/main", true, views.LabStyles, embedded
	mayFold := !embedded && !hasUnfolded(r)
	// A link with any setting keeps every control, so the first visit marks the links that it goes on to write.
	if mayFold && (len(query) == 0 || len(query) == 1 && query.Has("lang")) {
		query.Set("simple", "1")
	}
	lab, err := s.salvageLab(r.Context(), p.Lang, query)
	if err != nil {
		return err
	}
	p.Folded = mayFold && lab.Display.Simple && lab.Display.Show == nil && !lab.Display.Present
	status := http.StatusOK
	if lab.Refused != nil {
		status = http.StatusBadRequest
	}
	return writePage(w, r, status, views.LabPage(p, lab))
}

// hasUnfolded tells whether this browser has asked for the whole lab before.
func hasUnfolded(r *http.Request) bool { return cookieOf(r, "lab") == "full" }

// salvageLab opens as much of a link as it can, and says what was wrong with the rest.
func (s *server) salvageLab(ctx context.Context, lang *i18n.Lang, query url.Values) (views.Lab, error) {
	var first *views.Refused
	for query = maps.Clone(query); ; {
		lab, err := s.openLab(ctx, lang, query)
		refusal, refused := errors.AsType[*i18n.Refusal](err)
		if !refused || len(query) == 0 {
			lab.Refused = first
			return lab, err
		}
		if first == nil {
			first = &views.Refused{Field: refusal.Field, Value: query.Get(refusal.Field), Error: lang.Say(refusal.Message)}
		}
		if setting := experiment.FindSetting(refusal.Field); query.Has(refusal.Field) && setting.Scope != experiment.SourceScope {
			query.Del(refusal.Field)
		} else if display := experiment.Within(query, experiment.DisplayScope); len(display) < len(query) {
			query = display // without its data, the other settings mean nothing
		} else {
			query = url.Values{}
		}
	}
}

// A page whose runs would take longer than this is sent without them.
const patience = 300e6

func (s *server) openLab(ctx context.Context, lang *i18n.Lang, query url.Values) (lab views.Lab, err error) {
	lab.Lang = lang
	if lab.Experiment, err = s.lab.Open(ctx, query); err != nil {
		return lab, err
	}
	if lab.Cost()*float64(1+len(lab.Display.Pins)) < patience {
		lab.Scene, err = scene.New(ctx, lang, lab.Experiment)
	}
	return lab, err
}
