package dataset_test

import (
	"math"
	"reflect"
	"testing"

	"downhill/internal/dataset"
	"downhill/internal/dataset/datasettest"
)

var nan = math.NaN()

func pupils() *dataset.Table {
	return &dataset.Table{Rows: 4, Columns: []dataset.Column{
		{Name: "id", Kind: dataset.Number, ID: true, Values: []float64{1, 2, 3, 4}},
		{Name: "name", Kind: dataset.Text},
		{Name: "hours", Kind: dataset.Number, Values: []float64{2, nan, 5, 7}},
		{Name: "group", Kind: dataset.Label, Labels: []string{"a", "b", "c"}, Values: []float64{0, 1, 2, 0}},
		{Name: "code", Kind: dataset.Number, Values: []float64{4, 2, 2, 4}},
		{Name: "сдал", Kind: dataset.Label, Labels: []string{"Да", "Нет"}, Values: []float64{1, 1, 0, 0}},
	}}
}

func TestSelect(t *testing.T) {
	hours := []string{"hours"}
	for name, c := range map[string]struct {
		choice dataset.Choice
		want   dataset.Selection
	}{
		"blanks are filled in": {dataset.Choice{Logistic: true}, dataset.Selection{
			dataset.Choice{[]string{"hours", "code"}, "сдал", "Да", true, false}, [][]float64{{2, 5, 7}, {4, 2, 4}}, []float64{0, 1, 1}, [2]string{"Нет", "Да"}, []string{"", ""}, 1, nil}},
		"positive in any case": {dataset.Choice{hours, "сдал", "НЕТ", true, false}, dataset.Selection{
			dataset.Choice{hours, "сдал", "Нет", true, false}, [][]float64{{2, 5, 7}}, []float64{1, 0, 0}, [2]string{"Да", "Нет"}, []string{""}, 1, nil}},
		"two numbers as classes": {dataset.Choice{hours, "code", "", true, false}, dataset.Selection{
			dataset.Choice{hours, "code", "4", true, false}, [][]float64{{2, 5, 7}}, []float64{1, 0, 1}, [2]string{"2", "4"}, []string{""}, 1, nil}},
		"one against the rest": {dataset.Choice{hours, "group", "C", true, false}, dataset.Selection{
			dataset.Choice{hours, "group", "c", true, false}, [][]float64{{2, 5, 7}}, []float64{0, 1, 0}, [2]string{"", "c"}, []string{""}, 1, nil}},
		"every class that the rows have": {dataset.Choice{hours, "group", "b", false, true}, dataset.Selection{
			dataset.Choice{hours, "group", "", false, true}, [][]float64{{2, 5, 7}}, []float64{0, 1, 0}, [2]string{}, []string{""}, 1, []string{"a", "c"}}},
		"numbers as classes, in order": {dataset.Choice{hours, "id", "", false, true}, dataset.Selection{
			dataset.Choice{hours, "id", "", false, true}, [][]float64{{2, 5, 7}}, []float64{0, 1, 2}, [2]string{}, []string{""}, 1, []string{"1", "3", "4"}}},
		"labels as features": {dataset.Choice{[]string{"сдал", "group=a"}, "code", "4", false, false}, dataset.Selection{
			dataset.Choice{[]string{"сдал", "group=a"}, "code", "", false, false}, [][]float64{{0, 0, 1, 1}, {1, 0, 0, 1}}, []float64{4, 2, 2, 4}, [2]string{}, []string{"Да", "a"}, 0, nil}},
	} {
		if got, err := pupils().Select(c.choice); err != nil || !reflect.DeepEqual(*got, c.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestSelectAllowsOneClassOfZeroOrOne(t *testing.T) {
	for _, y := range []float64{0, 1} {
		table := &dataset.Table{Rows: 2, Columns: []dataset.Column{
			{Name: "x", Kind: dataset.Number, Values: []float64{1, 2}}, {Name: "y", Kind: dataset.Number, Values: []float64{y, y}}}}
		got, err := table.Select(dataset.Choice{Target: "y", Logistic: true})
		if err != nil || got.Y[0] != y || got.Classes != [2]string{"0", "1"} {
			t.Errorf("all %v: got %+v, %v", y, got, err)
		}
	}
}

func TestSelectRefuses(t *testing.T) {
	for _, c := range []struct {
		choice    dataset.Choice
		field, id string
	}{
		{dataset.Choice{Target: "nothing"}, "target", "dataset.unknown_column"},
		{dataset.Choice{Features: []string{"name"}}, "features", "dataset.text_column"},
		{dataset.Choice{Features: []string{"group"}}, "features", "dataset.many_labels"},
		{dataset.Choice{Features: []string{"hours", "hours"}}, "features", "dataset.feature_twice"},
		{dataset.Choice{Features: []string{"hours"}, Target: "hours"}, "features", "dataset.feature_is_target"},
		{dataset.Choice{Target: "hours", Logistic: true}, "target", "dataset.not_classes"},
		{dataset.Choice{Target: "group"}, "target", "dataset.not_numbers"},
		{dataset.Choice{Target: "code", Positive: "3", Logistic: true}, "positive", "dataset.unknown_class"},
	} {
		_, err := pupils().Select(c.choice)
		datasettest.WantRefusal(t, err, c.field, c.id)
	}
}

func TestUsualPositiveIgnoresOrder(t *testing.T) {
	for _, pair := range [][2]string{{"no", "Yes"}, {"нет", "да"}, {"否", "是"}, {"F", "M"}, {"not admitted", "admitted"}, {"elm", "oak"}, {"FALSE", "TRUE"}} {
		c, reversed := dataset.Column{Kind: dataset.Label, Labels: pair[:]}, dataset.Column{Kind: dataset.Label, Labels: []string{pair[1], pair[0]}}
		if c.AsTarget().Positive != pair[1] || reversed.AsTarget().Positive != pair[1] {
			t.Errorf("%s should count as 1 against %s", pair[1], pair[0])
		}
	}
}

func TestBuiltinTables(t *testing.T) {
	birds, err := dataset.Penguins().Select(dataset.Choice{Features: []string{"flipper_length"}, Target: "body_mass"})
	if err != nil || len(birds.Y) != 342 || birds.LeftOut != 2 || birds.X[0][0] != 181 || birds.Y[0] != 3750 {
		t.Errorf("penguins: %+v, %v", birds, err)
	}
	if got := dataset.GlobalTemperature().Suggest().Choice; !reflect.DeepEqual(got, dataset.Choice{Features: []string{"year"}, Target: "anomaly"}) {
		t.Errorf("temperature: %+v", got)
	}
}

func TestATypedRowIsEncodedAsTheTablesOwn(t *testing.T) {
	table := &dataset.Table{Rows: 2, Columns: []dataset.Column{
		{Name: "a=b", Kind: dataset.Label, Labels: []string{"c", "d"}, Values: []float64{0, 1}},
		{Name: "a", Kind: dataset.Label, Labels: []string{"p", "q"}, Values: []float64{0, 1}},
	}}
	if got, err := table.Encode([]string{"a=p", "a=b=c"}, []string{"q", "c"}); err != nil || !reflect.DeepEqual(got, []float64{0, 1}) {
		t.Errorf("got %v, %v", got, err)
	}
}
