package web

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func askForExportOrCheck(t *testing.T, method, target, body string) *httptest.ResponseRecorder {
	t.Helper()
	app, err := New(Config{DataDir: t.TempDir(), Quota: 1e6, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	reply := httptest.NewRecorder()
	app.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), method, target, strings.NewReader(body)))
	return reply
}

func TestCheckReplies(t *testing.T) {
	// On these points the gradient at zero is (−3.5, −6), and at (0.35, 0.6) it is (−2.25, −3.975).
	for output, want := range map[string]string{
		"0 0\n0.350 0.600\n0.575 0.9975":  "200 true [] <nil>",
		"b=0 w=0\nb=-0.35000 w=-0.60000":  "200 true [sign] <nil>",
		"b=1e200 w=1\nb=nan w=nan":        "400 <nil> <nil> output",
		"b=0.100 w=0.200\nb=9.12 w=-7.34": "200 false [] <nil>",
	} {
		reply := askForExportOrCheck(t, http.MethodPost, "/api/check?x=1,2&y=2,5&alpha=0.1", output)
		var body map[string]any
		_ = json.Unmarshal(reply.Body.Bytes(), &body)
		if got := fmt.Sprint(reply.Code, body["explained"], body["differences"], " ", body["field"]); got != want {
			t.Errorf("%q: %s, want %s", output, got, want)
		}
	}
}

func TestExportsDownloadOrRefuse(t *testing.T) {
	for name, opening := range map[string]string{"run.csv": "step,loss,b,w_x\n0,", "run.py": "# Градиентный спуск"} {
		reply := askForExportOrCheck(t, http.MethodGet, "/export/"+name+"?lang=ru", "")
		if !strings.HasPrefix(reply.Body.String(), opening) || !strings.Contains(reply.Header().Get("Content-Disposition"), name) {
			t.Errorf("%s: %v %.60s", name, reply.Header(), reply.Body)
		}
		if reply = askForExportOrCheck(t, http.MethodGet, "/export/"+name+"?formula=log(x)&start=-1", ""); reply.Code != http.StatusBadRequest {
			t.Errorf("%s from outside the domain: %d", name, reply.Code)
		}
	}
}
