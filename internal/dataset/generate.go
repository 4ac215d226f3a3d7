package dataset

import (
	"math"

	"downhill/internal/random"
)

// Shape is a way to make up points.
type Shape struct {
	Name     string
	Logistic bool
	// Degree is that of the simplest model that can follow the shape.
	Degree int
	// point returns the features and the target of the point that lies a share t of the way through the set.
	point func(t, noise float64, chance *random.Source) []float64
}

// MaxNoise drowns every shape.
const MaxNoise = 10

// The shapes. Noise is the standard deviation of what is added to a clean point.
var (
	Line = &Shape{"line", false, 1, func(t, noise float64, chance *random.Source) []float64 {
		x := 3.2*t - 0.9
		return []float64{x, 1 + 2*x + noise*chance.Normal()}
	}}
	Curve = &Shape{"curve", false, 2, func(t, noise float64, chance *random.Source) []float64 {
		x := 4*t - 2
		return []float64{x, x*x - 0.5*x + noise*chance.Normal()}
	}}
	Wave = &Shape{"wave", false, 3, func(t, noise float64, chance *random.Source) []float64 {
		x := 2*t - 1
		return []float64{x, math.Sin(math.Pi*x) + noise*chance.Normal()}
	}}
	Classes = &Shape{"classes", true, 1, func(t, noise float64, chance *random.Source) []float64 {
		x := 4*t - 1.5
		return []float64{x, classOf(x+noise*chance.Normal() > 0.5)}
	}}
	Clouds = &Shape{"clouds", true, 1, func(t, noise float64, chance *random.Source) []float64 {
		class := classOf(t >= 0.5)
		return []float64{2*class - 1 + noise*chance.Normal(), 1.5*class - 0.5 + noise*chance.Normal(), class}
	}}
	Rings = &Shape{"rings", true, 2, func(t, noise float64, chance *random.Source) []float64 {
		class := classOf(t < 0.5)
		sin, cos := math.Sincos(chance.Between(0, 2*math.Pi))
		radius := 2 - 1.2*class + noise*chance.Normal()
		return []float64{radius * cos, radius * sin, class}
	}}

	Shapes = []*Shape{Line, Curve, Wave, Classes, Clouds, Rings}
)

func classOf(positive bool) float64 {
	if positive {
		return 1
	}
	return 0
}

// Generate makes count points, to two decimals, as one slice per feature and then the target's.
func (s *Shape) Generate(count int, noise float64, seed uint32) [][]float64 {
	chance := random.New(seed, 0)
	return byColumns(count, 2, func(i int) []float64 { return s.point(float64(i)/float64(max(1, count-1)), noise, chance) })
}

// ManyFeatures makes count points whose target is a noisy weighted sum of the features.
func ManyFeatures(features, count int) [][]float64 {
	chance := random.New(1, 0)
	return byColumns(count, 2, func(int) []float64 {
		point, target := make([]float64, features), 1+0.5*chance.Normal()
		for j := range point {
			point[j] = chance.Normal()
			target += point[j] * (2 - 1.5*float64(j)/float64(features)) * float64(1-2*(j%2))
		}
		return append(point, target)
	})
}

// twoSpirals winds two classes around each other, for a turn and a half.
func twoSpirals(count int) [][]float64 {
	return byColumns(count, 2, func(i int) []float64 {
		class, t := i%2, float64(i/2)/float64(count/2-1)
		sin, cos := math.Sincos(math.Pi * (3*t + float64(class)))
		radius := 0.3 + 2.7*t
		return []float64{radius * cos, radius * sin, float64(class)}
	})
}

// sine is sin 4x at even intervals over −1…1.
func sine(count int) [][]float64 {
	return byColumns(count, 4, func(i int) []float64 {
		x := 2*float64(i)/float64(count-1) - 1
		return []float64{x, math.Sin(4 * x)}
	})
}

// byColumns rounds the points to some decimals, so that every processor has the same numbers.
func byColumns(count, decimals int, point func(i int) []float64) (columns [][]float64) {
	scale := math.Pow10(decimals)
	for i := range count {
		values := point(i)
		if columns == nil {
			columns = make([][]float64, len(values))
		}
		for j, value := range values {
			columns[j] = append(columns[j], math.Round(scale*value)/scale+0) // adding 0 turns −0 into 0
		}
	}
	return columns
}
