package explain

import (
	"flag"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
	"downhill/internal/number"
	"downhill/internal/random"
	"downhill/internal/tune"
)

var networksWalked = flag.Int("networks", 120, "random networks to hold against longer runs")

// trainee is a network's run that has simply been given more steps.
type trainee struct {
	*experiment.Outcome
	long        *descent.Run
	guess, band float64
}

func span(losses []float64) float64 { return floats.Max(losses) - floats.Min(losses) }

func (w trainee) last() float64 { return w.Run.Losses[w.Run.Steps()] }

// ceiling is the documented loss that counts as learnt.
func (w trainee) ceiling() float64 {
	record, short := min(w.Network.Record().Loss, floats.Min(w.Run.Losses)), 0.1
	if !w.IsDeep() {
		return record + max(w.band, (w.guess-record)/20)
	} else if w.Classifies() {
		short = 0.2
	}
	return record + max(w.band, short*(w.guess-record), min((w.guess-record)/3, record))
}

func (w trainee) verdictFault() string {
	taken, end := w.Run.Steps(), w.long.Steps()
	losses, overflows := w.long.Losses, w.long.Stopped == descent.Overflow
	switch late := losses[end/2:]; w.Verdict {
	case diagnose.Converged:
		if span(losses[w.Arrived:taken+1]) > w.band || w.last() > w.ceiling() || w.IsDeep() && w.last() > 0.97*w.guess {
			return "it has not learnt, or is not level"
		}
	case diagnose.Slow:
		// A small α may need more steps than a test can take, so steady headway must do.
		isGaining := losses[end] < losses[end/2] && losses[end/2] < losses[taken] && w.Training.Hurried
		if floats.Min(losses[taken:]) > w.ceiling() && !isGaining {
			return "it does not get there"
		}
	case diagnose.Trapped:
		if span(w.Run.Losses[taken/2:]) > w.band || w.Network.Record().Loss > w.last()-0.05*w.guess && w.Training.Record > w.last()-0.05*w.guess {
			return "it is not level, or nothing far lower is known"
		} else if floats.Min(losses[taken:min(end, 3*taken)+1]) <= w.ceiling() {
			return "it soon learns"
		}
	case diagnose.Stalled:
		if losses[end] <= min(w.ceiling(), 0.95*w.guess) {
			return "it learns"
		}
	case diagnose.Oscillating, diagnose.Noisy:
		if overflows {
			return "it overflows"
		} else if span(losses[taken:]) < w.band/2 || span(late) < w.band/2 && late[0] <= w.ceiling() {
			return "it settles"
		}
	case diagnose.Diverged:
		if !overflows && !w.Method.Decays() && losses[end] < w.last() {
			return "it does not grow"
		}
	case diagnose.NoMinimum:
		doubled := slices.Clone(w.Run.Last())
		if floats.Scale(2, doubled); w.IsDeep() || w.Problem.Objective()(doubled, nil) > w.last() {
			return "larger weights are no better"
		}
	case diagnose.Undecided:
		if w.Zone() == string(diagnose.Slow) {
			return "the slider calls it slow"
		} else if w.Zone() == experiment.Falls && w.last() >= w.Run.Losses[taken/2] && losses[end] >= w.last() {
			return "the slider says that it falls"
		}
	default:
		return "no network can end so"
	}
	return ""
}

// unitsOff counts a layer's units whose sum is positive on no row.
func (w trainee) unitsOff(layer int, params []float64) int {
	isOn := map[int]bool{}
	for row := range w.Network.Rows() {
		for unit, z := range w.Network.Trace(params, w.Network.Train, row).Z[layer] {
			if z > 0 {
				isOn[unit] = true
			}
		}
	}
	return w.Network.Sizes[layer] - len(isOn)
}

// fading compares the δs of the output and of the first layer, over all rows.
func (w trainee) fading() float64 {
	var first, last float64
	for row := range w.Network.Rows() {
		deltas := w.Network.Trace(w.Run.Last(), w.Network.Train, row).Delta
		first, last = math.Hypot(first, floats.Norm(deltas[1], 2)), math.Hypot(last, floats.Norm(deltas[len(deltas)-1], 2))
	}
	return last / first
}

func (w trainee) shareOfSums(layer int, counts func(z float64) bool) float64 {
	count := 0
	for row := range w.Network.Rows() {
		count += floats.Count(counts, w.Network.Trace(w.Run.Last(), w.Network.Train, row).Z[layer])
	}
	return float64(count) / float64(w.Network.Rows()*w.Network.Sizes[layer])
}

var networkClaims = []struct {
	phrase *regexp.Regexp
	holds  func(w trainee, numbers []string) bool
}{
	{regexp.MustCompile(`the minimum|valley is|should be`), func(trainee, []string) bool { return false }},
	{regexp.MustCompile(`From step ([\d,]+) the loss stays near 0`), func(w trainee, n []string) bool { return floats.Max(w.Run.Losses[whole(n[0]):]) <= w.band }},
	{regexp.MustCompile(`(?:ends at|levelled off at|hardly moves, at|has gone from \S+ to) (\S+)[.,]( |$)`), func(w trainee, n []string) bool { return n[0] == number.Show(w.last()) }},
	{regexp.MustCompile(`hardly moves, at|levelled off`), func(w trainee, _ []string) bool { return span(w.Run.Losses[w.Run.Steps()/2:]) <= w.band }},
	{regexp.MustCompile(`Bouncing|Still swinging`), func(w trainee, _ []string) bool {
		late := w.Run.Losses[w.Run.Steps()/2:]
		return !slices.IsSorted(late) && !slices.IsSortedFunc(late, func(a, b float64) int { return int(math.Copysign(1, b-a)) })
	}},
	{regexp.MustCompile(`Learnt, and still improving`), func(w trainee, _ []string) bool {
		return w.last() <= w.ceiling() && w.last() < w.Run.Losses[w.Run.Steps()/2]
	}},
	{regexp.MustCompile(`Thrown uphill`), func(w trainee, _ []string) bool { return w.last() > w.Run.Losses[0] }},
	{regexp.MustCompile(`take it lower`), func(w trainee, _ []string) bool { return w.long.Losses[w.long.Steps()] < w.last() }},
	{regexp.MustCompile(`needs about ([\d,]+) more`), func(w trainee, n []string) bool {
		return floats.Min(w.long.Losses[:min(w.long.Steps(), w.Run.Steps()+whole(n[0])*11/10)+1]) <= w.band
	}},
	{regexp.MustCompile(`layer (\d), (\d+) ReLU units? of`), func(w trainee, n []string) bool {
		return w.unitsOff(whole(n[0]), w.Run.Last()) == whole(n[1])
	}},
	{regexp.MustCompile(`equal weights`), func(w trainee, _ []string) bool { return floats.Norm(w.Run.Params(0), 1) == 0 }},
	{regexp.MustCompile(`all alive`), func(w trainee, _ []string) bool { return w.unitsOff(w.Training.Dead.Number, w.Run.Params(0)) == 0 }},
	{regexp.MustCompile(`about ([\d,]+) times weaker`), func(w trainee, n []string) bool {
		return whole(n[0]) >= 50 && math.Abs(math.Log(w.fading()/float64(whole(n[0])))) < math.Ln2
	}},
	{regexp.MustCompile(`fades to almost nothing`), func(w trainee, _ []string) bool { return w.fading() > 1e5 }},
	{regexp.MustCompile(`layer (\d), most sums`), func(w trainee, n []string) bool {
		return w.shareOfSums(whole(n[0]), func(z float64) bool { return math.Abs(z) > 2 }) > 0.5
	}},
	{regexp.MustCompile(`too small`), func(w trainee, _ []string) bool {
		return floats.Min(w.long.Losses) > 1.5*w.Training.Roomier.Loss
	}},
	{regexp.MustCompile(`penalty is too strong`), func(w trainee, _ []string) bool { return w.Model.L2 > 0 && floats.Min(w.long.Losses) > 0.9*w.guess }},
	{regexp.MustCompile(`Overfitting: .* at step ([\d,]+)`), func(w trainee, n []string) bool {
		best, end := w.Run.Params(whole(n[0])), w.Run.Last()
		return w.Network.LossOn(w.Network.Validation, end) > 1.2*w.Network.LossOn(w.Network.Validation, best) && w.last() < w.Run.Losses[whole(n[0])]
	}},
	{regexp.MustCompile(`hard to train`), func(w trainee, _ []string) bool { return !w.Scaled() && !w.Verdict.Cured() }},
	{regexp.MustCompile(`does about as well`), func(w trainee, _ []string) bool { return math.Abs(w.last()/w.guess-1) < 0.05 }},
}

func TestNoVerdictOrSentenceOnANetworkIsContradictedByItsRun(t *testing.T) {
	t.Parallel()
	seen := map[diagnose.Verdict]int{}
	for i := range *networksWalked {
		chance := random.New(uint32(i), 0)
		e := labtest.Open(t, labtest.AnyNetwork(chance))
		o, err := e.WithAlpha(tune.NewSlider(e).Rates[chance.Next()%tune.SliderStops]).Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		guess, longer := o.Fitted.Fit().Guess, o.Method
		w := trainee{o, o.Run, guess, 0.02 * guess}
		if longer.Steps, longer.Stops = 3*longer.Steps+4000, nil; o.Method.Schedule != optim.Cosine && !o.Verdict.Cured() {
			if w.long, err = descent.Try(t.Context(), o.Problem, &longer); err != nil {
				t.Fatal(err)
			}
		}
		seen[o.Verdict]++
		findings := o.Findings(t.Context())
		told := strings.Join(append([]string{Sentence(i18n.English, o, findings)}, Remarks(i18n.English, o, findings)...), " ")
		for _, l := range i18n.Languages {
			if said := Sentence(l, o, findings) + strings.Join(Remarks(l, o, findings), ""); strings.Contains(said, i18n.Missing) || strings.Contains(said, "NaN") {
				t.Errorf("%s: %s", experiment.Encode(o.Query), said)
			}
		}
		if fault := w.verdictFault(); fault != "" {
			t.Errorf("%s is %s, but %s: %s", experiment.Encode(o.Query), o.Verdict, fault, told)
		}
		for _, claim := range networkClaims {
			if match := claim.phrase.FindStringSubmatch(told); match != nil && !claim.holds(w, match[1:]) {
				t.Errorf("%s: %q is false in: %s", experiment.Encode(o.Query), match[0], told)
			}
		}
	}
	if t.Log(seen); len(seen) < 6 || seen[diagnose.Undecided] > *networksWalked/2 {
		t.Errorf("the walk meets too few verdicts: %v", seen)
	}
}
