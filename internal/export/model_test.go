package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/dataset"
	"downhill/internal/experiment"
	"downhill/internal/i18n"
	"downhill/internal/lab/labtest"
	"downhill/internal/reader"
)

// sales is exactly 7 + 2·day + 30·(open = yes) − 0.5·price.
type sales struct{}

func (sales) Has(string) bool                 { return true }
func (sales) MostBytes(string) (int64, error) { return 0, nil }

func (sales) Get(string) (*dataset.Table, error) {
	table, _, err := reader.Read(context.Background(), []byte("day,open,price,sold\n2024-03-01,yes,10,32\n2024-03-02,no,4,7\n2024-03-04,yes,20,33\n"+
		"2024-03-07,no,30,4\n2024-03-08,no,2,20\n2024-03-11,yes,8,53\n"), reader.Options{})
	return table, err
}

func TestEveryExportGivesAScaledModelInTheDatasOwnUnits(t *testing.T) {
	e, err := labtest.New(sales{}).OpenQuery(t.Context(), "data=secret&target=sold&features=day&features=open&features=price&scale=standard&alpha=0.5&steps=300")
	if err != nil {
		t.Fatal(err)
	}
	o, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	expect := func(export string, cells []string) {
		t.Helper()
		got := make([]float64, len(cells))
		for j, cell := range cells {
			got[j], _ = strconv.ParseFloat(cell, 64)
		}
		if !floats.EqualApprox(got, []float64{7, 2, 30, -0.5}, 1e-9) {
			t.Errorf("%s has %v", export, cells)
		}
	}

	var file bytes.Buffer
	if err := Model(&file, o, i18n.English); err != nil {
		t.Fatal(err)
	}
	model, _ := csv.NewReader(&file).ReadAll()
	expect("the model", []string{model[1][1], model[2][1], model[3][1], model[4][1]})
	if !strings.Contains(model[2][3], "2024-03-01 as day 0") || !strings.Contains(model[3][3], "“yes” counts as 1") {
		t.Errorf("the notes are %q", model)
	}

	steps := tableOf(t, o)
	expect("the table of steps", steps[301][6:])
	if got := strings.Join(steps[0][5:], " "); got != "w_price own_units_b own_units_w_day own_units_w_open own_units_w_price" {
		t.Error(got)
	}

	program, name := numPy.programOf(t, o, i18n.English), FileName(e, "run", ".csv")
	if !strings.Contains(program, `"day" (in days, with 2024-03-01 as day 0)`) || !strings.Contains(program, `"open" (1 for "yes"`) || strings.Contains(program+name, "secret") {
		t.Errorf("%s:\n%s", name, program)
	}
	_, last, _ := strings.Cut(numPy.printedBy(t, []*experiment.Outcome{o})[0], "own units")
	expect("the program", printedNumber.FindAllString(last, -1))
}

func TestAFilesNameSaysWhichRunItHolds(t *testing.T) {
	for query, want := range map[string]string{
		"optimizer=adam&at=3&pin=alpha%3D1": "run_bowl_alpha-0.3_optimizer-adam.csv",
		"formula=x^2/2&start=1":             "run_formula_alpha-0.1_formula-x_2_2_start-1.csv",
	} {
		if got := FileName(run(t, query)[0].Experiment, "run", ".csv"); got != want {
			t.Errorf("%s: %s", query, got)
		}
	}
}

func TestTheModelsNotesStayTextInASpreadsheet(t *testing.T) {
	for _, lang := range i18n.Languages {
		var file bytes.Buffer
		if err := Model(&file, run(t, awkwardQuery())[0], lang); err != nil {
			t.Fatal(err)
		}
		lines, _ := csv.NewReader(&file).ReadAll()
		for _, line := range lines {
			if text := line[0] + line[3]; strings.ContainsAny(text, ";,\t\r\n") || strings.IndexAny(line[3], "=+-@") == 0 {
				t.Errorf("%q could start a formula", line)
			}
		}
	}
}
