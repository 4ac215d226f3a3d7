// Package store keeps what users upload.
package store

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base32"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
	"downhill/internal/notation"
	"downhill/internal/secret"
)

const tableSuffix = ".table"

// Ids are in lower case because some file systems ignore case.
var validID = regexp.MustCompile(`^[a-z2-7]{26,64}$`)

// Uploads keeps uploaded tables, one file each. It holds no state of its own,
// so several servers can share a folder.
type Uploads struct {
	// Elsewhere, if it is set, gives the bytes of the quota that other things have taken.
	Elsewhere func() int64

	dir     string
	quota   int64
	writing sync.Mutex // so that uploads do not refuse each other over room that one of them could have
}

// OpenUploads keeps up to quota bytes in dir, which is not touched before the first Put.
func OpenUploads(dir string, quota int64) *Uploads { return &Uploads{dir: dir, quota: quota} }

// Put returns once the table is safely on disk. The id lets anyone read it; the token lets its holder delete it.
func (s *Uploads) Put(table *dataset.Table) (id, token string, err error) {
	token = rand.Text()
	id = idOf(token)
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.write(s.path(id), func(w io.Writer) error { return writeTable(w, table, secret.Hash(token)) }); err != nil {
		return "", "", explainWriteError(err)
	}
	return id, token, nil
}

// Has reports whether an upload exists, without reading it.
func (s *Uploads) Has(id string) bool {
	if !validID.MatchString(id) {
		return false
	}
	_, err := os.Stat(s.path(id))
	return err == nil
}

// Get reads an upload from disk.
func (s *Uploads) Get(id string) (*dataset.Table, error) { return readFile(s, id, readTable) }

// MostBytes bounds the memory that Get takes, from the file's first line alone.
func (s *Uploads) MostBytes(id string) (int64, error) {
	head, err := s.head(id)
	// Blank cells of a mostly empty column take no room, and a file has room for only so many others.
	return 8 * min(int64(max(0, head.Rows))*int64(len(head.Columns)+2), dataset.MaxBytes*3/4), err
}

func (s *Uploads) head(id string) (storedHead, error) {
	return readFile(s, id, func(r io.Reader) (storedHead, error) {
		head, _, err := readHead(r)
		return head, err
	})
}

// Owns tells whether the token is the one that Put gave for an upload.
func (s *Uploads) Owns(id, token string) bool {
	head, err := s.head(id)
	return err == nil && secret.Matches(token, head.TokenHash)
}

// Delete removes an upload, if the token is the one that Put gave.
func (s *Uploads) Delete(id, token string) error {
	head, err := s.head(id)
	switch {
	case subtle.ConstantTimeCompare([]byte(id), []byte(idOf(token))) == 1 && s.Has(id): // this holds however damaged the file is
	case err != nil:
		return err
	case !secret.Matches(token, head.TokenHash):
		return i18n.Refuse("token", "dataset.not_yours")
	}
	if err := os.Remove(s.path(id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return syncDir(s.dir)
}

func (s *Uploads) path(id string) string { return filepath.Join(s.dir, id+tableSuffix) }

// readFile reads an upload's file. Its error is worded for the user, and keeps the cause for the log.
func readFile[T any](s *Uploads, id string, read func(io.Reader) (T, error)) (content T, err error) {
	unknown := i18n.Refuse("data", "dataset.unknown_data", "Name", notation.Clip(id))
	if !validID.MatchString(id) {
		return content, unknown
	}
	file, err := os.Open(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return content, unknown
	} else if err != nil {
		return content, err
	}
	defer file.Close()
	if content, err = read(file); i18n.UnlessRefused(err) != nil {
		err = fmt.Errorf("%w (%w)", i18n.Refuse("data", "dataset.damaged"), err)
	}
	return content, err
}

// idOf derives an upload's id from its token, which the id does not give away.
func idOf(token string) string {
	sum := sha256.Sum256([]byte("id " + token))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:26])
}
