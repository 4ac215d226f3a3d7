package classroom

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"downhill/internal/database"
	"downhill/internal/i18n"
)

// Stage is what a live class is shown. It is stored as JSON, so its names must keep their meaning.
type Stage struct {
	// Link is relative to the app's root, and empty until the teacher has shown something.
	Link string `json:"link"`
	// Exploring lets students change the settings on their own screens.
	Exploring bool      `json:"exploring"`
	Question  *Question `json:"question,omitzero"`
	// Asked counts the quick questions so far.
	Asked int `json:"asked,omitzero"`
	// Version grows with each change. It has a column of its own.
	Version int64 `json:"-"`
}

// Ask is a kind of question.
type Ask string

// A lesson's screen has a choice or a goal. The others are quick questions, about any run in the lab.
const (
	Choice Ask = "choice"
	Goal   Ask = "goal"
	Fate   Ask = "fate"
	Tap    Ask = "tap"
	Alpha  Ask = "alpha"
	Start  Ask = "start"
)

// IsQuick tells a question that no lesson holds.
func (a Ask) IsQuick() bool { return a != Choice && a != Goal }

// HasChoices tells a question whose answers make a histogram.
func (a Ask) HasChoices() bool { return a == Choice || a == Fate }

// Phase is how far a question has come. A goal is always Open.
type Phase string

// The phases, in order.
const (
	Open     Phase = "open"
	Closed   Phase = "closed"
	Shown    Phase = "shown" // the class sees what it has answered
	Revealed Phase = "revealed"
)

var phases = []Phase{Open, Closed, Shown, Revealed}

// Question is the one that the class is on.
type Question struct {
	// Screen names it in the results.
	Screen string `json:"screen"`
	Kind   Ask    `json:"kind"`
	Round  int    `json:"round"`
	Phase  Phase  `json:"phase"`
	// Choices are those of a quick question. A lesson's are in its page.
	Choices []string `json:"choices,omitzero"`
	// Steps is the most that a quick question's run may take.
	Steps int `json:"steps,omitzero"`
	// OfNetwork tells that a quick question's run is a network's, which has no map to ask on.
	OfNetwork bool `json:"ofNetwork,omitzero"`
	// Link is a quick question's screen, and Before the one that it interrupted.
	Link   string `json:"link,omitzero"`
	Before string `json:"before,omitzero"`
	// Truth leaves the server only once it is revealed.
	Truth *Truth `json:"truth,omitzero"`
}

// Truth is the answer to a quick question.
type Truth struct {
	// Link is the screen that shows it.
	Link   string `json:"link"`
	Choice string `json:"choice,omitzero"`
	// Landing is where the next step ends. A tap is right within an ellipse around it, whose half-axes are Near.
	Landing []float64 `json:"landing,omitzero"`
	Near    []float64 `json:"near,omitzero"`
}

// The denials of a live class.
var (
	ErrOtherScreen  = deny(Untimely, i18n.M("class.refuse.other_screen"))
	ErrVotingClosed = deny(Untimely, i18n.M("class.refuse.voting_closed"))
	ErrNotYet       = deny(Untimely, i18n.M("class.refuse.not_yet"))
)

// Show puts a link on the stage, with its question if it has one. A question that the class is already on goes on.
func (s *Stage) Show(link string, question *Question) {
	s.Link = link
	if question == nil {
		s.Exploring = s.Exploring && s.Question == nil
		s.Question = nil
	} else if !s.IsOn(question.Screen) {
		s.open(question)
	}
}

// AskQuickly interrupts the stage with a question that has a screen of its own.
func (s *Stage) AskQuickly(question Question) {
	if question.Before = s.Link; s.Question != nil {
		question.Before = s.Question.Before
	}
	s.Asked++
	question.Screen = fmt.Sprintf("quick/%d-%s", s.Asked, question.Kind)
	s.Link = question.Link
	s.open(&question)
}

func (s *Stage) open(question *Question) {
	question.Round, question.Phase = 1, Open
	s.Question, s.Exploring = question, false
}

// LetExplore frees the students or calls them back. During a question they stay on its screen.
func (s *Stage) LetExplore(exploring bool) {
	s.Exploring = exploring && (s.Question == nil || s.Question.Kind == Choice && s.Question.Phase == Revealed)
}

// IsOn tells whether the class is on that screen's question.
func (s *Stage) IsOn(screen string) bool { return s.Question != nil && s.Question.Screen == screen }

// QuickScreen names the quick question that the class is on, if it is on one.
func (s *Stage) QuickScreen() string {
	if s.Question == nil || !s.Question.Kind.IsQuick() {
		return ""
	}
	return s.Question.Screen
}

// Move takes a question to a phase. It names both, so that a press which is sent twice moves once.
func (s *Stage) Move(screen string, round int, phase Phase) error {
	if !s.IsOn(screen) || s.Question.Kind == Goal {
		return ErrOtherScreen
	}
	q := s.Question
	if round < q.Round || round > len(Answer{}.Rounds) || !slices.Contains(phases, phase) {
		return i18n.Refuse("phase", "class.refuse.phase")
	}
	if q.Phase == Revealed && phase != Revealed {
		return ErrVotingClosed
	}
	if phase == Revealed && q.Phase != Revealed && q.Truth != nil {
		s.Link = q.Truth.Link
	}
	q.Round, q.Phase = round, phase
	return nil
}

// EndQuickQuestion goes back to the screen before it.
func (s *Stage) EndQuickQuestion() {
	if s.QuickScreen() != "" {
		s.Link, s.Question = s.Question.Before, nil
	}
}

// IsShown tells whether the class may see its answers.
func (q *Question) IsShown() bool { return q.Phase == Shown || q.Phase == Revealed }

// public leaves out what the class may not know yet.
func (q *Question) public() *Question {
	if q == nil {
		return nil
	}
	public := *q
	if public.Before = ""; q.Phase != Revealed {
		public.Truth = nil
	}
	return &public
}

// storedStage is a Stage's column.
type storedStage struct {
	Stage
	bytes int
}

func (s *storedStage) Scan(column any) error {
	text, _ := column.(string)
	s.bytes = len(text)
	return json.Unmarshal([]byte(text), &s.Stage)
}

func readStage(ctx context.Context, from database.Reader, query, code string) (*storedStage, error) {
	return database.One(ctx, from, ErrNoClass, func(s *storedStage) []any { return []any{s, &s.Version} }, query, code)
}

const selectStage = `SELECT stage, version FROM classes WHERE code = $1`

// Stage reads a live class's stage.
func (s *Store) Stage(ctx context.Context, code string) (*Stage, error) {
	stored, err := readStage(ctx, s.DB, selectStage, code)
	if err != nil {
		return nil, err
	}
	return &stored.Stage, nil
}

// ChangeStage stores what change makes of the stage, unless it fails.
func (s *Store) ChangeStage(ctx context.Context, code string, change func(*Stage) error) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		stored, err := readStage(ctx, tx, `UPDATE classes SET version = version + 1 WHERE code = $1 RETURNING stage, version`, code)
		if err != nil {
			return err
		}
		if err := change(&stored.Stage); err != nil {
			return err
		}
		text, err := json.Marshal(stored.Stage)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE classes SET stage = $2 WHERE code = $1`, code, string(text)); err != nil {
			return err
		}
		const paidFor = classBytes / 2 // so that a full quota does not stop a teacher from showing ordinary links
		return tx.Charge(Owner(code), max(paidFor, len(text))-max(paidFor, stored.bytes))
	})
}

// Vote stores an answer to the question that is open. One that is already stored is acknowledged at any time,
// since its sender may have missed the first reply.
func (s *Store) Vote(ctx context.Context, student *Student, submission Submission) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		stage, err := readStage(ctx, tx, selectStage, student.Class)
		if err != nil {
			return err
		}
		if !stage.IsOn(submission.Screen) {
			return ErrOtherScreen
		}
		round := stage.Question.Round
		if stage.Question.Kind == Goal {
			round = 0
		}
		if stage.Question.Phase == Open {
			return record(ctx, tx, student, submission, round)
		}
		answer, err := readAnswer(ctx, tx, student, submission.Screen)
		if err == nil && answer.In(stage.Question) != submission.Answer {
			return ErrVotingClosed
		}
		return err
	})
}

// In is the answer that stands in the question's present round, if there is one.
func (a *Answer) In(q *Question) string {
	if q.Kind == Goal {
		return a.Last
	}
	return a.Rounds[q.Round-1]
}
