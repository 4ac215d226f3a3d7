package dataset

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"downhill/internal/i18n"
)

const tableSuffix = ".table"

// Ids are in lower case because some file systems ignore case.
var validID = regexp.MustCompile(`^[a-z2-7]{26,64}$`)

// Store keeps uploaded tables, one file each. It holds no state of its own,
// so several servers can share a folder.
type Store struct {
	dir     string
	quota   int64
	writing sync.Mutex // so that uploads do not refuse each other over room that one of them could have
}

// OpenStore keeps up to quota bytes in dir, which is not touched before the first Put.
func OpenStore(dir string, quota int64) *Store { return &Store{dir: dir, quota: quota} }

// Put returns once the table is safely on disk. The id lets anyone read it; the token lets its holder delete it.
func (s *Store) Put(table *Table) (id, token string, err error) {
	id, token = strings.ToLower(rand.Text()), rand.Text()
	var content bytes.Buffer
	if err := writeTable(&content, table, hashToken(token)); err != nil {
		return "", "", err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.write(s.path(id), content.Bytes()); err != nil {
		return "", "", explainWriteError(err)
	}
	return id, token, nil
}

// Has reports whether an upload exists, without reading it.
func (s *Store) Has(id string) bool {
	if !validID.MatchString(id) {
		return false
	}
	_, err := os.Stat(s.path(id))
	return err == nil
}

// Get reads an upload from disk.
func (s *Store) Get(id string) (*Table, error) {
	file, err := s.open(id)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	table, err := readTable(file)
	return table, explainReadError(err)
}

// Delete removes an upload, if the token is the one that Put gave.
func (s *Store) Delete(id, token string) error {
	file, err := s.open(id)
	if err != nil {
		return err
	}
	head, _, err := readHead(file)
	_ = file.Close() // Windows cannot remove an open file
	if err != nil {
		return explainReadError(err)
	}
	if subtle.ConstantTimeCompare([]byte(head.TokenHash), []byte(hashToken(token))) != 1 {
		return i18n.Refuse("token", "dataset.not_yours")
	}
	if err := os.Remove(s.path(id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return syncDir(s.dir)
}

func (s *Store) path(id string) string { return filepath.Join(s.dir, id+tableSuffix) }

func (s *Store) open(id string) (*os.File, error) {
	unknown := i18n.Refuse("data", "dataset.unknown_data", "Name", clip(id))
	if !validID.MatchString(id) {
		return nil, unknown
	}
	file, err := os.Open(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unknown
	}
	return file, err
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// explainReadError words the error for the user and keeps the cause for the log.
func explainReadError(err error) error {
	if _, worded := errors.AsType[*i18n.Refusal](err); err == nil || worded {
		return err
	}
	return fmt.Errorf("%w (%w)", i18n.Refuse("data", "dataset.damaged"), err)
}
