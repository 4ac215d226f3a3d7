package classroom

import (
	"context"

	"downhill/internal/database"
)

// State is what the event stream tells of a live class.
type State struct {
	// Version grows with each change of the stage.
	Version   int64     `json:"version"`
	Link      string    `json:"link"`
	Exploring bool      `json:"exploring"`
	Question  *Question `json:"question,omitzero"`
	// Votes counts each choice in each round, once the teacher has shown them.
	Votes []map[string]int `json:"votes,omitzero"`
	// Name and Own, a student's answer in the present round, come only in their own first event.
	Name string `json:"name,omitzero"`
	Own  string `json:"own,omitzero"`
	// Counts are for the teacher only.
	Counts *Counts `json:"counts,omitzero"`
}

// Counts say how a class is getting on, and name nobody.
type Counts struct {
	Joined   int  `json:"joined"`
	Here     int  `json:"here"`
	Answered int  `json:"answered"`
	Met      int  `json:"met"` // of a goal
	Locked   bool `json:"locked"`
}

// snapshot is a live class at one moment.
type snapshot struct {
	stage    storedStage
	locked   bool
	joined   int // the last student's number
	students []Student
	answers  map[int]*Answer // to the present question, by student
}

func (s *Store) snapshot(ctx context.Context, code string) (*snapshot, error) {
	now, err := database.One(ctx, s.DB, ErrNoClass, func(s *snapshot) []any { return []any{&s.stage, &s.stage.Version, &s.locked, &s.joined} },
		`SELECT stage, version, locked, joined FROM classes WHERE code = $1`, code)
	if err != nil {
		return nil, err
	}
	if now.students, err = s.Students(ctx, code); err != nil || now.stage.Question == nil {
		return now, err
	}
	answers, err := s.AnswersTo(ctx, code, now.stage.Question.Screen)
	now.answers = make(map[int]*Answer, len(answers))
	for i := range answers {
		now.answers[answers[i].Student] = &answers[i]
	}
	return now, err
}

// state is what a student may know.
func (s *snapshot) state() State {
	q := s.stage.Question
	state := State{Version: s.stage.Version, Link: s.stage.Link, Exploring: s.stage.Exploring, Question: q.public()}
	if q == nil || !q.IsShown() || !q.Kind.HasChoices() {
		return state
	}
	for round := range q.Round {
		votes := map[string]int{}
		for _, answer := range s.answers {
			votes[answer.Rounds[round]]++
		}
		delete(votes, "")
		state.Votes = append(state.Votes, votes)
	}
	return state
}

func (s *snapshot) counts() *Counts {
	counts := &Counts{Joined: len(s.students), Locked: s.locked}
	for _, member := range s.roster() {
		if member.Here {
			counts.Here++
		}
		if member.Standing != Silent {
			counts.Answered++
		}
		if member.Standing == Met {
			counts.Met++
		}
	}
	return counts
}

// Standing is how a student is doing on the present question.
type Standing string

// The standings.
const (
	Silent   Standing = "silent"
	Answered Standing = "answered"
	Trying   Standing = "trying"
	Stuck    Standing = "stuck"
	Met      Standing = "met"
)

// stuckAfter is how many attempts at a goal may fail before the teacher is told.
const stuckAfter = 3

// Member is a line of the teacher's private view.
type Member struct {
	Number   int      `json:"number"`
	Name     string   `json:"name"`
	Here     bool     `json:"here"`
	Standing Standing `json:"standing"`
	Attempts int      `json:"attempts"`
	Right    bool     `json:"right"`
}

func (s *snapshot) roster() []Member {
	roster, time := make([]Member, len(s.students)), now()
	for i, student := range s.students {
		roster[i] = Member{Number: student.Number, Name: student.Name, Here: student.hereUntil > time, Standing: Silent}
		if a := s.answers[student.Number]; a != nil && a.In(s.stage.Question) != "" {
			roster[i].Standing, roster[i].Attempts, roster[i].Right = a.standing(s.stage.Question), a.Attempts, a.Right
		}
	}
	return roster
}

func (a *Answer) standing(q *Question) Standing {
	switch {
	case q.Kind != Goal:
		return Answered
	case a.Right:
		return Met
	case a.Attempts >= stuckAfter:
		return Stuck
	}
	return Trying
}

// Roster tells who is here and how each is doing, in the order of joining.
func (s *Store) Roster(ctx context.Context, code string) ([]Member, error) {
	now, err := s.snapshot(ctx, code)
	if err != nil {
		return nil, err
	}
	return now.roster(), nil
}
