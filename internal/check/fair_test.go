package check

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"downhill/internal/i18n"
)

var (
	students     = flag.Uint64("students", 150, "how many generated outputs to check")
	firstStudent = flag.Uint64("first", 0, "the seed of the first")
	countedOnly  = flag.Bool("counted", false, "check only the six-digit cases, of which the share explained is counted")
	seekTwins    = flag.Bool("twins", false, "count the unexplained cases that a program with another verdict prints too")
)

// printsAs tells that the student's run is that of a program with other slips, as updating in turn changes nothing where the features' mean is 0.
func (s student) printsAs(slips []Difference) bool {
	other, own := s.learner, s.path(5)[5]
	other.slips, other.habit = slips, ""
	for other.variant = range 6 {
		if theirs := other.path(5)[5]; distance(own, theirs) <= 1e-13*largest(own) {
			return true
		}
	}
	return false
}

// injustice says what is false in the result, or gives "".
func (s student) injustice(r *Result, p paste) string {
	switch {
	case r.Faulty() && !s.faulty():
		return "accused"
	case !within(bugs(r.Differences), s.named()...) && !s.printsAs(r.Differences):
		return "misnamed"
	case slices.ContainsFunc(r.Differences, func(d Difference) bool { return d.IsUnstated() && !slices.Contains(s.named(), d) }):
		return "taken for another method"
	case r.Sound() && s.faulty() && !s.printsAs(r.Differences):
		return "passed"
	case r.Explained() && r.Shows != Losses && p.shows == Losses:
		return "misread"
	case r.NaNCause == MissingValue && s.habit != "missing value" && s.habit != "breaks midway":
		return "told of a missing value"
	case r.NaNCause == LogZero && s.habit == "missing value" && p.shows != Losses:
		return "told of a logarithm"
	case !r.Explained() && r.NaNCause == "" && r.Points != nil && !strings.Contains(strings.ToLower(fmt.Sprint(r.Explain(i18n.English).Notes)), "print"):
		return "not told what to print"
	}
	return ""
}

// share counts the cases that are explained.
type share struct{ explained, all int }

func (s *share) add(explained bool) {
	if s.all++; explained {
		s.explained++
	}
}

// reaches allows a sample of this size two standard errors of bad luck.
func (s share) reaches(want float64) bool {
	n := float64(s.all)
	return float64(s.explained) >= n*want-2*math.Sqrt(n*want*(1-want))
}

// judged checks what the student pastes, and fails the test if anything false is said.
func (s student) judged(t *testing.T, seed uint64, p paste) (explained bool) {
	t.Helper()
	result, err := tryCheck(t, p.query, p.output)
	if isRefusal(err) {
		return false
	} else if err != nil {
		t.Fatal(err)
	}
	if fault := s.injustice(result, p); fault != "" {
		t.Errorf("seed %d: %q %v is %s: %s %v %s\n%s\n%.300s", seed, s.habit, s.slips, fault, result.Outcome, result.Differences, result.NaNCause, p.query, p.output)
	}
	return result.Explained() || result.NaNCause != ""
}

// kind sorts the cases for the report.
func (s student) kind(p paste) string {
	switch {
	case s.habit == "shuffled", s.habit == "breaks midway":
		return "programs that have no name"
	case p.lines == 1:
		return "final answers"
	case p.shows != Losses:
		return "parameters"
	case largest(s.start) == 0:
		return "losses from zero"
	}
	return "losses from an unknown start"
}

func TestNoOutputIsJudgedFalsely(t *testing.T) {
	var all, decidable, telling share
	kinds := map[string]share{}
	for i := range *students / uint64(thinning) {
		seed := *firstStudent + i
		s := someStudent(seed)
		p := s.paste()
		if *countedOnly && !p.sixDigits {
			continue
		}
		explained := s.judged(t, seed, p)
		if !p.sixDigits {
			continue
		}
		kind := kinds[s.kind(p)]
		kind.add(explained)
		kinds[s.kind(p)] = kind
		if all.add(explained); p.telling && s.habit == "" {
			telling.add(explained)
		}
		if *seekTwins && (explained || s.twin(p) == "") {
			decidable.add(explained)
		}
	}
	t.Logf("explained with six digits: %v, being %v", all, kinds)
	if t.Logf("with enough output from plain descent or a slip in it: %v", telling); *seekTwins {
		t.Logf("without those that have a twin: %v", decidable)
	}
	if !all.reaches(0.79) || !telling.reaches(0.95) {
		t.Error("too few are explained")
	}
}

func TestRareLikenessesAreNotJudgedFalsely(t *testing.T) {
	for i, seed := range []uint64{
		1230, 2055, 2088, 4614, 4887, 4896, 4950, 10039, 10344, 12311, 15744, 23473, 23698, 101872, 103078, 103719, 201482, 202929, 204655, 204676,
		300236, 301805, 302205, 302278, 302768, 604478, 7100225, 7101977, 7103344, 7103706, 7104509, 9300654, 9300822, 9302353, 9302403, 9303310, 9304667, 20004674,
		412, 841, 1838, 22000195, 22000735, 31000633, 31001605, 31003259, 33001159, 34000316, 40006379, 40006385, 42043522,
		61001980, 61003364, 62001557, 63003895, 64000169, 64002806, 64005593, 64006889, 70002461, 70003539, 71002867, 80008829,
	} {
		if s := someStudent(seed); !isThinnedOut(i) {
			s.judged(t, seed, s.paste())
		}
	}
}

func TestProgramsWithoutANameAreNotJudgedFalsely(t *testing.T) {
	seeds := []uint64{45, 67, 21000051, 21000622, 33000171, 33000197, 33000428, 50001810, 50002653}
	for i := range *students / 10 / uint64(thinning) {
		seeds = append(seeds, *firstStudent+i)
	}
	for _, seed := range seeds {
		s := someStranger(seed)
		s.judged(t, seed, s.paste())
	}
}

func TestATwinIsFoundOnlyWhereTheLinesCannotDecide(t *testing.T) {
	s := student{learner: someLearner(1, 1, false)}
	for _, c := range []struct {
		style string
		lines int
		want  bool
	}{{"{i} {loss}", 2, true}, {"{i} {loss}", 10, false}, {"{i} {b} {w}", 2, true}, {"{i} {b} {w}", 3, false}} {
		if twin := s.twin(paste{printer: printer{style: c.style, verb: "%.8f", lines: c.lines, every: 1, factor: 1}}); (twin != "") != c.want {
			t.Errorf("%d lines of %s: twin %q", c.lines, c.style, twin)
		}
	}
}

// Caution must not cost the answer where a learner prints what the page asks for.
func TestTenLinesOfTenDecimalsAreJudged(t *testing.T) {
	var tried int
	var missed []uint64
	for seed := range *students / uint64(thinning) {
		s := someStudent(seed)
		if s.habit != "" || s.does(NoIntercept) || s.single || s.alpha < 1e-3 {
			continue
		}
		result := checked(t, s.query(), printing(s.path(10)[1:], "{i} b={b} w={w}", "%.10f", 1))
		if tried++; !result.Explained() || !slices.Equal(bugs(result.Differences), bugs(s.slips)) {
			missed = append(missed, seed)
		}
	}
	// A few start at the minimum, or reach it in one step.
	if t.Logf("%d of %d are not judged", len(missed), tried); len(missed) > 1+tried/50 {
		t.Errorf("seeds %v", missed)
	}
}

func TestStepNumbersAreNeverOverruled(t *testing.T) {
	s := student{learner: learner{x: [][]float64{{1, 2, 3, 4, 5, 6}}, y: []float64{3, 5, 7, 9, 11, 13}, alpha: 0.005, start: []float64{0, 0}}}
	for _, style := range []string{"Epoch {i}: w={w}, b={b}", "{i} {b} {w}", "Epoch {i}/900\nw={w} b={b}", "iter = {i}\ntheta =\n {b}\n {w}"} {
		s.slips = nil
		checkOutput(t, s.learner, printing(s.path(900), style, "%.8f", 100))
		// A line for each pass, numbered as if for each hundredth.
		mislabelled := printing(s.path(9), strings.Replace(style, "{i}", "{i}00", 1), "%.8f", 1)
		if result, err := tryCheck(t, s.query(), mislabelled); err == nil && result.Explained() {
			t.Errorf("%s %v for\n%s", result.Outcome, result.Differences, mislabelled)
		}
		s.slips = []Difference{Uneven}
		checkOutput(t, s.learner, printing(s.path(900), style, "%.6f", 100))
	}
}

// With α = 2/curvature, b swings between two values, so it is back at its start after every second pass.
func TestProgramsTieOnlyIfEveryPassAgrees(t *testing.T) {
	e, err := bench.OpenQuery(t.Context(), "x=-1,0,1&y=1,3,5&alpha=1")
	if err != nil {
		t.Fatal(err)
	}
	s, stop := newSearch(t.Context(), e, nil)
	defer stop()
	plain := guess{trace: &trace{}, program: s.plain}
	frozen, swinging := plain.changed(func(p *program) { p.stretch(0, 1, 0) }), plain.changed(func(p *program) { p.stretch(0, 1, 2) })
	if s.alike(frozen, swinging) || !s.alike(swinging, swinging) {
		t.Error("a b that swings ties with one that stands still, or not with itself")
	}
}

func TestEachKindOfHardCaseIsExplained(t *testing.T) {
	for kind, seed := range map[string]uint64{
		"a logistic start far from 0": 687, "a final answer past 1e150": 2775, "a bug at rest with few digits": 3740, "a long run in float32": 4336,
		"a bug that another start nearly mimics": 2485, "a rival that needs a start just off 0": 9438, "a decay on lines that skip passes": 3772,
		"rows that pull small parameters to and fro": 42014236, "a correct run that turns chaotic": 42027756, "a logarithm near 0": 42024215,
		"weights that settle what their losses leave open": 42017315, "a rare program from an unknown start": 42001181,
	} {
		s := someStudent(seed)
		p := s.paste()
		if result := checked(t, p.query, p.output); !result.Explained() || !sameSet(bugs(result.Differences), bugs(s.slips)) {
			t.Errorf("%s: %s %v, want %v", kind, result.Outcome, result.Differences, s.slips)
		}
	}
}

func TestNothingIsJudgedOnceTimeIsUp(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 0
	l := someLearner(1, 1, false)
	_, err := tryCheck(t, l.query(), printing(l.path(20), "b={b} w={w}", "%.8f", 1))
	if refusal, ok := errors.AsType[*i18n.Refusal](err); !ok || refusal.Message.ID != "check.refuse.work" {
		t.Error(err)
	}
}

func TestWhatTheSettingsAskForIsNoBug(t *testing.T) {
	l := someLearner(3, 1, false, InTurn)
	if result := checked(t, l.query()+"&update=in-turn", printing(l.path(8), "b={b} w={w}", "%.8f", 1)); result.Outcome != Correct {
		t.Error(result.Outcome, result.Differences)
	}
}
