package dataset

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// IsPrivate reports whether the column is stored only on request.
func (c *Column) IsPrivate() bool { return c.ID || c.Hidden }

// Extent gives the range of the values other than one, and how often that one occurs.
func (c *Column) Extent(without float64) (low, high float64, count int) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range c.Values {
		if v == without {
			count++
		} else if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high, count
}

// Missing counts the rows that have no value.
func (c *Column) Missing() int { return c.Len() - len(c.Values) + floats.Count(math.IsNaN, c.Values) }

func (c *Column) varies() bool {
	low, high, _ := c.Extent(math.NaN())
	return low < high
}

func (c *Column) mostlyFilled() bool { return 2*c.Missing() < c.Len() }
