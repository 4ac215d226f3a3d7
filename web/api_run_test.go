package web

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/lab"
	"downhill/internal/lab/labtest"
	"downhill/internal/model"
)

type pathPoint struct {
	Step           int
	Params         []float64
	Loss           float64
	ValidationLoss *float64 `json:"validation_loss"`
}

// runAnswer is any reply of /api/run.
type runAnswer struct {
	runReply
	Path         []pathPoint
	At           pathPoint `json:"at"`
	Error, Field string
	status       int
}

type runAPI struct{ http.Handler }

func newRunAPI(uploads lab.Uploads) runAPI {
	s := &server{Config: Config{Logger: slog.New(slog.DiscardHandler)}, lab: labtest.New(uploads)}
	return runAPI{s.api(s.apiRun)}
}

// askUntil fails on a reply that is not JSON, which has no way to write NaN or Inf.
func (api runAPI) askUntil(ctx context.Context, t testing.TB, query string) (answer runAnswer) {
	t.Helper()
	request := httptest.NewRequestWithContext(ctx, http.MethodGet, "/api/run", nil)
	request.URL.RawQuery = query
	reply := serve(api, request)
	if err := json.Unmarshal(reply.Body.Bytes(), &answer); err != nil || reply.Code >= 500 {
		t.Fatalf("%.300s: status %d, %v: %.300s", query, reply.Code, err, reply.Body)
	}
	answer.status = reply.Code
	return answer
}

func (api runAPI) ask(t testing.TB, query string) runAnswer {
	t.Helper()
	return api.askUntil(t.Context(), t, query)
}

func (api runAPI) run(t testing.TB, query string) runAnswer {
	t.Helper()
	answer := api.ask(t, query)
	if answer.status != http.StatusOK {
		t.Fatalf("%.300s: refused: %s", query, answer.Error)
	}
	return answer
}

func (api runAPI) wantRefusal(t testing.TB, query, field string) (message string) {
	t.Helper()
	answer := api.ask(t, query)
	if answer.status != http.StatusBadRequest || answer.Field != field || answer.Error == "" {
		t.Errorf("%.100s: status %d, field %q, error %q; want %s refused", query, answer.status, answer.Field, answer.Error, field)
	}
	return answer.Error
}

func withFix(query string, fix experiment.Changes) string {
	values, _ := experiment.ParseQuery(query)
	for name, text := range fix {
		values.Set(name, text)
	}
	return values.Encode()
}

// referenceRun is a line of testdata/runs.jsonl. What it leaves out is not checked.
type referenceRun struct {
	Query, Field string
	Steps        *int
	Stopped      descent.Reason
	Verdict      diagnose.Verdict
	Findings     []diagnose.Finding
	Path         []pathPoint
	Coefficients []float64
	Optimum      json.RawMessage
	AlphaLimit   float64 `json:"alpha_limit"`
	FixConverges bool    `json:"fix_converges"`
}

func TestReferenceRuns(t *testing.T) {
	longWalk(t)
	content, err := os.ReadFile("testdata/runs.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	api := newRunAPI(nil)
	for i, line := range slices.Collect(strings.Lines(string(content))) {
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) {
			var want referenceRun
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatal(err)
			}
			if want.Field != "" {
				api.wantRefusal(t, want.Query, want.Field)
				return
			}
			got := api.run(t, want.Query)
			want.checkNumbers(t, got)
			if want.Steps != nil && got.Steps != *want.Steps || want.Stopped != "" && got.Stopped != want.Stopped || want.Verdict != "" && got.Verdict != want.Verdict {
				t.Errorf("%s after %d steps, stopped by %s", got.Verdict, got.Steps, got.Stopped)
			}
			for _, finding := range want.Findings {
				if !slices.Contains(got.Findings, finding) {
					t.Errorf("findings %v lack %s", got.Findings, finding)
				}
			}
			if want.FixConverges && api.run(t, withFix(want.Query, got.Fix)).Verdict != diagnose.Converged {
				t.Errorf("the fix %v does not cure it", got.Fix)
			}
		})
	}
}

func (want referenceRun) checkNumbers(t *testing.T, got runAnswer) {
	near := func(got, want []float64) bool {
		return floats.Distance(got, want, math.Inf(1)) <= 1e-8*max(1e-3, floats.Norm(want, math.Inf(1)))
	}
	for _, point := range want.Path {
		i := slices.IndexFunc(got.Path, func(p pathPoint) bool { return p.Step == point.Step })
		if i < 0 {
			t.Fatalf("the path lacks step %d", point.Step)
		}
		if !near(got.Path[i].Params, point.Params) || !scalar.EqualWithinAbsOrRel(got.Path[i].Loss, point.Loss, 1e-18, 1e-7) {
			t.Errorf("got %v, want %v", got.Path[i], point)
		}
	}
	if want.Coefficients != nil && !near(got.Coefficients, want.Coefficients) {
		t.Errorf("coefficients %v, want %v", got.Coefficients, want.Coefficients)
	}
	if want.AlphaLimit != 0 && !scalar.EqualWithinRel(*got.AlphaLimit, want.AlphaLimit, 1e-8) {
		t.Errorf("limit %v, want %v", *got.AlphaLimit, want.AlphaLimit)
	}
	var optimum []float64
	if json.Unmarshal(want.Optimum, &optimum) != nil {
		return
	}
	same := func(a, b float64) bool { return scalar.EqualWithinRel(a, b, 1e-7) }
	if (optimum == nil) != (got.Optimum == nil) || optimum != nil && !slices.EqualFunc(got.Optimum.Coefficients, optimum, same) {
		t.Errorf("optimum %v, want %v", got.Optimum, optimum)
	}
}

func TestPathIsWholeUpToItsLimitAndThenThinned(t *testing.T) {
	api := newRunAPI(nil)
	const query = "data=ten-points&alpha=0.0001&at=1777&steps="
	whole, thinned := api.run(t, query+"2000"), api.run(t, query+"100000")
	if len(whole.Path) != 2001 || len(thinned.Path) > 2001 || thinned.Path[0].Step != 0 || thinned.Path[len(thinned.Path)-1].Step != 100_000 {
		t.Errorf("%d and %d points", len(whole.Path), len(thinned.Path))
	}
	if !slices.Equal(thinned.At.Params, whole.Path[1777].Params) {
		t.Errorf("the step on show is %v, want %v", thinned.At, whole.Path[1777])
	}
}

func TestConvergedAtIsTheFirstStepThatStaysWithinOnePercent(t *testing.T) {
	// The error halves with each step, and 2⁻⁷ is the first power below 1%.
	got := newRunAPI(nil).run(t, "x=-1,1&y=1,5&alpha=0.5&steps=50")
	if got.ConvergedAt == nil || *got.ConvergedAt != 7 || got.Fix != nil || got.Rows != 2 || got.AlphaLimitKind != model.Exact {
		t.Errorf("got %+v", got.runReply)
	}
}

func TestTestLossIsHiddenUntilAskedFor(t *testing.T) {
	api := newRunAPI(nil)
	const query = "data=wave&split=60,20,20&steps=20"
	hidden, shown := api.run(t, query), api.run(t, query+"&test=1")
	if hidden.TestLoss != nil || shown.TestLoss == nil || hidden.BestValidation == nil || hidden.Path[3].ValidationLoss == nil {
		t.Errorf("got %+v and %+v", hidden.runReply, shown.runReply)
	}
}

func TestAbandonedRunIsNotFinished(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	leave()
	if got := newRunAPI(nil).askUntil(ctx, t, "data=penguins&steps=100000"); got.status != http.StatusRequestTimeout {
		t.Errorf("status %d", got.status)
	}
}

func TestRefusalsNameTheirField(t *testing.T) {
	api := newRunAPI(nil)
	for field, queries := range map[string][]string{
		"alpha":     {"alpha=0", "alpha=Inf", "alpha=1e999", "alpha=fast"},
		"steps":     {"steps=-1", "steps=1.5", "steps=1,000"},
		"beta":      {"beta=-0.1"},
		"decay":     {"decay=0", "decay=1.01"},
		"l2":        {"l2=-1"},
		"degree":    {"degree=0", "x=1e60,2e60&y=1,2&degree=2"},
		"loss":      {"loss=log", "data=overlap&loss=huber", "loss=hinge"},
		"update":    {"update=in-turn&optimizer=adam"},
		"split":     {"split=60,20", "split=0,50,50", "x=1,2&y=1,2&split=60,20,20"},
		"start":     {"start=a,b", "start=1e200,0", "formula=log(x)&start=-1", "formula=1/x"},
		"x":         {"y=1,2", "x=1,2&x=1&y=1,2", "x=1,NaN&y=1,2", "x=1e200,1&y=1,2"},
		"y":         {"x=1,2", "x=1,2&y=1,2&model=logistic"},
		"surface":   {"surface=moon", "data=bowl&surface=saddle"},
		"formula":   {"formula=2x", "formula=" + url.QueryEscape("sin(x")},
		"optimizer": {"optimizer=guess"},
	} {
		for _, query := range queries {
			api.wantRefusal(t, query, field)
		}
	}
}

// At (b, w) = (−2.5, 1) the boundary is x = 2.5, which only the row at x = 1 with class 1 is on the wrong side of.
func TestAccuracyIsThatOfTheStepAskedFor(t *testing.T) {
	api := newRunAPI(nil)
	const classes = "x=0,1,2,3,4&y=0,1,0,1,1&model=logistic&start=-2.5,1&steps=3&alpha=50"
	if got := api.run(t, classes+"&at=0").Accuracy; got == nil || *got != 0.8 {
		t.Errorf("accuracy at the start = %v, want 0.8", got)
	}
	if got := api.run(t, "data=bowl").Accuracy; got != nil {
		t.Errorf("a straight line has an accuracy of %v", *got)
	}
}
