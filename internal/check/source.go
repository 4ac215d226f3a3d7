package check

import (
	"regexp"
	"strings"
)

var (
	// keywordLine begins a loop, a function or an import, or prints, in one of the languages that learners use.
	keywordLine = regexp.MustCompile(`^\s*(?:(?:import|from) [a-z][\w.]*(?: as | import |;|\s*$)|(?:def|function|func|fn) .*\(|#include|return\b|` +
		`(?:for|while)\b.*(?:\bin\b.*[:{)]|=.*[:;].*|[:{])\s*$|(?:print\w*|fprintf|disp|cat|console\.log|system\.out\.\w+)\()`)
	// formulaLine gives a name the result of arithmetic on names, or of a call.
	formulaLine = regexp.MustCompile(`^\s*[a-z_][\w.\[\](), ]*(?:[-+*/]=|<-|=[^=:]*[a-z_]\w*[\])']*\s*\.?[-+*/@]\s*[(a-z_])`)
)

// isCode tells a line of a program, in lower case, from a line that one prints.
func isCode(line string) bool {
	const longest = 200
	return len(line) < longest && (keywordLine.MatchString(line) || strings.ContainsAny(line, "-+*/@") && formulaLine.MatchString(line))
}

// isSource tells that the text is a program, and not mainly what one printed.
func isSource(text string) bool {
	const most = 2000
	lines, code, keywords, isEcho := 0, 0, 0, false
	for line := range strings.Lines(text) {
		if line = strings.ToLower(strings.TrimRight(line, "\r\n")); strings.TrimSpace(line) == "" {
			continue
		}
		if lines++; lines > most {
			return false
		}
		if !isEcho && isCode(line) {
			if code++; keywordLine.MatchString(line) {
				keywords++
			}
		}
		isEcho = echoing.MatchString(line)
	}
	return keywords > 0 && code >= 2 && 5*code >= lines
}
