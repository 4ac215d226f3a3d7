package browsertest

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"downhill/static"
	"downhill/web"
)

var assets = sync.OnceValues(func() (*static.Assets, error) { return static.Load(context.Background()) })

// server is the app on a port and a data folder of its own.
type server struct {
	URL    string // ends in "/"
	Config web.Config
	// Wrap stands in front of the app, as a proxy would.
	Wrap func(app http.Handler) http.Handler

	tb      testing.TB
	addr    string
	app     *web.App
	running *httptest.Server
}

// A serverOption sets Config or Wrap before the server starts.
type serverOption func(*server)

func newServer(tb testing.TB, options ...serverOption) *server {
	tb.Helper()
	files, err := assets()
	if err != nil {
		tb.Fatal(err)
	}
	warnings := slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})
	s := &server{
		Config: web.Config{Assets: files, DataDir: tb.TempDir(), Quota: 1e9, Logger: slog.New(warnings)},
		Wrap:   func(app http.Handler) http.Handler { return app },
		tb:     tb,
		addr:   "127.0.0.1:0",
	}
	for _, option := range options {
		option(s)
	}
	s.Start()
	s.URL = s.running.URL + "/"
	tb.Cleanup(s.Stop)
	return s
}

// Start after Stop runs a new app on the same port and data folder.
func (s *server) Start() {
	s.tb.Helper()
	app, err := web.New(s.Config)
	if err != nil {
		s.tb.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(s.tb.Context(), "tcp", s.addr)
	if err != nil {
		s.tb.Fatal(err)
	}
	s.addr = listener.Addr().String()
	s.app = app
	s.running = &httptest.Server{Listener: listener, Config: &http.Server{Handler: s.Wrap(app)}}
	s.running.Start()
}

// Stop drops every connection, as a crash would.
func (s *server) Stop() {
	s.running.CloseClientConnections()
	s.app.EndStreams()
	s.running.Close()
	s.app.Close()
}
