package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"downhill/internal/classroom"
)

// heartbeat keeps proxies from closing a quiet stream, and lets a page tell one that has died.
const heartbeat = 15 * time.Second

// events streams a class's state. It stays outside the budget, since it computes nothing and lasts a lecture.
func (c *live) events(w http.ResponseWriter, r *http.Request) {
	watcher, first, err := c.watch(r)
	if err != nil {
		c.writeFailure(w, r, err)
		return
	}
	defer watcher.Stop()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")       // nginx would hold events back
	w.Header().Set(gzhttp.HeaderNoCompression, "1") // a compressor for each phone would take a gigabyte
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Time{})
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()

	for message := event(first); r.Method == http.MethodGet; {
		_ = connection.SetWriteDeadline(time.Now().Add(stallTime))
		if _, err := w.Write(message); err != nil || connection.Flush() != nil {
			return
		}
		select {
		case <-watcher.Changed:
			message = event(watcher.Event())
		case <-beats.C:
			message = []byte(":\n\n")
		case <-watcher.Done:
			return
		case <-r.Context().Done():
			return
		}
	}
}

func (c *live) watch(r *http.Request) (watcher *classroom.Watcher, first []byte, err error) {
	student, err := c.classes.Viewer(r.Context(), classroom.Live, codeOf(r), secretOf(r))
	if err != nil {
		return nil, nil, err
	}
	watcher, state, err := c.hub.Watch(r.Context(), codeOf(r), student)
	first, _ = json.Marshal(state) // it was read from JSON
	return watcher, first, err
}

func event(data []byte) []byte { return slices.Concat([]byte("data: "), data, []byte("\n\n")) }
