package linear

import (
	"github.com/tphakala/simd/f64"

	"downhill/internal/descent"
	"downhill/internal/kernel"
)

// ManyObjective implements descent.Abreast for a squared loss that comes down to a few rows.
// It adds up in the order of the Objective, so the digits are the same.
func (r *Regression) ManyObjective(most int) descent.ManyObjective {
	if !r.Loss.IsQuadratic() || r.train.Len() >= kernel.FewRows {
		return nil
	}
	errors, terms, point, slope := make([]float64, most), make([]float64, most), make([]float64, r.Size()), make([]float64, r.Size())
	rows := make([]float64, most)
	f64.AddScalar(rows, rows, float64(r.Rows()))
	return func(params, gradient, losses []float64) {
		count := len(params) / r.Size()
		errors, terms := errors[:count], terms[:count]
		add := func(to, vector []float64, factor float64) {
			f64.Scale(terms, vector[:count], factor)
			f64.Add(to[:count], to[:count], terms)
		}
		clear(gradient)
		clear(losses)
		for row, y := range r.train.Y {
			clear(errors)
			for j, column := range r.train.Columns {
				add(errors, params[j*count:], column[row])
			}
			f64.AddScalar(errors, errors, -y)
			for j, column := range r.train.Columns {
				add(gradient[j*count:], errors, column[row])
			}
			if losses != nil {
				f64.Mul(errors, errors, errors)
				add(losses, errors, 0.5)
			}
		}
		if r.L2 == 0 {
			for j := range r.Size() {
				f64.Div(gradient[j*count:][:count], gradient[j*count:][:count], rows[:count])
			}
			f64.Div(losses, losses, rows[:len(losses)])
			return
		}
		for i := range count {
			var sum float64
			if losses != nil {
				sum = losses[i]
			}
			mean := r.train.average(sum, r.Rows(), r.L2, descent.Gather(point, params, i), descent.Gather(slope, gradient, i))
			if descent.Scatter(gradient, slope, i); losses != nil {
				losses[i] = mean
			}
		}
	}
}
