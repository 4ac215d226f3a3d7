// Package chart works out what the pictures show: windows, contours, meshes, curves and go-echarts options.
package chart

import (
	"strconv"

	"downhill/internal/number"
)

// Series is a list of numbers to draw. Its JSON keeps seven digits, and is finite whatever the numbers are.
type Series []float64

// MarshalJSON implements json.Marshaler.
func (s Series) MarshalJSON() ([]byte, error) {
	const largest = 1e308 // the largest float itself would round up to infinity
	text := append(make([]byte, 0, 2+11*len(s)), '[')
	for i, value := range s {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendFloat(text, max(-largest, min(largest, number.Clamp(value))), 'g', 7, 64)
	}
	return append(text, ']'), nil
}
