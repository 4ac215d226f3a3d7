package lesson

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"downhill/internal/descent/loss"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/number"
)

// Attempt is what the student has done on a screen, apart from changing its settings.
type Attempt struct {
	// Choice answers a question.
	Choice string `json:"choice,omitzero" toml:"-"`
	// Route lists a walk's directions, in eighths of a turn anticlockwise from the right.
	Route []int `json:"route,omitzero" toml:"route,omitempty"`
	// Answers holds what is typed in a worksheet, by cell.
	Answers map[string]string `json:"answers,omitzero" toml:"answers,omitempty,inline"`
	// Output is what the student's program printed.
	Output string `json:"output,omitzero" toml:"output,omitempty,multiline"`
	// Nudge is a place in Nudges.
	Nudge int `json:"nudge,omitzero" toml:"nudge,omitempty"`
	// Final declares the choice made, which opens a goal's sealed measures.
	Final bool `json:"final,omitzero" toml:"-"`
	// Counts tells an attempt that the student has stopped at from one made in passing, or sent again after a reload.
	Counts bool `json:"counts,omitzero" toml:"-"`
}

// Report is the answer to an attempt.
type Report struct {
	// Met is true of the right choice too.
	Met bool `json:"met"`
	// Needs and Readout follow the screen's own lists; sealed measures end the readout.
	Needs   []Reading `json:"needs"`
	Readout []string  `json:"readout"`
	// Remarks comment on the work done with a tool.
	Remarks []string        `json:"remarks"`
	Trail   *Trail          `json:"trail,omitempty"`
	Marks   map[string]Mark `json:"marks,omitempty"`
	// Chord is w and the loss, before and after a nudge.
	Chord [][]float64 `json:"chord,omitzero"`
	// FullLab is the query that opens the same experiment in the lab.
	FullLab string `json:"fullLab"`
	// Feedback is for the caller to add, from the screen's Blanks.
	Feedback *Feedback `json:"feedback,omitzero"`
	// Slips names what is wrong with the work in no language: a worksheet's "dw:sum", or a program's "sign".
	Slips []string `json:"-"`
}

// Reading is where one need of a goal stands.
type Reading struct {
	Value string `json:"value"`
	Met   bool   `json:"met"`
}

// Judge marks a choice, which takes no run. Any other attempt runs the screen with what the link may change in it,
// and measures the run against the goal.
func (s *Screen) Judge(ctx context.Context, bench *lab.Lab, l *i18n.Lang, link url.Values, attempt Attempt) (*Report, error) {
	query := s.Settings(link)
	report := &Report{Needs: []Reading{}, Readout: []string{}, Remarks: []string{}, FullLab: experiment.Encode(InFullLab(query))}
	if attempt.Choice != "" {
		if s.Question == nil || !slices.Contains(s.Question.Choices, attempt.Choice) {
			return nil, i18n.Refuse("choice", "course.refuse.choice", "Name", i18n.Clip(attempt.Choice, 60))
		}
		report.Met = attempt.Choice == s.Question.Right
		return report, nil
	}
	t, err := runTrial(ctx, bench, query)
	if err != nil {
		return nil, err
	}
	if !s.Tool.suits(t.Experiment) {
		return nil, refuse("lesson.tool", string(s.Tool))
	}
	switch s.Tool {
	case Walk:
		t, err = report.walk(ctx, bench, l, t, attempt.Route)
	case Worksheet:
		t.tally = report.markSheet(l, t.Experiment, attempt.Answers)
	case Program:
		t.tally, err = report.checkOutput(ctx, bench, l, t.Experiment, attempt.Output)
	case Outlier:
		t.tally, err = s.countMoved(ctx, bench, t.Experiment)
	case Squares:
		report.workLoss(l, t)
	case Nudge:
		t, err = report.workNudge(l, s, t, attempt.Nudge)
	case Dials:
	}
	if err != nil {
		return nil, err
	}
	t.tool = s.Tool
	if s.Goal != nil {
		if err := report.judgeGoal(l, s.Goal, t, attempt.Final); err != nil {
			return nil, err
		}
	}
	for i, name := range s.Shown() {
		value, err := t.measure(name)
		if err != nil {
			return nil, err
		}
		text := measures[name].say(l, value)
		// A poor choice does not open the seal, or the sealed measure could be used to search for a better one.
		if isSealed := i >= len(s.Readout); isSealed && !report.Met {
			text = l.T("course.sealed")
		}
		report.Readout = append(report.Readout, text)
	}
	return report, nil
}

// Shown lists the measures above the lab: the Readout, then the goal's sealed ones.
func (s *Screen) Shown() []string {
	if s.Goal == nil {
		return s.Readout
	}
	return slices.Concat(s.Readout, s.Goal.Sealed)
}

// suits tells whether the experiment has what the tool works on.
func (tool Tool) suits(e *experiment.Experiment) bool {
	hasOneFeature := e.Source != nil && !e.Model.NoIntercept && len(e.Source.X) == 1
	isRawLine := hasOneFeature && e.Problem.Size() == 2 && !e.Scaled()
	switch tool {
	case Dials:
		return e.Display.Window != nil && e.Network == nil
	case Squares, Nudge:
		return e.Display.Window != nil && isPlain(e) && !e.Logistic() && e.Model.NoIntercept && e.Problem.Size() == 1 && len(e.Source.Y) <= maxWorkedRows
	case Walk:
		return e.Display.Window != nil && e.Network == nil && e.Problem.Size() > 1
	case Outlier:
		return hasOneFeature && e.Query.Has("y") && e.Display.DataWindow != nil
	case Worksheet:
		return isRawLine && isPlain(e) && len(e.Source.Y) == 2 || suitsNetworkSheet(e)
	case Program:
		return isRawLine && !e.Logistic()
	}
	return tool == ""
}

// isPlain tells that the loss is the usual one on all the rows as they are, which is what written formulas say.
func isPlain(e *experiment.Experiment) bool {
	return e.Regression != nil && (e.Logistic() || e.Model.Loss == loss.Squared) && e.Model.L2 == 0 && !e.Scaled() && e.Problem.Rows() == len(e.Source.Y)
}

func (r *Report) judgeGoal(l *i18n.Lang, goal *Goal, t trial, final bool) error {
	r.Met = true
	for _, need := range goal.Needs {
		value, err := t.measure(need.Of)
		if err != nil {
			return err
		}
		r.Needs = append(r.Needs, Reading{need.reading(l, value), need.allows(value)})
		r.Met = r.Met && need.allows(value)
	}
	if len(goal.Sealed) > 0 {
		if final && !r.Met {
			r.Remarks = append(r.Remarks, l.T("course.not_final"))
		}
		r.Met = r.Met && final
	}
	return nil
}

func (n Need) bound() float64 { return *cmp.Or(n.Most, n.Least) }

func (n Need) allows(value float64) bool {
	if n.Most != nil {
		return value <= *n.Most
	}
	return value >= *n.Least
}

// reading words a value. One that misses the bound never reads the same as the bound.
func (n Need) reading(l *i18n.Lang, value float64) string {
	m := measures[n.Of]
	if m.word == nil && !n.allows(value) {
		return number.ShowApart(value, n.bound())
	}
	return m.say(l, value)
}

// Wanted words the bound: "≤ 15".
func (n Need) Wanted(l *i18n.Lang) string {
	sign := "≥ "
	if n.Most != nil {
		sign = "≤ "
	}
	return sign + measures[n.Of].say(l, n.bound())
}

// countMoved counts the points that are not where the screen put them, added and removed ones included.
func (s *Screen) countMoved(ctx context.Context, bench *lab.Lab, e *experiment.Experiment) (int, error) {
	opening, err := bench.Open(ctx, s.Opening())
	if err != nil {
		return 0, err
	}
	now, before := e.Source, opening.Source
	moved := max(len(now.Y), len(before.Y))
	for i := range min(len(now.Y), len(before.Y)) {
		if now.X[0][i] == before.X[0][i] && now.Y[i] == before.Y[i] {
			moved--
		}
	}
	return moved, nil
}
