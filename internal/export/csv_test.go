package export

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/experiment"
)

func tableOf(t *testing.T, o *experiment.Outcome) [][]string {
	t.Helper()
	var file bytes.Buffer
	if err := CSV(&file, o); err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(&file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestCSVIsExactAtEveryStep(t *testing.T) {
	o := run(t, points+values+"&degree=2&split=70,30&alpha=0.01&steps=2500")[0]
	lines := tableOf(t, o)
	if got, want := strings.Join(lines[0], ","), "step,loss,b,w_x1,w_x2,w_x1^2,w_x1*x2,w_x2^2,validation_loss"; got != want || len(lines) != 2502 {
		t.Fatalf("%d lines under %s", len(lines), got)
	}
	for step, line := range lines[1:] {
		want := slices.Concat([]float64{float64(step), o.Run.Losses[step]}, o.Run.Params(step), o.Run.Validation[step:step+1])
		for j, cell := range line {
			if got, _ := strconv.ParseFloat(cell, 64); got != want[j] {
				t.Fatalf("step %d is %v, want %v", step, line, want)
			}
		}
	}
}

func TestCSVNamesASurfacesVariables(t *testing.T) {
	if got := tableOf(t, run(t, "surface=parabola&steps=1&start=1")[0]); !slices.Equal(slices.Concat(got...), strings.Fields("step loss x 0 1 1 1 0.6400000000000001 0.8")) {
		t.Error(got)
	}
}

func TestColumnNamesStayTextInASpreadsheet(t *testing.T) {
	for _, cell := range tableOf(t, run(t, awkwardQuery())[0])[0][3:] {
		if !strings.HasPrefix(cell, "w_") || strings.ContainsAny(cell, ";,\t\r\n") {
			t.Errorf("%q could start a formula", cell)
		}
	}
}
