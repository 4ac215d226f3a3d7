package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"downhill/internal/descent"
)

// optimizerCode is an optimiser in NumPy: the arrays it remembers, how it updates them from g, and its direction.
type optimizerCode struct {
	memory, update []string
	direction      string
}

var optimizers = map[*descent.Optimizer]optimizerCode{
	descent.Plain:    {direction: "g"},
	descent.Fixed:    {direction: "np.sign(g)"},
	descent.Momentum: {[]string{"velocity"}, []string{"velocity = beta * velocity + g"}, "velocity"},
	descent.Nesterov: {[]string{"velocity"}, []string{"velocity = beta * velocity + g"}, "(g + beta * velocity)"},
	descent.AdaGrad: {[]string{"squares"}, []string{"squares = squares + g * g"},
		fmt.Sprintf("(g / (np.sqrt(squares) + %g))", descent.AdaGradEpsilon)},
	descent.RMSProp: {[]string{"squares"}, []string{fmt.Sprintf("squares = %g * squares + %g * g * g", descent.RMSPropDecay, 1-descent.RMSPropDecay)},
		fmt.Sprintf("(g / (np.sqrt(squares) + %g))", descent.Epsilon)},
	descent.Adam: {[]string{"mean", "squares"}, []string{
		"mean = beta * mean + (1 - beta) * g",
		fmt.Sprintf("squares = %g * squares + %g * g * g", descent.AdamBeta2, 1-descent.AdamBeta2),
		fmt.Sprintf("mean_hat, squares_hat = mean / (1 - beta**step), squares / (1 - %g**step)", descent.AdamBeta2),
	}, fmt.Sprintf("(mean_hat / (np.sqrt(squares_hat) + %g))", descent.Epsilon)},
}

// schedules multiply α. The program counts its steps from 1.
var schedules = map[*descent.Schedule]string{
	descent.Constant:    "",
	descent.Exponential: " * decay ** (step - 1)",
	descent.Cosine:      " * (1 + np.cos(np.pi * (step - 1) / steps)) / 2",
}

var stopMeasures = map[descent.Reason]string{
	"loss":         "current",
	"loss_change":  "abs(current - loss_before)",
	"param_change": "np.max(np.abs(params - params_before))",
}

func (s *script) descent() {
	s.show()
	s.settings()
	s.line("\ncurrent = %s", s.lossCall())
	s.line("show(0, current, params)")
	s.line("for step in range(1, steps + 1):")
	s.remember()
	s.move(s.rate(), s.gradientCall())
	s.line("    current = %s", s.lossCall())
	finite, why := "[current, *params]", "export.overflow"
	if s.Surface != nil {
		finite, why = "[current, *params, *gradient(*params)]", "export.domain"
	}
	s.line("    if not np.isfinite(%s).all():", finite)
	s.lines("        ", fmt.Sprintf("print(%q)", s.say(why)), "break")
	s.line("    show(step, current, params)")
	s.stops()
}

func (s *script) lossCall() string {
	if s.Surface != nil {
		return "loss(*params)"
	}
	return "loss(params, X, y)"
}

// show writes the function that prints a step with every digit.
func (s *script) show() {
	fields := "b={params[0]} w={params[1:].tolist()}"
	switch size := s.Problem.Size(); {
	case s.Surface != nil:
		fields = strings.Join([]string{"x={params[0]}", "y={params[1]}"}[:size], " ")
	case size == 2:
		fields = "b={params[0]} w={params[1]}"
	}
	s.line("\n\ndef show(step, current, params):")
	if s.validates() {
		withoutPenalty := ""
		if s.Regression.L2 > 0 {
			withoutPenalty = ", l2=0"
		}
		s.line("    held_out = loss(params, X_validation, y_validation%s)", withoutPenalty)
		fields += " validation_loss={held_out}"
	}
	s.line("    print(f\"step {step}: loss={current} %s\")\n\n", fields)
}

func (s *script) settings() {
	m := &s.Method
	s.noted("export.alpha", "alpha = %s", literal(m.Alpha))
	if len(m.Earlier) > 0 {
		s.list("earlier = ", len(m.Earlier), func(i int) string {
			return fmt.Sprintf("(%d, %s)", m.Earlier[i].Until, literal(m.Earlier[i].Alpha))
		}, "  # "+s.say("export.earlier"))
	}
	if m.Optimizer.UsesBeta {
		s.noted("export.beta", "beta = %s", literal(m.Beta))
	}
	if m.Schedule == descent.Exponential {
		s.noted("export.decay", "decay = %s", literal(m.Decay))
	}
	s.line("steps = %d", m.Steps)
	if s.inBatches() {
		s.noted("export.batch", "batch = %d", m.Batch)
		s.noted("export.per_pass", "per_pass = (len(y) + batch - 1) // batch")
	}
	start := "export.start"
	if s.Surface != nil {
		start = "export.start_point"
	}
	s.array("params", m.Start, "  # "+s.say(start))
	for _, name := range optimizers[m.Optimizer].memory {
		s.line("%s = np.zeros_like(params)", name)
	}
	s.noted("export.quiet", `np.seterr(all="ignore")`)
}

// remember writes what happens at the start of a pass.
func (s *script) remember() {
	var code []string
	measures := func(name descent.Reason) bool {
		return slices.ContainsFunc(s.Method.Stops, func(stop descent.Stop) bool { return stop.Rule.Name == name })
	}
	if measures("loss_change") {
		code = append(code, "loss_before = current")
	}
	if measures("param_change") {
		code = append(code, "params_before = params.copy()")
	}
	if s.shuffles() {
		code = append(code, fmt.Sprintf("order = shuffled(len(y), stream=%d + (step - 1) // per_pass)", descent.FirstPassStream))
	}
	if !s.inBatches() {
		s.lines("    ", code...)
		return
	}
	s.line("    first = (step - 1) %% per_pass * batch")
	if code != nil {
		s.noted("export.new_pass", "    if first == 0:")
		s.lines("        ", code...)
	}
}

// rate writes what the step's learning rate needs, and returns its name.
func (s *script) rate() string {
	base := ""
	if len(s.Method.Earlier) > 0 {
		base = "next((old for until, old in earlier if step <= until), alpha)"
	}
	factor := schedules[s.Method.Schedule]
	if base == "" && factor == "" {
		return "alpha"
	}
	s.line("    rate = %s%s", cmp.Or(base, "alpha"), factor)
	return "rate"
}

// gradientCall writes what picks the step's rows, and returns the call for their gradient.
func (s *script) gradientCall() string {
	switch {
	case s.Surface != nil:
		return "gradient(*params)"
	case s.shuffles():
		s.line("    rows = order[first : first + batch]")
	case s.inBatches():
		s.line("    rows = slice(first, first + batch)")
	default:
		return "gradient(params, X, y)"
	}
	return "gradient(params, X[rows], y[rows])"
}

func (s *script) move(rate, gradient string) {
	if s.Method.InTurn {
		s.noted("export.in_turn", "    for j in range(len(params)):")
		s.line("        params[j] -= %s * %s[j]", rate, gradient)
		return
	}
	code := optimizers[s.Method.Optimizer]
	s.line("    g = %s", gradient)
	s.lines("    ", code.update...)
	s.noted("export.move", "    params = params - %s * %s", rate, code.direction)
}

func (s *script) stops() {
	atEndOfPass := ""
	if s.inBatches() {
		atEndOfPass = "step % per_pass == 0 and "
	}
	for _, stop := range s.Method.Stops {
		s.line("    if %s%s < %s:", atEndOfPass, stopMeasures[stop.Rule.Name], literal(stop.Threshold))
		s.noted("export.stop."+string(stop.Rule.Name), "        break")
	}
}
