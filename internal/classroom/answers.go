package classroom

import (
	"context"
	"slices"
	"strings"

	"downhill/internal/database"
)

// maxNotes bounds the notes of one answer. Later ones are dropped.
const maxNotes = 20

// Submission is one judged attempt.
type Submission struct {
	Screen, Answer string
	Right          bool
	// StaysRight is for a goal, which is not lost again by playing on.
	StaysRight bool
	// Amends is the last answer if this one only adds to it, as the next number of a worksheet does. It then takes its place.
	Amends string
	// Notes are short remarks on the attempt, such as the checker's diagnoses, of one line each.
	Notes []string
}

// Answer is all that one student has done on one screen.
type Answer struct {
	Student             int
	Screen, First, Last string
	Attempts            int
	FirstRight, Right   bool
	// Rounds holds the last answer of each round of a live question.
	Rounds [2]string

	notes           string
	firstAt, lastAt int64
}

const answerColumns = `student, screen, first_answer, last_answer, attempts, first_right, is_right, notes, round_1, round_2, first_at, last_at`

func (a *Answer) fields() []any {
	return []any{&a.Student, &a.Screen, &a.First, &a.Last, &a.Attempts, &a.FirstRight, &a.Right, &a.notes, &a.Rounds[0], &a.Rounds[1], &a.firstAt, &a.lastAt}
}

// Notes lists the different notes of all attempts, earliest first.
func (a *Answer) Notes() []string {
	return strings.FieldsFunc(a.notes, func(r rune) bool { return r == '\n' })
}

func (a *Answer) bytes() int {
	if a.Attempts == 0 {
		return 0
	}
	return database.RowBytes + 3*len(a.Screen) + len(a.First) + len(a.Last) + len(a.notes) + len(a.Rounds[0]) + len(a.Rounds[1])
}

// take adds an attempt in a round, which is 0 outside a live question. It reports false for a repeat of the last one.
func (a *Answer) take(next Submission, round int) bool {
	isRepeat := a.Attempts > 0 && a.Last == next.Answer && (a.Right || !next.Right)
	if round > 0 {
		isRepeat = isRepeat && a.Rounds[round-1] == next.Answer
		a.Rounds[round-1] = next.Answer
	}
	if isRepeat {
		return false
	}
	if next.Amends != "" && next.Amends == a.Last {
		a.Attempts--
	}
	if a.lastAt = now(); a.Attempts == 0 {
		a.First, a.FirstRight, a.firstAt = next.Answer, next.Right, a.lastAt
	}
	a.Attempts++
	a.Last, a.Right = next.Answer, next.Right || a.Right && next.StaysRight
	notes := a.Notes()
	for _, note := range next.Notes {
		if note = storable(note); len(notes) < maxNotes && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	a.notes = strings.Join(notes, "\n")
	return true
}

// storable replaces what PostgreSQL refuses in a text.
func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}

// Record stores an attempt unless the class is closed. An attempt that repeats the last one changes nothing.
func (s *Store) Record(ctx context.Context, student *Student, submission Submission) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		closed, err := database.One(ctx, tx, ErrNoStudent, database.Value[bool], `SELECT closed FROM classes WHERE code = $1`, student.Class)
		if err != nil {
			return err
		}
		if *closed {
			return ErrClosed
		}
		return record(ctx, tx, student, submission, 0)
	})
}

func record(ctx context.Context, tx *database.Tx, student *Student, submission Submission, round int) error {
	if err := lockStudent(tx, student.Class, student.Number); err != nil {
		return err
	}
	a, err := readAnswer(ctx, tx, student, submission.Screen)
	if err != nil {
		return err
	}
	before := a.bytes()
	submission.Answer = storable(submission.Answer)
	if !a.take(submission, round) {
		return nil
	}
	if _, err := tx.Exec(`INSERT INTO answers (class, `+answerColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
		ON CONFLICT (class, student, screen) DO UPDATE
		SET first_answer = $4, last_answer = $5, attempts = $6, first_right = $7, is_right = $8, notes = $9, round_1 = $10, round_2 = $11, last_at = $13`,
		student.Class, a.Student, a.Screen, a.First, a.Last, a.Attempts, a.FirstRight, a.Right, a.notes, a.Rounds[0], a.Rounds[1], a.firstAt, a.lastAt); err != nil {
		return err
	}
	return tx.Charge(Owner(student.Class), a.bytes()-before)
}

// readAnswer gives one of no attempts where there is none.
func readAnswer(ctx context.Context, from database.Reader, student *Student, screen string) (Answer, error) {
	found, err := readAnswers(ctx, from, `student = $2 AND screen = $3`, student.Class, student.Number, screen)
	return append(found, Answer{Student: student.Number, Screen: screen})[0], err
}

// AnswerOf is a student's answer on one screen, which has no attempts if they gave none.
func (s *Store) AnswerOf(ctx context.Context, student *Student, screen string) (Answer, error) {
	return readAnswer(ctx, s.DB, student, screen)
}

// AnswersTo lists the answers on one screen, in no order.
func (s *Store) AnswersTo(ctx context.Context, code, screen string) ([]Answer, error) {
	return readAnswers(ctx, s.DB, `screen = $2`, code, screen)
}

// readAnswers reads those of the class $1 that meet a condition.
func readAnswers(ctx context.Context, from database.Reader, condition string, args ...any) ([]Answer, error) {
	return database.All(ctx, from, (*Answer).fields, `SELECT `+answerColumns+` FROM answers WHERE class = $1 AND `+condition, args...)
}

// AnswersOf lists one student's answers, in no order.
func (s *Store) AnswersOf(ctx context.Context, student *Student) ([]Answer, error) {
	return readAnswers(ctx, s.DB, `student = $2`, student.Class, student.Number)
}
