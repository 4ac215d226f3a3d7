package web

import (
	"context"
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/explain"
	"downhill/internal/i18n"
	"downhill/internal/number"
	"downhill/internal/reader"
	"downhill/internal/tune"
	"downhill/internal/views"
)

// These routes serve the "Your data" dialog, and may change with it.

func rendered(ctx context.Context, component templ.Component) (any, error) {
	html, err := templ.ToGoHTML(ctx, component)
	return map[string]any{"html": html}, err
}

// previewUpload stores nothing, so a file can be read in any number of ways, or abandoned, without a trace.
func (s *server) previewUpload(w http.ResponseWriter, r *http.Request) (any, error) {
	u, err := s.intake.read(w, r, func(*dataset.Table) error { return nil })
	preview := views.Preview{Lang: languageOf(r), Options: u.options, Table: u.table, Report: u.report}
	if preview.Refusal, _ = errors.AsType[*i18n.Refusal](err); preview.Refusal == nil && err != nil {
		return nil, err
	}
	preview.Doubt, _ = errors.AsType[*reader.Ambiguity](err)
	return rendered(r.Context(), preview.Body())
}

type firstRunReply struct {
	*receipt
	Query string `json:"query"`
}

// uploadAndRun stores the file and finds a first run for the columns chosen. It keeps the file only if it has one.
func (s *server) uploadAndRun(w http.ResponseWriter, r *http.Request) (any, error) {
	query, err := experiment.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	_, kept, err := s.keepUpload(w, r)
	if err != nil {
		return nil, err
	}
	query = experiment.Within(query, experiment.SourceScope, experiment.ModelScope)
	query.Set("data", kept.ID)
	query, err = tune.FirstRun(r.Context(), s.lab, query)
	if err := errors.Join(err, r.Context().Err()); err != nil {
		return nil, errors.Join(err, s.uploads.Delete(kept.ID, kept.Token))
	}
	return firstRunReply{&kept, experiment.Encode(query)}, nil
}

func (s *server) generatePoints(_ http.ResponseWriter, r *http.Request) (any, error) {
	asked := r.URL.Query()
	i := slices.IndexFunc(dataset.Shapes, func(shape *dataset.Shape) bool { return shape.Name == asked.Get("shape") })
	count, _ := strconv.Atoi(asked.Get("count"))
	noise, isNumber := number.Parse(asked.Get("noise"))
	seed, seedErr := index(r, "seed", math.MaxInt32)
	switch {
	case i < 0:
		return nil, i18n.Refuse("shape", "data.generate.bad_shape")
	case count < 2 || count > experiment.MaxLinkRows:
		return nil, i18n.Refuse("count", "data.generate.bad_count", "Limit", experiment.MaxLinkRows)
	case !isNumber || noise < 0 || noise > dataset.MaxNoise:
		return nil, i18n.Refuse("noise", "data.generate.bad_noise", "Limit", dataset.MaxNoise)
	case seedErr != nil:
		return nil, seedErr
	}
	query, err := tune.FirstRun(r.Context(), s.lab, generated(dataset.Shapes[i], count, noise, uint32(seed)))
	return firstRunReply{Query: experiment.Encode(query)}, err
}

// generated is the query of new points, with a model that can follow their shape.
func generated(shape *dataset.Shape, count int, noise float64, seed uint32) url.Values {
	columns := shape.Generate(count, noise, seed)
	query := url.Values{"y": {number.ExactList(columns[len(columns)-1])}}
	for _, feature := range columns[:len(columns)-1] {
		query.Add("x", number.ExactList(feature))
	}
	if shape.Logistic {
		query.Set("model", "logistic")
	}
	if shape.Degree > 1 {
		query.Set("degree", strconv.Itoa(shape.Degree))
	}
	return query
}

func predictorReply(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
	return rendered(r.Context(), views.Lab{Lang: l, Experiment: e}.Predictor())
}

// predict takes one "value" for each box of the predictor.
func predict(_ http.ResponseWriter, r *http.Request, o *experiment.Outcome) (any, error) {
	if o.Source == nil {
		return nil, i18n.Refuse("data", "data.predict.no_table")
	}
	prediction, err := o.Predict(r.URL.Query()["value"])
	if err != nil {
		return nil, err
	}
	answer, remark := explain.Prediction(languageOf(r), o, prediction)
	return map[string]any{"value": number.Clamp(prediction.Value), "answer": answer, "remark": remark}, nil
}
