package explain

import (
	"math"

	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/number"
)

// GridGrowth says how many points a grid over all the parameters has, or would have with ten features.
func GridGrowth(l *i18n.Lang, e *experiment.Experiment) string {
	id, size := "search.whole", e.Problem.Size()
	if size <= 2 {
		id, size = "search.growth", 11
	}
	// In powers of ten, since 200²⁰⁰ is past the largest float.
	power := float64(size) * math.Log10(float64(e.Display.Grid))
	return l.T(id, "Params", size, "Power", number.Show(float64(e.Display.Grid))+number.Superscript(size), "Points", tenTo(power), "Time", GridTime(power))
}

// GridTime says how long 10^power evaluations take at a billion a second.
func GridTime(power float64) i18n.Message {
	const perSecond, secondsPerYear = 1e9, 365.25 * 24 * 3600
	seconds := power - math.Log10(perSecond)
	if years := seconds - math.Log10(secondsPerYear); years > 0 {
		return i18n.M("search.years", "Amount", tenTo(years))
	}
	return i18n.M("search.seconds", "Amount", tenTo(seconds))
}

func tenTo(power float64) string {
	if power < 300 {
		return number.ShowDigits(math.Pow(10, power), 2)
	}
	return "10" + number.Superscript(int(power))
}
