package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

// logLinesPerSecond keeps a hall of dragged sliders from flooding the log.
const logLinesPerSecond = 10

// logRequests logs requests up to a budget; each line counts those skipped
// before it. Server errors have a budget of their own, so that traffic cannot
// hide them.
func logRequests(logger *slog.Logger) func(http.Handler) http.Handler {
	var ordinary, failures logBudget
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			start := time.Now()
			reply := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
			next.ServeHTTP(reply, r)

			status := cmp.Or(reply.Status(), http.StatusOK)
			level, budget := slog.LevelInfo, &ordinary
			if status >= http.StatusInternalServerError {
				level, budget = slog.LevelError, &failures
			}
			end := time.Now()
			skipped, ok := budget.take(end)
			if !ok {
				return
			}
			attrs := []any{"method", r.Method, "route", routeOf(r), "status", status,
				"bytes", reply.BytesWritten(), "took", end.Sub(start).Round(time.Microsecond)}
			if skipped > 0 {
				attrs = append(attrs, "skipped", skipped)
			}
			logger.Log(r.Context(), level, "request", attrs...)
		})
	}
}

// routeOf names a request by its route's pattern. Its path and query stay out
// of logs: they hold users' data and the ids that give access to uploads.
func routeOf(r *http.Request) string {
	return cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "unmatched")
}

type logBudget struct {
	mutex         sync.Mutex
	second        int64
	used, skipped int
}

// take reports whether a line may be written now, and how many were refused
// since the last one.
func (b *logBudget) take(now time.Time) (skipped int, ok bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if second := now.Unix(); second > b.second || second < b.second-1 { // or the clock was set back
		b.second, b.used = second, 0
	}
	if b.used == logLinesPerSecond {
		b.skipped++
		return 0, false
	}
	b.used++
	skipped, b.skipped = b.skipped, 0
	return skipped, true
}
