// Package thumbnail draws a run as a small SVG with no words: its map or its network, and beside it the fit or the loss.
package thumbnail

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/chart"
	"downhill/internal/experiment"
	"downhill/internal/model"
)

// An image cannot see the page's theme, so these are chosen to show on light and on dark.
const (
	ground   = "#4f8fc0"
	run      = "#e8408f"
	data     = "#8390a5"
	negative = "#dd9a12"
)

// side is the length of each of the two square pictures, and gap what lies between them.
const side, gap = 490, 20

// SVG draws the run to its end.
func SVG(ctx context.Context, o *experiment.Outcome) []byte {
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" stroke-linecap="round" stroke-linejoin="round">`, 2*side+gap, side)
	path := chart.NewPath(o.Run, o.Display.Axes)
	if first := newPicture(&svg, 0); o.Network != nil {
		drawNetwork(first, o.Network, o.Run.Last())
	} else {
		drawMap(ctx, first, o, path)
	}
	if second := newPicture(&svg, side+gap); o.Fitted == nil || !drawFit(second, o) {
		drawLoss(second, path)
	}
	svg.WriteString("</svg>")
	return svg.Bytes()
}

func drawMap(ctx context.Context, p *picture, o *experiment.Outcome, path chart.Path) {
	plane := chart.NewPlane(ctx, o.Experiment)
	up := path.Y
	if p.window = plane.Window; o.Problem.Size() == 1 {
		losses := plane.Cut(plane.Anchor, 41)
		up, p.window[1] = path.Loss, around(losses)
		p.line(ground, 10, floats.Span(make([]float64, len(losses)), p.window[0][0], p.window[0][1]), losses)
	} else {
		for _, rings := range plane.Bands().Rings {
			p.region(0.07, rings)
		}
	}
	p.line(run, 9, path.X, up)
	p.dots(run, 34, path.X[:1], up[:1])
	p.close()
}

// drawFit reports whether the data has a picture that tells more than the loss does.
func drawFit(p *picture, o *experiment.Outcome) bool {
	fit := chart.NewFit(o.Experiment)
	if fit.X == nil {
		return false
	}
	p.window = fit.Window
	drawn := fit.Painter(o.Experiment)(o.Run.Last())
	for class, rings := range drawn.Regions {
		p.region(0.3*float64(class)/float64(len(drawn.Regions)-1), rings)
	}
	for _, dots := range fit.Dots() {
		colour := cmp.Or(map[string]string{"class1": run, "class2": negative}[dots.Role], data)
		p.dots(colour, max(10, min(30, 130/math.Sqrt(float64(len(fit.X))))), dots.X, dots.Y)
	}
	if len(drawn.Values) == len(fit.Window[0]) {
		p.line(run, 10, fit.Window[0][:], drawn.Values)
	} else {
		p.line(run, 10, fit.Probes, drawn.Values)
	}
	p.close()
	return true
}

func drawLoss(p *picture, path chart.Path) {
	steps := make([]float64, len(path.Steps))
	for i, step := range path.Steps {
		steps[i] = float64(step)
	}
	p.window = model.Box{around(steps), around(path.Loss)}
	p.line(run, 10, steps, path.Loss)
	p.close()
}

// around is a range that holds the finite values with a margin.
func around(values []float64) [2]float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if math.Abs(value) < 1e300 {
			low, high = min(low, value), max(high, value)
		}
	}
	margin := 0.1 * (high - low)
	if !(margin > 0) {
		margin = 1
	}
	return [2]float64{low - margin, high + margin}
}
