package lesson

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"downhill/internal/diagnose"
	"downhill/internal/model/network"
)

func (t trial) at(step int) trial {
	t.step = step
	return t
}

func (t trial) accuracy() float64 { return t.Fitted.Accuracy(t.params()) }

func TestWhatTheLessonOnHiddenLayersSays(t *testing.T) {
	line := variant(t, "hidden-layer/xor", "")
	says(t, "a line can get three right", line.at(0).accuracy() == 0.75)
	says(t, "its weights shrink towards 0", floats.Norm(line.params(), 1) < 0.05, line.params())
	says(t, "ln 2 is the minimum", math.Abs(line.Problem.Best().Loss-math.Ln2) < 1e-9, line.Problem.Best())

	var pairs []float64
	for seed := range 6 {
		pairs = append(pairs, variant(t, "hidden-layer/units", "hidden=2&seed="+strconv.Itoa(seed)).loss())
	}
	says(t, "two units can do it, but from some starts get stuck", floats.Min(pairs) < 0.05 && floats.Max(pairs) > 0.3, pairs)

	twins := variant(t, "hidden-layer/twins", "")
	end := twins.params()
	says(t, "every weight starts at 0.5", floats.Min(twins.Method.Start) == 0.5 && floats.Max(twins.Method.Start) == 0.5)
	areCopies := slices.Equal(end[0:3], end[3:6]) && slices.Equal(end[0:3], end[6:9]) && end[10] == end[11] && end[10] == end[12]
	says(t, "the units change, but stay copies", areCopies && math.Abs(end[1]-0.5) > 1, end)
	one := variant(t, "hidden-layer/units", "")
	says(t, "three copies do the work of one", math.Abs(twins.loss()-one.loss()) < 0.01, twins.loss(), one.loss())

	var small, large float64
	for seed := range 4 {
		small += variant(t, "hidden-layer/spirals", "seed="+strconv.Itoa(seed+1)).accuracy() / 4
		large += variant(t, "hidden-layer/spirals", "hidden=8,8&seed="+strconv.Itoa(seed+1)).accuracy() / 4
	}
	says(t, "more units are usually easier to train", large > small+0.1, small, large)
}

func TestWhatTheLessonOnBackpropagationSays(t *testing.T) {
	off := trialOf(t, screenAt(t, "backpropagation/switched-off"), "")
	start, n := off.Run.Params(0), off.Network
	if trace := n.Trace(start, n.Train, 0); trace.Z[1][1] >= 0 || trace.Delta[2][0] >= 0 || start[8] <= 0 {
		t.Errorf("h₂ is not an off unit that would help: %+v", trace)
	}
	if !slices.Equal(start[3:6], off.params()[3:6]) || off.loss() > off.Run.Losses[0]/100 {
		t.Errorf("the run ends at %v, with a loss of %v", off.params(), off.loss())
	}

	rows := trialOf(t, screenAt(t, "backpropagation/many-rows"), "")
	var shares []float64
	for i := range 3 {
		trace := rows.Network.Trace(rows.Run.Params(0), rows.Network.Train, i)
		shares = append(shares, trace.Delta[1][0]*trace.A[0][0])
	}
	byHand := Solved(trialOf(t, screenAt(t, "backpropagation/backward"), "").Experiment)["unit_dw"]
	if math.Abs(shares[0]-byHand) > epsilon || min(shares[1], shares[2]) <= 0 || shares[1]+shares[2] > -shares[0]/2 || rows.params()[1] <= rows.Run.Params(0)[1] {
		t.Errorf("the rows' gradients are %v, and the weight moves to %v", shares, rows.params()[1])
	}
}

func TestWhatTheLessonOnDepthSays(t *testing.T) {
	lengths := variant(t, "deep/fading", "").at(0).layerGradients()
	says(t, "the gradient fades at each of six layers", len(lengths) == 7 && slices.IsSorted(lengths) && lengths[0] < lengths[6]/1000, lengths)

	starved := variant(t, "deep/steeper", "")
	first := starved.Network.Index(2, 0, network.Bias)
	moved := floats.Distance(starved.Method.Start[:first], starved.params()[:first], 2)
	says(t, "the first layer hardly learns", moved < 0.01, moved)
	says(t, "with sigmoids it only guesses", math.Abs(starved.loss()-math.Ln2) < 0.001, starved.loss())
	says(t, "soon every gradient is tiny", floats.Max(starved.at(200).layerGradients()) < 1e-4, starved.at(200).layerGradients())
	for _, activation := range []string{"tanh", "relu"} {
		lengths := variant(t, "deep/steeper", "activation="+activation).at(0).layerGradients()
		says(t, "the error gets back through "+activation, lengths[0] > lengths[6]/10, lengths)
	}

	dead := variant(t, "deep/dead", "")
	says(t, "it takes 20 steps at α = 1", dead.Method.Rate(19) == 1 && dead.Method.Rate(20) == dead.Method.Alpha)
	frozen := 0
	for unit := range units(dead) {
		if slices.Equal(dead.Run.Params(20)[2*unit:][:2], dead.params()[2*unit:][:2]) {
			frozen++
		}
	}
	says(t, "the steps kill units, whose weights never move again", deadUnits(dead.at(0)) == 0 && frozen == deadUnits(dead.at(20)) && frozen == deadUnits(dead), frozen)
	safe := variant(t, "deep/dead", "alpha_until=")
	says(t, "the later α is safe, and what is left cannot make a wave", deadUnits(safe) == 0 && dead.loss() > 50*safe.loss(), dead.loss(), safe.loss())
	says(t, "clipping saves them too", deadUnits(variant(t, "deep/alive", "clip=0.1")) == 0)
}

func sharpnessBy(t *testing.T, run trial, from, to, stride int) (values []float64) {
	t.Helper()
	for step := from; step <= to; step += stride {
		value, err := run.sharpness(step)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

func TestWhatTheLessonOnTheEdgeOfStabilitySays(t *testing.T) {
	for _, id := range []string{"edge/climb", "edge/double"} {
		run := variant(t, id, "")
		edge := 2 / run.Method.Alpha
		early, late := sharpnessBy(t, run, 0, 500, 10), sharpnessBy(t, run, 1000, 1500, 20)
		peak := floats.MaxIdx(early)
		says(t, id+" starts below the limit and passes it", early[0] < edge && early[peak] > 1.2*edge, early)
		after := run.Run.Losses[10*peak:][:30]
		says(t, id+" has a jump of the loss, which brings the sharpness down", floats.Max(after) > 5*floats.Min(run.Run.Losses[:10*peak]) && floats.Min(early[peak:][:4]) < edge, after)
		says(t, id+" hovers near 2/α", math.Abs(stat.Mean(late, nil)/edge-1) < 0.06 && floats.Min(late) > 0.85*edge && floats.Max(late) < 1.2*edge, late)
		says(t, id+" never blows up", run.Verdict != diagnose.Diverged && run.loss() < run.Run.Losses[0]/10, run.loss())
	}
	gentle := variant(t, "edge/choose", "")
	values := sharpnessBy(t, gentle, 300, 1500, 100)
	says(t, "at a small α the loss falls smoothly while the valley narrows", rises(gentle) == 0 && slices.IsSorted(values) && floats.Max(values) < 1/gentle.Method.Alpha, values)
	says(t, "a large α makes the loss bumpy", rises(variant(t, "edge/choose", "alpha=0.3")) > 50)
}

// Processors differ in the last digits, and a network's training can magnify that.
func TestNoNetworksScreenTurnsOnTheLastDigits(t *testing.T) {
	for _, s := range Screens() {
		if Apply(nil, s.Lab).Has("hidden") && s.Tool == "" {
			nudged := *s
			nudged.Lab += "&l2=1e-14"
			if err := validateAlone(t, &nudged); err != nil {
				t.Errorf("%s: %v", s.ID(), err)
			}
			for name, figure := range s.Figures {
				want, _ := s.Value(t.Context(), bench, figure)
				if got, _ := nudged.Value(t.Context(), bench, figure); math.Abs(got-want) > 1e-4*math.Abs(want) {
					t.Errorf("%s: %s goes from %v to %v", s.ID(), name, want, got)
				}
			}
		}
	}
}
