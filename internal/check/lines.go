package check

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sheet is the output, line by line.
type sheet struct {
	lines []record
	// plain holds the lines in lower case, with only decimal points, and without what is not the program's own print.
	plain    []string
	warnings warnings
}

var (
	// aside is a line that a language prints of its own accord.
	aside = regexp.MustCompile(`^\s*(?:columns? \d+|(?:\s*\[,\d+\])+\s*$)|warning|^\s*file ".*", line \d`)
	// expected begins the answer that a course prints beside the learner's own.
	expected = regexp.MustCompile(`^\s*(?:expected|ожида|期望|预期)`)
	// pythonBreak is what plain Python raises where a power or a logarithm would not be finite.
	pythonBreak = regexp.MustCompile(`^(?:overflowerror: \(34,|valueerror: math domain error)`)
	// echoing is a warning or a traceback's line, after which Python repeats the line of code.
	echoing = regexp.MustCompile(`:\d+: \w*warning:|", line \d`)
	// commonFactor is the line by which MATLAB and Octave scale the numbers under it.
	commonFactor = regexp.MustCompile(`^\s*1(?:\.0*)?e([-+]\d{1,3})\s*\*\s*$`)
	// terminalCode colours a progress bar, or rubs it out.
	terminalCode = regexp.MustCompile(`\x1b\[[\d;]*[A-Za-z]|\x08`)
	// rIndex is what R puts before each line of a vector or a matrix.
	rIndex = regexp.MustCompile(`^\s*\[(\d+)(,?)\] `)
)

func newSheet(output string) *sheet {
	output = lookalikes.Replace(terminalCode.ReplaceAllString(output, ""))
	shown := strings.Split(output, "\n")
	s := &sheet{make([]record, 0, len(shown)), strings.Split(plainNumbers(output), "\n"), warningsIn(output)}
	s.dropAsides()
	for i, text := range s.plain {
		s.lines = append(s.lines, lexed(i+1, shown[i], text))
	}
	s.applyFactors()
	s.applyHeadings()
	return s
}

func (s *sheet) dropAsides() {
	const bare = "0123456789.,e+-[] \t"
	echo, indexed, theirs := false, false, false
	for i, text := range s.plain {
		// Bare numbers under such a heading belong to it.
		isExpected := expected.MatchString(text) || theirs && strings.Trim(text, bare) == ""
		if theirs = isExpected && (theirs || !strings.ContainsAny(text, "0123456789")); isExpected {
			if s.plain[i] = ""; theirs { // the heading stays, for any further lines under it
				s.plain[i] = expected.FindString(text)
			}
		} else if echo && strings.HasPrefix(text, " ") || aside.MatchString(text) || isCode(text) {
			s.plain[i] = ""
		} else if pythonBreak.MatchString(text) {
			s.plain[i] = "inf"
		} else if index := rIndex.FindStringSubmatch(text); index != nil {
			// R begins at [1], and [2] under it would count the steps just as well.
			if indexed = indexed || index[1] == "1"; indexed {
				s.plain[i] = text[len(index[0]):]
			}
		}
		echo = s.plain[i] == "" && echoing.MatchString(text)
	}
}

// applyFactors multiplies the block of bare numbers under each common factor.
func (s *sheet) applyFactors() {
	power, begun := 0, false
	for i := range s.lines {
		r := &s.lines[i]
		if len(r.fields) == 1 && strings.Contains(s.plain[i], "*") {
			if factor := commonFactor.FindStringSubmatch(s.plain[i]); factor != nil {
				power, _ = strconv.Atoi(factor[1])
				r.fields, s.plain[i], begun = nil, "", false
				continue
			}
		}
		// A long row goes on under further headings of columns.
		goesOn := slices.ContainsFunc(s.lines[i:min(i+2, len(s.lines))], func(r record) bool { return strings.HasPrefix(r.text, "Column") })
		if goesOn {
			begun = false
		} else if r.wording != "" || begun && len(r.fields) == 0 {
			power = 0
		}
		for k := 0; k < len(r.fields) && power != 0; k++ {
			f := &r.fields[k]
			f.value, f.place, f.factored, begun = f.value*math.Pow10(power), f.place+power, true, true
		}
	}
}

// applyHeadings labels the columns of bare numbers by the words above them. A data frame has its index first, under no word.
func (s *sheet) applyHeadings() {
	var heading []string
	for _, r := range s.lines {
		if r.wording != "" {
			if heading = nil; len(r.fields) == 0 {
				heading = strings.Fields(r.wording)
			}
			continue
		}
		unnamed := len(r.fields) - len(heading)
		if len(heading) < 2 || unnamed < 0 || unnamed > 1 || !namesColumns(heading) {
			continue
		}
		for k, word := range heading {
			if f := &r.fields[unnamed+k]; f.role == unlabelled && (roleOf(word) != stepNumber || f.value == math.Trunc(f.value)) {
				f.role = roleOf(word)
			}
		}
	}
}

// namesColumns tells a heading from a title such as "Final weights", by two labels in it.
func namesColumns(words []string) bool {
	return len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return roleOf(word) == unlabelled })) >= 2
}
