package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"sync"

	"github.com/klauspost/compress/gzip"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/static"
)

var gzipWriters = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return writer
}}

// labReply makes the JSON for a request's experiment.
type labReply func(*http.Request, *i18n.Lang, *experiment.Experiment) (any, error)

// drawnBy is the reply that needs nothing of its request but the experiment.
func drawnBy[T any](draw func(context.Context, *i18n.Lang, *experiment.Experiment) (T, error)) labReply {
	return func(r *http.Request, l *i18n.Lang, e *experiment.Experiment) (any, error) {
		return draw(r.Context(), l, e)
	}
}

// shared serves JSON that depends on nothing but the address and the language. It is computed and compressed once,
// however many students ask for it. Each still opens the experiment, or the cache would outlive a deleted upload.
func (s *server) shared(reply labReply) http.HandlerFunc {
	return s.api(given(s.open, func(w http.ResponseWriter, r *http.Request, e *experiment.Experiment) error {
		lang := languageOf(r)
		return s.writeShared(w, r, lang.Code+r.URL.RequestURI(), func() (any, error) { return reply(r, lang, e) })
	}))
}

// writeShared sends the JSON kept under a key, which the first to ask for it computes.
func (s *server) writeShared(w http.ResponseWriter, r *http.Request, key string, reply func() (any, error)) error {
	packed, err := s.replies.Get(r.Context(), key, func() ([]byte, error) {
		value, err := reply()
		// Optional parts are skipped once the asker has left, and the class must not be served what remains.
		if err := cmp.Or(err, r.Context().Err()); err != nil {
			return nil, err
		}
		return gzipJSON(value)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	if static.AcceptsGzip(r) {
		w.Header().Set("Content-Encoding", "gzip")
	} else if packed, err = gunzip(packed); err != nil {
		return err
	}
	writeEncoded(w, http.StatusOK, packed)
	return nil
}

func gzipJSON(value any) ([]byte, error) {
	var packed bytes.Buffer
	writer, _ := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(writer)
	writer.Reset(&packed)
	if err := json.NewEncoder(writer).Encode(value); err != nil {
		return nil, err
	}
	err := writer.Close()
	return bytes.Clone(packed.Bytes()), err
}

func gunzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
