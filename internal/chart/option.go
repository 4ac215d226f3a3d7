package chart

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// Option is an ECharts option: the axes, and the points that do not move. The page adds the theme.
// It must be written with encoding/json, never by go-echarts, whose renderer runs some text as script.
type Option map[string]any

// Dots is one kind of data point.
type Dots struct {
	// Role picks the colour from the page's theme.
	Role   string
	Symbol string
	X, Y   []float64
}

// Axes builds the option of a chart with these axis names.
func Axes(xName, yName string, dots ...Dots) Option {
	scatter := charts.NewScatter()
	scatter.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(false)}),
		charts.WithXAxisOpts(opts.XAxis{Type: "value", Name: xName, NameLocation: "middle"}),
		charts.WithYAxisOpts(opts.YAxis{Type: "value", Name: yName, NameLocation: "middle"}),
	)
	for _, kind := range dots {
		points := make([]opts.ScatterData, len(kind.X))
		for i := range points {
			points[i].Value = Series{kind.X[i], kind.Y[i]}
		}
		scatter.AddSeries(kind.Role, points, charts.WithScatterChartOpts(opts.ScatterChart{Symbol: kind.Symbol}))
	}
	scatter.Validate()
	return scatter.JSON()
}
