package web

import (
	"errors"
	"io/fs"
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/internal/classroom"
	"downhill/internal/dataset"
	"downhill/internal/i18n"
	"downhill/internal/reader"
)

func (s *server) routeData(router chi.Router) {
	router.Post("/api/data", s.json(s.apiUpload))
	router.Delete("/api/data/{id}", s.api(s.apiDelete))
	router.Get("/api/data/{id}/uses", s.json(s.apiUses))
	router.Post("/lab/preview", s.json(s.previewUpload))
	router.Post("/lab/upload", s.json(s.uploadAndRun))
	router.Get("/lab/generate", s.json(s.generatePoints))
	router.Get("/lab/predictor", s.shared(predictorReply))
	router.Get("/lab/predict", s.json(givenJSON(s.run, predict)))
}

// receipt is for the uploader alone: its token deletes the table.
type receipt struct {
	ID    string `json:"id"`
	Token string `json:"token"`
}

type uploadReply struct {
	receipt
	Rows       int             `json:"rows"`
	Columns    []columnReply   `json:"columns"`
	Notes      []string        `json:"notes"`
	Sheets     []string        `json:"sheets,omitempty"`
	Suggestion suggestionReply `json:"suggestion"`
	LeftOut    []leftOutReply  `json:"left_out"`
}

// suggestionReply holds settings of /api/run.
type suggestionReply struct {
	Target   string   `json:"target"`
	Features []string `json:"features"`
	Model    string   `json:"model"`
	Positive string   `json:"positive,omitempty"`
}

// leftOutReply is a column that the suggestion does not use.
type leftOutReply struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

type columnReply struct {
	Name   string       `json:"name"`
	Kind   dataset.Kind `json:"kind"`
	Labels []string     `json:"labels,omitempty"`
}

// questionReply is a refusal that one of the answers, sent as the option that field names, would settle.
type questionReply struct {
	failure
	Answers []answerReply `json:"answers"`
}

type answerReply struct {
	Value  string `json:"value"`
	Label  string `json:"label"`
	Sample string `json:"sample"`
}

func newQuestionReply(lang *i18n.Lang, told failure, doubt *reader.Ambiguity) questionReply {
	question := questionReply{failure: told}
	for _, answer := range doubt.AnswersFor(lang) {
		question.Answers = append(question.Answers, answerReply{answer.Value, lang.Say(answer.Label), answer.Sample})
	}
	return question
}

func (s *server) apiUpload(w http.ResponseWriter, r *http.Request) (any, error) {
	u, kept, err := s.keepUpload(w, r)
	if err != nil {
		return nil, err
	}
	lang, table, report := languageOf(r), u.table, u.report
	reply := uploadReply{receipt: kept, Rows: table.Rows, Sheets: report.Sheets, Notes: []string{}, LeftOut: []leftOutReply{}}
	for _, c := range table.Columns {
		reply.Columns = append(reply.Columns, columnReply{c.Name, c.Kind, c.Labels})
	}
	for _, note := range report.Notes {
		reply.Notes = append(reply.Notes, lang.Say(note))
	}
	for _, code := range report.Codes {
		if !code.Applied {
			reply.Notes = append(reply.Notes, lang.Say(code.Note()))
		}
	}
	suggested := table.Suggest()
	reply.Suggestion = suggestionReply{suggested.Target, append([]string{}, suggested.Features...), suggested.Model(), suggested.Positive}
	for _, omission := range suggested.LeftOut {
		reply.Notes = append(reply.Notes, lang.Say(omission.Note()))
		for _, name := range omission.Columns {
			reply.LeftOut = append(reply.LeftOut, leftOutReply{name, omission.Reason})
		}
	}
	return reply, nil
}

// keepUpload reads the request's file and stores it, unless its sender has left and so could never find or delete it.
func (s *server) keepUpload(w http.ResponseWriter, r *http.Request) (u upload, kept receipt, err error) {
	u, err = s.intake.read(w, r, func(table *dataset.Table) (err error) {
		if err := r.Context().Err(); err != nil {
			return err
		}
		kept.ID, kept.Token, err = s.uploads.Put(table)
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			s.Logger.Error("cannot store an upload", "operation", cause.Op, "cause", cause.Err)
		}
		return err
	})
	return u, kept, err
}

// apiUses tells an upload's owner which activities and homework would stop working without it.
func (s *server) apiUses(_ http.ResponseWriter, r *http.Request) (any, error) {
	id := chi.URLParam(r, "id")
	if !s.uploads.Owns(id, bearer(r)) {
		return nil, &classroom.Denial{Reason: classroom.Forbidden, Message: i18n.M("dataset.not_yours"), Field: "token"}
	}
	titles, err := s.activities.Needing(r.Context(), id)
	return map[string][]string{"needed_by": append([]string{}, titles...)}, err
}

func (s *server) apiDelete(w http.ResponseWriter, r *http.Request) error {
	err := s.uploads.Delete(chi.URLParam(r, "id"), bearer(r))
	if refusal, ok := errors.AsType[*i18n.Refusal](err); ok && refusal.Field == "token" {
		return writeJSON(w, http.StatusForbidden, s.explainFailure(w, r, err))
	} else if ok && !s.uploads.Has(chi.URLParam(r, "id")) {
		return writeJSON(w, http.StatusNotFound, s.explainFailure(w, r, err))
	} else if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, deleted)
}
