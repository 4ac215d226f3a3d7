package reader

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"downhill/internal/dataset"
	"downhill/internal/dataset/datasettest"
	"downhill/internal/i18n"
)

func mustRead(t *testing.T, content string, options Options) (*dataset.Table, *Report) {
	t.Helper()
	table, report, err := Read(t.Context(), []byte(content), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, note := range report.Notes {
		datasettest.WantWorded(t, note)
	}
	return table, report
}

func encoded(t *testing.T, name, text string) string {
	t.Helper()
	found, _ := htmlindex.Get(name)
	content, err := found.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

const (
	flats      = "area,rent\n41.5,1200\n60,1750.5\n72.25,2100\n"
	flatsRead  = "area: 41.5 60 72.25; rent: 1200 1750.5 2100"
	flatsBare  = "A: 41.5 60 72.25; B: 1200 1750.5 2100"
	flatsRows  = "41.5,1200\n60,1750.5\n72.25,2100\n"
	flatsNamed = "area,rent\n"
)

func TestFilesAsPeopleSaveThemReadLikeTheCleanOne(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(flats) }
	for name, content := range map[string]string{
		"clean":                  flats,
		"CRLF":                   with("\n", "\r\n"),
		"CR":                     with("\n", "\r"),
		"CR CR LF":               with("\n", "\r\r\n"),
		"no last line end":       strings.TrimSpace(flats),
		"UTF-8 mark":             "\uFEFF" + flats,
		"UTF-16 LE":              encoded(t, "utf-16le", "\uFEFF"+with(",", "\t")),
		"UTF-16 BE":              encoded(t, "utf-16be", "\uFEFF"+flats),
		"semicolons":             with(",", ";"),
		"tabs":                   with(",", "\t"),
		"doubled tabs":           with("60,", "60\t\t", ",", "\t"),
		"wide commas":            with(",", "，"),
		"aligned":                " area     rent\n 41.5     1200 \n   60   1750.5\n72.25     2100\n",
		"single spaces":          with(",", " "),
		"space after comma":      with(",", ", "),
		"Markdown":               "| area | rent |\n|---|--:|\n| 41.5 | 1200 |\n| 60 | 1750.5 |\n| 72.25 | 2100 |\n",
		"code fence":             "```csv\n" + flats + "```\n",
		"sep line":               "sep=;\n" + with(",", ";"),
		"odd sep line":           "sep=:\n" + with(",", ":"),
		"all quoted":             `"` + strings.TrimSuffix(with(",", `","`, "\n", "\"\n\""), `"`),
		"space after quote":      with("60,", `"60" ,`, "2100", `"2100" `),
		"decimal commas":         with(",", ";", ".", ","),
		"tabs, decimal commas":   with(",", "\t", ".", ","),
		"spaces, decimal commas": with(",", "  ", ".", ","),
		"quoted decimal commas":  flatsNamed + "\"41,5\",1200\n60,\"1750,5\"\n\"72,25\",2100\n",
		"both marks":             "area;rent\n41,5;1200\n60;1750.5\n72.25;2100\n",
		"thousands commas":       flatsNamed + "41.5,\"1,200\"\n60,\"1,750.5\"\n72.25,\"2,100\"\n",
		"thousands points":       "area;rent\n41,5;1.200\n60;1.750,5\n72,25;2.100\n",
		"roubles":                "area;rent\n41,5;1\u00A0200 ₽\n60;1\u00A0750,50 ₽\n72,25;2\u00A0100 ₽\n",
		"percent and units":      flatsNamed + "41.5%,1200 bhp\n60%,1750.5 bhp\n72.25 %,2100 bhp\n",
		"exponents":              flatsNamed + "4.15e1,1.2E+03\n6e1,17505e-1\n7.225000000000000000e+01,2.1e3\n",
		"title":                  "Rents in May\n\n" + flats,
		"title with a comma":     "Rents, May\n" + flats,
		"padded title":           "Rents,\n,\n" + flats,
		"title with a quote":     "\"Best\" flats\n" + flats,
		"export details":         "Exported,2024-05-01\nRows,3\n\n" + flats,
		"comments":               "# rents, by area\n" + with("60,", "# 50,1400\n60,"),
		"NumPy header":           "# " + with(",", " "),
		"NumPy comma header":     "# " + flats,
		"blank rows":             with("\n", "\n\n") + ",\n  \n",
		"trailing separators":    with("\n", ",,\n"),
		"some trailing":          flatsNamed + strings.ReplaceAll(flatsRows, "\n", ",\n"),
		"empty first column":     ",area,rent\n,41.5,1200\n,60,1750.5\n,72.25,2100\n",
		"units row":              flatsNamed + "m2,EUR\n" + flatsRows,
		"dashes for units":       flatsNamed + "-,-\n" + flatsRows,
		"group row":              "Flat,Flat\n" + flats,
		"repeated header":        with("60,", flatsNamed+"60,"),
		"total":                  flats + "Total,5050.5\n",
		"Russian total":          flats + "Итого:,5050.5\n",
		"average":                flats + "Average rent,1683.5\n",
		"unlabelled total":       flats + ",5050.5\n",
		"footer":                 flats + "\nSource: our survey, 2024\n",
		"long row":               with("60,", "50,1,400\n60,"),
		"cut-off row":            flats + "80",
		"second table":           flats + "\nfloor,lifts\n3,1\n9,2\n",
	} {
		t.Run(name, func(t *testing.T) {
			if table, _ := mustRead(t, content, Options{}); datasettest.Show(table) != flatsRead {
				t.Errorf("got %s", datasettest.Show(table))
			}
		})
	}
}

func TestKindsOfTable(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"no header":              {flatsRows, flatsBare},
		"title, no header":       {"Rents\n\n" + flatsRows, flatsBare},
		"labels, no header":      {"1.5,ash\n2,fir\n3,ash\n", "A: 1.5 2 3; B: ash fir ash"},
		"gap in the first row":   {"?,ash\n2,fir\n3,ash\n", "A: _ 2 3; B: ash fir ash"},
		"word in the first row":  {"about 1,2.5\n2,3.5\n3,4\n", "A: _ 2 3; B: 2.5 3.5 4"},
		"a number and a word":    {"x,y\n1,0\n2,>0\n3,0\n4,>0\n5,0\n", "x: 1 2 3 4 5; y: 0 >0 0 >0 0"},
		"only labels":            {"cap,eat\nx,e\nb,p\nx,p\n", "cap: x b x; eat: e p p"},
		"only labels, no header": {"x,e\nb,p\nx,p\nb,e\n", "A: x b x b; B: e p p e"},
		"one row":                {"x,y\n1,2\n", "x: 1; y: 2"},
		"1 + 2 = 3":              {"x,y\n1,2\n2,4\n3,6\n6,12\n", "x: 1 2 3 6; y: 2 4 6 12"},
		"starts with 0,1":        {"0,1\n0.5,2.5\n1,4\n", "A: 0 0.5 1; B: 1 2.5 4"},
		"pandas' numbered names": {",0,1\n0,1.5,2\n1,2.5,3\n", "A: 0 1; 0: 1.5 2.5; 1: 2 3"},
		"years as names":         {"town,2023,2024\nOslo,5,6\nRome,7,8\n", "town: ~; 2023: 5 7; 2024: 6 8"},
		"R's write.csv":          {"\"\",\"x\",\"y\"\n\"1\",2,NA\n\"2\",3,5\n", "A: 1 2; x: 2 3; y: _ 5"},
		"R's write.table":        {"\"x\" \"y\"\n\"Fiat 128\" 2 4\n\"Volvo\" 3 5\n", "A: ~; x: 2 3; y: 4 5"},
		"printed data frame":     {"   x  y\n0  2  4\n1  3  5\n", "A: 0 1; x: 2 3; y: 4 5"},
		"spaces, then a tab":     {"18.0   8\t\"old red car\"\n15.5   6\t\"van\"\n16.0   4\t\"new van\"\n", "A: 18 15.5 16; B: 8 6 4; C: ~"},
		"aligned, with spaces":   {"floor area   town\n41.5   New York\n60     Oslo\n72     Oslo\n", "floor area: 41.5 60 72; town: New York Oslo Oslo"},
		"repeated names":         {" x ,x,,x (2)\n1,2,3,4\n", "x: 1; x (2): 2; C: 3; x (2) (2): 4"},
		"markup in names":        {"<b>,=1+1\n1,2\n", "<b>: 1; =1+1: 2"},
		"comma in a name":        {"Вес, кг;Рост, м\n60,5;1,7\n70,5;1,8\n", "Вес, кг: 60.5 70.5; Рост, м: 1.7 1.8"},
		"semicolons in a cell":   {"x,tags,y\n1,a;b,2\n3,c;d,4\n", "x: 1 3; tags: ~; y: 2 4"},
		"# as a name":            {"#,x,y\n1,5,6\n2,7,8\n", "#: 1 2; x: 5 7; y: 6 8"},
		"# in every row":         {"tint,x,y\n#f00,5,6\n#0f0,7,8\n", "tint: ~; x: 5 7; y: 6 8"},
		"quotes in cells":        {"note,x,y\n\"a, \"\"b\"\"\nc\",1,2\n5\" nail,3,4\n", "note: ~; x: 1 3; y: 2 4"},
		"unclosed quote":         {"x,y,note\n1,2,\"oh\n3,4,so\n5,6,\"ah\"\n", "x: 1 3 5; y: 2 4 6; note: ~"},
		"missing values":         {"x,y\n1,\n2,NA\n3,?\n#N/A,4\n5,-\n6,7\n", "x: 1 2 3 _ 5 6; y: _ _ _ 4 _ 7"},
		"empty last cells":       {"x,y,z\n1,2\n3,4\n5,6,7\n8,9\n", "x: 1 3 5 8; y: 2 4 6 9; z: _ _ 7 _"},
		"a stray word":           {"x,y\n1,2\n3,about 4\n5,6\n7,8\n", "x: 1 3 5 7; y: 2 _ 6 8"},
		"mixed units":            {"x,y\n1,5 kg\n2,300 g\n3,6 kg\n4,200 g\n", "x: 1 2 3 4; y: ~"},
		"a multiplier":           {"x,y\n1,500\n2,1.2 million\n3,600\n", "x: 1 2 3; y: 500 _ 600"},
		"negatives":              {"x,y\n−1,(2.5)\n3-,-$4\n", "x: -1 -3; y: -2.5 -4"},
		"labels in any case":     {"x,y\n1,Да\n2,нет\n3,ДА \n", "x: 1 2 3; y: Да нет Да"},
		"labels spelt otherwise": {"x,y\n1,oak\n2,elm\n3,oak.\n4,ｅｌｍ\n", "x: 1 2 3 4; y: oak elm oak elm"},
		"two rows, yes and no":   {"x,y\n1,是\n2,否\n", "x: 1 2; y: 是 否"},
		"two rows, two names":    {"who,x,y\nAnn,1,2\nBob,3,4\n", "who: ~; x: 1 3; y: 2 4"},
		"names that repeat":      {"Full name,x\nAnn,1\nBob,2\nAnn,3\nBob,4\n", "Full name: ~; x: 1 2 3 4"},
		"Total as a category":    {"who,x\nmen,1\ntotal,4\nmen,2\ntotal,5\n", "who: men total men total; x: 1 4 2 5"},
		"three decimals":         {"x,y\n1.234,2.345\n3.456,4.567\n", "x: 1.234 3.456; y: 2.345 4.567"},
		"mark from a neighbour":  {"x;y\n1,234;0,5\n3,456;2\n", "x: 1.234 3.456; y: 0.5 2"},
		"dollars":                {"x,y\n1,\"$1,234\"\n2,\"$2,500\"\n", "x: 1 2; y: 1234 2500"},
		"day first":              {"d,y\n03/04/2025,1\n13/04/2025,2\n", "d: 2025-04-03 2025-04-13; y: 1 2"},
		"month first":            {"d,y\n3/4/25,1\n4/13/25,2\n", "d: 2025-03-04 2025-04-13; y: 1 2"},
		"dotted dates":           {"d;y\n03.04.2025;1\n05.04.2025;2\n", "d: 2025-04-03 2025-04-05; y: 1 2"},
		"order from a neighbour": {"a,b\n03/04/2025,04/13/2025\n", "a: 2025-03-04; b: 2025-04-13"},
		"months":                 {"a,b\n2024-12,09.2024\n2025-01,10.2024\n", "a: 2024-12-01 2025-01-01; b: 2024-09-01 2024-10-01"},
		"spelled dates":          {"d;y\nJan 5, 2025;1\n6 января 2025 г.;2\n2025年1月7日;3\n08-Jan-25;4\n", "d: 2025-01-05 2025-01-06 2025-01-07 2025-01-08; y: 1 2 3 4"},
		"times":                  {"d,y\n2025-01-05T06:00:00+03:00,1\n2025/1/5 6:30 PM,2\n", "d: 2025-01-05 03:00:00 2025-01-05 18:30:00; y: 1 2"},
	} {
		t.Run(name, func(t *testing.T) {
			if table, _ := mustRead(t, c.content, Options{}); datasettest.Show(table) != c.want {
				t.Errorf("got  %s\nwant %s", datasettest.Show(table), c.want)
			}
		})
	}
}

func TestDatesCountDaysFromTheEarliest(t *testing.T) {
	table, _ := mustRead(t, "d,y\n2024-03-01,1\n2024-02-28,2\n2024-02-28 12:00,3\n", Options{})
	if c := table.Columns[0]; c.Kind != dataset.Date || c.Since != "2024-02-28" || !slices.Equal(c.Values, []float64{2, 0, 0.5}) {
		t.Errorf("got %+v", c)
	}
}

func TestOptionsOverride(t *testing.T) {
	for _, c := range []struct {
		content string
		options Options
		want    string
	}{
		{"7,9\n1,2\n", Options{Header: "yes"}, "7: 1; 9: 2"},
		{"x,y\np,a\np,a\n", Options{Header: "no"}, "A: x p p; B: y a a"},
		{"1;2,3\n4;5,6\n", Options{Separator: "comma"}, "A: ~; B: 3 6"},
		{"x,y\n1.234,1\n2.500,2\n", Options{Decimal: "comma"}, "x: 1234 2500; y: 1 2"},
		{"\uFEFFя,y\n1,2\n", Options{Encoding: "gbk"}, "я: 1; y: 2"},
	} {
		if table, _ := mustRead(t, c.content, c.options); datasettest.Show(table) != c.want {
			t.Errorf("%+v: got %s", c.options, datasettest.Show(table))
		}
	}
}

func TestAmbiguitiesAreAskedAndAnswered(t *testing.T) {
	for _, c := range []struct {
		content, field, id string
		options            Options
		sample, want       string
	}{
		{encoded(t, "windows-1251", "Май\nвес;рост\n1;2\n"), "encoding", "which_encoding", Options{Encoding: "windows-1251"}, "вес;рост", "вес: 1; рост: 2"},
		{encoded(t, "gbk", "面积,价格\n1,2\n"), "encoding", "which_encoding", Options{Encoding: "gbk"}, "面积,价格", "面积: 1; 价格: 2"},
		{encoded(t, "big5", "面積,價格\n1,2\n"), "encoding", "which_encoding", Options{Encoding: "big5"}, "面積,價格", "面積: 1; 價格: 2"},
		{encoded(t, "windows-1252", "x,y\n1,2€\n"), "encoding", "which_encoding", Options{Encoding: "windows-1252"}, "1,2€", "x: 1; y: 2"},
		{"x,y\n1,\"1,234\"\n2,\"2,500\"\n", "decimal", "which_decimal", Options{Decimal: "point"}, "1234", "x: 1 2; y: 1234 2500"},
		{"x\ty\n1\t1,234\n2\t2,500\n", "decimal", "which_decimal", Options{Decimal: "comma"}, "1.234", "x: 1 2; y: 1.234 2.5"},
		{"x;y\n1;950\n2;1.200\n", "decimal", "which_decimal", Options{Decimal: "comma"}, "1200", "x: 1 2; y: 950 1200"},
		{"d,y\n03/04/2025,1\n", "dates", "which_dates", Options{Dates: "dmy"}, "2025-04-03", "d: 2025-04-03; y: 1"},
		{"d,y\n03/04/2025,1\n", "dates", "which_dates", Options{Dates: "mdy"}, "2025-03-04", "d: 2025-03-04; y: 1"},
		{"d,y\n25-04-13,1\n", "dates", "which_dates", Options{Dates: "ymd"}, "2025-04-13", "d: 2025-04-13; y: 1"},
		{"x,y\n1,5,2,5\n3,5,4,5\n", "header", "short_header", Options{Header: "no"}, "1 | 5 | 2 | 5", "A: 1 3; B: 5 5; C: 2 4; D: 5 5"},
	} {
		t.Run(c.field, func(t *testing.T) {
			_, _, err := Read(t.Context(), []byte(c.content), Options{})
			datasettest.WantRefusal(t, err, c.field, "dataset."+c.id)
			ambiguity, _ := errors.AsType[*Ambiguity](err)
			value := c.options.Encoding + c.options.Decimal + c.options.Dates + c.options.Header
			i := slices.IndexFunc(ambiguity.Answers, func(a Answer) bool { return a.Value == value })
			if i < 0 || ambiguity.Answers[i].Sample != c.sample {
				t.Fatalf("answers: %+v", ambiguity.Answers)
			}
			datasettest.WantWorded(t, ambiguity.Answers[i].Label)
			if table, _ := mustRead(t, c.content, c.options); datasettest.Show(table) != c.want {
				t.Errorf("got %s", datasettest.Show(table))
			}
		})
	}
}

func TestReadersOwnCodePageComesFirst(t *testing.T) {
	_, _, err := Read(t.Context(), []byte("x,\xE9\n1,2\n"), Options{})
	ambiguity, _ := errors.AsType[*Ambiguity](err)
	for code, want := range map[string]string{"en": "windows-1252", "ru": "windows-1251", "zh": "gbk"} {
		if got := ambiguity.AnswersFor(i18n.ByCode(code)); len(got) != 4 || got[0].Value != want {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		content   string
		options   Options
		field, id string
	}{
		{"", Options{}, "file", "empty"},
		{" \n\n# nothing\n", Options{}, "file", "empty"},
		{"x,y\n", Options{}, "file", "no_rows"},
		{"x\n1\n2\n", Options{}, "file", "one_column"},
		{"x,\n1,\n2,\n", Options{}, "file", "one_column"},
		{"who,where\nAnn,Oslo\nBob,Rome\n", Options{}, "file", "only_text"},
		{"\x89PNG\r\n\x1A\n\x00\x00\x00\rIHDR\x00\x00", Options{}, "file", "not_a_table"},
		{"1 2 3 4\n5 6\n7 8 9 1\n2 3\n", Options{}, "file", "ragged"},
		{"%PDF-1.7\n1 0 obj\n", Options{}, "file", "not_a_table"},
		{"[\n {\"x\": 1, \"y\": 2}\n]", Options{}, "file", "not_a_table"},
		{"<!DOCTYPE html>\n<p>1,2", Options{}, "file", "not_a_table"},
		{"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", Options{}, "file", "old_workbook"},
		{"PK\x03\x04cut short", Options{}, "file", "not_a_workbook"},
		{flats, Options{Encoding: "klingon"}, "encoding", "unknown_encoding"},
		{"x,\xFF\n1,2\n", Options{Encoding: "gbk"}, "encoding", "which_encoding"},
		{flats, Options{Dates: "soon"}, "dates", "bad_option"},
		{strings.Repeat(" ", dataset.MaxBytes+1), Options{}, "file", "too_large"},
		{strings.Repeat("1,2\n", dataset.MaxRows+1), Options{}, "file", "too_many_rows"},
		{strings.Repeat("1,2\n", 2*dataset.MaxRows), Options{}, "file", "too_many_rows"},
		{strings.Repeat("1,", dataset.MaxColumns) + "1\n", Options{}, "file", "too_many_columns"},
		{flats + strings.Repeat(",", 2*maxRecord), Options{}, "file", "long_line"},
	} {
		t.Run(c.id, func(t *testing.T) {
			_, _, err := Read(t.Context(), []byte(c.content), c.options)
			datasettest.WantRefusal(t, err, c.field, "dataset."+c.id)
		})
	}
}

func TestTablesAtTheLimitsAreRead(t *testing.T) {
	long, _ := mustRead(t, "x,y\n"+strings.Repeat("1,2\n", dataset.MaxRows), Options{})
	wide, _ := mustRead(t, strings.Repeat(strings.Repeat("1,", dataset.MaxColumns)+"\n", 2), Options{})
	if long.Rows != dataset.MaxRows || len(wide.Columns) != dataset.MaxColumns {
		t.Errorf("got %d rows, %d columns", long.Rows, len(wide.Columns))
	}
}

func TestReportNamesLines(t *testing.T) {
	_, report := mustRead(t, "Marks\r\n\r\nwho,hours,mark\r\n\"Ann\r\nLee\",2,50\r\n# resit\r\nBob,,61\r\nCy,4,ill\r\nDi,5,70,1\r\nEd,6,80\r\nTotal,17,261\r\n", Options{})
	var notes []string
	for _, note := range report.Notes {
		notes = append(notes, i18n.English.Say(note))
	}
	want := []string{
		"Line 1 was left out: text above the table.",
		"Line 6 was left out: marked as a comment.",
		"Line 9 was left out: more or fewer cells than the table's 3.",
		"Line 11 was left out: totals or averages.",
		"“hours” has no value on line 7. A run that uses this column leaves that row out.",
		"“mark” has “ill” on line 8, which cannot be read like the rest and counts as missing.",
	}
	if !slices.Equal(notes, want) {
		t.Errorf("notes:\n%s", strings.Join(notes, "\n"))
	}
	if got := fmt.Sprintf("%q", report.Preview[1].Cells); got != `["Bob" "" "61"]` || report.Preview[1].Line != 7 {
		t.Errorf("preview: %s", got)
	}
	var lines lineList
	for _, line := range []int{1, 2, 3, 7, 9, 10} {
		lines.add(line)
	}
	if got := lines.String(); got != "1–3, 7, 9–10" {
		t.Errorf("ranges: %s", got)
	}
}

func TestSuggestions(t *testing.T) {
	for content, want := range map[string]string{
		"x,y\n1,2\n2,3\n3,5\n":                                                       "{[x] y  false false}",
		"day,heat,sales\n1,20,5\n2,25,7\n3,22,6\n":                                   "{[day heat] sales  false false}",
		",heat,sales\n7,20,5\n0,25,7\n3,22,6\n":                                      "{[heat] sales  false false}",
		"№;часы;балл\n1;20;5\n2;25;7\n3;22;6\n":                                      "{[часы] балл  false false}",
		"1000025,5,2\n1002945,3,4\n1015425,8,2\n":                                    "{[B] C 4 true false}",
		"PassengerId,Survived,Name,Sex,Age\n1,0,Ann,f,22\n2,1,Bob,m,38\n3,1,Cy,m,26": "{[Sex Age] Survived 1 true false}",
		"id,ill,size,weight\n1,no,5,3\n2,yes,6,4\n3,no,7,6\n":                        "{[size weight] ill yes true false}",
		"sex,size,weight\nf,5,3\nm,6,4\nf,7,6\n":                                     "{[sex size] weight  false false}",
	} {
		if table, _ := mustRead(t, content, Options{}); fmt.Sprint(table.Suggest().Choice) != want {
			t.Errorf("%q: got %v", content, table.Suggest().Choice)
		}
	}
}

func TestBuiltinTablesAreTheirFilesAsRead(t *testing.T) {
	for name, want := range map[string]*dataset.Table{"penguins": dataset.Penguins(), "global-temperature": dataset.GlobalTemperature()} {
		content, err := os.ReadFile("../dataset/builtin/" + name + ".csv")
		datasettest.Must(t, err)
		if table, _ := mustRead(t, string(content), Options{}); fmt.Sprint(table.Columns) != fmt.Sprint(want.Columns) {
			t.Errorf("%s: got %s", name, datasettest.Show(want))
		}
	}
}
