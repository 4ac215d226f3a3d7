// Package web is the HTTP side of Downhill: routes, handlers and middleware.
package web

import (
	"context"
	"io"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"golang.org/x/sync/semaphore"

	"downhill/internal/activity"
	"downhill/internal/cache"
	"downhill/internal/classroom"
	"downhill/internal/database"
	"downhill/internal/lab"
	"downhill/internal/ration"
	"downhill/internal/store"
	"downhill/static"
)

// Config is what a server needs from the program that starts it.
type Config struct {
	Assets *static.Assets
	// PublicURL is the app's root as other devices reach it, ending in "/".
	// It is empty when only this machine can.
	PublicURL string
	DataDir   string // keeps uploads, and classes unless Database is set
	Database  string // a PostgreSQL address
	Quota     int64  // bytes that uploads and the database may hold together
	// Passphrase, unless it is empty, is asked of whoever makes a class.
	Passphrase string
	// Budget shares out memory and processors. Nil stands for the default.
	Budget *ration.Budget
	Logger *slog.Logger
}

type server struct {
	Config
	uploads    *store.Uploads
	db         *database.DB
	classes    *classroom.Store
	hub        *classroom.Hub
	activities *activity.Store
	intake     *intake
	lab        *lab.Lab
	player     *player
	replies    *cache.Cache[[]byte]

	largeDownloads *semaphore.Weighted
	failureLog     logBudget
}

// App is the whole of Downhill.
type App struct {
	http.Handler
	server *server
}

// CheckDatabase tells why classes would not work just now, if they would not. It makes no file.
func (a *App) CheckDatabase(ctx context.Context) error {
	_, err := a.server.db.Used(ctx)
	return err
}

// EndStreams ends the classes' event streams, which a shutdown would otherwise wait for. Browsers reconnect by themselves.
func (a *App) EndStreams() { a.server.hub.Close() }

// Close lets go of the database. Call it once no requests are under way.
func (a *App) Close() error {
	a.EndStreams()
	return a.server.db.Close()
}

// openStores opens the uploads and the database, each counting the other against the quota.
func openStores(config Config) (*store.Uploads, *database.DB, error) {
	uploads := store.OpenUploads(config.DataDir, config.Quota)
	db, err := database.Open(database.Config{URL: config.Database, Dir: config.DataDir, Quota: config.Quota, Elsewhere: uploads.Used})
	uploads.Elsewhere = func() int64 {
		used, _ := db.Used(context.Background()) // uploads go on while the database is away
		return used
	}
	return uploads, db, err
}

// New makes the app.
func New(config Config) (*App, error) {
	uploads, db, err := openStores(config)
	if err != nil {
		return nil, err
	}
	if config.Budget == nil {
		config.Budget = ration.New(ration.DefaultMemory)
	}
	s := &server{
		Config: config, uploads: uploads, intake: newIntake(config.Budget), lab: lab.New(config.Budget, uploads),
		db: db, classes: classroom.NewStore(db, config.Passphrase), activities: activity.NewStore(db),
		replies:        cache.New(config.Budget.ReplyBytes(), func(body []byte) int { return cap(body) }),
		largeDownloads: semaphore.NewWeighted(maxLargeDownloads),
	}
	s.hub, s.player = classroom.NewHub(s.classes), s.newPlayer()
	sameOrigin, err := sameOriginWrites(s.PublicURL)
	if err != nil {
		return nil, err
	}
	router := chi.NewRouter()
	router.Use(logRequests(s.Logger), recoverPanics(s.Logger), secureHeaders, sameOrigin, compress, middleware.GetHead)
	router.Get("/healthz", s.health)
	router.Get("/static/*", s.Assets.ServeHTTP)
	router.NotFound(s.page(notFound))
	router.Get("/api/run", s.api(s.apiRun))
	router.Get("/export/run.csv", s.api(given(s.run, s.exportCSV)))
	router.Get("/export/run.py", s.api(given(s.open, exportPython)))
	router.Get("/export/run_torch.py", s.api(given(s.open, exportPyTorch)))
	router.Get("/export/model.csv", s.api(given(s.open, exportModel)))
	s.routeLab(router)
	s.routeCheck(router)
	s.routeData(router)
	s.routeLessons(router)
	s.routeActivities(router)
	s.routeHomework(router)
	s.routeClasses(router)
	return &App{router, s}, nil
}

func (s *server) health(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, "ok\n")
}
