package export

import (
	"fmt"
	"strconv"
	"strings"

	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/model/network"
)

// A PyTorch program takes from torch.optim only what gives the very same steps.
// Any other optimiser is written out as in NumPy, on the gradient that autograd finds.

// stockOptimizers has the class and the arguments, after the rate, of each optimiser that torch.optim has.
var stockOptimizers = map[*optim.Optimizer]struct{ class, arguments string }{
	optim.Plain:    {"SGD", ""},
	optim.Momentum: {"SGD", ", momentum=beta"},
	optim.Nesterov: {"SGD", ", momentum=beta, nesterov=beta > 0"}, // PyTorch refuses Nesterov's method without momentum
	optim.AdaGrad:  {"Adagrad", ""},
	optim.RMSProp:  {"RMSprop", ", alpha=beta2"},
	optim.AdaDelta: {"Adadelta", ", rho=beta2"},
	optim.Adam:     {"Adam", ", betas=(beta, beta2)"},
	optim.AdamW:    {"AdamW", ", betas=(beta, beta2), weight_decay=weight_decay"},
}

var stockSchedules = map[*optim.Schedule]string{
	optim.Exponential: "ExponentialLR(optimizer, gamma=decay)",
	optim.Stairs:      "StepLR(optimizer, step_size=every, gamma=decay)",
	optim.Cosine:      "CosineAnnealingLR(optimizer, T_max=steps)",
}

// torchLosses has each loss of the scores %s.
var torchLosses = map[*loss.Loss]string{
	loss.Squared:  "F.mse_loss(%s, y) / 2",
	loss.Absolute: "F.l1_loss(%s, y)",
	loss.Huber:    "F.huber_loss(%s, y)",
	loss.Log:      "F.binary_cross_entropy_with_logits(%s, y)",
}

func (s *script) usesStockOptimizer() bool {
	_, isStocked := stockOptimizers[s.Method.Optimizer]
	return s.torch && isStocked && !s.Method.InTurn
}

// stockSchedule is empty unless one of PyTorch's schedulers gives every step's rate.
func (s *script) stockSchedule() string {
	if len(s.Method.Earlier) > 0 || s.Method.Warmup > 1 {
		return ""
	}
	return stockSchedules[s.Method.Schedule]
}

func (s *script) torchModel() {
	s.line("X, y = torch.tensor(X), torch.tensor(y)")
	if s.validates() {
		s.line("X_validation, y_validation = torch.tensor(X_validation), torch.tensor(y_validation)")
	}
	layout := s.AsNetwork().Layout
	s.line("\nmodel = nn.Sequential(")
	for layer := 1; layer <= layout.Depth(); layer++ {
		s.line("    nn.Linear(%d, %d%s),", layout.Sizes[layer-1], layout.Sizes[layer], s.ifBiased("", ", bias=False"))
		if layer < layout.Depth() {
			s.line("    %s,", activationCode[s.Network.Activation].module)
		}
	}
	s.line(")")
	s.torchStart(layout)
	s.line("layers = [module for module in model if isinstance(module, nn.Linear)]")
	s.line("parameters = [%s]", s.ifBiased("p for layer in layers for p in (layer.bias, layer.weight)", "layer.weight for layer in layers"))
	s.penalty()
	s.torchLoss()
	if !s.usesStockOptimizer() {
		s.autograd()
	}
}

func (s *script) torchStart(layout network.Layout) {
	s.noted("export.torch.start", "model.load_state_dict({")
	for layer := 1; layer <= layout.Depth(); layer++ {
		var biases, weights []float64
		for unit := range layout.Sizes[layer] {
			bias, own := layout.Unit(s.Method.Start, layer, unit)
			biases, weights = append(biases, bias), append(weights, own...)
		}
		entry := func(name string, values []float64, shape string) {
			module := 2 * (layer - 1) // an activation stands between any two layers
			s.list(fmt.Sprintf(`    "%d.%s": torch.tensor(`, module, name), len(values), func(i int) string { return literal(values[i]) }, ")"+shape+",")
		}
		entry("weight", weights, ".reshape("+strconv.Itoa(layout.Sizes[layer])+", -1)")
		if layout.Biases > 0 {
			entry("bias", biases, "")
		}
	}
	s.line("})")
}

func (s *script) torchLoss() {
	name, value := s.Model.Loss.Name, fmt.Sprintf(torchLosses[s.Model.Loss], "model(X).squeeze(1)")
	if s.Softmax() {
		name, value = "softmax", "F.cross_entropy(model(X), y)"
	}
	s.define(s.callOn("loss", "params", "X, y"+s.ifPenalised(", l2=l2")), "export.loss."+name)
	if !s.usesStockOptimizer() {
		s.line("    nn.utils.vector_to_parameters(params, parameters)")
	}
	s.line("    return %s%s", value, s.ifPenalised(" + l2 / 2 * sum(layer.weight.square().sum() for layer in layers)"))
}

func (s *script) autograd() {
	s.define("slopes(value, **options)", "export.torch.slopes", "return torch.cat([g.flatten() for g in torch.autograd.grad(value, parameters, **options)])")
	s.line("\n\ndef gradient(params, X, y):\n    return slopes(loss(params, X, y))")
	if s.Method.Optimizer.UsesHessian {
		s.define("hessian(params, X, y)", "export.hessian", "return torch.stack([slopes(g, retain_graph=True) for g in slopes(loss(params, X, y), create_graph=True)])")
	}
}

const flatParameters = "params = nn.utils.parameters_to_vector(parameters).detach()"

func (s *script) stockOptimizer() {
	stock, groups := stockOptimizers[s.Method.Optimizer], "model.parameters()"
	if s.Method.Optimizer.Uses("weight_decay") && !s.Model.NoIntercept {
		groups = "groups"
		s.noted("export.torch.groups", `groups = [{"params": [layer.weight for layer in layers]}, {"params": [layer.bias for layer in layers], "weight_decay": 0}]`)
	}
	s.line("optimizer = torch.optim.%s(%s, lr=alpha%s)", stock.class, groups, stock.arguments)
	if schedule := s.stockSchedule(); schedule != "" {
		s.line("scheduler = torch.optim.lr_scheduler.%s", schedule)
	}
}

func (s *script) stockMove() {
	if s.stockSchedule() == "" && s.rate() != "alpha" {
		s.lines("    ", "for group in optimizer.param_groups:", `    group["lr"] = rate`)
	}
	rows := s.pickRows()
	s.line("    optimizer.zero_grad()")
	s.noted("export.torch.backward", "    loss(%s).backward()", rows)
	if s.Method.Clip > 0 {
		s.noted("export.torch.clip", "    length = torch.cat([p.grad.flatten() for p in parameters]).norm()")
		s.lines("    ", "for p in parameters:", "    p.grad *= min(1, clip / length)")
	}
	s.noted("export.move", "    optimizer.step()")
	if s.stockSchedule() != "" {
		s.line("    scheduler.step()")
	}
	s.line("    %s", flatParameters)
}

// onVectors turns NumPy code for the parameters into the program's own kind. The two libraries name these functions alike.
func (s *script) onVectors(code string) string {
	if s.torch {
		return strings.ReplaceAll(code, "np.", "torch.")
	}
	return code
}
