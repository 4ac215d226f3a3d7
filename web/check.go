package web

import (
	"context"
	"errors"
	"html/template"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"downhill/internal/check"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/scene"
	"downhill/internal/views"
)

func (s *server) routeCheck(router chi.Router) {
	router.Get("/check", s.page(s.checkPage))
	router.Get("/check/setup", s.json(s.checkSetup))
	router.Post("/check/report", s.json(s.checkReport))
	router.Post("/api/check", s.json(s.apiCheck))
}

// setupOf gives what the check page can say before there is any output. Settings that are refused are part of that.
func (s *server) setupOf(r *http.Request) (views.CheckSetup, error) {
	setup := views.CheckSetup{Lang: languageOf(r)}
	e, err := s.openForCheck(r)
	if err == nil {
		setup.Experiment = e
		setup.Rate, err = check.AdviseRate(r.Context(), e)
	}
	if refusal, refused := errors.AsType[*i18n.Refusal](err); refused {
		setup.Refused, err = &views.Refused{Field: refusal.Field, Error: setup.Say(refusal.Message)}, nil
	}
	return setup, err
}

func (s *server) checkPage(w http.ResponseWriter, r *http.Request) error {
	query, err := experiment.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return err
	}
	setup, err := s.setupOf(r)
	if err != nil {
		return err
	}
	p, status := s.newPage(r, "check.page.title"), http.StatusOK
	p.Script, p.Charts, p.Styles = "check/main", true, []string{"chart", "controls", "data", "check"}
	if setup.Refused != nil {
		status = http.StatusBadRequest
	}
	return writePage(w, r, status, views.CheckPage(p, views.NewCheckForm(query, setup)))
}

type checkSetupReply struct {
	Rate     template.HTML  `json:"rate"`
	Settings template.HTML  `json:"settings"`
	Given    views.Given    `json:"given"`
	Refused  *views.Refused `json:"refused"`
}

func (s *server) checkSetup(_ http.ResponseWriter, r *http.Request) (any, error) {
	setup, err := s.setupOf(r)
	if err != nil || setup.Refused != nil {
		return checkSetupReply{Refused: setup.Refused}, err
	}
	reply := checkSetupReply{Given: views.GivenOf(setup.Experiment)}
	if reply.Rate, err = templ.ToGoHTML(r.Context(), setup.RateCard()); err != nil {
		return nil, err
	}
	reply.Settings, err = templ.ToGoHTML(r.Context(), setup.Settings())
	return reply, err
}

type checkReportReply struct {
	HTML template.HTML `json:"html"`
	// Source tells that the text is a program, which the editor can take.
	Source     bool              `json:"source"`
	Comparison *scene.Comparison `json:"comparison"`
	MapNotes   string            `json:"mapNotes"`
	Curves     *scene.Curves     `json:"curves"`
}

func (s *server) checkReport(_ http.ResponseWriter, r *http.Request) (any, error) {
	e, result, err := s.check(r)
	if errors.Is(err, check.ErrSource) {
		return checkReportReply{Source: true}, nil
	} else if err != nil {
		return nil, err
	}
	report := views.CheckReport{Lang: languageOf(r), Experiment: e, Result: result}
	reply := checkReportReply{Curves: scene.NewCurves(report.Lang, result)}
	// A first point too far out to start from leaves the answer without its map.
	if err := i18n.UnlessRefused(reply.addMap(r.Context(), &report)); err != nil {
		return nil, err
	}
	reply.HTML, err = templ.ToGoHTML(r.Context(), report.Body())
	return reply, err
}

func (reply *checkReportReply) addMap(ctx context.Context, report *views.CheckReport) error {
	if len(report.Result.Path) == 0 {
		return nil
	}
	right, err := report.Result.RightRun(ctx, report.Experiment)
	if err != nil {
		return err
	}
	if reply.Comparison, err = scene.NewComparison(ctx, report.Lang, report.Result, right); err != nil {
		return err
	}
	report.Right, reply.MapNotes = right.Query, strings.Join(reply.Comparison.Map.Notes, " ")
	return nil
}
