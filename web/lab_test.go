package web

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/scene"
)

func visitJSON[T any](t *testing.T, app http.Handler, path, query string) (value T) {
	t.Helper()
	reply := visit(app, path, query)
	if err := json.Unmarshal(reply.Body.Bytes(), &value); err != nil || reply.Code != http.StatusOK {
		t.Fatalf("%s?%s: status %d, %v: %.200s", path, query, reply.Code, err, reply.Body)
	}
	return value
}

func TestEveryExampleAndOptionIsWordedInEveryLanguage(t *testing.T) {
	longWalk(t)
	app := newApp(t)
	var queries []string
	for _, example := range experiment.Examples {
		queries = append(queries, example.Query)
	}
	for _, s := range experiment.Settings {
		for _, option := range s.Options {
			queries = append(queries, "batch=5&pin=alpha%3D1&"+s.Name+"="+option)
		}
	}
	for _, lang := range i18n.Languages {
		for _, query := range queries {
			if page := visit(app, "/", query+"&lang="+lang.Code).Body.String(); strings.Contains(page, i18n.Missing) || strings.Contains(page, "no value") {
				_, after, _ := strings.Cut(page, i18n.Missing)
				t.Errorf("%s in %s lacks a message or an argument: %.40s", query, lang.Code, after)
			}
		}
	}
}

func TestThePagesStepsAgreeWithTheAPI(t *testing.T) {
	app := newApp(t)
	const query = "data=ten-points&batch=3&shuffle=1&optimizer=adam&steps=50000&at=31415"
	exact := visitJSON[struct {
		At struct {
			Params []float64
			Loss   float64
		}
	}](t, app, "/api/run", query).At
	frame := visitJSON[[]scene.Frame](t, app, "/lab/frames", query)[0]
	block := visitJSON[[]scene.Step](t, app, "/lab/steps", query+"&run=0")
	for _, step := range []scene.Step{frame.Step, block[31415-block[0].At]} {
		for k, want := range []float64{exact.Params[1], exact.Params[0], exact.Loss} {
			if ratio := step.Here[k] / want; step.At != 31415 || ratio < 1-1e-6 || ratio > 1+1e-6 {
				t.Errorf("step %d has %v, want %v", step.At, step.Here, exact)
			}
		}
	}
}

func TestABadLinkStillShowsWhatItCan(t *testing.T) {
	reply := visit(newApp(t), "/", "data=ten-points&alpha=<b>&degree=99")
	page := reply.Body.String()
	if reply.Code != http.StatusBadRequest || !strings.Contains(page, `"query":"data=ten-points"`) || strings.Contains(page, "<b>") {
		t.Errorf("status %d: %s", reply.Code, page)
	}
}

func TestTheDocsListEverySettingAndPart(t *testing.T) {
	docs, err := os.ReadFile("../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	names := append([]string(nil), experiment.Parts...)
	for _, s := range experiment.Settings {
		names = append(append(names, s.Name), s.Options...)
	}
	for _, name := range names {
		if !strings.Contains(string(docs), "`"+name+"`") {
			t.Errorf("docs/settings.md lacks `%s`", name)
		}
	}
}

// FuzzLabRoutes sends extreme settings, in every view, to all that the page asks for.
func FuzzLabRoutes(f *testing.F) {
	seeds := uint32(150)
	if testing.Short() {
		seeds = 21
	}
	for seed := range seeds {
		f.Add(seed)
	}
	pictures := []string{"", "view=3d", "view=slice", "arrows=1&search=1&grid=5", "window=-1e99,1e99,0,1e-90", "pin=alpha%3D1e300&pin=degree%3D2", "at=1&mark_stops=1"}
	app := newApp(f)
	f.Fuzz(func(t *testing.T, seed uint32) {
		query := awkwardQuery(seed) + "&run=0&" + pictures[seed%uint32(len(pictures))]
		for _, path := range []string{"/", "/lab/scene", "/lab/steps", "/lab/sweep"} {
			reply := visit(app, path, query)
			if body := reply.Body.String(); reply.Code >= 500 || strings.Contains(body, "NaN") && reply.Code == http.StatusOK || strings.Contains(body, i18n.Missing) {
				t.Errorf("%s?%s: status %d: %.200s", path, query, reply.Code, body)
			}
		}
	})
}
