package web

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
)

// throughMiddleware sends a request to handler, at /things/{id}, behind the given middleware.
func throughMiddleware(r *http.Request, handler http.HandlerFunc, use ...func(http.Handler) http.Handler) *httptest.ResponseRecorder {
	router := chi.NewRouter()
	router.Use(use...)
	router.Handle("/things/{id}", handler)
	reply := httptest.NewRecorder()
	router.ServeHTTP(reply, r)
	return reply
}

func thingRequest(method string) *http.Request {
	return httptest.NewRequest(method, "http://inner.test/things/secret?points=secret", nil)
}

func TestPanicIsAnsweredAndLoggedWithoutTheAddress(t *testing.T) {
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, nil))
	reply := throughMiddleware(thingRequest(http.MethodGet), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=60")
		panic("broken")
	}, logRequests(logger), recoverPanics(logger))
	if reply.Code != http.StatusInternalServerError || reply.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("status %d, headers %v", reply.Code, reply.Header())
	}
	if text := log.String(); strings.Contains(text, "secret") ||
		!strings.Contains(text, "cause=broken") || !strings.Contains(text, "route=/things/{id} status=500") {
		t.Errorf("the log is %s", text)
	}
}

func TestPanicCutsOffAReplyThatHasBegun(t *testing.T) {
	defer func() {
		if cause := recover(); cause != any(http.ErrAbortHandler) {
			t.Errorf("ended with %v", cause)
		}
	}()
	throughMiddleware(thingRequest(http.MethodGet), func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "half")
		panic("broken")
	}, recoverPanics(slog.New(slog.DiscardHandler)))
}

func TestLogBudgetCountsWhatItSkips(t *testing.T) {
	var budget logBudget
	now, lines := time.Unix(1000, 0), 0
	for range 2000 {
		if _, ok := budget.take(now); ok {
			lines++
		}
	}
	skipped, ok := budget.take(now.Add(time.Second))
	if lines != logLinesPerSecond || !ok || lines+skipped != 2000 {
		t.Errorf("%d lines, then %d skipped (%v)", lines, skipped, ok)
	}
}

func TestFramingIsRefusedUnlessAllowed(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		policy := throughMiddleware(thingRequest(http.MethodGet), func(w http.ResponseWriter, _ *http.Request) {
			if allowed {
				allowFraming(w)
			}
		}, secureHeaders).Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "frame-ancestors 'none'") == allowed {
			t.Errorf("allowed %v: %s", allowed, policy)
		}
	}
}

func TestWritesComeFromOurOwnPages(t *testing.T) {
	protect, err := sameOriginWrites("https://school.test/downhill/")
	if err != nil {
		t.Fatal(err)
	}
	for origin, want := range map[string]int{
		"":                    http.StatusOK, // not a browser
		"http://inner.test":   http.StatusOK,
		"https://school.test": http.StatusOK,
		"https://other.test":  http.StatusForbidden,
	} {
		request := thingRequest(http.MethodPost)
		request.Header.Set("Origin", origin)
		if got := throughMiddleware(request, func(http.ResponseWriter, *http.Request) {}, protect).Code; got != want {
			t.Errorf("origin %q: status %d", origin, got)
		}
	}
}

func TestRepliesAreCompressedOnce(t *testing.T) {
	body := strings.Repeat("0.125,", 1000)
	for _, alreadyEncoded := range []bool{false, true} {
		request := thingRequest(http.MethodGet)
		request.Header.Set("Accept-Encoding", "gzip, zstd")
		reply := throughMiddleware(request, func(w http.ResponseWriter, _ *http.Request) {
			if alreadyEncoded {
				w.Header().Set("Content-Encoding", "gzip")
			}
			fmt.Fprint(w, body)
		}, compress)
		if reply.Header().Get("Content-Encoding") != "gzip" || (reply.Body.String() == body) != alreadyEncoded {
			t.Errorf("already encoded %v: %d bytes, headers %v", alreadyEncoded, reply.Body.Len(), reply.Header())
		}
	}
}
