package export

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/check"
	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
)

var printedNumber = regexp.MustCompile(`-?\d[\d.]*(e[+-]\d+)?`)

// matchEngine compares each program's first steps with the engine's, and where it stops.
func (l library) matchEngine(t *testing.T, steps int, outcomes []*experiment.Outcome) {
	t.Helper()
	for i, printed := range l.printedBy(t, outcomes) {
		if problem := mismatch(outcomes[i], printed, steps); problem != "" {
			t.Errorf("%s: %s\nending: %s", experiment.Encode(outcomes[i].Query), problem, printed[max(0, len(printed)-300):])
		}
	}
}

func numbersIn(line string) (numbers []float64) {
	for _, text := range printedNumber.FindAllString(line, -1) {
		value, _ := strconv.ParseFloat(text, 64)
		numbers = append(numbers, value)
	}
	return numbers
}

// layerOf lists a layer's biases and then its weights, as a program prints them.
func layerOf(n *network.Network, params []float64, layer int) []float64 {
	var biases, weights []float64
	for unit := range n.Sizes[layer] {
		bias, own := n.Unit(params, layer, unit)
		biases, weights = append(biases, bias), append(weights, own...)
	}
	return append(biases[:n.Biases*len(biases)], weights...)
}

// wantedLines gives the numbers of each line, in parts of like size. A line that is not compared has none.
func wantedLines(o *experiment.Outcome, steps int) (lines [][][]float64) {
	run, n := o.Run, o.Network
	for step := range min(steps, run.Steps()) + 1 {
		parts := [][]float64{{float64(step)}, {run.Losses[step]}}
		if n == nil {
			parts = append(parts, run.Params(step))
		}
		if run.Validation != nil {
			parts = append(parts, run.Validation[step:step+1])
		}
		lines = append(lines, parts)
	}
	lines = append(lines, make([][][]float64, run.Steps()+1-len(lines))...)
	if run.Stopped == descent.Overflow || run.Stopped == descent.LeftDomain {
		lines = append(lines, nil) // the line that says so
	}
	last, ending := run.Params(run.Steps()), len(lines)
	for layer := 1; n != nil && layer <= n.Depth(); layer++ {
		lines = append(lines, [][]float64{{float64(layer)}, layerOf(n, last, layer)})
	}
	if o.Scaled() && n != nil {
		lines = append(lines, [][]float64{layerOf(n, o.Coefficients(last), 1)})
	} else if o.Scaled() {
		lines = append(lines, nil)
	}
	if ending > steps+1 {
		clear(lines[ending:])
	}
	return lines
}

func mismatch(o *experiment.Outcome, printed string, steps int) string {
	lines, wanted := strings.Split(strings.TrimSpace(printed), "\n"), wantedLines(o, steps)
	if len(lines) != len(wanted) || strings.Contains(printed, "Traceback") {
		return fmt.Sprintf("%d lines, want %d", len(lines), len(wanted))
	}
	near := func(got, want []float64) bool {
		return floats.Distance(got, want, math.Inf(1)) <= 1e-9*max(1e-3, floats.Norm(want, math.Inf(1)))
	}
	for i, line := range lines {
		got, parts := numbersIn(line), wanted[i]
		for _, part := range parts {
			if len(got) < len(part) || !near(got[:len(part)], part) {
				return fmt.Sprintf("%s, want %v", line, parts)
			}
			got = got[len(part):]
		}
	}
	return ""
}

const (
	points = "x=0.5,-1.2,2,1.4,-0.3,0.9,-1.7,0.1,1.1,-0.6,1.9,-2.1,0.7,0.2&x=1,0.4,-0.8,1.5,-1.1,0.3,0.6,-1.4,-0.2,0.8,1.2,-0.5,-1.6,0.15&"
	labels = "y=1,0,1,1,0,0,0,1,1,0,1,0,0,1&model=logistic"
	values = "y=2.1,-1.3,3.7,4.4,-0.9,1.6,-2.2,-0.4,2.5,0.3,5.1,-3.6,0.2,1.1"
)

func tableFor(l *loss.Loss) string {
	if l.Classifies() {
		return points + labels
	}
	return points + values + "&loss=" + l.Name
}

func regressionQueries() (queries []string) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return "&" + options[random.IntN(len(options))] }
	for _, optimizer := range optim.Optimizers {
		for _, loss := range loss.All {
			for _, schedule := range optim.Schedules {
				batch := func() string { return pick("", "batch=1", "batch=3", "batch=5") }
				if optimizer.NeedsAllRows() {
					batch = func() string { return "" }
				}
				for _, scaling := range linear.Scalings {
					if optimizer == optim.Newton && !loss.IsQuadratic() && !loss.Classifies() { // Huber has a case of its own
						continue
					}
					queries = append(queries, tableFor(loss)+"&steps=30&alpha=0.03&decay=0.9&every=7&beta=0.8&start=random"+
						pick("", "beta2=0.9")+pick("", "clip=0.4")+pick("", "warmup=9")+pick("", "weight_decay=0.5")+
						"&optimizer="+optimizer.Name+"&schedule="+schedule.Name+"&scale="+scaling.Name+
						pick("", "degree=2")+pick("", "", "intercept=0")+pick("", "l2=0.1")+pick("", "split=60,20,20", "split=75,0,25")+pick("", "seed=4294967295")+
						batch()+pick("", "shuffle=1")+pick("", "alpha_until=5:0.01,12:0.05"))
				}
			}
		}
	}
	for _, loss := range loss.All {
		queries = append(queries, tableFor(loss)+"&steps=30&update=in-turn&start=random&l2=0.1", tableFor(loss)+"&steps=30&update=in-turn&batch=3&shuffle=1")
	}
	queries = append(queries, points+values+"&loss=huber&l2=0.1&optimizer=newton&steps=20", "x=1,2,3&x=2,4,6&y=1,3,2&optimizer=newton&steps=20")
	return append(queries, "x=0.1,0.1,0.1&x=1,2,4&y=1,2,3&scale=standard&steps=20", "x=1&y=2&steps=0", "x=1,2&y=2,3&degree=15&scale=minmax&steps=9")
}

func TestEveryOptimizerLossAndScheduleMatchesTheEngine(t *testing.T) {
	queries := regressionQueries()
	for _, surface := range []string{"surface=rosenbrock&start=-1.2,1", "surface=cliff&start=1.05,1", "formula=sqrt(1%2Bx^2)%2Bexp(y)-y&start=0.5,1"} {
		queries = append(queries, surface+"&steps=8&optimizer=newton&alpha=0.3", surface+"&steps=8&optimizer=line-search&alpha=5&clip=2")
	}
	numPy.matchEngine(t, 30, run(t, queries...))
}

func TestExamplesAndSurfacesMatchTheEngine(t *testing.T) {
	var queries []string
	for _, example := range experiment.Examples {
		queries = append(queries, example.Query+"&steps=40")
	}
	for _, surface := range experiment.Surfaces {
		query := "surface=" + surface.Name + "&start=random&alpha=0.0002&steps=40"
		queries = append(queries, query+"&update=in-turn")
		for _, optimizer := range optim.Optimizers {
			queries = append(queries, query+"&optimizer="+optimizer.Name)
		}
	}
	numPy.matchEngine(t, 40, run(t, queries...))
}

func formula(text, rest string) string { return "formula=" + url.QueryEscape(text) + "&" + rest }

func TestProgramsStopWhereTheEngineDoes(t *testing.T) {
	cases := [][2]string{
		{"data=ten-points&alpha=0.1&steps=5000", "overflow"},
		{"data=ten-points&alpha=0.1&batch=1&update=in-turn&steps=5000", "overflow"},
		{"data=global-temperature&l2=1", "overflow"},
		{"surface=rosenbrock&alpha=1&start=2,2", "overflow"},
		{formula("log(x)", "start=1"), "domain"},
		{formula("sqrt(x)+y^2", "start=1,1"), "domain"},
		{formula("x^1.5+x", "start=1"), "domain"},
		{formula("sqrt(x)", "start=1&alpha=2"), "domain"}, // lands on 0, where only the slope is infinite
	}
	for _, rule := range descent.StopRules {
		for _, batches := range []string{"", "&batch=3", "&batch=3&update=in-turn"} {
			cases = append(cases, [2]string{"data=ten-points&alpha=0.005&steps=9000&" + experiment.StopSetting(rule) + "=0.001" + batches, string(rule.Name)})
		}
	}
	var outcomes []*experiment.Outcome
	for _, c := range cases {
		o := run(t, c[0])[0]
		if outcomes = append(outcomes, o); string(o.Run.Stopped) != c[1] {
			t.Errorf("%s stopped by %s, so it does not test %s", c[0], o.Run.Stopped, c[1])
		}
	}
	numPy.matchEngine(t, experiment.MaxSteps, outcomes)
}

func randomFormula(random *rand.Rand, depth int) string {
	pick := func(options string) string { all := strings.Fields(options); return all[random.IntN(len(all))] }
	switch {
	case depth == 0:
		return pick("x y x y 0 1 2 0.5 pi -x -3")
	case random.IntN(3) == 0:
		return pick("sin cos exp log sqrt abs tanh -") + "(" + randomFormula(random, depth-1) + ")"
	}
	return "(" + randomFormula(random, depth-1) + pick("+ - * / ^") + randomFormula(random, random.IntN(depth)) + ")"
}

func TestTypedFormulasHaveExactGradients(t *testing.T) {
	outcomes := run(t,
		formula("sqrt(x^2+y^2)", "steps=3"), formula("exp(-1/x^2)", "steps=3"), formula("abs(x)+x^0+y^1", "steps=3"),
		formula("-x^2+2^-x-(x-y)/(2/y)+x^y^2", "start=1.2,0.7&steps=5"), formula("y", "steps=2"),
		formula(strings.Repeat("-", 299)+"x", "steps=2"), formula("x"+strings.Repeat("*x", 149), "start=0.9&steps=2"),
		formula(strings.Repeat("x^", 40)+"x", "start=0.9&steps=2"))
	random := rand.New(rand.NewPCG(3, 4))
	for len(outcomes) < 200 {
		e, err := bench.OpenQuery(t.Context(), formula(randomFormula(random, 3)+"+y/9", "start=0.7,1.3&alpha=0.01&steps=2"))
		if err != nil {
			t.Fatal(err)
		}
		if o, err := e.Run(t.Context()); err == nil { // else the start is outside the domain
			outcomes = append(outcomes, o)
		}
	}
	numPy.matchEngine(t, 5, outcomes)
}

func awkwardQuery() string {
	return url.Values{"data": {"awkward"}, "features": awkwardNames, "target": {"y\nprint('ran')"}, "steps": {"3"}}.Encode()
}

func TestColumnNamesNeverRun(t *testing.T) { numPy.matchEngine(t, 3, run(t, awkwardQuery())) }

func TestProgramHoldsOnlyWhatTheRunNeeds(t *testing.T) {
	program := numPy.programOf(t, run(t, "data=ten-points&shuffle=1&stop_loss=1&mark_stops=1")[0], i18n.English)
	if unneeded := regexp.MustCompile(`beta|decay|batch|shuffled|l2|spread|earlier|low enough`).FindString(program); unneeded != "" {
		t.Errorf("%q is in\n%s", unneeded, program)
	}
	if lines := strings.Count(program, "\n"); lines > 45 {
		t.Errorf("the plainest program has %d lines", lines)
	}
}

func TestPrintedStepsPassTheCodeCheck(t *testing.T) {
	queries := []string{
		"data=ten-points&alpha=0.1", "data=ten-points&batch=1&update=in-turn&alpha=0.001", "data=hundred-features",
		points + values + "&optimizer=adam&batch=4&shuffle=1&split=70,30&l2=0.1&schedule=cosine&start=random&steps=50",
	}
	for _, example := range experiment.Examples {
		if example.Group != "networks" { // which the check refuses
			queries = append(queries, example.Query+"&steps=30")
		}
	}
	outcomes := run(t, queries...)
	for i, printed := range numPy.printedBy(t, outcomes) {
		result, err := check.Check(t.Context(), bench, outcomes[i].Experiment, printed)
		if err != nil {
			t.Errorf("%s: %v", queries[i], err)
		} else if result.Outcome != check.Correct || result.AgainstPlain {
			t.Errorf("%s: %s %v", queries[i], result.Outcome, result.Differences)
		}
	}
}
