package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"downhill/internal/random"
)

// classesFile has 90 rows in three clusters, sorted by class. In its row, C is the class's name and M a measurement.
func classesFile(header, row string, name func(row int) string) string {
	chance, lines := random.New(1, 0), []string{header}
	for i := range 90 {
		cells := strings.Split(row, ",")
		for j, kind := range cells {
			if cells[j] = name(i); kind == "M" {
				cells[j] = fmt.Sprintf("%.2f", float64(j+1)*(float64((i/30+j)%3)+0.5*chance.Normal()))
			}
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n")
}

func TestThreeClassesAreOfferedSoftmaxAndLearnt(t *testing.T) {
	words := func(row int) string { return []string{"oak", "ash", "elm"}[row/30] }
	codes := func(row int) string { return fmt.Sprint(1 + row/30) }
	uneven := func(row int) string { return fmt.Sprint(1 + min(1, row/30) + row/85) }
	a := newDataApp(t, t.TempDir(), 1e7)
	for _, c := range []struct {
		header, row string
		name        func(int) string
		want        string
	}{
		{"a,b,tree", "M,M,C", words, "tree softmax"},
		{"a,b,tree", "M,M,C", codes, "tree softmax"},
		{"a,b,target", "M,M,C", uneven, "target softmax"},
		{"", "M,M,C", codes, "C softmax"},
		{"species,a,b", "C,M,M", words, "species softmax"},
		{"", "C,M,M,M,M,M,M", codes, "A softmax"},
		{"a,b,class", "M,M,C", func(row int) string { return fmt.Sprint(10 * (row / 30)) }, "class softmax"},
		{"a,b,rooms", "M,M,C", codes, "rooms linear"},
		{"a,b,visits", "M,M,C", func(row int) string { return fmt.Sprint(row * row * row / 150_000) }, "visits linear"},
		{"region,area,cost", "C,M,M", words, "cost linear"},
		{"species,length,price", "C,M,M", words, "price linear"},
	} {
		file := classesFile(c.header, c.row, c.name)
		s := a.upload("", file).Suggestion
		if got := s.Target + " " + s.Model; got != c.want {
			t.Errorf("%q with %s is offered %s, want %s", c.header, c.name(89), got, c.want)
		} else if s.Model == "softmax" {
			first := a.post("/lab/upload?"+url.Values{"target": {s.Target}, "features": s.Features, "model": {s.Model}}.Encode(), file).Query
			if verdict := a.get("/api/run?" + first).Verdict; verdict != "converged" && verdict != "no-minimum" {
				t.Errorf("%s is %s", first, verdict)
			}
		}
	}
}

func TestALinkWithoutATargetPredictsWhatSuitsItsModel(t *testing.T) {
	a := newDataApp(t, t.TempDir(), 1e7)
	for _, c := range []struct{ header, row, last string }{{"species,a,b", "C,M,M", "b"}, {"k,a,b,c,d,e,f", "C,M,M,M,M,M,M", "f"}} {
		first, _, _ := strings.Cut(c.header, ",")
		link := "/lab/model?steps=0&data=" + a.upload("", classesFile(c.header, c.row, func(row int) string { return fmt.Sprint(1 + row/30) })).ID
		for model, target := range map[string]string{"linear": c.last, "softmax": first} {
			if got := a.get(link + "&model=" + model).HTML; !strings.Contains(got, "“"+target+"”") {
				t.Errorf("%s, %s: does not predict %s: %s", c.header, model, target, got)
			}
		}
	}
}
