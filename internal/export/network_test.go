package export

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/model/network"
)

const classes = "y=2,0,1,1,0,2,0,1,1,2,1,0,0,2&model=softmax"

// networkQueries gives each optimiser each kind of output and each activation, with the other settings by chance.
func networkQueries() (queries []string) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(options ...string) string { return "&" + options[random.IntN(len(options))] }
	tables := []string{points + classes}
	for _, l := range loss.All {
		tables = append(tables, tableFor(l))
	}
	others := func(optimizer *optim.Optimizer) string {
		query := "&steps=12&alpha=0.03&decay=0.9&every=5&beta=0.8&optimizer=" + optimizer.Name + "&schedule=" + optim.Schedules[random.IntN(len(optim.Schedules))].Name +
			pick("", "beta2=0.9") + pick("", "clip=0.2") + pick("", "", "warmup=9") + pick("", "weight_decay=0.5") + pick("", "scale=standard", "scale=minmax") +
			pick("", "degree=2") + pick("", "", "intercept=0") + pick("", "split=60,20,20", "split=75,0,25") + pick("", "seed=7") + pick("", "", "alpha_until=5:0.01")
		if optimizer.NeedsAllRows() {
			return query + pick("", "l2=0.1")
		}
		return query + pick("", "l2=0.1") + pick("", "batch=1", "batch=5") + pick("", "shuffle=1")
	}
	for _, optimizer := range optim.Optimizers {
		queries = append(queries, points+classes+others(optimizer)+"&start=random", points+classes+others(optimizer)+"&start=random")
		for _, table := range tables {
			for _, activation := range network.Activations {
				if optimizer != optim.Newton {
					queries = append(queries, table+others(optimizer)+"&activation="+activation.Name+"&hidden="+pick("3", "4,3", "5,4,3,4,3,4")[1:])
				}
			}
		}
	}
	return append(queries, "x=0.1,0.1,0.1&x=1,2,4&y=1,2,3&scale=standard&hidden=1&steps=5", "x=1&y=2&hidden=2&steps=0&schedule=cosine",
		points+values+"&hidden=3&alpha=50&steps=1000", points+values+"&hidden=3&alpha=0.1&steps=1000&stop_param_change=0.01",
		points+classes+"&hidden=3&alpha=0.3&steps=1000&batch=5&stop_loss_change=0.01", awkwardQuery()+"&hidden=2")
}

func TestNetworksMatchTheEngine(t *testing.T) { numPy.matchEngine(t, 12, run(t, networkQueries()...)) }

// PyTorch takes seconds to import, so all of its programs share one test.
func TestPyTorchProgramsMatchTheEngine(t *testing.T) {
	queries := append(networkQueries(), points+values+"&optimizer=nesterov&beta=0&steps=5", awkwardQuery(),
		"data=ten-points&alpha=0.1&steps=5000", "data=ten-points&alpha=0.005&steps=9000&stop_param_change=0.001&update=in-turn")
	for i, query := range regressionQueries() {
		if i%3 == 0 || strings.Contains(query, "in-turn") {
			queries = append(queries, query)
		}
	}
	pyTorch.matchEngine(t, 12, run(t, queries...))
}

func TestPyTorchProgramsUseItsOwnParts(t *testing.T) {
	program := pyTorch.programOf(t, run(t, points+classes+"&hidden=4&activation=relu&optimizer=adam&schedule=cosine")[0], i18n.English)
	for _, part := range []string{"nn.Linear(2, 4),\n    nn.ReLU(),\n    nn.Linear(4, 3)", "F.cross_entropy(", "torch.optim.Adam(", "CosineAnnealingLR(", ".backward()"} {
		if !strings.Contains(program, part) {
			t.Errorf("%q is not in\n%s", part, program)
		}
	}
	if unneeded := regexp.MustCompile(`squares|gradient\(|batch|l2|spread`).FindString(program); unneeded != "" {
		t.Errorf("%q is in\n%s", unneeded, program)
	}
}

func TestANetworksColumnsAreNamedByTheirUnits(t *testing.T) {
	for query, want := range map[string]string{
		points + values + "&hidden=1,1":       "step,loss,b_h1,w_h1_x1,w_h1_x2,b_h2,w_h2_h1,b_z,w_z_h2",
		points + classes + "&intercept=0":     "step,loss,w_A_x1,w_A_x2,w_B_x1,w_B_x2,w_C_x1,w_C_x2",
		"x=1,2&y=1,2&hidden=1&scale=standard": "step,loss,b_h1,w_h1_x,b_z,w_z_h1,own_units_b_h1,own_units_w_h1_x,own_units_b_z,own_units_w_z_h1",
	} {
		var table bytes.Buffer
		if err := CSV(&table, run(t, query+"&steps=1")[0]); err != nil || !strings.HasPrefix(table.String(), want+"\n") {
			t.Errorf("%s: %v in\n%s", query, err, &table)
		}
	}
}

func TestANetworksModelFile(t *testing.T) {
	var file bytes.Buffer
	o := run(t, "x=10,30&y=0,1&scale=standard&hidden=1&start=1,2,3,4&steps=0")[0]
	want := "parameter,own_units,scaled,note\n" +
		"b_h1,-3,1,Each hidden unit h is tanh of its bias plus each weight times its input. The output z is such a sum too  and predicts “y”.\n" +
		"w_h1_x,0.2,2,\nb_z,3,3,\nw_z_h1,4,4,\n"
	if err := Model(&file, o, i18n.English); err != nil || file.String() != want {
		t.Errorf("%s: %v in\n%s", experiment.Encode(o.Query), err, &file)
	}
}
