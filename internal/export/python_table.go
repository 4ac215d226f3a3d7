package export

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/dataset"
	"downhill/internal/model/linear"
	"downhill/internal/random"
)

// table writes the data, and turns it into the rows that descent sees.
func (s *script) table() {
	r := s.Design
	names := s.data()
	if s.splits() || s.shuffles() {
		s.shuffler()
	}
	training := "X"
	if s.splits() {
		training = "X[train]"
		s.split()
	}
	weights := r.Terms[r.Intercepts():]
	s.list("X = np.column_stack(", len(weights), func(j int) string { return product(weights[j], names, " * ", "**") }, ")")
	if s.Scaled() {
		s.scale(training)
	}
	if !r.NoIntercept && s.Network == nil && !s.torch { // a layer has its own biases
		s.noted("export.ones", "X = np.column_stack([np.ones(len(y)), X])")
	}
	if s.validates() {
		s.line("X_validation, y_validation = X[validation], y[validation]")
	}
	if s.splits() {
		s.line("X, y = X[train], y[train]")
	}
}

func (s *script) scale(training string) {
	r := s.Design
	if r.NoIntercept {
		s.noted("export.scale", "spread = "+r.Scaling.NumPyFromZero, training)
		s.line("spread[spread == 0] = 1\nX = X / spread")
		return
	}
	s.noted("export.scale", "shift, spread = "+r.Scaling.NumPy, training)
	if slices.ContainsFunc(r.Train.Inputs(), func(column []float64) bool { return floats.Min(column) == floats.Max(column) }) {
		s.noted("export.constant", "constant = np.ptp(%s, axis=0) == 0", training)
		s.line("shift[constant], spread[constant] = %s[0, constant], 1", training)
	}
	s.line("X = (X - shift) / spread")
}

func (s *script) splits() bool    { return s.Model.Split != linear.AllTraining }
func (s *script) validates() bool { return s.Design != nil && s.Design.Validation.Len() > 0 }
func (s *script) shuffles() bool  { return s.Method.Shuffle && s.InBatches() }

// data writes the columns and returns the features' variables. The user's names go in comments only,
// quoted so that they hold no line break.
func (s *script) data() []string {
	named := func(variable, name, one string) string {
		comment := "  # " + strconv.Quote(name)
		switch {
		case one != "":
			return comment + " " + s.lang.T("export.counts_as_one", "Label", strconv.Quote(one))
		case s.Source.Table != nil && s.Source.Table.Column(name).Kind == dataset.Date:
			return comment + " " + s.lang.T("export.day_zero", "Day", s.Source.Table.Column(name).Since)
		case name == variable:
			return ""
		}
		return comment
	}
	names := dataset.FeatureNames(len(s.Source.X))
	for j, name := range names {
		s.array(name, s.Source.X[j], named(name, s.Source.Features[j], s.Source.Ones[j]))
	}
	if y := s.Source.Y; s.Softmax() {
		s.list("y = np.array(", len(y), func(i int) string { return literal(y[i]) }, ", dtype=np.int64)"+named("y", s.Source.Target, ""))
		for class, label := range s.Source.Labels {
			if label != strconv.Itoa(class) {
				s.line("# %s", s.lang.T("export.class", "Number", class, "Label", strconv.Quote(label)))
			}
		}
	} else {
		s.array("y", y, named("y", s.Source.Target, s.Source.Positive))
	}
	s.line("")
	return names
}

// ownUnits writes the end of a scaled run's program.
func (s *script) ownUnits() {
	s.line("\n# %s", s.say("export.unscale"))
	if s.torch {
		s.line("params = params.numpy()")
	}
	if s.Model.NoIntercept {
		s.line("print(%q, (params / spread).tolist())", s.say("export.own_weights"))
		return
	}
	s.line("weights = params[1:] / spread")
	s.line("print(%q, [float(params[0] - weights @ shift), *weights.tolist()])", s.say("export.own_units"))
}

// shuffler repeats random.Source.Permutation.
func (s *script) shuffler() {
	s.line(`
def shuffled(count, stream, seed=%d):
    """%s"""
    order, state = list(range(count)), stream * 2**32 + seed
    for i in range(count - 1, 0, -1):
        state = (state + 0x9E3779B97F4A7C15) %% 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 %% 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB %% 2**64
        j = (z ^ z >> 31) %% (i + 1)
        order[i], order[j] = order[j], order[i]
    return np.array(order)

`, s.Method.Seed, s.say("export.shuffled"))
}

func (s *script) split() {
	r := s.Design
	s.noted("export.split", "dealt = shuffled(len(y), stream=%d)", random.SplitStream)
	s.line("train = np.sort(dealt[:%d])", r.Train.Len())
	if s.validates() {
		s.line("validation = np.sort(dealt[%d:%d])", r.Train.Len(), r.Train.Len()+r.Validation.Len())
	}
}

func (s *script) penalty() {
	if s.Model.L2 > 0 {
		s.noted("export.l2", "l2 = %s", literal(s.Model.L2))
	}
}

func (s *script) lossAndGradient() {
	code := s.Model.Loss.NumPy
	penalty := s.ifPenalised(s.ifBiased(" + l2 / 2 * (params[1:] @ params[1:])", " + l2 / 2 * (params @ params)"))
	s.penalty()
	s.define("loss(params, X, y"+s.ifPenalised(", l2=l2")+")", "export.loss."+s.Model.Loss.Name, code.Shared, "return np.mean("+code.Value+")"+penalty)
	s.define("gradient(params, X, y)", "export.gradient", code.Shared)
	slope := code.Slope
	if code.Note != "" {
		s.noted(code.Note, "    error = %s", slope)
		slope = "error"
	}
	s.line("    return X.T @ %s / len(y)%s", slope, s.ifPenalised(s.ifBiased(" + l2 * np.append(0, params[1:])", " + l2 * params")))
	if s.Method.Optimizer.UsesHessian {
		penalty := s.ifPenalised(fmt.Sprintf(" + l2 * np.diag(np.arange(len(params)) >= %d)", s.Model.Intercepts()))
		s.define("hessian(params, X, y)", "export.hessian", code.Shared, "curvature = "+code.Curvature, "return (X.T * curvature) @ X / len(y)"+penalty)
	}
}

func docstring(text string) string { return `"""` + text + `"""` }
