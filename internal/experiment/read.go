package experiment

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/descent"
	"downhill/internal/expr"
	"downhill/internal/i18n"
	"downhill/internal/model"
	"downhill/internal/model/linear"
	"downhill/internal/model/network"
	"downhill/internal/number"
)

// This file reads the settings that have a syntax of their own.

// readList reads numbers between commas, or between semicolons for those who write decimal commas.
func readList(text string, allowed rule) ([]float64, error) {
	text = number.Narrow(text)
	separator := ","
	if strings.Contains(text, ";") {
		separator = ";"
	}
	var list []float64
	for item := range strings.SplitSeq(text, separator) {
		value, err := allowed.read(item)
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	return list, nil
}

func readPoints(text string) ([]float64, error) {
	points, err := readList(text, anyNumber)
	if len(points) > MaxLinkRows {
		return nil, i18n.Refuse("", "refuse.link_rows", "Rows", len(points), "Limit", MaxLinkRows)
	}
	return points, err
}

func readX(v *Spec, text string) error {
	column, err := readPoints(text)
	v.x = append(v.x, column)
	return err
}

func readFormula(v *Spec, text string) (err error) {
	if length := utf8.RuneCountInString(text); length > MaxFormula {
		return i18n.Refuse("", "refuse.formula_length", "Length", length, "Limit", MaxFormula)
	}
	v.formula, err = expr.ParseFormula(text)
	if typo, ok := errors.AsType[*expr.Typo](err); ok {
		runes := []rune(text)
		marked := string(runes[max(0, typo.Position-16):typo.Position-1]) + "▸" + string(runes[typo.Position-1:min(len(runes), typo.Position+10)])
		return i18n.Refuse("", "typo."+string(typo.Kind), "Text", quote(typo.Text), "Position", typo.Position, "Marked", marked)
	}
	return err
}

func readSplit(v *Spec, text string) error {
	shares, err := readList(cmp.Or(text, "100"), between(0, 100))
	if err != nil || len(shares) > 3 || shares[0] == 0 || math.Abs(floats.Sum(shares)-100) > 1e-9 {
		return refuseValue(text, i18n.M("refuse.split"))
	}
	v.Model.Split = linear.Split{}
	copy(v.Model.Split[:], shares)
	return nil
}

// readPhases reads "20:0.3,35:0.1": 0.3 until step 20, then 0.1 until step 35.
func readPhases(v *Spec, text string) error {
	if v.Method.Earlier = nil; text == "" {
		return nil
	}
	previous := 0
	for item := range strings.SplitSeq(number.Narrow(text), ",") {
		stepText, alphaText, _ := strings.Cut(item, ":")
		step, stepErr := wholeBetween(previous+1, MaxSteps).readWhole(stepText)
		alpha, alphaErr := positive.read(alphaText)
		if stepErr != nil || alphaErr != nil || len(v.Method.Earlier) == maxPhases {
			return refuseValue(item, i18n.M("refuse.phases", "Limit", maxPhases))
		}
		v.Method.Earlier, previous = append(v.Method.Earlier, descent.Phase{Until: step, Alpha: alpha}), step
	}
	return nil
}

const maxPhases = 50

func readStart(v *Spec, text string) (err error) {
	if v.RandomStart, v.Method.Start = text == "random", nil; v.RandomStart || text == "zero" || text == "" {
		return nil
	}
	if v.Method.Start, err = readList(text, anyNumber); err != nil {
		return refuseValue(text, i18n.M("refuse.start"))
	}
	return nil
}

func readHidden(v *Spec, text string) error {
	if v.Hidden = nil; text == "" || text == "none" {
		return nil
	}
	sizes, err := readList(text, wholeBetween(1, network.MaxUnits))
	if err != nil || len(sizes) > network.MaxLayers {
		return refuseValue(text, i18n.M("refuse.hidden", "Layers", network.MaxLayers, "Units", network.MaxUnits))
	}
	for _, size := range sizes {
		v.Hidden = append(v.Hidden, int(size))
	}
	return nil
}

func readBatch(v *Spec, text string) (err error) {
	if v.Method.Batch = math.MaxInt32; text == "all" {
		return nil
	}
	if v.Method.Batch, err = wholeBetween(1, math.MaxInt32).readWhole(text); err != nil {
		return refuseValue(text, i18n.M("refuse.batch"))
	}
	return nil
}

func readAxes(v *Spec, text string) error {
	axes, err := readList(text, wholeBetween(0, model.MaxParams-1))
	if err != nil || len(axes) != 2 || axes[0] == axes[1] {
		return refuseValue(text, i18n.M("refuse.axes"))
	}
	v.Display.Axes = []int{int(axes[0]), int(axes[1])}
	return nil
}

func readWindow(text string) (*model.Box, error) {
	edges, err := readList(text, between(-model.MagnitudeLimit, model.MagnitudeLimit))
	wide := func(low, high float64) bool { return high-low > max(1e-10*math.Abs(high), 1/model.MagnitudeLimit) }
	if err != nil || len(edges) != 4 || !wide(edges[0], edges[1]) || !wide(edges[2], edges[3]) {
		return nil, refuseValue(text, i18n.M("refuse.window"))
	}
	return &model.Box{{edges[0], edges[1]}, {edges[2], edges[3]}}, nil
}

// readCamera only checks: the page alone turns the 3D view.
func readCamera(_ *Spec, text string) error {
	if angles, err := readList(text, between(-720, 720)); err != nil || len(angles) != 2 || strings.Contains(text, ";") || number.Narrow(text) != text {
		return refuseValue(text, i18n.M("refuse.camera"))
	}
	return nil
}

func readShow(v *Spec, text string) error {
	v.Display.Show = strings.Split(text, ",")
	for _, part := range v.Display.Show {
		if s := FindSetting(part); !slices.Contains(Parts, part) && (s == nil || s.Group == "") {
			return refuseOption(part, Parts)
		}
	}
	return nil
}
