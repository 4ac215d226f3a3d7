package activity

import (
	"context"
	"crypto/rand"
	"regexp"
	"strconv"
	"strings"
	"time"

	"downhill/internal/cache"
	"downhill/internal/classroom"
	"downhill/internal/database"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/secret"
)

// The denials of an activity.
var (
	ErrMissing  = &classroom.Denial{Reason: classroom.Missing, Message: i18n.M("activity.refuse.missing"), Field: "id"}
	ErrNoScreen = &classroom.Denial{Reason: classroom.Missing, Message: i18n.M("activity.refuse.no_screen"), Field: "screen"}
	ErrOutdated = &classroom.Denial{Reason: classroom.Untimely, Message: i18n.M("activity.refuse.outdated"), Field: "revision"}
)

// previewLife is how long a preview is kept, at least.
const previewLife = time.Hour

// An id has 80 random bits, since it alone lets students in.
const idLength = 16

var idPattern = regexp.MustCompile(`^[a-z0-9]{` + strconv.Itoa(idLength) + `}$`)

// Store keeps activities in a database.
type Store struct {
	db     *database.DB
	parsed *cache.Cache[*Activity]
}

// NewStore makes a store.
func NewStore(db *database.DB) *Store {
	return &Store{db, cache.New(16<<20, func(a *Activity) int { return 4 * len(a.File) })}
}

// Activity is a stored lesson. Requests share it, so none may change it.
type Activity struct {
	ID       string
	Revision int
	File     string
	// Lesson is named by the ID, so that no two activities' screens have one id.
	Lesson *lesson.Lesson

	keyHash string
}

// IsPreview tells that the activity is a draft on trial.
func (a *Activity) IsPreview() bool { return a.keyHash == "" }

// Screen finds one by its name, or the first for no name.
func (a *Activity) Screen(name string) (*lesson.Screen, error) {
	for _, s := range a.Lesson.Screens {
		if name == "" || s.Name == name {
			return s, nil
		}
	}
	return nil, ErrNoScreen
}

func owner(id string) string { return "activity " + id }

// Create keeps a file whose lesson has been validated.
func (s *Store) Create(ctx context.Context, file []byte, l *lesson.Lesson) (id, key string, err error) {
	key, hash := secret.New()
	id = strings.ToLower(rand.Text()[:idLength])
	return id, key, s.db.Write(ctx, func(tx *database.Tx) error {
		if _, err := tx.Exec(`INSERT INTO activities (id, key_hash, title, file, revision, saved_at) VALUES ($1, $2, $3, $4, 1, $5)`,
			id, hash, titleOf(l), string(file), time.Now().UnixMilli()); err != nil {
			return err
		}
		return account(tx, id, file, l)
	})
}

// Replace keeps a new version, unless the stored one has moved on from revision. With 0 it replaces any.
func (s *Store) Replace(ctx context.Context, id string, revision int, file []byte, l *lesson.Lesson) (next int, err error) {
	err = s.db.Write(ctx, func(tx *database.Tx) error {
		stored, err := database.One(ctx, tx, ErrMissing, database.Value[int],
			`UPDATE activities SET title = $2, file = $3, revision = revision + 1, saved_at = $4 WHERE id = $1 RETURNING revision`,
			id, titleOf(l), string(file), time.Now().UnixMilli())
		switch {
		case err != nil:
			return err
		case revision != 0 && *stored != revision+1:
			return ErrOutdated
		}
		next = *stored
		if _, err := tx.Exec(`DELETE FROM upload_uses WHERE activity = $1`, id); err != nil {
			return err
		}
		if err := tx.Release(owner(id)); err != nil {
			return err
		}
		return account(tx, id, file, l)
	})
	return next, err
}

// account notes the uploads that an activity needs, and charges for its rows.
func account(tx *database.Tx, id string, file []byte, l *lesson.Lesson) error {
	uploads := Uploads(l.Screens)
	for _, upload := range uploads {
		if _, err := tx.Exec(`INSERT INTO upload_uses (upload, activity) VALUES ($1, $2)`, upload, id); err != nil {
			return err
		}
	}
	return tx.Charge(owner(id), len(file)+(2+len(uploads))*database.RowBytes)
}

func titleOf(l *lesson.Lesson) string {
	return strings.ReplaceAll(i18n.Clip(l.Texts.Say(i18n.English, "title", nil), 80), "\x00", "") // PostgreSQL refuses that byte
}

// Preview keeps a validated file for a short while, and clears away older previews. One file always has one id.
func (s *Store) Preview(ctx context.Context, file []byte) (id string, err error) {
	id, now := secret.Hash(string(file))[:idLength], time.Now()
	return id, s.db.Write(ctx, func(tx *database.Tx) error {
		gone, err := database.All(ctx, tx, database.Value[string],
			`DELETE FROM activities WHERE key_hash = '' AND (saved_at < $1 OR id = $2) RETURNING id`, now.Add(-previewLife).UnixMilli(), id)
		if err != nil {
			return err
		}
		for _, old := range gone {
			if err := tx.Release(owner(old)); err != nil {
				return err
			}
		}
		added, err := tx.Exec(`INSERT INTO activities (id, key_hash, title, file, revision, saved_at) VALUES ($1, '', '', $2, 1, $3) ON CONFLICT DO NOTHING`,
			id, string(file), now.UnixMilli())
		if err != nil || added == 0 {
			return err
		}
		return tx.Charge(owner(id), len(file)+2*database.RowBytes)
	})
}

// Get reads an activity as it stands, whichever server changed it last.
func (s *Store) Get(ctx context.Context, id string) (*Activity, error) {
	if !idPattern.MatchString(id) {
		return nil, ErrMissing
	}
	revision, err := database.One(ctx, s.db, ErrMissing, database.Value[int], `SELECT revision FROM activities WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	return s.parsed.Get(ctx, id+" "+strconv.Itoa(*revision), func() (*Activity, error) { return s.read(ctx, id) })
}

func (s *Store) read(ctx context.Context, id string) (*Activity, error) {
	a, err := database.One(ctx, s.db, ErrMissing, func(a *Activity) []any { return []any{&a.ID, &a.Revision, &a.File, &a.keyHash} },
		`SELECT id, revision, file, key_hash FROM activities WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	if a.Lesson, err = lesson.Parse([]byte(a.File)); err != nil {
		return nil, err
	}
	a.Lesson.Name = id
	return a, nil
}

// Teacher is Get for the holder of the activity's key.
func (s *Store) Teacher(ctx context.Context, id, key string) (*Activity, error) {
	if key == "" {
		return nil, classroom.ErrAnonymous
	}
	a, err := s.Get(ctx, id)
	if err == nil && !secret.Matches(key, a.keyHash) {
		return nil, classroom.ErrNotTeacher
	}
	return a, err
}

// Delete removes an activity. Homework keeps its own copy of the screens.
func (s *Store) Delete(ctx context.Context, id string) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		if _, err := tx.Exec(`DELETE FROM activities WHERE id = $1`, id); err != nil {
			return err
		}
		return tx.Release(owner(id))
	})
}

// Needing lists the titles of the activities and the homework that need an upload.
func (s *Store) Needing(ctx context.Context, upload string) ([]string, error) {
	if s.db.IsBlank() {
		return nil, nil
	}
	return database.All(ctx, s.db, database.Value[string], `SELECT COALESCE(a.title, h.title) FROM upload_uses u
		LEFT JOIN activities a ON a.id = u.activity LEFT JOIN homework h ON h.class = u.homework WHERE upload = $1 ORDER BY 1`, upload)
}
