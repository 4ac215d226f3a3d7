package web

import (
	"net/http"

	"downhill/internal/export"
)

// Once a download has begun it can fail only because the reader has left, so there is nobody to tell.

func (s *server) exportCSV(w http.ResponseWriter, r *http.Request) error {
	o, err := s.run(r)
	if err == nil {
		download(w, "run.csv", "text/csv")
		_ = export.CSV(w, o)
	}
	return err
}

func (s *server) exportPython(w http.ResponseWriter, r *http.Request) error {
	o, err := s.run(r) // running refuses a start that the program could not leave
	if err == nil {
		download(w, "run.py", "text/x-python")
		_ = export.Python(w, o.Experiment, languageOf(r))
	}
	return err
}

func download(w http.ResponseWriter, name, mediaType string) {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
