package web

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"downhill/internal/dataset"
	"downhill/internal/descent"
	"downhill/internal/descent/loss"
	"downhill/internal/descent/optim"
	"downhill/internal/diagnose"
	"downhill/internal/lab/labtest"
	"downhill/internal/model/linear"
	"downhill/internal/random"
)

// everyID serves one table under any id, so that each request can miss every cache.
type everyID struct{ table *dataset.Table }

func (everyID) Has(string) bool                      { return true }
func (everyID) MostBytes(string) (int64, error)      { return 0, nil }
func (u everyID) Get(string) (*dataset.Table, error) { return u.table, nil }

// noisyColumns makes features of mean 0 and deviation 1, and then a target that depends on them.
func noisyColumns(rows, features int, l *loss.Loss) [][]float64 {
	chance, columns := random.New(1, 0), make([][]float64, features+1)
	for range rows {
		target := 0.5 + 1.5*chance.Normal()
		for j := range features {
			x := chance.Normal()
			columns[j], target = append(columns[j], x), target+x/math.Sqrt(float64(features))
		}
		if l.Classifies() {
			target = 0.5 + math.Copysign(0.5, target)
		}
		columns[features] = append(columns[features], target)
	}
	return columns
}

// fastestTurn is the time that other work on the machine disturbs least. NumPy is timed the same way.
func fastestTurn(b *testing.B, turn func()) float64 {
	best := time.Duration(math.MaxInt64)
	for b.Loop() {
		began := time.Now()
		turn()
		best = min(best, time.Since(began))
	}
	return float64(best)
}

// race times a turn, and compares it with the nanoseconds that each rival took.
func race(b *testing.B, name string, rivals map[string]float64, turn func(b *testing.B)) {
	b.Run(name, func(b *testing.B) {
		best := fastestTurn(b, func() { turn(b) })
		b.ReportMetric(best/1e6, "best-ms")
		for rival, took := range rivals {
			b.ReportMetric(took/1e6, rival+"-ms")
			b.ReportMetric(took/best, "x-"+rival)
		}
	})
}

func pythonWith(b *testing.B, modules string) string {
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	if err := exec.Command(python, "-c", "import "+modules).Run(); err != nil {
		b.Skipf("%s cannot import %s: %v", python, modules, err)
	}
	return python
}

// timePython gives the numbers to a program, and reads its best time in nanoseconds and its last loss.
func timePython(b *testing.B, python string, numbers []float64, arguments ...any) (took, lastLoss float64) {
	var input bytes.Buffer
	_ = binary.Write(&input, binary.LittleEndian, numbers) // a buffer takes everything
	loop := exec.Command(python, strings.Fields(fmt.Sprintln(arguments...))...)
	loop.Stdin, loop.Stderr = &input, os.Stderr
	printed, err := loop.Output()
	if _, scanErr := fmt.Sscan(string(printed), &took, &lastLoss); err != nil || scanErr != nil {
		b.Fatal(err, scanErr)
	}
	return took, lastLoss
}

// BenchmarkAgainstNumPy reports how many times faster than NumPy 1,000 steps are: in the engine (preparation,
// optimum and verdict included), in an uncached /api/run call, and in one that diverges or crawls and needs a fix.
// PYTHON names an interpreter that has NumPy.
func BenchmarkAgainstNumPy(b *testing.B) {
	python := pythonWith(b, "numpy")
	for _, size := range [][2]int{{100, 1}, {10_000, 10}, {100_000, 20}} {
		for _, model := range []string{"linear", "logistic"} {
			b.Run(fmt.Sprintf("%s/%dx%d", model, size[0], size[1]), func(b *testing.B) { raceNumPy(b, python, model, size[0], size[1]) })
		}
	}
}

func raceNumPy(b *testing.B, python, model string, rows, features int) {
	const alpha, steps = 0.1, 1000
	scoring, failingAlpha := loss.Squared, 2.2
	if model == "logistic" {
		scoring, failingAlpha = loss.Log, 0.001
	}
	columns := noisyColumns(rows, features, scoring)
	table, query := noisyTable(columns)
	query += "&model=" + model
	numpyTime, numpyLoss := timePython(b, python, slices.Concat(columns...), "testdata/numpy_loop.py", model, rows, alpha, steps)
	rivals := map[string]float64{"numpy": numpyTime}
	race(b, "engine", rivals, func(b *testing.B) {
		problem, err := linear.New(b.Context(), columns[:features], columns[features],
			linear.Model{Loss: scoring, Degree: 1, Scaling: linear.Unscaled, Split: linear.AllTraining})
		if err != nil {
			b.Fatal(err)
		}
		run, err := descent.Descend(b.Context(), problem,
			&descent.Method{Optimizer: optim.Plain, Alpha: alpha, Schedule: optim.Constant, Batch: rows, Steps: steps})
		if err != nil || diagnose.Judge(b.Context(), run).Verdict != diagnose.Converged || math.Abs(run.Losses[steps]/numpyLoss-1) > 1e-10 {
			b.Fatal("the engine and NumPy disagree", err)
		}
	})
	s, requests := &server{lab: labtest.New(everyID{table})}, 0
	call := func(alpha float64, want string) func(b *testing.B) {
		return func(b *testing.B) {
			requests++
			reply := httptest.NewRecorder()
			err := s.apiRun(reply, httptest.NewRequest(http.MethodGet, fmt.Sprintf("/api/run?%s&alpha=%v&data=%d", query, alpha, requests), nil))
			if err != nil || !bytes.Contains(reply.Body.Bytes(), []byte(want)) {
				b.Fatalf("no %s in the reply: %v", want, err)
			}
		}
	}
	race(b, "call", rivals, call(alpha, `"fix":null`))
	race(b, "call-with-fix", rivals, call(failingAlpha, `"fix":{`))
}
