package lesson

import (
	"context"
	"errors"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab"
	"downhill/internal/number"
	"downhill/internal/random"
	"downhill/internal/ration"
)

// variations change a run's settings by chance. Each gives nothing where it does not apply.
var variations = map[string]func(e *experiment.Experiment, chance *random.Source) experiment.Changes{
	"start": moveStart, "seed": reseed, "x": stretchPoints, "y": tiltPoints,
}

// A student's numbers are drawn up to maxDraws times, and less often where that would take over drawTime nanoseconds.
const (
	maxDraws = 20
	drawTime = 2e9
)

// Personal is the screen with a student's own numbers, which pass the same proof as the author's.
// It is the screen itself where nothing can vary, or no draw passes.
func (s *Screen) Personal(ctx context.Context, bench *lab.Lab, seed uint32) (*Screen, error) {
	if s.Goal == nil || s.Tool != Worksheet && len(s.varied()) == 0 {
		return s, nil
	}
	cost := 0.0
	if err := s.checkCost(ctx, bench, &cost); err != nil {
		return nil, err
	}
	chance := random.New(seed, 1)
	for range max(1, int(min(maxDraws, drawTime/cost))) {
		own, err := s.draw(ctx, bench, chance)
		if _, isUnfit := errors.AsType[*i18n.Refusal](err); !isUnfit && (own != nil || err != nil) {
			return own, err
		}
	}
	return s, nil
}

// varied leaves the author's data alone unless the goal says otherwise, since the texts may speak of it.
func (s *Screen) varied() []string {
	switch {
	case s.Goal.Vary != nil:
		return s.Goal.Vary
	case s.Tool == Program:
		return []string{"y"}
	case Apply(nil, s.Lab).Has("hidden") && !slices.ContainsFunc(s.FreeSettings(), setsSeed):
		return []string{"seed"}
	case slices.ContainsFunc(s.FreeSettings(), setsStart):
		return nil
	}
	return []string{"start"}
}

func setsStart(name string) bool {
	return name == "start" || slices.Contains(resetsOf(name), "start")
}

func setsSeed(name string) bool { return name == "seed" || name == "start" }

// draw gives nil or a refusal for numbers that do not make the same task.
func (s *Screen) draw(ctx context.Context, bench *lab.Lab, chance *random.Source) (*Screen, error) {
	ctx, end := ration.Scope(ctx)
	defer end()
	before, err := runTrial(ctx, bench, s.Opening())
	if err != nil {
		return nil, err
	}
	own, goal := *s, *s.Goal
	own.Goal = &goal
	if own.Lab, err = s.drawLab(ctx, bench, before.Experiment, chance); err != nil {
		return nil, err
	}
	after, err := runTrial(ctx, bench, own.Opening())
	if err != nil {
		return nil, err
	}
	if s.Tool == Worksheet {
		own.Free = slices.DeleteFunc(slices.Clone(s.Free), func(name string) bool { return name == "seed" })
	} else if own.Lab == experiment.Encode(Apply(nil, s.Lab)) || !s.opensAlike(before, after) {
		return nil, nil
	}
	if goal.Work, err = own.workOut(ctx, bench, after); err != nil {
		return nil, err
	}
	if goal.Solution = carrySolution(s.Goal.Solution, before, after); own.checkRuns(ctx, bench) == nil {
		return &own, nil
	}
	goal.Solution = s.Goal.Solution
	return &own, own.checkRuns(ctx, bench)
}

func (s *Screen) drawLab(ctx context.Context, bench *lab.Lab, e *experiment.Experiment, chance *random.Source) (_ string, err error) {
	query := Apply(nil, s.Lab)
	if s.Tool == Worksheet {
		return experiment.Encode(Apply(freshProblem(query, chance), "seed=")), nil
	}
	for _, name := range s.varied() {
		query = variations[name](e, chance).MadeTo(query)
		if e, err = bench.Open(ctx, query); err != nil {
			return "", err
		}
	}
	return experiment.Encode(query), nil
}

// moveStart takes each parameter a little way towards the minimum, or away from it.
func moveStart(e *experiment.Experiment, chance *random.Source) experiment.Changes {
	best := e.Problem.Best()
	if best == nil {
		return nil
	}
	start := slices.Clone(e.Method.Start)
	for j := range start {
		start[j] = number.Round(start[j]+chance.Between(-0.2, 0.3)*(best.Params[j]-start[j]), 3)
	}
	return experiment.Changes{"start": number.ExactList(start)}
}

// reseed draws a random start afresh, and with it any split or shuffle.
func reseed(e *experiment.Experiment, chance *random.Source) experiment.Changes {
	if !e.RandomStart {
		return nil
	}
	return experiment.Changes{"seed": strconv.Itoa(int(chance.Between(1000, 10000)))}
}

// stretchPoints multiplies every x by one factor, which changes the rates that work.
func stretchPoints(e *experiment.Experiment, chance *random.Source) experiment.Changes {
	if !hasPoints(e) {
		return nil
	}
	x := slices.Clone(e.Source.X[0])
	floats.Scale(math.Round(chance.Between(60, 140))/100, x)
	return withPoints(e, x, e.Source.Y)
}

// tiltPoints adds a straight line to every y, which moves the minimum and keeps the shape of the valley.
func tiltPoints(e *experiment.Experiment, chance *random.Source) experiment.Changes {
	if !hasPoints(e) || e.Classifies() {
		return nil
	}
	x, y := e.Source.X[0], slices.Clone(e.Source.Y)
	height := floats.Max(y) - floats.Min(y)
	floats.AddScaled(y, number.Round(chance.Between(-0.5, 0.5)*height/(floats.Max(x)-floats.Min(x)), 1), x)
	if !e.Model.NoIntercept {
		floats.AddConst(number.Round(chance.Between(-0.3, 0.3)*height, 1), y)
	}
	return withPoints(e, x, y)
}

func hasPoints(e *experiment.Experiment) bool { return e.Points() != nil && len(e.Source.X) == 1 }

// withPoints puts points in the link in place of its table.
func withPoints(e *experiment.Experiment, x, y []float64) experiment.Changes {
	changes := experiment.Changes{"data": "", "features": "", "target": "", "positive": "", "x": tidyList(x), "y": tidyList(y)}
	for name := range e.Points().Keeps {
		changes[name] = e.Text(name)
	}
	return changes
}

// tidyList drops the arithmetic's own error, so that 0.1 + 0.2 is written 0.3.
func tidyList(values []float64) string {
	tidy, scale := make([]float64, len(values)), math.Max(floats.Max(values), -floats.Min(values))
	for i, value := range values {
		if math.Abs(value) > epsilon*scale {
			tidy[i] = number.Round(value, 8)
		}
	}
	return number.ExactList(tidy)
}

// opensAlike tells that what the texts say of the opening run is likely to hold for the other one too.
// A network's verdict turns on the luck of its start, so its runs need only miss the same needs, and blow up or not alike.
func (s *Screen) opensAlike(a, b trial) bool {
	if isDeep(a) {
		differs := func(n Need) bool { return n.isMetBy(a) != n.isMetBy(b) }
		return (a.Verdict == diagnose.Diverged) == (b.Verdict == diagnose.Diverged) && !slices.ContainsFunc(s.Goal.Needs, differs)
	}
	return a.Verdict == b.Verdict && inWindow(a.Experiment, a.Method.Start) == inWindow(b.Experiment, b.Method.Start)
}

func (n Need) isMetBy(t trial) bool {
	value, err := t.measure(n.Of)
	return err == nil && n.allows(value)
}

func inWindow(e *experiment.Experiment, params []float64) bool {
	window, axes := e.Display.Window, e.Display.Axes
	return window == nil || within(window[0], params[axes[0]]) && within(window[1], params[axes[1]])
}

// carrySolution moves the author's solution as the problem has moved: a rate with the limit,
// a start with the minimum as far as the map goes, and points with the data.
func carrySolution(solution string, before, after trial) string {
	query, _ := url.ParseQuery(solution)
	listed := func(name string) (values []float64) {
		for text := range strings.SplitSeq(query.Get(name), ",") {
			if value, ok := number.Parse(text); ok {
				values = append(values, value)
			}
		}
		return values
	}
	shifted := func(values, from, to []float64) []float64 {
		floats.Add(values, to)
		floats.Sub(values, from)
		return values
	}
	if rate := listed("alpha"); len(rate) == 1 && hasLimit(before) && hasLimit(after) {
		query.Set("alpha", number.Exact(number.Round(rate[0]*after.Limit.Alpha/before.Limit.Alpha, 3)))
	}
	if start := listed("start"); len(start) == after.Problem.Size() && hasMinimum(before) && hasMinimum(after) {
		if inWindow(after.Experiment, shifted(start, before.Problem.Best().Params, after.Problem.Best().Params)) {
			query.Set("start", tidyList(onDials(start)))
		}
	}
	if y := listed("y"); hasData(after) && len(y) == len(after.Source.Y) {
		query.Set("y", tidyList(shifted(y, before.Source.Y, after.Source.Y)))
	}
	return query.Encode()
}

func onDials(params []float64) []float64 {
	for j, value := range params {
		params[j] = math.Round(value/DialStep) * DialStep
	}
	return params
}

// workOut does the tool's work as a good student would.
func (s *Screen) workOut(ctx context.Context, bench *lab.Lab, t trial) (work Attempt, err error) {
	switch s.Tool { //nolint:exhaustive // the other tools' work holds for any numbers
	case Walk:
		return s.walkDownhill(ctx, bench)
	case Worksheet:
		work.Answers = sheetAnswers(t.Experiment)
	case Program:
		var lines []string
		for step := range t.Run.Steps() {
			lines = append(lines, strings.ReplaceAll(number.ExactList(t.Run.Params(step+1)), ",", " "))
		}
		work.Output = strings.Join(lines, "\n")
	default:
		work = s.Goal.Work
	}
	return work, nil
}
