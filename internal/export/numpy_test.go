package export

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"testing"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
)

// runner runs many programs in one interpreter, since importing their library takes longer than most of them.
const runner = `
import contextlib, importlib, io, json, sys, traceback, warnings
importlib.import_module(sys.argv[1])
warnings.simplefilter("error")
printed = []
for program in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            exec(program.encode(), {})
        except Exception:
            print(traceback.format_exc())
    printed.append(out.getvalue())
json.dump(printed, sys.stdout)
`

// library is one of the two for which programs are written.
type library struct {
	module string
	write  func(io.Writer, *experiment.Experiment, *i18n.Lang) error
}

var numPy, pyTorch = library{"numpy", Python}, library{"torch", PyTorch}

func (l library) python(t *testing.T) string {
	t.Helper()
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))", l.module).Run() == nil {
			return python
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("python3 with %s is missing", l.module)
	}
	t.Skipf("install python3 with %s to run the exported programs", l.module)
	return ""
}

// printedBy exports the runs, in each language by turns, and returns what the programs print.
func (l library) printedBy(t *testing.T, outcomes []*experiment.Outcome) (printed []string) {
	t.Helper()
	var programs []string
	for i, o := range outcomes {
		programs = append(programs, l.programOf(t, o, i18n.Languages[i%len(i18n.Languages)]))
	}
	input, _ := json.Marshal(programs)
	command := exec.CommandContext(t.Context(), l.python(t), "-c", runner, l.module)
	command.Stdin, command.Stderr = bytes.NewReader(input), t.Output()
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1") // threads only wait for each other on tables this small
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &printed)
	}
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

func (l library) programOf(t *testing.T, o *experiment.Outcome, lang *i18n.Lang) string {
	t.Helper()
	var program bytes.Buffer
	if err := l.write(&program, o.Experiment, lang); err != nil || bytes.Contains(program.Bytes(), []byte(i18n.Missing)) {
		t.Fatalf("%v in\n%s", err, &program)
	}
	return program.String()
}

var awkwardNames = []string{"=1+1", "a\nprint('ran')", "b\rprint('ran')\x00", `""");print('ran')#`, "c;=2+2,@d\t-e", "%s coding: utf-7", "温度"}

// awkwardTable is the one upload that the tests' lab has.
type awkwardTable struct{}

func (awkwardTable) Has(string) bool                 { return true }
func (awkwardTable) MostBytes(string) (int64, error) { return 0, nil }

func (awkwardTable) Get(string) (*dataset.Table, error) {
	table := &dataset.Table{Rows: 3}
	for j, name := range append(awkwardNames, "y\nprint('ran')") {
		table.Columns = append(table.Columns, dataset.Column{Name: name, Kind: dataset.Number, Values: []float64{0.1 * float64(j), 1, -0.5}})
	}
	return table, nil
}

var bench = labtest.New(awkwardTable{})

func run(t *testing.T, queries ...string) (outcomes []*experiment.Outcome) {
	t.Helper()
	for _, query := range queries {
		e, err := bench.OpenQuery(t.Context(), query)
		if err != nil {
			t.Fatal(query, err)
		}
		o, err := e.Run(t.Context())
		if err != nil {
			t.Fatal(query, err)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}
