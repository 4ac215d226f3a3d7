package reader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"downhill/internal/dataset"
	"downhill/internal/dataset/datasettest"
	"downhill/internal/store"
)

// lines writes a header and count rows.
func lines(header string, count int, row func(i int) string) string {
	var content strings.Builder
	content.WriteString(header + "\n")
	for i := range count {
		content.WriteString(row(i) + "\n")
	}
	return content.String()
}

func TestAPointThatMayGroupThousandsIsAskedAbout(t *testing.T) {
	for _, content := range []string{"x\ty\n1\t950\n2\t1.200\n3\t1.850\n", "x,y\n1,875\n2,1.213\n", "x y\n1 7\n2 1.200\n"} {
		_, _, err := Read(t.Context(), []byte(content), Options{})
		datasettest.WantRefusal(t, err, "decimal", "dataset.which_decimal")
	}
	for content, want := range map[string]string{
		"x,y\n1,2\n2,1.234\n3,3.456\n":                  "x: 1 2 3; y: 2 1.234 3.456",
		"x,y\n1,950\n2,1.200\n3,0.5\n":                  "x: 1 2 3; y: 950 1.2 0.5",
		"x\ty\n1,5\t950\n2\t1.200\n":                    "x: 1.5 2; y: 950 1200",
		"x,y\n1,0.25\n2,0.3\n3,40%\n4,0.5\n":            "x: 1 2 3 4; y: 0.25 0.3 _ 0.5",
		"x,y\n1,25%\n2,30\n3,40%\n":                     "x: 1 2 3; y: 25 30 40",
		"t,y\n2025-01-05 06:00:00.25,1\n2025-01-05,2\n": "t: 2025-01-05 06:00:00.25 2025-01-05; y: 1 2",
	} {
		if table, _ := mustRead(t, content, Options{}); datasettest.Show(table) != want {
			t.Errorf("%q: got %s", content, datasettest.Show(table))
		}
	}
}

func TestIdentifiersAreStoredOnlyOnRequest(t *testing.T) {
	scattered := func(base int) func(int) int { return func(i int) int { return base + i*i*7919%9973 } }
	withGap := func(i int) int { return i + 1 + i/9 }
	for _, c := range []struct {
		heading string
		value   func(i int) int
		isID    bool
	}{
		{"student_id", scattered(0), true},
		{"Student number", scattered(20210000), true},
		{"Roll No", scattered(10000), true},
		{"phone", scattered(5550000), true},
		{"Номер зачётки", scattered(210000), true},
		{"Телефон мамы", scattered(79120000000), true},
		{"联系电话", scattered(13800000000), true},
		{"学生学号", scattered(100), true},
		{"whatsapp", scattered(4915100000000), true},
		{"Phone (home)", scattered(5550000), true},
		{"phone2", scattered(5550000), true},
		{"studentid", scattered(3030000), true},
		{"student_no", func(i int) int { return 1001 + i*271 }, true},
		{"id", func(i int) int { return i*7919 - 1 }, true},
		{"paid", scattered(20000), false},
		{"income (monthly)", scattered(20000), false},
		{"", func(i int) int { return i - 1 }, false},
		{"row.names", withGap, true},
		{"No.", withGap, true},
		{"", scattered(0), true},
		{"day", withGap, false},
		{"n", func(i int) int { return 10 + 10*i }, false},
		{"class_id", func(i int) int { return i % 3 }, false},
		{"phone hours", scattered(0), false},
		{"student loan", scattered(20000), false},
		{"cost per student", scattered(20000), false},
		{"number of views", scattered(200000), false},
		{"цена", scattered(5000000), false},
		{"timestamp", scattered(1700000000), false},
	} {
		content := lines(c.heading+",x,y", 30, func(i int) string { return fmt.Sprintf("%d,%d.5,%d", c.value(i), i%7, i*i) })
		table, _ := mustRead(t, content, Options{})
		if first := restored(t, table).Columns[0]; (first.Values == nil) != c.isID {
			t.Errorf("%q is stored as %+v", c.heading, first)
		}
		table, _ = mustRead(t, content, Options{Keep: "1"})
		table = restored(t, table)
		if first := table.Columns[0]; first.Values[29] != float64(c.value(29)) || slices.Contains(table.Suggest().Features, first.Name) == c.isID {
			t.Errorf("%q is kept as %+v, with %v", c.heading, first, table.Suggest())
		}
	}
}

func TestRepeatedCodesArePointedOutAndCanBeMissing(t *testing.T) {
	for odd, isCode := range map[string]bool{"-9.99": true, "-1": true, "9999": true, "-200": true, "99.9": true, "-0.4": false, "0": false, "16": false, "40": false} {
		content := lines("level,y", 20, func(i int) string { return fmt.Sprintf("%d.25,%d", i%15, i) }) + odd + ",3\n" + odd + ",4\n"
		_, report := mustRead(t, content, Options{})
		if (len(report.Codes) == 1) != isCode {
			t.Errorf("%s gave %+v", odd, report.Codes)
		}
		if !isCode {
			continue
		}
		datasettest.WantWorded(t, report.Codes[0].Note())
		for missing, want := range map[string]int{report.Codes[0].Items[0]: 2, odd: 2, "2:" + odd: 0} {
			if table, _ := mustRead(t, content, Options{Missing: missing}); table.Columns[0].Missing() != want {
				t.Errorf("missing=%s gave %s", missing, datasettest.Show(table))
			}
		}
	}
}

func TestEveryUsableColumnIsSuggestedAndTheRestExplained(t *testing.T) {
	content := lines("id,note,same,shelf,rare,huge,size,price,set", 30, func(i int) string {
		rare := ""
		if i%3 == 0 {
			rare = fmt.Sprint(i)
		}
		return fmt.Sprintf("%d,note %d,7,%s,%s,%de200,%d,%d,%s", i, i, []string{"low", "mid", "mid", "high"}[i%4], rare, i+1, i%7, i*i, []string{"train", "test"}[i%2])
	})
	table, _ := mustRead(t, content, Options{})
	got := restored(t, table).Suggest()
	if want := "{{[shelf=low shelf=high size] price  false false} [{identifier [id]} {text [note]} {constant [same]} {gaps [rare]} {extreme [huge]} {split [set]}]}"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
	for _, omission := range got.LeftOut {
		datasettest.WantWorded(t, omission.Note())
	}
}

func TestSuggestedTargets(t *testing.T) {
	for header, want := range map[string]string{
		"dose,psa,train":        "psa",
		"X,Y,rain,wind,fire":    "fire",
		"price,x,y,z":           "price",
		"invest,value,year":     "value",
		"'x','y','note'":        "y",
		"x,y,weight":            "y",
		strings.Repeat(",", 26): "AA",
	} {
		content := lines(header, 20, func(i int) string {
			return strings.Repeat(fmt.Sprintf("%d.5,", i*i%11), strings.Count(header, ",")) + fmt.Sprint(i%2)
		})
		if table, _ := mustRead(t, content, Options{}); restored(t, table).Suggest().Target != want {
			t.Errorf("%s: got %v", header, table.Suggest())
		}
	}
}

func TestGapsInManyColumnsLeaveRowsToRunOn(t *testing.T) {
	table, _ := mustRead(t, lines("a,b,c,d,y", 40, func(i int) string {
		cells := slices.Repeat([]string{fmt.Sprint(i * i % 13)}, 5)
		cells[i%4] = ""
		return strings.Join(cells, ",")
	}), Options{})
	if got, err := table.Select(dataset.Choice{}); err != nil || len(got.Y) != 30 || fmt.Sprint(table.Suggest().LeftOut) != "[{gaps [b c d]}]" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTablesStoredWithoutAllFeaturesKeepTheirTen(t *testing.T) {
	table, _ := mustRead(t, lines("shelf,a,b,c,d,e,f,g,h,i,j,k,y", 9, func(i int) string {
		return "pqr"[i%3:i%3+1] + strings.Repeat(fmt.Sprint(",", i*i), 12)
	}), Options{})
	for all, want := range map[bool]string{true: "[shelf=q shelf=r a b c d e f g h i j k]", false: "[a b c d e f g h i j]"} {
		table.AllFeatures = all
		if got, err := restored(t, table).Select(dataset.Choice{}); err != nil || fmt.Sprint(got.Features) != want {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestTypedUnitsMustBeThoseOfTheColumn(t *testing.T) {
	values := []float64{0.1, 950, 3000}
	table := restored(t, &dataset.Table{Rows: 3, Columns: []dataset.Column{
		{Name: "shown", Kind: dataset.Number, Percent: true, Values: values}, {Name: "written", Kind: dataset.Number, Unit: "%", Values: values},
		{Name: "plain", Kind: dataset.Number, Values: []float64{900, 950, 3000}}, {Name: "grams", Kind: dataset.Number, Unit: "g", Values: values},
	}})
	for typed, want := range map[[2]string]float64{{"shown", "25%"}: 0.25, {"shown", "0.25"}: 0.25, {"written", "２５％"}: 25, {"grams", "5 g"}: 5, {"plain", "1.2000"}: 1.2} {
		if got, err := table.Encode(typed[:1], typed[1:]); err != nil || got[0] != want {
			t.Errorf("%v gave %v, %v", typed, got, err)
		}
	}
	for typed, id := range map[[2]string]string{{"plain", "25%"}: "two_ways", {"plain", "1.200"}: "two_ways", {"plain", "1，200"}: "two_ways", {"grams", "5 kg"}: "unit", {"plain", "2 million"}: "unit"} {
		_, err := table.Encode(typed[:1], typed[1:])
		datasettest.WantRefusal(t, err, "value", "data.typed."+id)
	}
}

func TestTablesStoredWithoutAllFeaturesKeepTheirTarget(t *testing.T) {
	for header, want := range map[string][2]string{"a,b,year": {"b", "year"}, "a,b,in_train": {"b", "in_train"}, "x,y,z": {"z", "y"}} {
		table, _ := mustRead(t, lines(header, 12, func(i int) string { return fmt.Sprintf("%d.5,%d,%d", i%5, i*i, i%2) }), Options{})
		fresh := table.Suggest().Target
		table.AllFeatures = false
		if got := [2]string{fresh, restored(t, table).Suggest().Target}; got != want {
			t.Errorf("%s: the targets are %v", header, got)
		}
	}
}

// restored gives a table as it comes back from the store.
func restored(t *testing.T, table *dataset.Table) *dataset.Table {
	t.Helper()
	uploads := store.OpenUploads(t.TempDir(), dataset.MaxBytes)
	id, _, err := uploads.Put(table)
	datasettest.Must(t, err)
	again, err := uploads.Get(id)
	datasettest.Must(t, err)
	return again
}
