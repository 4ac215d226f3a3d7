package web

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"downhill/static"
)

var testAssets = sync.OnceValues(func() (*static.Assets, error) { return static.Load(context.Background()) })

// newApp is the whole app on a data folder of its own.
func newApp(tb testing.TB) http.Handler {
	tb.Helper()
	return newAppOn(tb, tb.TempDir(), 1e9)
}

func newAppOn(tb testing.TB, dir string, quota int64) http.Handler {
	tb.Helper()
	return newAppWith(tb, Config{DataDir: dir, Quota: quota})
}

func newAppWith(tb testing.TB, config Config) *App {
	tb.Helper()
	assets, err := testAssets()
	if err != nil {
		tb.Fatal(err)
	}
	config.Assets = assets
	config.Logger = slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	app, err := New(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { app.Close() })
	return app
}

func serve(app http.Handler, r *http.Request) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	app.ServeHTTP(reply, r)
	return reply
}

func ask(app http.Handler, method, target string, body io.Reader) *httptest.ResponseRecorder {
	return serve(app, httptest.NewRequest(method, target, body))
}

// visit takes any query, even one that is no valid part of an address.
func visit(app http.Handler, path, query string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.URL.RawQuery = query
	return serve(app, request)
}

// longWalk marks a test that sends many requests of one kind, one at a time. The race detector's run leaves those out.
func longWalk(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long walk")
	}
}
