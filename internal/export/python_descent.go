package export

import (
	"fmt"
	"slices"
	"strings"

	"downhill/internal/descent"
	"downhill/internal/descent/optim"
	"downhill/internal/expr"
	"downhill/internal/random"
)

var stopMeasures = map[descent.Reason]string{
	"loss":         "current",
	"loss_change":  "abs(current - loss_before)",
	"param_change": "np.max(np.abs(params - params_before))",
}

func (s *script) descent() {
	s.show()
	s.settings()
	s.start()
	s.line("\ncurrent = %s", s.measure(s.call("loss", "params")))
	s.line("show(0, current, params)")
	s.line("for step in range(1, steps + 1):")
	s.remember()
	if s.usesStockOptimizer() {
		s.stockMove()
	} else {
		s.move(s.rate(), s.callOn("gradient", "params", s.pickRows()))
	}
	s.line("    current = %s", s.measure(s.call("loss", "params")))
	finite, why := "[current, *params]", "export.overflow"
	if s.Formula != nil {
		finite, why = "[current, *params, *gradient(*params)]", "export.domain"
	} else if s.torch {
		finite = "[current, *params.tolist()]"
	}
	s.line("    if not np.isfinite(%s).all():", finite)
	s.lines("        ", fmt.Sprintf("print(%q)", s.say(why)), "break")
	s.line("    show(step, current, params)")
	s.stops()
}

// call writes a call of one of the problem's functions at a point, on all its rows.
func (s *script) call(function, point string) string { return s.callOn(function, point, "X, y") }

func (s *script) callOn(function, point, rows string) string {
	switch {
	case s.Formula != nil:
		return function + "(*" + point + ")"
	case s.usesStockOptimizer(): // the model holds the point
		return function + "(" + rows + ")"
	}
	return function + "(" + point + ", " + rows + ")"
}

// measure makes a plain number of a loss.
func (s *script) measure(loss string) string {
	if s.torch {
		return loss + ".item()"
	}
	return loss
}

// show writes the function that prints a step with every digit.
func (s *script) show() {
	named := []string{"loss={current}"}
	for j, p := range s.Problem.Params() {
		switch {
		case s.Network != nil: // its parameters are printed once, at the end
		case p.Index == 0:
			named = append(named, fmt.Sprintf("%s={params[%d]}", p.Symbol, j))
		case p.Index == 1: // the weights are one list
			named = append(named, fmt.Sprintf("%s={params[%d:].tolist()}", p.Symbol, j))
		}
	}
	fields := strings.Join(named, " ")
	s.line("\n\ndef show(step, current, params):")
	if s.validates() {
		s.line("    held_out = %s", s.measure(s.callOn("loss", "params", "X_validation, y_validation"+s.ifPenalised(", l2=0"))))
		fields += " validation_loss={held_out}"
	}
	s.line("    print(f\"step {step}: %s\")\n\n", fields)
}

func (s *script) settings() {
	m := &s.Method
	s.noted("export.alpha", "alpha = %s", literal(m.Alpha))
	if len(m.Earlier) > 0 {
		s.list("earlier = ", len(m.Earlier), func(i int) string {
			return fmt.Sprintf("(%d, %s)", m.Earlier[i].Until, literal(m.Earlier[i].Alpha))
		}, "  # "+s.say("export.earlier"))
	}
	setting := func(isUsed bool, name string, value float64) {
		if isUsed {
			s.noted("export."+name, "%s = %s", name, literal(value))
		}
	}
	setting(m.Optimizer.Uses("beta"), "beta", m.Beta)
	setting(m.Optimizer.Uses("beta2"), "beta2", m.Beta2)
	setting(m.Clip > 0, "clip", m.Clip)
	setting(m.Schedule.Uses("decay"), "decay", m.Decay)
	setting(m.Schedule.Uses("every"), "every", float64(m.Every))
	setting(m.Warmup > 1, "warmup", float64(m.Warmup))
	switch {
	case !m.Optimizer.Uses("weight_decay"):
	case s.torch:
		s.noted("export.torch.weight_decay", "weight_decay = %s", literal(m.WeightDecay))
	case s.Network != nil:
		s.noted("export.weight_decay", "weight_decay = %s * is_weight", literal(m.WeightDecay))
	default:
		s.list("weight_decay = np.array(", s.Problem.Size(), func(j int) string { return literal(m.DecayOf(s.Problem, j)) }, ")  # "+s.say("export.weight_decay"))
	}
	s.line("steps = %d", m.Steps)
	if s.InBatches() {
		s.noted("export.batch", "batch = %d", m.Batch)
		s.noted("export.per_pass", "per_pass = (len(y) + batch - 1) // batch")
	}
}

// start writes the parameters and the optimiser as they are before the first step.
func (s *script) start() {
	switch start := s.Method.Start; {
	case s.torch:
		s.noted("export.torch.params", flatParameters)
	case s.Formula != nil:
		s.array("params", start, "  # "+s.say("export.start_point"))
	case s.Network != nil:
		s.array("params", start, "  # "+s.say("export.start_layers"))
	default:
		s.array("params", start, "  # "+s.say(s.ifBiased("export.start", "export.start_weights")))
	}
	if s.usesStockOptimizer() {
		s.stockOptimizer()
		return
	}
	for _, v := range s.Method.Optimizer.Remembered() {
		s.line("%s = %s", v.Name, s.onVectors("np.zeros_like(params)"))
	}
	if !s.torch {
		s.noted("export.quiet", `np.seterr(all="ignore")`)
	}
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
		code = append(code, "params_before = params."+map[bool]string{false: "copy()", true: "clone()"}[s.torch])
	}
	if s.shuffles() {
		code = append(code, fmt.Sprintf("order = shuffled(len(y), stream=%d + (step - 1) // per_pass)", random.FirstPassStream))
	}
	if !s.InBatches() {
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
	rate := "alpha"
	if len(s.Method.Earlier) > 0 {
		rate = "next((old for until, old in earlier if step <= until), alpha)"
	}
	if equation := s.Method.Schedule.Equation; equation != nil { // the program counts its steps from 1
		rate += " * " + equation.With(map[string]*expr.Node{"k": expr.MustParse("step - 1")}).NumPy(false)
	}
	if s.Method.Warmup > 1 {
		rate += " * min(1, step / warmup)"
	}
	if rate == "alpha" {
		return rate
	}
	s.line("    rate = %s", rate)
	return "rate"
}

// pickRows writes what picks the step's rows, and returns them as arguments.
func (s *script) pickRows() string {
	switch {
	case s.shuffles():
		s.line("    rows = order[first : first + batch]")
	case s.InBatches():
		s.line("    rows = slice(first, first + batch)")
	default:
		return "X, y"
	}
	return "X[rows], y[rows]"
}

func (s *script) move(rate, gradient string) {
	if s.Method.InTurn {
		s.noted("export.in_turn", "    for j in range(len(params)):")
		s.line("        params[j] -= %s * %s[j]", rate, gradient)
		return
	}
	optimizer := s.Method.Optimizer
	known := map[string]*expr.Node{"epsilon": expr.Number(optimizer.Epsilon)}
	s.line("    g = %s", gradient)
	if s.Method.Clip > 0 {
		s.line("    g = g * min(1, clip / %s(g))", s.onVectors("np.linalg.norm"))
	}
	switch {
	case optimizer.UsesHessian:
		s.line("    d = %s(%s, rcond=%s, hermitian=True) @ g", s.onVectors("np.linalg.pinv"), s.call("hessian", "params"), literal(optim.Flat))
	case optimizer.Searches:
		s.lines("    ", "t = "+rate, fmt.Sprintf("for _ in range(%d):", optim.MostHalvings))
		s.noted("export.enough", "        if %s <= current - t * (g @ g) / 2:", s.call("loss", "(params - t * g)"))
		s.lines("        ", "    break", "t /= 2")
		rate = "t"
	}
	for _, e := range optimizer.Equations {
		s.line("    %s = %s", e.Name, s.onVectors(e.Value.With(known).NumPy(false)))
	}
	s.noted("export.move", "    params = params - %s", s.onVectors(expr.Apply("*", expr.MustParse(rate), optimizer.Direction.With(known)).NumPy(false)))
}

func (s *script) stops() {
	atEndOfPass := ""
	if s.InBatches() {
		atEndOfPass = "step % per_pass == 0 and "
	}
	for _, stop := range s.Method.Stops {
		s.line("    if %s%s < %s:", atEndOfPass, s.onVectors(stopMeasures[stop.Rule.Name]), literal(stop.Threshold))
		s.noted("export.stop."+string(stop.Rule.Name), "        break")
	}
}
