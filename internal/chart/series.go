// Package chart works out what the pictures show: windows, contours, meshes, curves and go-echarts options.
package chart

import (
	"strconv"

	"downhill/internal/number"
)

// Series is a list of numbers to draw. Its JSON keeps seven digits, and is finite whatever the numbers are.
type Series []float64

// MarshalJSON implements json.Marshaler.
func (s Series) MarshalJSON() ([]byte, error) { return marshal(s, 7), nil }

// Brief is a Series that keeps four digits, as the page writes numbers.
type Brief []float64

// MarshalJSON implements json.Marshaler.
func (b Brief) MarshalJSON() ([]byte, error) { return marshal(b, 4), nil }

func marshal(values []float64, digits int) []byte {
	const largest = 1e308 // the largest float itself would round up to infinity
	text := append(make([]byte, 0, 2+(4+digits)*len(values)), '[')
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendFloat(text, max(-largest, min(largest, number.Clamp(value))), 'g', digits, 64)
	}
	return append(text, ']')
}
