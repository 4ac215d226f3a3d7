package notation

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// The orders of day, month and year, as indexes.
const (
	DMY = iota
	MDY
	YMD
)

var OrderNames = [3]string{"dmy", "mdy", "ymd"}

const secondsInDay = 24 * 60 * 60

var monthNames = func() map[string]int {
	names := map[string]int{"sept": 9, "сент": 9, "февр": 2, "нояб": 11}
	for _, year := range []string{
		"january february march april may june july august september october november december",
		"январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
		"января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
	} {
		for i, name := range strings.Fields(year) {
			names[name], names[string([]rune(name)[:3])] = i+1, i+1
		}
	}
	return names
}()

var (
	dateFillers  = WordSet("年 月 日 г года st nd rd th mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday")
	clockLayouts = []string{"15:04:05", "15:04", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05Z07", "15:04Z07:00", "3:04:05PM", "3:04PM"}
)

// ReadDate gives the days since 1970 under each order, or NaN where the cell cannot be read so.
func ReadDate(cell string) (by [3]float64, ok bool) {
	if len(cell) < 6 || len(cell) > 48 {
		return noDay, false
	}
	date, clock := cutClock(cell)
	for order, day := range daysOf(date) {
		by[order] = day + clock
		ok = ok || !math.IsNaN(day)
	}
	return by, ok
}

func inAnyOrder(day float64) [3]float64 { return [3]float64{day, day, day} }

var noDay = inAnyOrder(math.NaN())

// daysOf reads a date that has no time. One that spells out its order reads the same under all three.
func daysOf(date string) [3]float64 {
	switch parts, month := dateParts(date); {
	case month != "" && len(parts) == 1 && len(parts[0]) == 4:
		return inAnyOrder(civilDay(parts[0], month, "1"))
	case month != "" && len(parts) == 2 && len(parts[0]) == 4:
		return inAnyOrder(civilDay(parts[0], month, parts[1]))
	case month != "" && len(parts) == 2:
		return inAnyOrder(civilDay(parts[1], month, parts[0]))
	case month != "" || len(parts) < 2 || strings.Contains(date, ","):
	case len(parts) == 2 && IsRecentYear(parts[0]) && !strings.ContainsAny(date, ". "):
		return inAnyOrder(civilDay(parts[0], parts[1], "1"))
	case len(parts) == 2 && len(parts[0]) == 2 && IsRecentYear(parts[1]) && len(date) == 7:
		return inAnyOrder(civilDay(parts[1], parts[0], "1"))
	case len(parts) == 2 || strings.Count(date, " ") > 1:
	case len(parts[0]) == 4:
		return inAnyOrder(civilDay(parts[0], parts[1], parts[2]))
	case strings.Contains(date, ".") && len(date) < 8: // a version, such as 1.2.10
	default:
		return [3]float64{civilDay(parts[2], parts[1], parts[0]), civilDay(parts[2], parts[0], parts[1]), civilDay(parts[0], parts[1], parts[2])}
	}
	return noDay
}

func IsRecentYear(digits string) bool {
	return len(digits) == 4 && digits >= "1700" && digits < "2200"
}

// cutClock takes off the time of day, and gives it as a part of a day in UTC. A time that cannot be read leaves no date.
func cutClock(cell string) (date string, clock float64) {
	colon := strings.IndexByte(cell, ':')
	if colon < 0 {
		return cell, 0
	}
	start := strings.LastIndexAny(cell[:colon], " T")
	if start < 0 {
		return "", 0
	}
	text := strings.TrimSuffix(strings.ToUpper(strings.ReplaceAll(cell[start+1:], " ", "")), "UTC")
	midnight := time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, layout := range clockLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return strings.TrimRight(cell[:start], ", "), t.Sub(midnight).Seconds() / secondsInDay
		}
	}
	return "", 0
}

// dateParts gives up to three runs of digits, and the number of a month that is named. What is no date has neither.
func dateParts(date string) (parts []string, month string) {
	parts = make([]string, 0, 3)
	for date != "" {
		afterDigits := strings.TrimLeftFunc(date, func(r rune) bool { return '0' <= r && r <= '9' })
		rest := strings.TrimLeftFunc(afterDigits, unicode.IsLetter)
		if digits := date[:len(date)-len(afterDigits)]; digits != "" {
			parts = append(parts, digits)
		}
		if word := Fold(afterDigits[:len(afterDigits)-len(rest)]); monthNames[word] > 0 && month == "" {
			month = strconv.Itoa(monthNames[word])
		} else if word != "" && !dateFillers[word] || len(rest) == len(date) || len(parts) > 3 {
			return nil, ""
		}
		date = strings.TrimLeft(rest, "-/., \u00A0")
	}
	return parts, month
}

// civilDay gives NaN for a day that the calendar lacks. Two-digit years run from 1969 to 2068.
func civilDay(year, month, day string) float64 {
	if len(year) != 2 && len(year) != 4 || len(month) > 2 || len(day) > 2 {
		return math.NaN()
	}
	y, _ := strconv.Atoi(year)
	m, _ := strconv.Atoi(month)
	d, _ := strconv.Atoi(day)
	if len(year) == 2 {
		y = 1969 + (y+31)%100
	}
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if y < 1000 || int(t.Month()) != m || t.Day() != d {
		return math.NaN()
	}
	return DayOf(t)
}

func DayOf(t time.Time) float64 { return float64(t.Unix()) / secondsInDay }

// ShowDay writes a day, with its time to the millisecond if it has one.
func ShowDay(day float64) string {
	return strings.TrimSuffix(time.UnixMilli(int64(math.Round(day*secondsInDay*1000))).UTC().Format(time.DateTime+".999"), " 00:00:00")
}
