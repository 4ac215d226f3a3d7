package check

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
	"downhill/internal/number"
	"downhill/internal/random"
)

// learner is a beginner's program in plain loops. It shares no code with the engine or the checker.
type learner struct {
	x        [][]float64 // by feature
	y        []float64
	logistic bool
	alpha    float64
	l2       float64
	scale    bool // says that it standardises
	start    []float64
	slips    []Difference
	// habit is something that it does beyond the differences that have a name.
	habit string
	// variant picks among the ways to write a slip.
	variant int
	bLast   bool
	single  bool // keeps its parameters in float32
}

func someLearner(seed uint64, features int, logistic bool, slips ...Difference) learner {
	random := rand.New(rand.NewPCG(seed, 7))
	l := learner{x: make([][]float64, features), logistic: logistic, alpha: 0.04, slips: slips}
	for i := range 7 {
		for j := range l.x {
			l.x[j] = append(l.x[j], math.Round(1000*(0.5+random.NormFloat64()))/1000)
		}
		if l.y = append(l.y, math.Round(2000*random.NormFloat64())/1000); logistic {
			l.y[i] = float64(i % 2)
		}
	}
	for range features + 1 {
		l.start = append(l.start, 1+2*random.Float64())
	}
	return l
}

func (l learner) query() string {
	query := fmt.Sprintf("alpha=%v&y=%s", l.alpha, number.ExactList(l.y))
	for _, column := range l.x {
		query += "&x=" + number.ExactList(column)
	}
	if l.logistic {
		query += "&model=logistic"
	}
	if l.l2 > 0 {
		query += fmt.Sprint("&l2=", l.l2)
	}
	if l.scale {
		query += "&scale=standard"
	}
	return query
}

// named are its differences, with the name that its habit goes by, if any.
func (l learner) named() []Difference {
	names := map[string]Difference{"mini-batch": MiniBatch, "centred": Centred, "silent penalty": Penalty, "momentum": Momentum, "decay": Decay, "divided by n-1": DividedByOneLess}
	if name, ok := names[l.habit]; ok {
		return append(slices.Clone(l.slips), name)
	}
	return l.slips
}

func (l learner) does(d Difference) bool { return slices.Contains(l.slips, d) }

// prepared is the learner with the data as the program holds it.
func (l learner) prepared() learner {
	if l.habit == "missing value" {
		l.y = slices.Clone(l.y)
		l.y[l.variant%len(l.y)] = math.NaN()
	}
	columns := l.x
	l.x = nil
	for _, column := range columns {
		mean, deviation := stat.PopMeanStdDev(column, nil)
		if l.does(SampleDeviation) {
			deviation = stat.StdDev(column, nil)
		}
		if l.habit == "centred" {
			deviation = 1
		} else if !l.scale && !l.does(Standardised) {
			mean, deviation = 0, 1
		}
		l.x = append(l.x, nil)
		for _, x := range column {
			l.x[len(l.x)-1] = append(l.x[len(l.x)-1], (x-mean)/deviation)
		}
	}
	return l
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func (l learner) prediction(params []float64, i int) float64 {
	z := params[0]
	for k, column := range l.x {
		z += params[k+1] * column[i]
	}
	if l.logistic && !l.does(NoSigmoid) {
		return sigmoid(z)
	}
	return z
}

// against averages a function of the targets that row i is compared with.
func (l learner) against(i int, of func(y float64) float64) (mean float64) {
	if !l.does(Broadcast) {
		return of(l.y[i])
	}
	for _, y := range l.y {
		mean += of(y) / float64(len(l.y))
	}
	return mean
}

func (l learner) penalty() float64 {
	switch n := float64(len(l.y)); {
	case l.does(DefaultPenalty):
		return 1 / n
	case l.does(PenaltyOverN):
		return l.l2 / n
	case l.habit == "silent penalty":
		return 0.3
	}
	return l.l2
}

// slope is what the program takes for parameter j's gradient on some rows.
func (l learner) slope(params []float64, j int, rows []int) (sum float64) {
	n, own := float64(len(l.y)), j
	if l.does(Swapped) {
		j = 1 - j
	}
	for _, i := range rows {
		if l.does(RowLeftOut) && i == l.variant%2*(len(l.y)-1) {
			continue
		}
		p := l.prediction(params, i)
		term := l.against(i, func(y float64) float64 { return p - y })
		if l.does(SigmoidTwice) {
			term = (sigmoid(p) - l.y[i]) * []float64{p * (1 - p), 1}[l.variant%2]
		}
		switch {
		case l.habit == "signs of errors":
			term = math.Copysign(1, term)
		case l.habit == "x squared" && j > 0:
			term *= l.x[j-1][i]
		case l.habit == "one wrong y" && i == 1:
			term += 0.5
		}
		if j > 0 && !l.does(NoX) {
			term *= l.x[j-1][i]
		}
		if l.does(Overwritten) {
			sum = 0
		}
		sum += term
	}
	if sum /= float64(len(rows)); own > 0 || l.does(PenalisedIntercept) {
		sum += l.penalty() * params[own]
	}
	for _, d := range l.slips {
		switch d { //nolint:exhaustive // the others leave the length of the step alone
		case Sum:
			sum *= n
		case DividedTwice, UpdateInside:
			sum /= n
		case Doubled:
			sum *= 2
		case Sign:
			sum = -sum
		}
	}
	if l.does(Uneven) && (own == 0) == (l.variant%2 == 0) {
		sum *= []float64{n, 1 / n, 2}[l.variant/2%3]
	}
	switch l.habit {
	case "divided by n-1":
		sum *= n / (n - 1)
	case "divided by n+1":
		sum *= n / (n + 1)
	case "another rate":
		sum *= 0.3
	case "clipped":
		sum = max(-1, min(sum, 1))
	case "lasso":
		sum += math.Copysign(0.1, params[own]) * float64(min(own, 1))
	}
	return sum
}

// update moves the parameters once, and leaves the gradients in sums. Kept is the share of the old sums that stays.
func (l learner) update(old []float64, rows []int, sums []float64, kept float64) []float64 {
	params := slices.Clone(old)
	if l.does(StaleGradient) {
		old = l.start
	} else if l.does(InTurn) {
		old = params
	}
	for j := range params {
		if l.bLast {
			j = (j + 1) % len(params)
		}
		if sums[j] = kept*sums[j] + l.slope(old, j, rows); j > 0 || !l.does(FrozenIntercept) && !l.does(NoIntercept) {
			params[j] -= l.alpha * sums[j]
		}
		if l.single {
			params[j] = float64(float32(params[j]))
		}
	}
	return params
}

// path gives the start and the parameters after each pass.
func (l learner) path(passes int) [][]float64 {
	l = l.prepared()
	n, shuffler := len(l.y), rand.New(rand.NewPCG(1, 2))
	path, sums, rows, batch, kept := [][]float64{l.start}, make([]float64, len(l.start)), random.Sequence(n), n, 0.0
	switch {
	case l.does(PerRow), l.does(UpdateInside), l.habit == "shuffled":
		batch = 1
	case l.habit == "mini-batch":
		batch = 2
	}
	switch {
	case l.does(NoReset) && l.variant%3 == 2 && batch == n: // the sums are divided in place
		kept = 1 / float64(n)
	case l.does(NoReset):
		kept = 1
	case l.habit == "momentum":
		kept = 0.9
	case l.habit == "little momentum":
		kept = 0.65
	}
	for pass := range passes {
		switch l.habit {
		case "shuffled":
			rows = shuffler.Perm(n)
		case "decay":
			l.alpha *= 0.95
		case "falling rate":
			l.alpha *= (1 + 0.1*float64(pass)) / (1.1 + 0.1*float64(pass))
		case "breaks midway":
			sums[0] += 0 / float64(pass-3)
		}
		params, kept := path[pass], kept
		for some := range slices.Chunk(rows, batch) {
			if params = l.update(params, some, sums, kept); l.does(UpdateInside) {
				kept = 1
			}
		}
		path = append(path, params)
	}
	return path
}

// loss is the mean of the squared errors, or of the log-losses, of a prepared learner.
func (l learner) loss(params []float64) (mean float64) {
	for i := range l.y {
		p := l.prediction(params, i)
		if l.does(SigmoidTwice) {
			p = sigmoid(p)
		}
		mean += l.against(i, func(y float64) float64 {
			if l.logistic && !l.does(NoSigmoid) {
				return -y*math.Log(p) - (1-y)*math.Log(1-p)
			}
			return (p - y) * (p - y) / map[bool]float64{false: 1, true: 2}[l.logistic]
		}) / float64(len(l.y))
	}
	return mean
}

// printing fills a line's {i}, {loss}, {b}, {w} (all weights) and {w1}, {w2}… for every so many passes.
func printing(path [][]float64, line, verb string, every int) string {
	var output strings.Builder
	for i := 0; i < len(path); i += every {
		pairs := []string{"{i}", fmt.Sprint(i), "{loss}", fmt.Sprintf(verb, 3/float64(i+7))}
		var texts []string
		for j, value := range path[i] {
			texts = append(texts, fmt.Sprintf(verb, value))
			pairs = append(pairs, fmt.Sprintf("{w%d}", j), texts[j])
		}
		pairs = append(pairs, "{b}", texts[0], "{w}", strings.Join(texts[1:], " "))
		output.WriteString(strings.NewReplacer(pairs...).Replace(line) + "\n")
	}
	return output.String()
}

var bench = labtest.New(nil)

func tryCheck(t testing.TB, query, output string) (*Result, error) {
	t.Helper()
	e, err := bench.OpenQuery(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return Check(t.Context(), bench, e, output)
}

// checked also words the result in every language.
func checked(t testing.TB, query, output string) *Result {
	t.Helper()
	result, err := tryCheck(t, query, output)
	if err != nil {
		t.Fatalf("%v, for\n%s", err, output)
	}
	for _, lang := range i18n.Languages {
		if words := fmt.Sprint(result.Explain(lang)); strings.Contains(words, i18n.Missing) || strings.Contains(words, "<no value>") {
			t.Error(words)
		}
	}
	return result
}

func sameSet(a, b []Difference) bool { return within(a, b...) && within(b, a...) }

// checkOutput demands that the output is explained by just the learner's slips.
func checkOutput(t *testing.T, l learner, output string) *Result {
	t.Helper()
	result := checked(t, l.query(), output)
	if !result.Explained() || !sameSet(result.Differences, l.slips) {
		t.Errorf("%s %v (rivals %v), want %v, for %s\n%.300s", result.Outcome, result.Differences, result.Rivals, l.slips, l.query(), output)
	}
	return result
}
