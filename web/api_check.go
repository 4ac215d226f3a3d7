package web

import (
	"errors"
	"io"
	"net/http"
	"regexp"
	"slices"

	"downhill/internal/check"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

type checkReply struct {
	Explained   bool                 `json:"explained"`
	Differences []check.Difference   `json:"differences"`
	Unstated    *unstatedReply       `json:"unstated,omitempty"`
	Outcome     check.Outcome        `json:"outcome"`
	Ties        [][]check.Difference `json:"ties,omitempty"`
	Rivals      [][]check.Difference `json:"rivals,omitempty"`
	Lines       int                  `json:"lines"`
	FirstWrong  *wrongReply          `json:"first_wrong,omitempty"`
	TooLarge    bool                 `json:"alpha_too_large"`
	NaNCause    *check.Cause         `json:"nan_cause"`
	Message     string               `json:"message"`
	Notes       []string             `json:"notes,omitempty"`
}

// unstatedReply stands apart from the differences, where clients take any name that they do not know for a bug.
type unstatedReply struct {
	Name  check.Difference `json:"name"`
	Value float64          `json:"value,omitempty"`
}

type wrongReply struct {
	Line     int       `json:"line"`
	Printed  []float64 `json:"printed"`
	Expected []float64 `json:"expected"`
}

func (s *server) apiCheck(_ http.ResponseWriter, r *http.Request) (any, error) {
	_, result, err := s.check(r)
	if err != nil {
		return nil, err
	}
	words := result.Explain(languageOf(r))
	reply := checkReply{
		Explained: result.Explained(), Differences: result.Differences, Outcome: result.Outcome, Ties: result.Ties, Rivals: result.Rivals,
		Lines: len(result.Points), TooLarge: result.TooLarge, Message: words.Headline, Notes: words.Notes,
	}
	if i := slices.IndexFunc(result.Differences, check.Difference.IsUnstated); i >= 0 {
		reply.Unstated = &unstatedReply{result.Differences[i], result.Value}
		reply.Differences = slices.Delete(result.Differences, i, i+1)
	}
	if result.NaNCause != "" {
		reply.NaNCause = &result.NaNCause
	}
	if wrong := result.Wrong; wrong != nil {
		point := result.Points[wrong.Index]
		reply.FirstWrong = &wrongReply{point.Line, point.Values, number.Clamped(wrong.Expected)}
	}
	return reply, nil
}

// check checks the output in the request's body. It reads one byte past the limit, which Check refuses.
func (s *server) check(r *http.Request) (*experiment.Experiment, *check.Result, error) {
	output, err := io.ReadAll(io.LimitReader(r.Body, check.MaxBytes+1))
	if err != nil {
		return nil, nil, err
	}
	e, err := s.openForCheck(r) // only after the body, so that a stalled sender holds no table
	if err != nil {
		return nil, nil, err
	}
	result, err := check.Check(r.Context(), s.lab, e, string(output))
	return e, result, err
}

// missingValue is a gap in a list, as NumPy, pandas, R or Python writes one.
var missingValue = regexp.MustCompile(`(?i)\b(?:nan|na|none|null)\b`)

// openForCheck opens the experiment. A gap in the data is not only refused: it is why the learner's own program fails.
func (s *server) openForCheck(r *http.Request) (*experiment.Experiment, error) {
	e, err := s.open(r)
	if refusal, refused := errors.AsType[*i18n.Refusal](err); refused && (refusal.Field == "x" || refusal.Field == "y") {
		if query, _ := experiment.ParseQuery(r.URL.RawQuery); slices.ContainsFunc(query[refusal.Field], missingValue.MatchString) {
			return nil, i18n.Refuse(refusal.Field, "check.refuse.missing")
		}
	}
	return e, err
}
