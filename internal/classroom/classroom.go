// Package classroom keeps classes, their students and their answers, and runs a live class.
package classroom

import (
	"context"
	"time"

	"downhill/internal/database"
	"downhill/internal/i18n"
	"downhill/internal/secret"
)

// Kind tells who sets a class's pace.
type Kind string

// The kinds.
const (
	Live     Kind = "live"
	Homework Kind = "homework"
)

// Class is a group of students under one teacher's key.
type Class struct {
	Code string
	Kind Kind
	// A locked class takes no new students, and a closed one no answers.
	Locked, Closed bool

	keyHash string
}

// Reason is why a well-formed request is turned down.
type Reason int

// The reasons.
const (
	Anonymous Reason = iota // it has no key or token
	Forbidden               // its key or token does not allow this
	Missing                 // there is no such class or student
	Untimely                // the class is not in the state for it
)

// Denial is a request that is turned down.
type Denial struct {
	Reason  Reason
	Message i18n.Message
	// Field names the part of the request at fault, if one is.
	Field string
}

func deny(reason Reason, message i18n.Message) *Denial {
	return &Denial{Reason: reason, Message: message}
}

func (d *Denial) Error() string { return i18n.English.Say(d.Message) }

// The denials that any kind of class can give.
var (
	ErrAnonymous  = deny(Anonymous, i18n.M("class.refuse.anonymous"))
	ErrNotTeacher = deny(Forbidden, i18n.M("class.refuse.not_teacher"))
	ErrNotStudent = deny(Forbidden, i18n.M("class.refuse.not_student"))
	ErrPassphrase = &Denial{Reason: Forbidden, Message: i18n.M("class.refuse.passphrase"), Field: "passphrase"}
	ErrLocked     = deny(Forbidden, i18n.M("class.refuse.locked"))
	ErrNoClass    = deny(Missing, i18n.M("class.refuse.no_class"))
	ErrNoStudent  = deny(Missing, i18n.M("class.refuse.no_student"))
	ErrFull       = deny(Untimely, i18n.M("class.refuse.full", "Limit", MaxStudents))
	ErrClosed     = deny(Untimely, i18n.M("class.refuse.closed"))
)

// Store keeps classes in a database.
type Store struct {
	DB         *database.DB
	passphrase string
	guesses    turnstile
}

// NewStore makes a store. A passphrase, unless it is empty, is what Admit asks for.
func NewStore(db *database.DB, passphrase string) *Store {
	return &Store{DB: db, passphrase: passphrase, guesses: newTurnstile()}
}

// Admit checks the host's passphrase for making classes.
func (s *Store) Admit(ctx context.Context, passphrase string) error {
	if s.passphrase == "" {
		return nil
	}
	isRight := secret.Matches(passphrase, secret.Hash(s.passphrase))
	if err := s.guesses.pass(ctx, isRight); err != nil || isRight {
		return err
	}
	return ErrPassphrase
}

// classBytes is charged for a class, apart from the text of its stage.
const classBytes = 4096

// Owner is the name that a class's bytes are charged to.
func Owner(code string) string { return "class " + code }

// Create makes a class, within a transaction that may store more about it.
func Create(tx *database.Tx, kind Kind) (code, key string, err error) {
	key, hash := secret.New()
	for made := int64(0); made == 0; {
		code = newCode()
		made, err = tx.Exec(`INSERT INTO classes (code, key_hash, kind, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			code, hash, string(kind), now())
		if err != nil {
			return "", "", err
		}
	}
	return code, key, tx.Charge(Owner(code), classBytes)
}

// read returns nil if there is no such class.
func (s *Store) read(ctx context.Context, kind Kind, code string) (*Class, error) {
	return database.One(ctx, s.DB, nil, func(c *Class) []any { return []any{&c.Code, &c.Kind, &c.Locked, &c.Closed, &c.keyHash} },
		`SELECT code, kind, locked, closed, key_hash FROM classes WHERE code = $1 AND kind = $2`, TidyCode(code), string(kind))
}

// Find looks up a code as someone typed it, at a pace that rules out finding one by trying.
func (s *Store) Find(ctx context.Context, kind Kind, code string) (*Class, error) {
	class, err := s.read(ctx, kind, code)
	if err != nil {
		return nil, err
	}
	if err := s.guesses.pass(ctx, class != nil); err != nil {
		return nil, err
	}
	if class == nil {
		return nil, ErrNoClass
	}
	return class, nil
}

// Teacher returns the class if the key is its own.
func (s *Store) Teacher(ctx context.Context, kind Kind, code, key string) (*Class, error) {
	class, err := s.read(ctx, kind, code)
	if err != nil || class != nil && secret.Matches(key, class.keyHash) {
		return class, err
	}
	return nil, s.whyNot(ctx, kind, code, key, ErrNotTeacher)
}

// whyNot tells why a secret does not open a class. That reveals whether the class exists, so it goes at Find's pace.
func (s *Store) whyNot(ctx context.Context, kind Kind, code, offered string, denial error) error {
	if offered == "" {
		return ErrAnonymous
	}
	if _, err := s.Find(ctx, kind, code); err != nil {
		return err
	}
	return denial
}

// SetLocked stops new students from joining, or lets them again.
func (s *Store) SetLocked(ctx context.Context, code string, locked bool) error {
	return s.update(ctx, ErrNoClass, `UPDATE classes SET locked = $2 WHERE code = $1`, code, locked)
}

// SetClosed stops students from answering, or lets them again.
func (s *Store) SetClosed(ctx context.Context, code string, closed bool) error {
	return s.update(ctx, ErrNoClass, `UPDATE classes SET closed = $2 WHERE code = $1`, code, closed)
}

// Delete removes a class with all that refers to it.
func (s *Store) Delete(ctx context.Context, code string) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if _, err := tx.Exec(`DELETE FROM classes WHERE code = $1`, code); err != nil {
			return err
		}
		return tx.Release(Owner(code))
	})
}

func (s *Store) update(ctx context.Context, missing error, query string, args ...any) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error { return changeRow(tx, missing, query, args...) })
}

// changeRow runs a statement that must find its row.
func changeRow(tx *database.Tx, missing error, query string, args ...any) error {
	changed, err := tx.Exec(query, args...)
	if err == nil && changed == 0 {
		return missing
	}
	return err
}

func now() int64 { return time.Now().UnixMilli() }
