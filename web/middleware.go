package web

import (
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
)

const (
	framablePolicy = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'"
	strictPolicy   = framablePolicy + "; frame-ancestors 'none'"
	// A worker is bound by the policy of its own script. The one that runs learners' Python may load
	// only the blobs that it makes itself, so it cannot reach any server, this one included.
	pythonPolicy = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; connect-src blob:; worker-src 'none'"
	pythonWorker = "/js/python/worker.js"
)

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", strictPolicy)
		if strings.HasSuffix(r.URL.Path, pythonWorker) {
			header.Set("Content-Security-Policy", pythonPolicy)
		}
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer") // an address can hold a user's data
		next.ServeHTTP(w, r)
	})
}

// allowFraming lets any site show this response in an iframe.
func allowFraming(w http.ResponseWriter) {
	w.Header().Set("Content-Security-Policy", framablePolicy)
}

// sameOriginWrites refuses writes that another site's page sends.
//
// Our own pages must write with fetch, XMLHttpRequest or a JSON beacon. Over plain HTTP the
// check has only the Origin header to go by, and under no-referrer a submitted
// form sends "null" there.
func sameOriginWrites(publicURL string) (func(http.Handler) http.Handler, error) {
	protection := http.NewCrossOriginProtection()
	if publicURL == "" {
		return protection.Handler, nil
	}
	// A reverse proxy may replace the Host header that Origin is compared with.
	public, err := url.Parse(publicURL)
	if err != nil {
		return nil, err
	}
	return protection.Handler, protection.AddTrustedOrigin(public.Scheme + "://" + public.Host)
}

// compress gzips replies at the fastest level. It leaves alone those that
// already have a Content-Encoding.
func compress(next http.Handler) http.Handler {
	wrap, _ := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false)) // fails only for an unknown level
	return wrap(next)
}

// recoverPanics logs a handler's panic and answers 500. A reply that has begun
// is cut off instead, so that nobody takes it for a whole one.
func recoverPanics(logger *slog.Logger) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			reply := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
			defer func() {
				cause := recover()
				if cause == nil {
					return
				}
				if cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it the same way
					panic(cause)
				}
				logger.Error("panic", "route", routeOf(r), "cause", cause, "stack", string(debug.Stack()))
				if reply.Status() != 0 {
					panic(http.ErrAbortHandler)
				}
				w.Header().Set("Cache-Control", "no-store")
				http.Error(w, http.StatusText(http.StatusInternalServerError), http.StatusInternalServerError)
			}()
			next.ServeHTTP(reply, r)
		})
	}
}
