package web

import (
	"io"
	"net/http"

	"downhill/internal/experiment"
	"downhill/internal/export"
	"downhill/internal/i18n"
	"downhill/internal/ration"
)

// A long run is replayed as its reader takes it, so only a few with so many parameter values go on at once.
const largeRunValues, maxLargeDownloads = 2_000_000, 2

// Once a download has begun it can fail only because the reader has left, so there is nobody to tell.

func (s *server) exportCSV(w http.ResponseWriter, _ *http.Request, o *experiment.Outcome) error {
	if o.Run.Steps()*o.Problem.Size() > largeRunValues {
		if !s.largeDownloads.TryAcquire(1) {
			return ration.ErrBusy
		}
		defer s.largeDownloads.Release(1)
	}
	download(w, export.FileName(o.Experiment, "run", ".csv"), "text/csv")
	_ = export.CSV(w, o)
	return nil
}

func exportPython(w http.ResponseWriter, r *http.Request, e *experiment.Experiment) error {
	return sendProgram(w, r, e, "run.py", export.Python)
}

func exportPyTorch(w http.ResponseWriter, r *http.Request, e *experiment.Experiment) error {
	if e.Fitted == nil {
		return i18n.Refuse("data", "export.torch.needs_table")
	}
	return sendProgram(w, r, e, "run_torch.py", export.PyTorch)
}

func sendProgram(w http.ResponseWriter, r *http.Request, e *experiment.Experiment, name string, write func(io.Writer, *experiment.Experiment, *i18n.Lang) error) error {
	if err := e.CheckStart(r.Context()); err != nil {
		return err
	}
	download(w, name, "text/x-python")
	_ = write(w, e, languageOf(r))
	return nil
}

func download(w http.ResponseWriter, name, mediaType string) {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}

// downloadResults begins a file with students' names, which no cache may keep.
func downloadResults(w http.ResponseWriter, name string) {
	w.Header().Set("Cache-Control", "no-store")
	download(w, name, "text/csv")
}
