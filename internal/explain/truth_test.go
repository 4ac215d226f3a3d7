package explain

import (
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/number"
	"downhill/internal/random"
	"downhill/internal/tune"
)

var stopsWalked = flag.Int("stops", 3, "slider stops to walk for each example, optimiser and schedule")

// witness is a run that has simply been given more steps. It shares no rule with the verdicts.
type witness struct {
	*experiment.Outcome
	long *descent.Run
	// levels are the level points of a formula that the runs may be at.
	levels []descent.Point
}

// levelNear finds where the gradient is 0 by Newton's steps on finite differences.
func levelNear(p descent.Problem, from []float64) descent.Point {
	point, gradient, hessian := slices.Clone(from), make([]float64, len(from)), mat.NewSymDense(len(from), nil)
	loss := func(at []float64) float64 { return p.Objective()(at, nil) }
	for range 12 {
		p.Objective()(point, gradient)
		fd.Hessian(hessian, loss, point, &fd.Settings{Formula: fd.Central, Step: 1e-4})
		var step mat.VecDense
		if step.SolveVec(hessian, mat.NewVecDense(len(point), gradient)) != nil {
			return descent.Point{Params: point, Loss: math.NaN()}
		}
		floats.Sub(point, step.RawVector().Data)
	}
	return descent.Point{Params: point, Loss: loss(point)}
}

// isThere goes by the documented tolerance, widened or narrowed by slack.
func (w witness) isThere(step int, slack float64) bool {
	params, loss, r := w.long.Params(step), w.long.Losses[step], w.Regression
	within := func(value, wanted, floor float64) bool {
		return math.Abs(value-wanted) <= slack*0.01*max(math.Abs(wanted), floor)
	}
	switch {
	case r == nil:
		return slices.ContainsFunc(w.levels, func(m descent.Point) bool {
			return within(params[0], m.Params[0], 0.1) && within(params[len(params)-1], m.Params[len(params)-1], 0.1) && loss-m.Loss <= slack*(0.01*math.Abs(m.Loss)+0.001)
		})
	case r.Best() == nil:
		return !slices.ContainsFunc(random.Sequence(r.Rows()), func(i int) bool { return (r.Train.Score(i, params) > 0) != (r.Train.Y[i] == 1) })
	}
	for j, value := range params {
		if !within(value, r.Best().Params[j], 0.01*r.Reach(j)) {
			return false
		}
	}
	baseline, _ := r.Loss.Row(r.Unit, 0)
	if w.Logistic() {
		baseline = math.Ln2
	}
	return within(r.Coefficients(params)[0], r.BestCoefficients()[0], 0.01*r.Reach(0)) && loss-r.Best().Loss <= slack*(0.01*r.Best().Loss+0.001*baseline)
}

func (w witness) staysThere(from, to int, slack float64) bool {
	for step := min(to, w.long.Steps()); step >= from; step-- {
		if !w.isThere(step, slack) {
			return false
		}
	}
	return from <= w.long.Steps()
}

// getsThere looks for a hundred steps in a row at the minimum.
func (w witness) getsThere(slack float64) bool {
	for step := w.Run.Steps(); step+100 <= w.long.Steps(); step += 25 {
		if w.staysThere(step, step+100, slack) {
			return true
		}
	}
	return false
}

// lateLosses are those of the third quarter and of the last.
func (w witness) lateLosses() (earlier, later []float64) {
	n := w.long.Steps()
	return w.long.Losses[n/2 : 3*n/4], w.long.Losses[3*n/4:]
}

func (w witness) verdictFault() string {
	taken, end := w.Run.Steps(), w.long.Steps()
	overflows := w.long.Stopped == descent.Overflow
	earlier, later := w.lateLosses()
	if w.Verdict != diagnose.Diverged && overflows {
		return "it overflows"
	}
	switch w.Verdict {
	case diagnose.Converged, diagnose.Trapped, diagnose.NoMinimum:
		if w.Saddle && w.Arrived < 0 && floats.Distance(w.long.Last(), w.Target.Params, 2) > floats.Distance(w.Run.Last(), w.Target.Params, 2) {
			return "it moves away from its saddle"
		}
		if !w.Saddle && !w.staysThere(w.Arrived, taken+taken/2, 1.001) {
			return "it is not at a minimum, or leaves"
		}
	case diagnose.Slow:
		if !w.getsThere(1.001) && stat.Mean(later, nil) >= stat.Mean(earlier, nil) {
			return "it neither arrives nor makes headway"
		}
	case diagnose.Stalled:
		if w.staysThere(end, end, 0.9) {
			return "it arrives"
		}
	case diagnose.Oscillating:
		if w.staysThere(end/4, end, 0.9) {
			return "it settles"
		} else if slices.Equal(w.long.Params(end), w.long.Params(end-1)) && floats.Max(later) == floats.Min(later) { // RMSProp can rest between bursts
			return "it stands still"
		}
	case diagnose.Diverged:
		blewUp := w.Method.Decays() && w.Run.Losses[taken] > w.Run.Losses[0]
		if !overflows && !blewUp && floats.Max(later) <= floats.Max(earlier) {
			return "it does not grow"
		}
	default:
		return "no example can end so"
	}
	return ""
}

// claims are the phrases that say something of the curve, each with what must hold for it.
var claims = []struct {
	phrase *regexp.Regexp
	holds  func(w witness, numbers []string) bool
}{
	{regexp.MustCompile(`loss grew from (\S+) to (\S+) in`), func(w witness, n []string) bool {
		return n[0] == number.Show(w.Run.Losses[0]) && n[1] == number.Show(w.last()) && w.last() > w.Run.Losses[0]
	}},
	{regexp.MustCompile(`no bottom`), func(witness, []string) bool { return false }},
	{regexp.MustCompile(`Thrown uphill|Blew up`), func(w witness, _ []string) bool { return w.last() > w.Run.Losses[0] }},
	{regexp.MustCompile(`^Too slow|looks flat`), func(w witness, _ []string) bool { return w.last() <= 1.001*w.Run.Losses[0] || w.last() < 0 }},
	{regexp.MustCompile(`looks flat`), func(w witness, _ []string) bool {
		middle := w.Run.Losses[w.Run.Steps()/2]
		return w.last() < 0 || math.Log(middle/w.last()) < 0.02*math.Log(floats.Max(w.Run.Losses)/w.last())
	}},
	{regexp.MustCompile(`Bouncing|Still zigzagging|Still swinging`), func(w witness, _ []string) bool { return w.turnsBack(w.Run.Steps()/2, w.Run.Steps()) }},
	{regexp.MustCompile(`, zigzagging`), func(w witness, _ []string) bool { return w.turnsBack(0, w.Run.Steps()) }},
	{regexp.MustCompile(`out again at step ([\d,]+)`), func(w witness, n []string) bool {
		return w.isThere(w.Run.Steps(), 1.001) && !w.isThere(whole(n[0]), 0.999)
	}},
	{regexp.MustCompile(`is (\S+) and should be (\S+)\.`), func(_ witness, n []string) bool { return n[0] != n[1] }},
	{regexp.MustCompile(`α = (\S+) is above the limit of (\S+),`), func(w witness, n []string) bool { return n[0] != n[1] && w.Method.Alpha > w.Limit.Alpha }},
	{regexp.MustCompile(`needs about ([\d,]+) more`), func(w witness, n []string) bool {
		needed := w.Run.Steps() + whole(n[0])
		return needed > w.long.Steps()/2 || slices.ContainsFunc(random.Sequence(needed/9+2), func(k int) bool { return w.isThere(needed-needed/18+k, 1.001) })
	}},
}

func whole(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	return n
}

func (w witness) last() float64 { return w.Run.Losses[w.Run.Steps()] }

// turnsBack reports whether the loss ever rises, or any parameter reverses.
func (w witness) turnsBack(from, to int) bool {
	for step := from + 1; step < to; step++ {
		for j, here := range w.Run.Params(step) {
			if (here-w.Run.Params(from)[j])*(w.Run.Params(step + 1)[j]-here) < 0 {
				return true
			}
		}
	}
	return !slices.IsSortedFunc(w.Run.Losses[from:to+1], func(a, b float64) int { return int(math.Copysign(1, b-a)) })
}

// zoneWords are the words of which a sentence must have one, under each colour of the slider.
var zoneWords = map[string]*regexp.Regexp{
	"converged": regexp.MustCompile(`^Converged`), "zigzag": regexp.MustCompile(`zigzagging|^Not at the minimum yet`), "stalled": regexp.MustCompile(`^Stalled`),
	"slow":     regexp.MustCompile(`^Too slow|looks flat|not back yet|Not settled|Not at the minimum yet`),
	"diverged": regexp.MustCompile(`[Dd]iverg|Blew up`), "oscillating": regexp.MustCompile(`[Bb]ouncing|Not settled`),
	"swing": regexp.MustCompile(`^Still swinging|^Not at the minimum yet`), "no-minimum": regexp.MustCompile(`no minimum`), "trapped": regexp.MustCompile(`^Trapped|^Heading for a trap`),
}

func (w witness) sentenceFault(sentence string) string {
	for _, claim := range claims {
		if match := claim.phrase.FindStringSubmatch(sentence); match != nil && !claim.holds(w, match[1:]) {
			return fmt.Sprintf("%q is false", match[0])
		}
	}
	if !zoneWords[w.Zone()].MatchString(sentence) {
		return "the slider says " + w.Zone()
	}
	return ""
}

func TestNoVerdictColourOrSentenceIsContradictedByItsRun(t *testing.T) {
	for i, example := range experiment.Examples {
		if example.Group == "networks" { // they have a witness of their own
			continue
		}
		t.Run(example.ID, func(t *testing.T) {
			t.Parallel()
			chance := random.New(uint32(i), 0)
			for _, optimizer := range optim.Optimizers {
				schedules := optim.Schedules
				if *stopsWalked <= 3 { // the quick walk takes no schedule, and one other
					schedules = []*optim.Schedule{optim.Constant, schedules[1+chance.Next()%uint64(len(schedules)-1)]}
				}
				for _, schedule := range schedules {
					extra := []string{"", "", "&clip=0.5", "&warmup=20"}[chance.Next()%4]
					e := run(t, example.Query+"&every=20&optimizer="+optimizer.Name+"&schedule="+schedule.Name+extra).Experiment
					slider := tune.NewSlider(e)
					for k := range *stopsWalked {
						stop := (k*tune.SliderStops + int(chance.Next()%tune.SliderStops)) / *stopsWalked
						checkTruth(t, e.WithAlpha(slider.Rates[stop]))
					}
					checkTruth(t, e.WithAlpha(slider.Rates[slider.LimitStop]))
				}
			}
		})
	}
}

func checkTruth(t *testing.T, e *experiment.Experiment) {
	t.Helper()
	o, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	w, longer := witness{Outcome: o, long: o.Run}, e.Method
	if e.Method.Schedule != optim.Cosine { // which has ended at a rate of 0
		longer.Steps = 2*longer.Steps + min(12_000, 300_000/e.Problem.Size())
		if w.long, err = descent.Descend(t.Context(), e.Problem, &longer); err != nil {
			t.Fatal(err)
		}
	}
	if hilly, ok := e.Problem.(model.Hilly); ok { // Rastrigin's hollows go on far beyond those listed
		w.levels = append(slices.Clone(hilly.Minima()), levelNear(e.Problem, o.Run.Last()), levelNear(e.Problem, w.long.Last()))
	}
	sentence := Sentence(i18n.English, o, o.Findings(t.Context()))
	for _, fault := range []string{w.verdictFault(), w.sentenceFault(sentence)} {
		if fault != "" {
			t.Errorf("%s is %s, but %s: %s", experiment.Encode(e.Query), o.Verdict, fault, sentence)
		}
	}
}
