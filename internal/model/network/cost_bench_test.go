//go:build unix

package network_test

import (
	"fmt"
	"testing"

	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/modeltest"
	"downhill/internal/model/network"
)

// BenchmarkEstimates gives the CPU time that work takes, as a multiple of its estimate.
func BenchmarkEstimates(b *testing.B) {
	for _, c := range []struct {
		rows, features int
		plan           network.Plan
	}{
		{4, 2, network.Plan{Hidden: []int{4}}},
		{200, 2, network.Plan{Hidden: []int{8, 8}}},
		{200, 2, network.Plan{Hidden: []int{8, 8}, Activation: network.ReLU}},
		{100, 2, network.Plan{Hidden: []int{12, 12, 12, 12, 12, 12}, Activation: network.Sigmoid}},
		{1000, 1, network.Plan{Hidden: []int{1, 2, 3, 1}}},
		{300, 4, network.Plan{Classes: 3}},
		{1000, 20, network.Plan{Classes: 10}},
		{2000, 99, network.Plan{Classes: 10}},
		{40, 99, network.Plan{Classes: 10}},
		{300, 499, network.Plan{Classes: 2}},
		{5000, 10, network.Plan{Hidden: []int{16, 16}}},
		{5000, 300, network.Plan{Hidden: []int{3}}},
		{200_000, 10, network.Plan{Hidden: []int{16}, Classes: 16}},
	} {
		n := build(b, c.rows, c.features, linear.Model{Loss: loss.Log, Scaling: linear.Standard}, c.plan)
		b.Run(fmt.Sprint(c.rows, n.Sizes, n.Activation.Name), func(b *testing.B) {
			for b.Loop() {
				compareWithEstimates(b, n)
			}
		})
	}
}

func compareWithEstimates(b *testing.B, n *network.Network) {
	const work = 50e6
	start := model.RandomStart(n, 1, 1)
	for name, m := range map[string]descent.Method{
		"plain": {Optimizer: optim.Plain, Batch: n.Rows()}, "adam": {Optimizer: optim.Adam, Batch: n.Rows(), Beta: 0.9, Beta2: 0.999},
		"shuffled": {Optimizer: optim.Plain, Batch: n.Rows() / 4, Shuffle: true}, "newton": {Optimizer: optim.Newton, Batch: n.Rows()},
	} {
		if m.Optimizer == optim.Newton && n.IsDeep() {
			continue
		}
		m.Schedule, m.Alpha, m.Start = optim.Constant, 1e-3, start
		m.Steps = max(2, int(work/n.StepCost(&m)))
		began := modeltest.CPUTime()
		modeltest.Descend(b, n, &m)
		b.ReportMetric((modeltest.CPUTime()-began)/(float64(m.Steps)*n.StepCost(&m)), name)
	}
	gauge, count, began := model.NewGauge(n), max(1, int(work/model.SharpnessCost(n))), modeltest.CPUTime()
	for range count {
		gauge.Sharpness(b.Context(), start)
	}
	b.ReportMetric((modeltest.CPUTime()-began)/(float64(count)*model.SharpnessCost(n)), "sharpness")
	b.ReportMetric(n.Cost()/1e3, "µs/pass")
}
