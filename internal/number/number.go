// Package number writes numbers for people and reads the ones they type.
package number

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var superscript = strings.NewReplacer(
	"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// Superscript writes n in raised digits.
func Superscript(n int) string { return superscript.Replace(strconv.Itoa(n)) }

// Subscript writes n, which is not negative, in lowered digits.
func Subscript(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(n))
}

// Show writes v to four significant digits, or three before a power of ten: −0.475, 52410, 2.63×10⁴⁷.
// static/js/chart/format.js does the same in the browser.
func Show(v float64) string { return show(v, 4, 3) }

// ShowDigits is Show with a chosen number of significant digits.
func ShowDigits(v float64, digits int) string { return show(v, digits, digits) }

// ShowApart is Show with as many more digits as it takes for v not to read as other.
func ShowApart(v, other float64) string {
	text := Show(v)
	if v == other || text != Show(other) {
		return text
	}
	digits := 4
	for digits < 17 && Round(v, digits) == Round(other, digits) {
		digits++
	}
	return ShowDigits(v, digits)
}

func show(v float64, digits, mantissaDigits int) string {
	size := math.Abs(v)
	switch {
	case v == 0:
		return "0"
	case v < 0:
		return "−" + show(size, digits, mantissaDigits)
	case !(size <= math.MaxFloat64):
		return "∞"
	case size >= 1e-4 && size < 999999.5:
		return strconv.FormatFloat(Round(v, digits), 'f', -1, 64)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', mantissaDigits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if mantissa == "1" {
		return "10" + Superscript(power)
	}
	return mantissa + "×10" + Superscript(power)
}

// Round keeps the given number of significant digits.
func Round(v float64, digits int) float64 {
	var buffer [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], v, 'e', digits-1, 64)), 64)
	if err != nil {
		return v // rounding up would pass the largest float
	}
	return rounded
}

// Exact writes v so that Parse gives it back, for links and form fields.
func Exact(v float64) string {
	if size := math.Abs(v); size >= 1e-6 && size < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(v, 'g', -1, 64), "e+", "e", 1)
}

// ExactList joins Exact numbers with commas.
func ExactList(values []float64) string { return join(values, Exact, ",") }

// Join writes whole numbers with something between them.
func Join(values []int, between string) string { return join(values, strconv.Itoa, between) }

func join[T any](values []T, write func(T) string, between string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = write(v)
	}
	return strings.Join(texts, between)
}

// Narrow turns the full-width digits and signs of a Chinese keyboard, and its full stop, into the usual ones.
func Narrow(text string) string { return strings.ReplaceAll(width.Fold.String(text), "。", ".") }

// A link turns the plus of 1e+5 into a space.
var typed = strings.NewReplacer(",", ".", "−", "-", "e ", "e+", "E ", "e+")

// Parse reads one finite typed number. A decimal comma, a typographic minus and full-width digits are accepted.
func Parse(text string) (float64, bool) {
	v, err := strconv.ParseFloat(typed.Replace(strings.TrimSpace(Narrow(text))), 64)
	return v, err == nil && Finite(v)
}

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Clamp replaces a number too large to hold, or the NaN that it leads to, by the largest there is.
func Clamp(v float64) float64 {
	if Finite(v) {
		return v
	}
	return math.Copysign(math.MaxFloat64, v)
}

// Clamped is a copy of values with Clamp applied.
func Clamped(values []float64) []float64 {
	clamped := make([]float64, len(values))
	for i, v := range values {
		clamped[i] = Clamp(v)
	}
	return clamped
}
