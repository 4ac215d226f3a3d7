// Package homework is a self-paced class: a frozen choice of screens, what students answer on them, and the table of results.
package homework

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"downhill/internal/activity"
	"downhill/internal/cache"
	"downhill/internal/classroom"
	"downhill/internal/database"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

// The limits of one homework.
const (
	MaxScreens     = 100
	MaxTitleLength = 120
	MaxBytes       = 1 << 20
)

// Homework never changes once it is set, so requests share it.
type Homework struct {
	Code, Title string
	// OwnNumbers gives each student a problem of their own, where a screen has numbers that can vary.
	OwnNumbers bool
	Screens    []*lesson.Screen

	files string
}

// Screen finds one by its id. It is nil if there is none.
func (h *Homework) Screen(id string) *lesson.Screen {
	if i := slices.IndexFunc(h.Screens, func(s *lesson.Screen) bool { return s.ID() == id }); i >= 0 {
		return h.Screens[i]
	}
	return nil
}

// Seed stands for a student's own numbers.
func Seed(student *classroom.Student) uint32 {
	return crc32.ChecksumIEEE([]byte(student.Class + " " + strconv.Itoa(student.Number)))
}

// Store keeps homework beside its class.
type Store struct {
	classes *classroom.Store
	parsed  *cache.Cache[*Homework]
}

// NewStore makes a store.
func NewStore(classes *classroom.Store) *Store {
	return &Store{classes, cache.New(16<<20, func(h *Homework) int { return 4 * len(h.files) })}
}

// Create sets homework of these screens, as they now stand.
func (s *Store) Create(ctx context.Context, title string, screens []*lesson.Screen, ownNumbers bool) (code, key string, err error) {
	title = strings.Join(strings.FieldsFunc(title, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if title == "" || utf8.RuneCountInString(title) > MaxTitleLength {
		return "", "", i18n.Refuse("title", "homework.refuse.title", "Limit", MaxTitleLength)
	}
	files, _ := json.Marshal(freeze(screens)) // a list of texts always has a JSON form
	if len(screens) == 0 || len(screens) > MaxScreens || len(files) > MaxBytes {
		return "", "", ErrScreens
	}
	if _, err := thaw(string(files)); err != nil {
		return "", "", err
	}
	uploads := activity.Uploads(screens)
	err = s.classes.DB.Write(ctx, func(tx *database.Tx) error {
		if code, key, err = classroom.Create(tx, classroom.Homework); err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT INTO homework (class, title, own_numbers, files) VALUES ($1, $2, $3, $4)`, code, title, ownNumbers, string(files)); err != nil {
			return err
		}
		for _, upload := range uploads {
			if _, err := tx.Exec(`INSERT INTO upload_uses (upload, homework) VALUES ($1, $2)`, upload, code); err != nil {
				return err
			}
		}
		return tx.Charge(classroom.Owner(code), len(title)+len(files)+(1+len(uploads))*database.RowBytes)
	})
	return code, key, err
}

// ErrScreens refuses no screens, or too many.
var ErrScreens = i18n.Refuse("screens", "homework.refuse.screens", "Limit", MaxScreens, "Size", MaxBytes>>20)

// freeze writes a file for each lesson, with the screens picked from it.
// An activity's id is left out, because a student could try its questions there first.
func freeze(screens []*lesson.Screen) (files []string) {
	var sources []*lesson.Lesson
	for _, s := range screens {
		if !slices.Contains(sources, s.Lesson) {
			sources = append(sources, s.Lesson)
		}
	}
	activities := 0
	for _, source := range sources {
		part := *source
		part.Screens = slices.DeleteFunc(slices.Clone(source.Screens), func(s *lesson.Screen) bool { return !slices.Contains(screens, s) })
		if !slices.Contains(lesson.Course, source) {
			activities++
			part.Name = "activity-" + strconv.Itoa(activities)
		}
		files = append(files, string(part.File()))
	}
	return files
}

func thaw(stored string) (screens []*lesson.Screen, err error) {
	var files []string
	if err := json.Unmarshal([]byte(stored), &files); err != nil {
		return nil, err
	}
	for _, file := range files {
		part, err := lesson.Parse([]byte(file))
		if err != nil {
			return nil, err
		}
		screens = append(screens, part.Screens...)
	}
	return screens, nil
}

// Get reads the homework of a class that the caller has just found.
func (s *Store) Get(ctx context.Context, code string) (*Homework, error) {
	return s.parsed.Get(ctx, code, func() (*Homework, error) {
		h, err := database.One(ctx, s.classes.DB, ErrMissing, func(h *Homework) []any { return []any{&h.Code, &h.Title, &h.OwnNumbers, &h.files} },
			`SELECT class, title, own_numbers, files FROM homework WHERE class = $1`, code)
		if err != nil {
			return nil, err
		}
		h.Screens, err = thaw(h.files)
		return h, err
	})
}
