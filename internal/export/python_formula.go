package export

import (
	"slices"
	"strings"

	"downhill/internal/expr"
)

func (s *script) surface() {
	formula := s.Formula
	names, guarded := strings.Join(expr.Variables[:formula.Size()], ", "), formula.Root.HasPole()
	var slopes, code []string
	for j, slope := range formula.Slopes {
		slopes = append(slopes, "d"+expr.Variables[j])
		code = append(code, slopes[j]+" = "+slope.NumPy(guarded))
	}
	var rows []string
	if s.Method.Optimizer.UsesHessian {
		for _, slope := range formula.SlopeFormulas() {
			var row []string
			for _, second := range slope.Slopes {
				row = append(row, second.NumPy(guarded))
			}
			rows = append(rows, "["+strings.Join(row, ", ")+"],")
		}
	}
	if strings.Contains(strings.Join(slices.Concat(code, rows), ""), "chain(") {
		s.line("\ndef chain(inner, outer):")
		s.lines("    ", docstring(s.say("export.chain")), "return inner * outer if inner != 0 else 0.0\n")
	}
	s.line("\ndef loss(%s):\n    return %s", names, formula.Root.NumPy(false))
	s.define("gradient("+names+")", "export.gradient", code...)
	s.line("    return np.array([%s], dtype=float)", strings.Join(slopes, ", "))
	if rows != nil {
		s.define("hessian("+names+")", "export.hessian", "return np.array([")
		s.lines("        ", rows...)
		s.line("    ], dtype=float)")
	}
}
