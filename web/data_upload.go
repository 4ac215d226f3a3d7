package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
)

const (
	// maxBody leaves room for a multipart form around the largest file.
	maxBody = dataset.MaxBytes + 64<<10
	// A body up to this size takes too little memory to be worth a turn.
	smallBody = 1 << 20
)

var errUploadsBusy = errors.New("too many uploads at once")

// intake bounds the memory that uploads take. A large body waits for a turn to be received, which takes as long as
// its sender's network does, and any body for a turn to be read, since a small workbook can unpack to a large table.
type intake struct {
	receiving, reading chan struct{}
	patience           time.Duration
}

func newIntake() *intake {
	return &intake{make(chan struct{}, 6), make(chan struct{}, 2), 30 * time.Second}
}

func (in *intake) wait(ctx context.Context, turns chan struct{}) error {
	select {
	case turns <- struct{}{}:
		return nil
	case <-time.After(in.patience):
		return errUploadsBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// upload is a request's file as dataset.Read understood it.
type upload struct {
	options dataset.Options
	table   *dataset.Table
	report  *dataset.Report
}

// read receives and reads the request's file, and hands it to use within the same turn.
// Beside an error, the upload still holds its options and a report.
func (in *intake) read(w http.ResponseWriter, r *http.Request, use func(*dataset.Table) error) (u upload, err error) {
	u.report = &dataset.Report{}
	if r.ContentLength > maxBody {
		return u, dataset.TooLarge()
	}
	if r.ContentLength < 0 || r.ContentLength > smallBody {
		if err := in.wait(r.Context(), in.receiving); err != nil {
			return u, err
		}
		defer func() { <-in.receiving }()
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	fields := r.URL.Query()
	content, err := receiveFile(r, fields)
	if err != nil {
		return u, explainBodyError(err)
	}
	if err := in.wait(r.Context(), in.reading); err != nil {
		return u, err
	}
	defer func() { <-in.reading }()
	u.options = dataset.OptionsFrom(fields.Get)
	if u.table, u.report, err = dataset.Read(content, u.options); err != nil {
		return u, err
	}
	return u, use(u.table)
}

// receiveFile takes the body, or the one file of a multipart form, whose other fields it adds to fields.
func receiveFile(r *http.Request, fields url.Values) (file []byte, err error) {
	form, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		return readAll(r.Body, r.ContentLength)
	} else if err != nil {
		return nil, err
	}
	for {
		part, err := form.NextPart()
		switch {
		case err == io.EOF && file != nil: //nolint:errorlint // a form that is cut short gives a wrapped EOF
			return file, nil
		case err != nil:
			return nil, err
		case part.FileName() == "" && part.FormName() != "file":
			value, _ := io.ReadAll(io.LimitReader(part, 1024)) // the next part fails if this one has
			fields.Add(part.FormName(), string(value))
		case file != nil:
			return nil, i18n.Refuse("file", "data.one_file")
		default:
			if file, err = readAll(part, r.ContentLength); err != nil {
				return nil, err
			}
		}
	}
}

func readAll(r io.Reader, expected int64) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, max(0, expected)+bytes.MinRead))
	_, err := content.ReadFrom(r)
	return content.Bytes(), err
}

func explainBodyError(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return dataset.TooLarge()
	}
	if _, worded := errors.AsType[*i18n.Refusal](err); worded {
		return err
	}
	return i18n.Refuse("file", "data.broken_body")
}
