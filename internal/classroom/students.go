package classroom

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"downhill/internal/database"
	"downhill/internal/i18n"
	"downhill/internal/secret"
)

// The limits of a class.
const (
	MaxStudents   = 1000
	MaxNameLength = 60
)

// studentBytes has room for the longest name, so that renaming changes no charge.
const studentBytes = database.RowBytes + utf8.UTFMax*MaxNameLength

// Student is one member of a class.
type Student struct {
	Class string
	// Number counts from 1 in the order of joining, and is never used again.
	Number int
	Name   string

	hereUntil int64
}

const studentColumns = `students.class, number, name, here_until`

func (s *Student) fields() []any { return []any{&s.Class, &s.Number, &s.Name, &s.hereUntil} }

// tidyName puts a name on one line.
func tidyName(name string) (string, error) {
	name = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(name, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if !strings.ContainsFunc(name, unicode.IsGraphic) || utf8.RuneCountInString(name) > MaxNameLength {
		return "", i18n.Refuse("name", "class.refuse.name", "Limit", MaxNameLength)
	}
	return name, nil
}

// Join adds a student. The token is their only proof of who they are.
func (s *Store) Join(ctx context.Context, kind Kind, code, name string) (student Student, token string, err error) {
	class, err := s.Find(ctx, kind, code)
	if err != nil {
		return student, "", err
	}
	student.Class = class.Code
	if student.Name, err = tidyName(name); err != nil {
		return student, "", err
	}
	token, hash := secret.New()
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		if student.Number, err = takeSeat(ctx, tx, class); err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT INTO students (class, number, token_hash, name, joined_at) VALUES ($1, $2, $3, $4, $5)`,
			class.Code, student.Number, hash, student.Name, now()); err != nil {
			return err
		}
		return tx.Charge(Owner(class.Code), studentBytes)
	})
	return student, token, err
}

// takeSeat gives the next number. It locks the class's row, so that two students cannot both have the last seat.
func takeSeat(ctx context.Context, tx *database.Tx, class *Class) (number int, err error) {
	found, err := database.One(ctx, tx, ErrNoClass, func(c *Class) []any { return []any{&number, &c.Locked} },
		`UPDATE classes SET joined = joined + 1 WHERE code = $1 RETURNING joined, locked`, class.Code)
	switch {
	case err != nil:
		return 0, err
	case found.Locked:
		return 0, ErrLocked
	case number <= MaxStudents:
		return number, nil
	}
	seated, err := database.One(ctx, tx, nil, database.Value[int], `SELECT COUNT(*) FROM students WHERE class = $1`, class.Code)
	if err == nil && *seated >= MaxStudents {
		return 0, ErrFull
	}
	return number, err
}

// Student returns the member of the class who has that token.
func (s *Store) Student(ctx context.Context, kind Kind, code, token string) (*Student, error) {
	student, err := s.holder(ctx, kind, code, token)
	if err != nil || student != nil {
		return student, err
	}
	return nil, s.whyNot(ctx, kind, code, token, ErrNotStudent)
}

// holder returns nil if the token is nobody's.
func (s *Store) holder(ctx context.Context, kind Kind, code, token string) (*Student, error) {
	return database.One(ctx, s.DB, nil, (*Student).fields, `SELECT `+studentColumns+` FROM students JOIN classes ON code = class
		WHERE token_hash = $1 AND class = $2 AND kind = $3`, secret.Hash(token), TidyCode(code), string(kind))
}

// Viewer accepts a student's token, or the teacher's key, for which it returns no student.
func (s *Store) Viewer(ctx context.Context, kind Kind, code, offered string) (*Student, error) {
	student, err := s.holder(ctx, kind, code, offered)
	if err != nil || student != nil {
		return student, err
	}
	if _, err = s.Teacher(ctx, kind, code, offered); errors.Is(err, ErrNotTeacher) {
		err = ErrNotStudent
	}
	return nil, err
}

// Students lists a class in the order of joining.
func (s *Store) Students(ctx context.Context, code string) ([]Student, error) {
	return database.All(ctx, s.DB, (*Student).fields, `SELECT `+studentColumns+` FROM students WHERE class = $1 ORDER BY number`, code)
}

// Rename changes a student's name.
func (s *Store) Rename(ctx context.Context, code string, number int, name string) error {
	name, err := tidyName(name)
	if err != nil {
		return err
	}
	return s.update(ctx, ErrNoStudent, `UPDATE students SET name = $3 WHERE class = $1 AND number = $2`, code, number, name)
}

// NewToken replaces a student's token, which stops working.
func (s *Store) NewToken(ctx context.Context, code string, number int) (string, error) {
	token, hash := secret.New()
	return token, s.update(ctx, ErrNoStudent, `UPDATE students SET token_hash = $3 WHERE class = $1 AND number = $2`, code, number, hash)
}

// Remove deletes a student with their answers.
func (s *Store) Remove(ctx context.Context, code string, number int) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if err := lockStudent(tx, code, number); err != nil {
			return err
		}
		answers, err := readAnswers(ctx, tx, `student = $2`, code, number)
		if err != nil {
			return err
		}
		freed := studentBytes
		for _, answer := range answers {
			freed += answer.bytes()
		}
		if _, err := tx.Exec(`DELETE FROM students WHERE class = $1 AND number = $2`, code, number); err != nil {
			return err
		}
		tx.Erase()
		return tx.Charge(Owner(code), -freed)
	})
}

// lockStudent makes the transactions that change one student's answers take turns.
func lockStudent(tx *database.Tx, code string, number int) error {
	return changeRow(tx, ErrNoStudent, `UPDATE students SET name = name WHERE class = $1 AND number = $2`, code, number)
}
