package classroom

import (
	"bytes"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"downhill/internal/database"
	"downhill/internal/database/databasetest"
	"downhill/internal/i18n"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func newClass(tb testing.TB, s *Store, kind Kind) (code, key string) {
	tb.Helper()
	must(tb, s.DB.Write(tb.Context(), func(tx *database.Tx) (err error) {
		code, key, err = Create(tx, kind)
		return err
	}))
	return code, key
}

func join(tb testing.TB, s *Store, kind Kind, code, name string) (*Student, string) {
	tb.Helper()
	student, token, err := s.Join(tb.Context(), kind, code, name)
	must(tb, err)
	return &student, token
}

func TestStore(t *testing.T) {
	databasetest.OnBoth(t, func(t *testing.T, url string) {
		s := NewStore(databasetest.Open(t, url), "")
		t.Run("secrets open only their own", func(t *testing.T) { testSecrets(t, s) })
		t.Run("attempts", func(t *testing.T) { testAttempts(t, s) })
		t.Run("the last seat", func(t *testing.T) { testLastSeat(t, s) })
		t.Run("deleting gives back the quota", func(t *testing.T) { testDeleting(t, s) })
	})
}

func testSecrets(t *testing.T, s *Store) {
	ctx := t.Context()
	code, key := newClass(t, s, Live)
	other, otherKey := newClass(t, s, Live)
	ann, token := join(t, s, Live, strings.ToLower(code[:4]+" - "+code[4:]), " Ann\t Lee\x00")
	if got, err := s.Student(ctx, Live, code, token); err != nil || got.Name != "Ann Lee" || got.Number != 1 {
		t.Errorf("got %+v, error %v", got, err)
	}
	for offered, want := range map[string]error{key: nil, "": ErrAnonymous, token: ErrNotTeacher, otherKey: ErrNotTeacher} {
		_, err := s.Teacher(ctx, Live, code, offered)
		wantError(t, "as teacher", err, want)
	}
	_, err := s.Student(ctx, Live, other, token)
	wantError(t, "in another class", err, ErrNotStudent)
	_, err = s.Teacher(ctx, Homework, code, key)
	wantError(t, "as another kind", err, ErrNoClass)

	fresh, err := s.NewToken(ctx, code, ann.Number)
	must(t, err)
	for offered, want := range map[string]error{fresh: nil, token: ErrNotStudent} {
		_, err = s.Student(ctx, Live, code, offered)
		wantError(t, "after a new token", err, want)
	}
	must(t, s.SetLocked(ctx, code, true))
	_, _, err = s.Join(ctx, Live, code, "Bob")
	wantError(t, "joining a locked class", err, ErrLocked)
}

func testAttempts(t *testing.T, s *Store) {
	code, _ := newClass(t, s, Homework)
	ann, _ := join(t, s, Homework, code, "Ann")
	var twins sync.WaitGroup
	for range 8 {
		twins.Go(func() {
			err := s.Record(t.Context(), ann, Submission{Screen: "a/b", Answer: "one", Notes: []string{"sign"}})
			wantError(t, "a repeat", err, nil)
		})
	}
	twins.Wait()
	for _, next := range []Submission{{Answer: "two", Right: true, Notes: []string{"sum", "sign"}}, {Answer: "three\x00", StaysRight: true}} {
		next.Screen = "a/b"
		err := s.Record(t.Context(), ann, next)
		must(t, err)
	}
	must(t, s.SetClosed(t.Context(), code, true))
	err := s.Record(t.Context(), ann, Submission{Screen: "a/b", Answer: "late"})
	wantError(t, "answering late", err, ErrClosed)

	all, err := s.AnswersOf(t.Context(), ann)
	must(t, err)
	if a := all[0]; len(all) != 1 || a.First != "one" || a.Last != "three\uFFFD" || a.Attempts != 3 || a.FirstRight || !a.Right ||
		!slices.Equal(a.Notes(), []string{"sign", "sum"}) {
		t.Errorf("got %+v", all)
	}
}

func testLastSeat(t *testing.T, s *Store) {
	code, _ := newClass(t, s, Live)
	must(t, s.DB.Write(t.Context(), func(tx *database.Tx) error {
		_, err := tx.Exec(`WITH RECURSIVE seats (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM seats WHERE n < 998)
			INSERT INTO students (class, number, token_hash, name, joined_at) SELECT $1, n, 'hash' || n, 'Early', 0 FROM seats`, code)
		return errors.Join(err, changeRow(tx, ErrNoClass, `UPDATE classes SET joined = 998 WHERE code = $1`, code))
	}))
	var late sync.WaitGroup
	for range 6 {
		late.Go(func() {
			if _, _, err := s.Join(t.Context(), Live, code, "Late"); err != nil {
				wantError(t, "a full class", err, ErrFull)
			}
		})
	}
	late.Wait()
	if all, err := s.Students(t.Context(), code); len(all) != 1000 {
		t.Errorf("%d are seated, error %v", len(all), err)
	}
	must(t, s.Remove(t.Context(), code, 5))
	if last, _ := join(t, s, Live, code, "In their place"); last.Number != 1001 {
		t.Errorf("got number %d", last.Number)
	}
}

func testDeleting(t *testing.T, s *Store) {
	used := func() int64 {
		bytes, err := s.DB.Used(t.Context())
		must(t, err)
		return bytes
	}
	before := used()
	code, _ := newClass(t, s, Homework)
	var withOne int64
	for _, name := range []string{"Ann", "Bob"} {
		withOne = used()
		student, _ := join(t, s, Homework, code, name)
		err := s.Record(t.Context(), student, Submission{Screen: "a/b", Answer: name})
		must(t, err)
	}
	must(t, s.Remove(t.Context(), code, 2))
	if withOne <= before || used() != withOne {
		t.Errorf("used %d before, %d with one student and %d after removing the second", before, withOne, used())
	}
	must(t, s.Delete(t.Context(), code))
	if results, err := s.Results(t.Context(), code); err != nil || len(results.Students)+len(results.Screens) > 0 || used() != before {
		t.Errorf("left %+v and %d bytes, error %v", results, used()-before, err)
	}
}

func TestFilesHoldNoSecretsAndNothingDeleted(t *testing.T) {
	dir := t.TempDir()
	s := NewStore(databasetest.OpenWith(t, database.Config{Dir: dir, Quota: 1e6}), "")
	holds := func(text string) bool {
		paths, _ := filepath.Glob(filepath.Join(dir, "*"))
		return slices.ContainsFunc(paths, func(path string) bool {
			content, _ := os.ReadFile(path)
			return bytes.Contains(content, []byte(text))
		})
	}
	code, key := newClass(t, s, Live)
	_, token := join(t, s, Live, code, "Wilhelmina")
	if !holds("Wilhelmina") || holds(key) || holds(token) {
		t.Error("want the name on disk, and neither secret")
	}
	must(t, s.Delete(t.Context(), code))
	if holds("Wilhelmina") || holds(code) {
		t.Error("the deleted class is still on disk")
	}
}

func TestNames(t *testing.T) {
	for name, isTaken := range map[string]bool{strings.Repeat("李", 60): true, strings.Repeat("a", 61): false, "\t\n": false, "\u200b\u202e": false} {
		if _, err := tidyName(name); (err == nil) != isTaken {
			t.Errorf("%q: error %v", name, err)
		}
	}
}

func TestCodesAreReadAsTyped(t *testing.T) {
	for _, typed := range []string{"ack7-ph3x", " ACK7 PH3X ", "аск7 рн3х", "ＡＣＫ７ＰＨ３Ｘ"} {
		if got := TidyCode(typed); got != "ACK7PH3X" {
			t.Errorf("%q is read as %q", typed, got)
		}
	}
}

func TestWrongCodesTakeTurnsAndShutNobodyOut(t *testing.T) {
	s := NewStore(databasetest.Open(t, ""), "")
	code, _ := newClass(t, s, Live)
	began := time.Now()
	var guessers sync.WaitGroup
	for range 40 {
		guessers.Go(func() {
			_, err := s.Find(t.Context(), Live, "WRONG")
			wantError(t, "a guess", err, ErrNoClass)
		})
	}
	join(t, s, Live, code, "Ann")
	guessers.Wait()
	if took := time.Since(began); took < 40*wrongGuessTime {
		t.Errorf("40 guesses at once took only %v", took)
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	names := map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "-2+3": "'-2+3", "007": "'007", "1/2": "'1/2", "Li, \"Na\"": "Li, \"Na\"", "Анна": "Анна", "3B Ann": "3B Ann",
	}
	for code, separator := range map[string]rune{"en": ',', "ru": ';', "zh": ','} {
		for name, want := range names {
			var file bytes.Buffer
			results := Results{Students: []Student{{Number: 1, Name: name}}, Screens: []string{"a/b"}}
			must(t, results.WriteCSV(&file, i18n.ByCode(code)))
			text, isMarked := strings.CutPrefix(file.String(), "\uFEFF")
			reader := csv.NewReader(strings.NewReader(text))
			reader.Comma = separator
			if rows, err := reader.ReadAll(); err != nil || !isMarked || !slices.Equal(rows[1][:6], []string{want, "a/b", "", "", "0", "0"}) {
				t.Errorf("%s: got %q, error %v", code, file.String(), err)
			}
		}
	}
	if got := inert("a;=b", ','); got != "a;'=b" {
		t.Errorf("a formula after the other separator is written %q", got)
	}
}
