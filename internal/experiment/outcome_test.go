package experiment_test

import (
	"fmt"
	"slices"
	"testing"

	"downhill/internal/dataset"
	"downhill/internal/descent"
	"downhill/internal/diagnose"
	"downhill/internal/lab/labtest"
	"downhill/internal/number"
)

func TestVerdicts(t *testing.T) {
	for want, queries := range map[diagnose.Verdict][]string{
		diagnose.Converged: {
			"x=1,2,3&y=3,5,7&start=1,2&steps=0", "x=2&y=5", "x=1,2,3&x=1,2,3&y=3,5,7&start=0,9,0", "x=1,2&x=3,1&x=0,2&y=1,2",
			"x=1e-12,2e-12,4e-12&y=1e12,3e12,2e12&scale=standard", "data=ten-points&alpha_until=5:0.1&steps=3000",
			"x=-1,1&y=-1,1&start=0,1&alpha=50", // unstable, but nothing disturbs it
			"x=0,0&y=1,3&loss=absolute",        // any point between the two is a minimum
			"formula=(x%2By)^2&start=1,2", "formula=(x^2%2By^2-1)^2&start=1,1", "formula=sin(x)&start=100", "formula=abs(x)%2Bx&start=1",
		},
		diagnose.Slow: {
			"steps=0", "steps=1", "data=temperatures&batch=1&alpha=0.001", "data=ten-points&batch=1&alpha=0.0001", "data=ten-points&optimizer=fixed&alpha=0.001&steps=50",
			"data=ten-points&alpha_until=50:0.01&alpha=9&steps=20",
			"x=1e-12,2e-12,4e-12&y=1,3,2", "formula=x^2&start=1&alpha=0.9999", "formula=x^2&start=1&alpha=0.999999", "optimizer=adam",
			"alpha=0.01&schedule=exponential&decay=0.9999", "alpha=0.01&schedule=exponential&decay=1", "surface=saddle&start=1,1e-30&steps=100",
			"data=global-temperature&scale=standard&start=0,0&steps=12", // only the intercept in years is off
		},
		diagnose.Stalled: {
			"data=ten-points&schedule=exponential&decay=0.5", "alpha=0.01&schedule=exponential&decay=0.9&steps=300", "alpha=0.01&schedule=cosine",
			"alpha=0.001&schedule=exponential&decay=0.999", "alpha=1e-20", "formula=x&schedule=exponential", "batch=1&alpha=0.001&schedule=exponential",
		},
		diagnose.OutOfDomain: {"formula=log(x)&start=1", "formula=sqrt(x)&start=1&alpha=1e-7"},
		diagnose.Oscillating: {
			"data=temperatures&steps=1", "data=overlap&alpha=1e6", "data=three-points&loss=absolute", "formula=x^2&start=1&alpha=1",
			"formula=abs(x)&start=1.05", "formula=sqrt(abs(x))&start=1&steps=300", "surface=double-well&start=1,0&alpha=0.3",
			"data=overlap&batch=1&alpha=100", "formula=sin(x)&start=1&alpha=1e300",
			"surface=bowl&start=-2.6,1.2&alpha=0.2", "surface=bowl&condition=1e6&start=-2.6,1.2&alpha=2e-6", "data=overlap&alpha=534",
			"data=global-temperature&optimizer=rmsprop&alpha=0.01&steps=3000", "formula=sin(2*x)%2Bx^2/4%2By^2/2&start=-2.2,2&alpha=0.698&steps=100",
			"optimizer=fixed&alpha=0.05", "surface=rosenbrock&start=-1.2,1&alpha=0.0024&steps=2000",
			"x=1,2,3,4,5,6,7&x=0,0,0,0,0,0,1&y=0,1,0,1,1,0,1&model=logistic&scale=standard&alpha=100",
		},
		diagnose.Noisy: {"data=bowl&batch=1&shuffle=1&alpha=0.1&steps=1200", "data=overlap&batch=3&alpha=0.5&steps=3000"},
		diagnose.Diverged: {
			"alpha=1e300", "data=ten-points&alpha=0.051&steps=1", "data=ten-points&alpha_until=50:0.06&steps=20",
			"data=ten-points&batch=1&alpha=2&steps=1", "data=ten-points&batch=2&shuffle=1&alpha=0.15&steps=30",
			"data=ten-points&schedule=cosine&alpha=1&steps=20", "data=overlap&l2=1&alpha=3&steps=30", "x=1e12,2e12&y=1,2", "update=in-turn&alpha=3&steps=5",
			"surface=bowl&start=1,1&alpha=0.25&steps=1", "formula=x^2&start=1&alpha=1.001&steps=20", "formula=x", "formula=x^2-y^2&start=1,0.001&steps=300",
			"schedule=exponential&alpha=1.43", "formula=x^2&start=1&alpha=1.00001", "formula=-log(x)&start=1", "formula=x%2By^2&start=0,1&alpha=1",
			"surface=bowl&alpha=0.135&beta=0.96&optimizer=nesterov&warmup=20&start=-2.6,1.2&steps=30", // its warm-up leaves a tiny error to grow
		},
		diagnose.NoMinimum: {
			"x=-1,1&y=0,1&model=logistic", "x=1,2&y=1,1&model=logistic", "x=-1,0,0,1&y=0,0,1,1&model=logistic",
			"formula=exp(x)&steps=1", "formula=exp(x)", "formula=exp(-x)&start=-2&alpha=3", "formula=exp(-x)&start=-2&alpha=300", "formula=1/x^2&start=1",
			"formula=exp(-x)%2By^2&start=0,1", "formula=exp(-x)%2By^2%2B1&start=0,1",
		},
		diagnose.Trapped: {
			"surface=double-well&start=1,1", "surface=saddle&start=1,0", "formula=x^3-3*x&start=2", "formula=-x^2", "formula=x*exp(-x^2)&start=1",
			"formula=x*y&start=1,1",
		},
	} {
		for _, query := range queries {
			if got := labtest.Outcome(t, query).Verdict; got != want {
				t.Errorf("%s: %s, want %s", query, got, want)
			}
		}
	}
}

func TestLeavingTheDomainIsToldFromOverflow(t *testing.T) {
	for query, want := range map[string]descent.Reason{
		"formula=log(x)&start=1": descent.LeftDomain, "formula=sqrt(x)&start=1": descent.LeftDomain, "formula=1/x&start=1&alpha=1&steps=1": descent.OutOfSteps,
		"formula=-1/x&start=1&alpha=1": descent.LeftDomain, "formula=exp(x^2)&start=3": descent.Overflow, "formula=x^4-x^2&start=9": descent.Overflow,
	} {
		if got := labtest.Outcome(t, query).Run.Stopped; got != want {
			t.Errorf("%s: stopped by %s, want %s", query, got, want)
		}
	}
}

func TestFindings(t *testing.T) {
	const wave = "data=wave&scale=standard&split=40,40,20&optimizer=momentum&"
	for _, c := range []struct {
		finding      diagnose.Finding
		holds, lacks string
	}{
		{diagnose.NeedsScaling, "data=global-temperature", "data=global-temperature&scale=standard"},
		{diagnose.StoppedEarly, "stop_loss_change=0.5", "stop_loss_change=1e-9&steps=1000"},
		{diagnose.Overshooting, "data=ten-points&alpha=0.05", "data=ten-points&alpha=0.01"},
		{diagnose.Separable, "data=temperatures", "data=temperatures&l2=0.1"},
		{diagnose.PartlySeparable, "x=1,2,3,4,5,6,7&x=0,0,0,0,0,0,1&y=0,1,0,1,1,0,1&model=logistic", "data=temperatures"},
		{diagnose.Guessing, "x=0,0,1,1&x=0,1,0,1&y=0,1,1,0&model=logistic&start=0.3,-0.8,0.5", "data=overlap"},
		{diagnose.Guessing, "x=-2,-1,0,1,2&y=14,11,10,11,14", "x=1,2,3&y=0.1,0.1,0.1"},
		{diagnose.Correlated, "data=wave&degree=5&scale=standard", "data=wave&scale=standard&steps=1"},
		{diagnose.Underfit, "split=60,20,20&seed=2&steps=1", "split=60,20,20&seed=2"},
		{diagnose.Collinear, "x=1,2,3&x=3,5,7&y=1,0,2", "x=1,2,3&x=3,5,8&y=1,0,2"},
		{diagnose.Overfit, wave + "degree=11&alpha=0.2&steps=20000", wave + "degree=1"},
		{diagnose.Underfit, wave + "degree=1", wave + "degree=3"},
		{diagnose.Underfit, wave + "degree=11&alpha=0.001&steps=10", wave + "degree=11&steps=300"},
	} {
		for query, want := range map[string]bool{c.holds: true, c.lacks: false} {
			if got := labtest.Outcome(t, query).Findings(t.Context()); slices.Contains(got, c.finding) != want {
				t.Errorf("%s: findings %v; %s should be %v", query, got, c.finding, want)
			}
		}
	}
}

func TestOptimumIsTheEqualMinimumThatTheRunHeadsFor(t *testing.T) {
	if best := labtest.Outcome(t, "surface=himmelblau&start=2,2&alpha=0.001&steps=5").Best(); !slices.Equal(best.Params, []float64{3, 2}) || best.Loss != 0 {
		t.Error(best)
	}
}

func TestMarkedStopsDoNotEndTheRun(t *testing.T) {
	const query = "data=ten-points&stop_loss=0.01"
	marked, stopped := labtest.Outcome(t, query+"&mark_stops=1"), labtest.Outcome(t, query)
	if firings := marked.Run.Firings; marked.Run.Steps() != 1000 || len(firings) != 3 || !slices.Contains(firings, stopped.Run.Firings[0]) {
		t.Errorf("%d steps with the marks %v; the rule stops at %d", marked.Run.Steps(), firings, stopped.Run.Steps())
	}
}

func TestALineUnderfitsTheWaveWhateverRowsItIsJudgedOn(t *testing.T) {
	line := dataset.Line.Generate(30, 0.5, 1)
	noisyLine := "x=" + number.ExactList(line[0]) + "&y=" + number.ExactList(line[1])
	for seed := 2; seed < 10; seed++ {
		for table, want := range map[string]bool{"data=wave": true, noisyLine: false} {
			o := labtest.Outcome(t, fmt.Sprint("split=60,20,20&scale=standard&", table, "&seed=", seed))
			if got := slices.Contains(o.Findings(t.Context()), diagnose.Underfit); got != want {
				t.Errorf("%s, seed %d: underfit is %v", table, seed, got)
			}
		}
	}
}
