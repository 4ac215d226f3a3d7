package explain

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
	"downhill/internal/model/network"
)

const (
	twoFeatures  = "x=0.5,-1.2,2,1.4,-0.3,0.9,-1.7&x=1,0.4,-0.8,1.5,-1.1,0.3,0.6&"
	numberTarget = twoFeatures + "y=2.1,-1.3,0.7,4.4,-0.9,1.6,-0.2"
	classTarget  = twoFeatures + "y=1,0,1,1,0,0,1&model=logistic"
	sixClasses   = twoFeatures + "y=0,1,2,3,4,5,1&model=softmax"
)

// bare drops the labels under numbers.
func bare(m Math) Math {
	if m.Tag == "munder" {
		return bare(m.Kids[0])
	}
	m.Kids = slices.Clone(m.Kids)
	for i, kid := range m.Kids {
		m.Kids[i] = bare(kid)
	}
	return m
}

// linesOf writes the sheet's formulas at a step as they would be typed.
func linesOf(t *testing.T, o *experiment.Outcome, step int) (lines []string) {
	t.Helper()
	sheet := NewSheet(i18n.English, o.Experiment)
	values := sheet.Values(moveAt(t, o, step))
	for _, line := range sheet.Lines {
		if line.Pieces != nil {
			lines = append(lines, typed(bare(row(line.Pieces...)), values))
		}
	}
	return lines
}

// calculatorKeys restates what a calculator lacks. The greater of a and b is (a + b + |a − b|) / 2.
var calculatorKeys = [][2]string{
	{`^σ(.*)`, `1/(1+exp(-$1))`}, {`^ReLU(.*)`, `($1+abs$1)/2`}, {`^½`, `0.5*`}, {`^\|(.*)\|`, `abs($1)`}, {`ln`, `log`},
	{`^Huber(.*)`, `abs$1^2/2-((abs$1-1+abs(abs$1-1))/2)^2/2`}, {`^clip(.*)`, `(abs($1+1)-abs($1-1))/2`}, {`^sign(.*)`, `$1/abs$1`},
}

// workOut gives what a line's working comes to, and the result that the line shows.
func workOut(t *testing.T, line string, epsilon float64) (got, shown float64) {
	t.Helper()
	sides := strings.Split(line, "=")
	working := sides[len(sides)-2]
	for _, key := range calculatorKeys {
		working = regexp.MustCompile(key[0]).ReplaceAllString(working, key[1])
	}
	return calculate(t, working, epsilon), calculate(t, sides[len(sides)-1], 0)
}

func networkQueries() (queries []string) {
	targets := []string{classTarget, sixClasses, twoFeatures + "y=0,1,2,0,1,2,1&model=softmax"}
	for _, l := range loss.All {
		if !l.Classifies() {
			targets = append(targets, numberTarget+"&loss="+l.Name)
		}
	}
	extras := []string{"l2=0.2", "scale=standard&degree=2", "batch=3&shuffle=1&row=3", "batch=1", "intercept=0&row=99", "split=58,42&row=2", "clip=0.05&schedule=cosine"}
	for _, target := range targets {
		for _, activation := range network.Activations {
			for _, hidden := range []string{"2", "1,2", "6,5,3"} {
				queries = append(queries, fmt.Sprintf("%s&activation=%s&hidden=%s&%s", target, activation.Name, hidden, extras[len(queries)%len(extras)]))
			}
		}
	}
	for _, optimizer := range optim.Optimizers {
		if optimizer != optim.Newton {
			queries = append(queries, classTarget+"&hidden=2&optimizer="+optimizer.Name)
		}
	}
	return append(queries, sixClasses+"&start=random&l2=0.1", "data=xor&hidden=2&row=3")
}

// Each line must come to its own result, and the chain of them to the gradient and the move that the engine made.
func TestANetworksNumbersMultiplyOutToTheEnginesStep(t *testing.T) {
	for _, query := range networkQueries() {
		o := run(t, query+"&alpha=0.1&steps=4")
		size := o.Problem.Size()
		for _, j := range []int{0, 1, size / 2, size - 3, size - 1} {
			o.Display.Param = j
			checkNetworkLines(t, o, fmt.Sprintf("%s&param=%d", query, j))
		}
	}
}

var addition = regexp.MustCompile(`[\d)][+-]`)

func checkNetworkLines(t *testing.T, o *experiment.Outcome, name string) {
	t.Helper()
	const step = 2
	move, j := moveAt(t, o, step), o.Display.Param
	symbol := o.Problem.Params()[j].Symbol
	wanted := map[string]float64{
		"((∂ℓ)/(∂" + symbol + "))=": rowSlope(o, move, j), "((∂L)/(∂" + symbol + "))=": move.Gradient[j], symbol + "←": move.After[j],
	}
	for _, line := range linesOf(t, o, step)[1:] {
		if strings.Contains(line, "softmax") || strings.HasPrefix(line, "L:") {
			continue
		}
		got, shown := workOut(t, line, o.Method.Optimizer.Epsilon)
		room := 2e-3 * math.Abs(shown)
		if addition.MatchString(line) { // terms of four digits may cancel
			room += 1e-3
		}
		if !(math.Abs(got-shown) <= room) {
			t.Errorf("%s: %s comes to %v", name, line, got)
		}
		for opening, want := range wanted {
			if strings.HasPrefix(line, opening) {
				if delete(wanted, opening); !(math.Abs(shown-want) <= 5e-3*math.Abs(want)+1e-9) {
					t.Errorf("%s: %s, want %v", name, line, want)
				}
			}
		}
	}
	if len(wanted) > 0 {
		t.Errorf("%s: no line gives %v", name, wanted)
	}
}

// rowSlope measures the followed row's gradient by nudging parameter j.
func rowSlope(o *experiment.Outcome, move *descent.Move, j int) float64 {
	const nudge = 1e-6
	lossAt := func(change float64) float64 {
		params := slices.Clone(move.Before)
		params[j] += change
		return o.Network.LossOn(o.Network.Train.Pick([]int{Followed(o.Experiment, move)}), params)
	}
	return (lossAt(nudge) - lossAt(-nudge)) / (2 * nudge)
}

// Unit 1 is on and unit 2 is off, so that each number can be checked in the head.
func TestASmallNetworkShowsEveryNumber(t *testing.T) {
	o := run(t, "x=2,0&x=1,0&y=1,0&hidden=2&activation=relu&start=1,0.5,-1,0,-1,1,0.5,2,3&alpha=0.1&steps=1")
	want := []string{
		"Row 1:x1=2,x2=1,y=1",
		"z1=1+0.5*2+(-1)*1=1", "h1=ReLU(1)=1", "z2=0+(-1)*2+1*1=-1", "h2=ReLU(-1)=0", "z=0.5+2*1+3*0=2.5",
		"ℓ=½((z-y))^2=½((2.5-1))^2=1.125", "δ=z-y=2.5-1=1.5", "δ1=1.5*2*1=3", "δ2=1.5*3*0=0",
		"((∂ℓ)/(∂w))=((∂ℓ)/(∂z))*((∂z)/(∂h1))*((∂h1)/(∂z1))*((∂z1)/(∂w))=1.5*2*1*2=6",
		"Σ∂ℓ/∂w=6+0=6", "((∂L)/(∂w))=((Σ∂ℓ/∂w)/(n))=((6)/(2))=3",
		"w←w-α((∂L)/(∂w))=0.5-0.1*3=0.2",
	}
	if got := linesOf(t, o, 0); !slices.Equal(got[:len(got)-1], want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

// The scores are 0, ln 2 and ln 5, and then so far apart that the right class's chance is less than any float.
func TestSoftmaxLines(t *testing.T) {
	for start, want := range map[string][]string{
		"0,0,0.6931471805599453,0,1.6094379124341003,0": {"pA,pB,pC=softmax(0,0.6931,1.609)=0.125,0.25,0.625", "ℓ=-ln\u2009py=-ln(0.25)=1.386", "δB=pB-yB=0.25-1=-0.75"},
		"0,0,0,0,900,0": {"Row 1:x=1,y=B (1)", "ℓ=-ln\u2009py=-ln(exp(-900))=900"},
		"0,0,12,0,0,0":  {"δB=pB-yB=0.99999-1=-1.23*10^-5"},
	} {
		got := linesOf(t, run(t, "x=1,2,3&y=1,0,2&model=softmax&steps=1&start="+start), 0)
		for _, line := range want {
			if !slices.Contains(got, line) {
				t.Errorf("%s is not among\n%s", line, strings.Join(got, "\n"))
			}
		}
	}
}

func TestALargeNetworksSheetIsNoLongerThanASmallOnes(t *testing.T) {
	for _, j := range []int{1, 500, 900} {
		o := run(t, fmt.Sprintf("%s&hidden=16,14,12,12,12,12&steps=1&param=%d", classTarget, j))
		sheet := NewSheet(i18n.English, o.Experiment)
		if lines, values := linesOf(t, o, 0), sheet.Values(moveAt(t, o, 0)); len(lines) > 15 || len(values) > 60 {
			t.Errorf("parameter %d takes %d lines and %d values", j, len(lines), len(values))
		}
	}
}

func TestEveryWordOfANetworksSheetExists(t *testing.T) {
	for i, query := range networkQueries() {
		e, l := labtest.Open(t, query), i18n.Languages[i%len(i18n.Languages)]
		sheet := NewSheet(l, e)
		texts := []string{Predicts(l, e), TargetCoding(l, e), Equation(l, e)(e.Method.Start), Param(l, e, 0), Param(l, e, 1)}
		for _, symbol := range sheet.Symbols() {
			texts = append(texts, l.T("symbol."+symbol.Meaning))
		}
		for _, line := range sheet.Lines {
			if line.Pieces == nil {
				texts = append(texts, l.Say(line.Remark))
			}
		}
		if text := strings.Join(texts, "\n"); strings.Contains(text, i18n.Missing) {
			t.Errorf("%s:\n%s", query, text)
		}
	}
}

func TestTheLastMoveBeforeAnOverflowIsWorked(t *testing.T) {
	o := run(t, numberTarget+"&hidden=3,3&alpha=50&steps=1000")
	if o.Run.Stopped != descent.Overflow {
		t.Fatalf("the run stopped by %s", o.Run.Stopped)
	}
	if text := strings.Join(linesOf(t, o, o.Run.Steps()-1), "\n"); strings.Contains(text, "∞") || !strings.Contains(text, "*10^1") {
		t.Errorf("got\n%s", text)
	}
}

func TestANetworksParametersAreNamed(t *testing.T) {
	e := labtest.Open(t, sixClasses+"&hidden=2,3")
	for j, want := range map[int]string{
		0: "bias of h₁", 5: "weight x₂ → h₂", 8: "weight h₂ → h₃", 22: "weight h₅ → B (1)",
	} {
		if got := Param(i18n.English, e, j); got != want {
			t.Errorf("parameter %d is %q, want %q", j, got, want)
		}
	}
}

func TestASoftmaxsEquationHasABiasOnlyIfTheModelDoes(t *testing.T) {
	for query, want := range map[string]string{
		sixClasses:                  "p = softmax(b + W·x), with 18 parameters",
		sixClasses + "&intercept=0": "p = softmax(W·x), with 12 parameters",
	} {
		if got := Equation(i18n.English, labtest.Open(t, query))(nil); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestXORIsFollowedThroughItsRowWithoutAZero(t *testing.T) {
	for query, want := range map[string]string{"": "Row 4:x1=1,x2=1,y=0", "&row=1": "Row 1:x1=0,x2=0,y=0"} {
		if got := linesOf(t, run(t, "data=xor&hidden=2&steps=1"+query), 0)[0]; got != want {
			t.Errorf("%q: got %s, want %s", query, got, want)
		}
	}
}

func TestAChoiceOutlivesItsUnit(t *testing.T) {
	o := run(t, classTarget+"&hidden=2&param=9&row=5&batch=5&steps=2")
	if j, short := Chosen(o.Experiment), Followed(o.Experiment, moveAt(t, o, 1)); j != 1 || short != 6 {
		t.Errorf("parameter %d and row %d are followed", j, short)
	}
}

// With ReLU the first network is |x − 20| for an x of mean 20 and deviation 10.
func TestNetworksPredictFromRawInputs(t *testing.T) {
	for query, want := range map[string]string{
		"x=10,30&y=0,1&scale=standard&hidden=2&activation=relu&start=0,1,0,-1,0,10,10":                     "y ≈ 5",
		"x=10,30&y=0,1&model=logistic&scale=standard&hidden=1&activation=relu&start=0,-1,0,-2":             "y: 0, with a chance of 73.1%",
		"x=10,20,30&y=0,1,2&model=softmax&scale=minmax&start=0,0,0,2.772588722239781,1.6094379124341003,0": "y: 2, with a chance of 62.5% Chances: 0: 12.5%; 1: 25%; 2: 62.5%.",
	} {
		o := run(t, query+"&steps=0")
		p, err := o.Predict([]string{"15"})
		if answer, remark := Prediction(i18n.English, o, p); err != nil || !strings.HasPrefix(answer+" "+remark, want) {
			t.Errorf("%s: %s %s (%v)", query, answer, remark, err)
		}
	}
}

func BenchmarkNetworkSheet(b *testing.B) {
	o := labtest.Outcome(b, classTarget+"&hidden=16,14,12,12,12,12&optimizer=adam&steps=1")
	moves, err := o.Replay(b.Context(), 0, 0)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		NewSheet(i18n.English, o.Experiment).Values(&moves[0])
	}
}
