package export

import (
	"strconv"
	"strings"

	"downhill/internal/model/network"
)

// activationCode is each activation of z in NumPy, its slope where its value is h, and its PyTorch module.
var activationCode = map[*network.Activation]struct{ value, slope, module string }{
	network.Tanh:    {"np.tanh(z)", "(1 - h**2)", "nn.Tanh()"},
	network.ReLU:    {"np.maximum(z, 0)", "(h > 0)", "nn.ReLU()"},
	network.Sigmoid: {"1 / (1 + np.exp(-z))", "h * (1 - h)", "nn.Sigmoid()"},
}

// network writes the forward pass, the loss and backpropagation. The parameters stay one list, as the optimisers want them.
func (s *script) network() {
	s.layers()
	s.forward()
	signature, penalty := "loss(params, X, y"+s.ifPenalised(", l2=l2")+")", s.ifPenalised(" + l2 / 2 * np.sum((is_weight * params) ** 2)")
	if s.Softmax() {
		s.define(signature, "export.loss.softmax", "log_p = log_softmax(forward(params, X)[-1])", "return -np.mean(log_p[np.arange(len(y)), y])"+penalty)
	} else {
		s.define(signature, "export.loss."+s.Model.Loss.Name, s.sharedOn("forward(params, X)[-1]"), "return np.mean("+s.Model.Loss.NumPy.Value+")"+penalty)
	}
	s.backward()
	if s.Method.Optimizer.UsesHessian {
		s.softmaxHessian()
	}
}

// sharedOn is the first line of the loss's own code, for the given column of scores.
func (s *script) sharedOn(scores string) string {
	return strings.Replace(s.Model.Loss.NumPy.Shared, "X @ params", scores+"[:, 0]", 1)
}

// ifBiased picks the code for units with biases, or for units without.
func (s *script) ifBiased(with, without string) string {
	if s.Model.NoIntercept {
		return without
	}
	return with
}

// ifPenalised is the code where there is an L2 penalty, and otherwise nothing.
func (s *script) ifPenalised(code string) string {
	if s.Model.L2 > 0 {
		return code
	}
	return ""
}

func (s *script) layers() {
	sizes := s.Network.Sizes
	s.list("\nsizes = ", len(sizes), func(i int) string { return strconv.Itoa(sizes[i]) }, "  # "+s.say("export.sizes"))
	if s.Model.L2 > 0 || s.Method.Optimizer.Uses("weight_decay") {
		s.line("is_weight = np.concatenate([(%s[1] * inputs) * units for inputs, units in zip(sizes, sizes[1:])])", s.ifBiased("[0] + ", ""))
	}
	s.penalty()
	s.define("layers(params)", s.ifBiased("export.layers", "export.layers_no_bias"), "found = []",
		"for inputs, units in zip(sizes, sizes[1:]):",
		"    own, params = np.split(params, [units * "+s.ifBiased("(1 + inputs)", "inputs")+"])",
		"    own = own.reshape(units, -1)",
		"    found.append("+s.ifBiased("(own[:, 0], own[:, 1:])", "own")+")",
		"return found")
}

func (s *script) forward() {
	layer, score := s.ifBiased("b, W", "W"), "values[-1] @ W.T"+s.ifBiased(" + b", "")
	s.define("forward(params, X)", "export.forward", "values = [X]")
	if s.Network.IsDeep() {
		s.lines("    ", "for "+layer+" in layers(params)[:-1]:", "    z = "+score, "    values.append("+activationCode[s.Network.Activation].value+")")
	}
	s.lines("    ", layer+" = layers(params)[-1]", "return [*values, "+score+"]")
	if s.Softmax() {
		s.define("log_softmax(z)", "export.log_softmax", "z = z - z.max(axis=1, keepdims=True)", "return z - np.log(np.exp(z).sum(axis=1, keepdims=True))")
	}
}

func (s *script) backward() {
	s.define("gradient(params, X, y)", "export.backward", "*values, scores = forward(params, X)")
	if s.Softmax() {
		s.noted("export.delta", "    delta = np.exp(log_softmax(scores)) - np.eye(sizes[-1])[y]")
	} else {
		s.line("    %s", s.sharedOn("scores"))
		s.noted("export.delta", "    delta = np.column_stack([%s])", s.Model.Loss.NumPy.Slope)
	}
	sums, penalty := s.ifBiased("np.column_stack([delta.sum(axis=0), delta.T @ h])", "(delta.T @ h)"), s.ifPenalised(" + l2 * is_weight * params")
	if !s.Network.IsDeep() {
		s.lines("    ", "h = values[0]", "return "+sums+".ravel() / len(y)"+penalty)
		return
	}
	s.lines("    ", "sums = []", "for "+s.ifBiased("(_, W)", "W")+", h in zip(reversed(layers(params)), reversed(values)):")
	s.noted("export.sums", "        sums.insert(0, %s.ravel())", sums)
	s.line("        if h is not X:")
	s.noted("export.pass_back", "            delta = (delta @ W) * %s", activationCode[s.Network.Activation].slope)
	s.line("    return np.concatenate(sums) / len(y)%s", penalty)
}

// softmaxHessian is for a network with no hidden layer, the only one that Newton's method takes.
func (s *script) softmaxHessian() {
	s.define("hessian(params, X, y)", "export.hessian",
		"p = np.exp(log_softmax(forward(params, X)[-1]))",
		"curvature = p[:, :, None] * (np.eye(sizes[-1]) - p[:, None, :])",
		"inputs = "+s.ifBiased("np.column_stack([np.ones(len(y)), X])", "X"),
		`H = np.einsum("ikl,ia,ib->kalb", curvature, inputs, inputs)`,
		"return H.reshape(len(params), -1) / len(y)"+s.ifPenalised(" + l2 * np.diag(is_weight)"))
}

// learnt ends a network's program with its parameters, which are too many to print at every step.
func (s *script) learnt() {
	layers, layer := "layers(params)", s.ifBiased("(b, W)", "W")
	if s.torch {
		layers = "trained"
		s.line("\ntrained = [%s for layer in layers]", s.ifBiased("(layer.bias.detach().numpy(), layer.weight.detach().numpy())", "layer.weight.detach().numpy()"))
	} else {
		s.line("")
	}
	s.line("for number, %s in enumerate(%s, 1):", layer, layers)
	s.line(`    print(f"layer {number}: %sW={W.tolist()}")`, s.ifBiased("b={b.tolist()} ", ""))
	if s.Scaled() {
		s.line("\n# %s", s.say("export.unscale"))
		s.line("%s = %s[0]", s.ifBiased("b, W", "W"), layers)
		s.line(`print(%q, f"%sW={(W / spread).tolist()}")`, s.say("export.own_layer"), s.ifBiased("b={(b - W / spread @ shift).tolist()} ", ""))
	}
}
