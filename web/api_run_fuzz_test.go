package web

import (
	"context"
	"net/http"
	"net/url"
	"testing"
	"time"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/random"
)

// checkAnswer holds for any query. Slow ones are abandoned, as a user would.
func checkAnswer(t *testing.T, api runAPI, query string) {
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	defer time.AfterFunc(50*time.Millisecond, leave).Stop()
	switch got := api.askUntil(ctx, t, query); {
	case got.status == http.StatusBadRequest && got.Error != "", got.status == http.StatusRequestTimeout:
	case got.status != http.StatusOK || got.Path[len(got.Path)-1].Step != got.Steps:
		t.Errorf("%s: status %d, %+v", query, got.status, got.runReply)
	case got.Verdict.Cured() && got.Fix != nil, got.Verdict == diagnose.Converged && got.Optimum == nil && got.Coefficients != nil, got.AlphaLimit != nil && *got.AlphaLimit <= 0:
		t.Errorf("%s: contradicts itself: %+v", query, got.runReply)
	}
}

func FuzzRunQuery(f *testing.F) {
	for _, example := range experiment.Examples {
		f.Add(example.Query + "&steps=30")
	}
	f.Add("x=1,2,3&x=2,4,6&y=0,1,1&model=logistic&batch=2&shuffle=1&alpha_until=3:1,5:1e9&stop_loss=0.1&steps=9")
	f.Add("x=1e-100,2e-100,0&y=1e100,0,-1e100&l2=1e-300&steps=1")
	f.Add("x=1,2&x=2,4&x=7,7&y=0,1&degree=2&l2=1e-300&steps=1")
	api := newRunAPI(nil)
	f.Fuzz(func(t *testing.T, query string) { checkAnswer(t, api, query) })
}

var (
	awkwardSources = []string{
		"x=1&y=1", "x=0&y=0", "x=5,5,5&y=1,0,1", "x=1,2&x=2,4&x=7,7&y=0,1", "x=1,2,3&y=1,1,1", "x=1,2,2,3&y=0,0,1,1",
		"x=1e-12,2e-12,4e-12,5e-12&y=0,1,0,1", "x=1e12,2e12,3e12,5e12&y=0,1,0,1", "x=1,2,3,4&y=1e12,-1e12,3e12,0",
		"x=1e100,-1e100,1&y=1e-100,0,0", "x=1e-100,2e-100,0&y=1e100,0,-1e100", "x=1e100,1,-1e-100,5&y=0,1,0,1", "data=wave", "data=rings",
		"surface=saddle", "surface=bowl&condition=1e6", "formula=abs(x)*abs(y)", "formula=1/(x-1)", "formula=exp(exp(x*y))", "formula=x-x",
		"formula=sqrt(1-x^2-y^2)", "formula=x^y", "formula=1e-320*x^2", "formula=1e308*sin(x)", "formula=log(x-50)",
	}
	awkwardNumbers = []string{"5e-324", "1e-300", "1e-12", "0.001", "0.5", "1", "2", "1e12", "1e100", "1e300", "1.7e308"}
	awkwardValues  = map[string][]string{
		"alpha": awkwardNumbers, "l2": awkwardNumbers[:9], "decay": awkwardNumbers[:6], "stop_loss": awkwardNumbers, "stop_loss_change": awkwardNumbers[:6],
		"beta": {"0", "0.5", "0.9999999999999999"}, "degree": {"2", "3", "15"}, "intercept": {"0"}, "batch": {"1", "2", "7"}, "split": {"50,50", "50,25,25", "70,0,30"},
		"start": {"random", "random", "1e150,-1e150", "1e-320,0", "51", "-1e300", "1e18,1e18"}, "alpha_until": {"1:1e6", "2:1e-9,20:3", "500:2"}, "at": {"0", "5"},
		"hidden": {"1", "3", "16,1,2"}, "init_scale": {"0", "1e-300", "1e6"},
	}
)

// awkwardQuery combines valid settings at their extremes, which changing a query's bytes would seldom reach.
func awkwardQuery(seed uint32) string {
	chance := random.New(seed, 0)
	pick := func(values []string) string { return values[chance.Next()%uint64(len(values))] }
	query := url.Values{"steps": {pick([]string{"0", "1", "2", "9", "40"})}}
	for _, s := range experiment.Settings {
		values := awkwardValues[s.Name]
		if values == nil && (s.Scope == experiment.ModelScope || s.Scope == experiment.MethodScope || s.Name == "test") {
			values = s.Options
		}
		if len(values) > 0 && chance.Between(0, 1) < 0.3 {
			query.Set(s.Name, pick(values))
		}
	}
	return pick(awkwardSources) + "&" + query.Encode() + pick([]string{"", "&sharpness=1"})
}

func FuzzRunSettings(f *testing.F) {
	for seed := range uint32(200) {
		f.Add(seed)
	}
	api := newRunAPI(nil)
	f.Fuzz(func(t *testing.T, seed uint32) { checkAnswer(t, api, awkwardQuery(seed)) })
}
