package lesson

import (
	"math"
	"net/url"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/number"
	"downhill/internal/tune"
)

// course lists one parameter's value at each step.
func (t trial) course(param int) (values []float64) {
	for step := range t.Run.Steps() + 1 {
		values = append(values, t.Run.Params(step)[param])
	}
	return values
}

func TestWhatTheLessonOnMomentumSays(t *testing.T) {
	ball := variant(t, "momentum/carry", "")
	x, y := ball.course(0), ball.course(1)
	far := floats.MinIdx(y)
	says(t, "it goes up the far side, and the swings die down", y[far] < -y[0]/2 && floats.Max(y[far:]) > 0 && floats.Max(y[far:]) < -y[far], y[:12])
	at := ball.Display.At
	carried := []float64{ball.Method.Beta * (x[at] - x[at-1]), ball.Method.Beta * (y[at] - y[at-1])}
	push := []float64{x[at+1] - x[at] - carried[0], y[at+1] - y[at] - carried[1]}
	says(t, "step 3 is on the far side, where the velocity leads up and the gradient back", at == 3 && y[at] < 0 && carried[1] < 0 && push[1] > 0, carried, push)
	says(t, "they nearly cancel across, and add up along", math.Abs(carried[1]+push[1]) < -carried[1]/4 && carried[0]*push[0] > 0, carried, push)

	best, firstPast, fewest := 0.0, 1.0, never
	for beta := 0.6; beta < 0.9; beta += 0.01 {
		run := variant(t, "momentum/tune", "beta="+number.Exact(beta))
		if arrived(run) < fewest {
			best, fewest = beta, arrived(run)
		}
		if floats.Max(run.course(0)) > 0 {
			firstPast = min(firstPast, beta)
		}
	}
	says(t, "the best β is about where it begins to roll past", math.Abs(best-firstPast) < 0.025, best, firstPast)
	says(t, "β = 0 is plain descent", slices.Equal(variant(t, "momentum/tune", "").Run.Losses, variant(t, "momentum/tune", "optimizer=gd").Run.Losses))

	alpha, beta := fastestPair(t, "")
	edge := 2 * (1 + beta) / 100
	says(t, "the fastest pair is near the edge, past plain descent's limit", alpha > 0.8*edge && alpha > 2.0/100, alpha, beta)
	_, wider := fastestPair(t, "condition=10")
	says(t, "a narrower valley wants a larger β", wider < beta, wider, beta)
}

func fastestPair(t *testing.T, changes string) (alpha, beta float64) {
	t.Helper()
	opening, fewest := variant(t, "momentum/map", changes+"&beta=0&steps=100"), never
	for tenths := range 10 {
		for share := 0.25; share < 1; share += 0.1 {
			b := float64(tenths) / 10
			a := share * (1 + b) * opening.Limit.Alpha
			if steps := arrived(runOf(t, Apply(opening.Query, "alpha="+number.Exact(a)+"&beta="+number.Exact(b)))); steps < fewest {
				alpha, beta, fewest = a, b, steps
			}
		}
	}
	return alpha, beta
}

func TestWhatTheLessonOnAdamSays(t *testing.T) {
	steep, round := variant(t, "adam/scale", ""), variant(t, "adam/scale", "condition=1")
	samePath := floats.EqualApprox(steep.course(0), round.course(0), 1e-6) && floats.EqualApprox(steep.course(1), round.course(1), 1e-6)
	says(t, "Adam takes the same path in both bowls", samePath && arrived(steep) == arrived(round), arrived(steep), arrived(round))
	// The same bowl and start, turned by 45°.
	slanted := variant(t, "adam/scale", "surface=&condition=&start=-2.687,-0.99&steps=2000&formula="+url.QueryEscape("((x+y)^2+10000*(y-x)^2)/4"))
	says(t, "a slanting valley still slows it", arrived(slanted) > 2*arrived(steep), arrived(slanted))

	losses := variant(t, "adam/leaves", "").Run.Losses
	jump := 400 + floats.MaxIdx(losses[400:])
	dip := jump + floats.MinIdx(losses[jump:])
	says(t, "the loss jumps up, then goes up and down", losses[jump] > 0.01 && losses[jump] < losses[0] && losses[dip] < 1e-6 && floats.Max(losses[dip:]) > 1e-3, jump, dip)
	usual := variant(t, "adam/leaves", "beta2=&steps=10000").Run.Losses
	later := 400 + slices.IndexFunc(usual[400:], func(loss float64) bool { return loss > 1e-4 })
	says(t, "with the usual memory the jump takes thousands of steps", later > 2000, later)
	says(t, "the next screen has the same run", slices.Equal(losses, variant(t, "adam/decay", "").Run.Losses))

	thrown := variant(t, "adam/clip", "")
	x := thrown.course(0)
	landed := floats.MinIdx(x)
	says(t, "the run is thrown onto flat ground, and hardly moves", x[landed] < -8 && x[len(x)-1]-x[landed] < 0.01 && inWindow(thrown.Experiment, thrown.params()), x[landed], x[len(x)-1])
	length := func(run trial, step int) float64 { return floats.Norm(moveAt(t, run.Outcome, step).Gradient, 2) }
	says(t, "the gradient is above 10 on the cliff", length(thrown, landed-1) > 10, length(thrown, landed-1))
	clipped := variant(t, "adam/clip", "clip=1")
	for step := range 40 {
		isOnCliff := math.Abs(clipped.Run.Params(step)[0]-1) < 0.3
		says(t, "the gradient is below 1 elsewhere", isOnCliff || length(clipped, step) < 1, step, length(clipped, step))
	}
}

func TestWhatTheLessonOnCurvatureSays(t *testing.T) {
	s := screenAt(t, "curvature/newton")
	newton, plain := variant(t, s.ID(), ""), variant(t, s.ID(), s.Figures["Plain"].With)
	says(t, "Newton's first jump lands on y = x + 1", floats.EqualApprox(newton.Run.Params(1), []float64{1, 1}, 1e-9), newton.Run.Params(1))
	for _, rate := range tune.NewSlider(plain.Experiment).Rates {
		if rate > plain.Method.Alpha/2 && rate < plain.Limit.Alpha {
			steps := arrived(runOf(t, Apply(plain.Query, "alpha="+number.Exact(rate))))
			says(t, "plain descent is well tuned", steps > 0.95*arrived(plain), rate, steps)
		}
	}

	saddle := variant(t, "curvature/saddle", "")
	y, losses := saddle.course(1), saddle.Run.Losses
	says(t, "the first jump crosses the middle, and the next climbs back", y[1] < -0.1 && math.Abs(y[2]) < 0.02 && losses[2] > losses[1], y[:3])
	says(t, "it stays on the saddle", floats.Norm(saddle.params(), 2) < 1e-9, saddle.params())
	upper := variant(t, "curvature/saddle", screenAt(t, "curvature/saddle").Presets[1].Set).params()
	says(t, "plain descent finds the upper valley", floats.EqualApprox(upper, []float64{0, math.Sqrt2}, 1e-3), upper)

	search := variant(t, "curvature/line-search", "")
	says(t, "the loss falls at every step of line search", rises(search) == 0 && arrived(search) < never, rises(search))
	tuned := variant(t, "curvature/price", screenAt(t, "curvature/price").Goal.Solution)
	says(t, "plain descent makes one evaluation a step", effort(tuned) == arrived(tuned), effort(tuned))
	says(t, "line search takes fewer steps, but more evaluations", arrived(search) < arrived(tuned) && effort(search) > 2*effort(tuned), effort(search))
}
