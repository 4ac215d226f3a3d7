package web

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/experiment"
	"downhill/internal/lab/labtest"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/modeltest"
	"downhill/internal/model/network"
	"downhill/internal/tune"
)

// BenchmarkNetworkAgainstPython reports how many times faster than NumPy and PyTorch 1,000 steps of a network are:
// in the engine (preparation included), in the first /api/run call on a table, whose verdict also needs the network's
// record, and in a call for another run on that table. PYTHON names an interpreter that has both.
func BenchmarkNetworkAgainstPython(b *testing.B) {
	python := pythonWith(b, "numpy, torch")
	for _, c := range []struct {
		rows, features int
		hidden         []int
	}{
		{200, 2, []int{8, 8}}, {5000, 10, []int{16, 16}},
		{4, 2, []int{3}}, {777, 5, []int{7, 13, 5}}, {1500, 3, []int{6, 6, 6, 6, 6, 6}}, {2000, 60, []int{15}}, {30_000, 4, []int{11, 9}},
	} {
		plan := network.Plan{Hidden: c.hidden, Activation: network.Tanh}
		b.Run(fmt.Sprintf("%s/%d", joined(plan.Layout(c.features, 1).Sizes, "-"), c.rows), func(b *testing.B) {
			raceNetwork(b, python, noisyColumns(c.rows, c.features, loss.Log), plan)
		})
	}
}

func joined(sizes []int, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", separator)
}

func raceNetwork(b *testing.B, python string, columns [][]float64, plan network.Plan) {
	const alpha, steps = 0.1, 1000
	descend := func() *descent.Run {
		last := len(columns) - 1
		n, err := network.New(b.Context(), columns[:last], columns[last], linear.Model{Loss: loss.Log, Degree: 1, Scaling: linear.Unscaled, Split: linear.AllTraining}, plan)
		if err != nil {
			b.Fatal(err)
		}
		m := modeltest.Plain(n, alpha, steps)
		m.Start = model.RandomStart(n, 1, 1)
		return modeltest.Descend(b, n, m)
	}
	run, rivals := descend(), map[string]float64{}
	for _, library := range []string{"numpy", "torch"} {
		took, lastLoss := timePython(b, python, append(slices.Concat(columns...), run.Params(0)...),
			"testdata/network_loop.py", library, joined(plan.Layout(len(columns)-1, 1).Sizes, "-"), len(columns[0]), alpha, steps)
		if rivals[library] = took; !(math.Abs(run.Losses[steps]/lastLoss-1) < 1e-9) {
			b.Fatalf("the engine ends at %v, and %s at %v", run.Losses[steps], library, lastLoss)
		}
	}
	race(b, "engine", rivals, func(*testing.B) { descend() })

	table, query := noisyTable(columns)
	query += fmt.Sprintf("&model=logistic&hidden=%s&alpha=%v&fix=0&path=ends", joined(plan.Hidden, ","), alpha)
	s, requests := &server{lab: labtest.New(everyID{table})}, 0
	call := func(b *testing.B, change string) {
		requests++
		reply := httptest.NewRecorder()
		err := s.apiRun(reply, httptest.NewRequest(http.MethodGet, "/api/run?"+query+fmt.Sprintf(change, requests), nil))
		if err != nil || !bytes.Contains(reply.Body.Bytes(), fmt.Append(nil, run.Losses[steps])) {
			b.Fatal("the call ends elsewhere", err)
		}
	}
	race(b, "first-call", rivals, func(b *testing.B) { call(b, "&data=%d") })
	// Plain descent has no use for weight_decay, so each of these repeats the same run without finding it among those kept.
	race(b, "next-call", rivals, func(b *testing.B) { call(b, "&data=1&weight_decay=%d") })
}

// BenchmarkNetworkRates reports the slowest frame, on each example's open page, for rates all along the slider that nobody has asked for.
func BenchmarkNetworkRates(b *testing.B) {
	for _, example := range experiment.Examples {
		if example.Group != "networks" {
			continue
		}
		b.Run(example.ID, func(b *testing.B) {
			app, rates, slowest := newApp(b), tune.NewSlider(labtest.Open(b, example.Query)).Rates, 0.0
			visit(app, "/lab/scene", example.Query)
			for turn := 1; b.Loop(); turn++ {
				for stop := 0; stop < len(rates); stop += 10 {
					began := time.Now()
					if reply := visit(app, "/lab/frames", fmt.Sprint(example.Query, "&alpha=", rates[stop]*(1+1e-6*float64(turn)))); reply.Code != http.StatusOK {
						b.Fatal(reply.Body)
					}
					slowest = max(slowest, time.Since(began).Seconds()*1000)
				}
			}
			b.ReportMetric(slowest, "slowest-ms")
		})
	}
}
