package thumbnail

import (
	"bytes"
	"fmt"
	"math"

	"downhill/internal/chart"
	"downhill/internal/model"
)

// picture is one square of a thumbnail, which cuts off what lies outside its window.
type picture struct {
	svg    *bytes.Buffer
	window model.Box
}

func newPicture(svg *bytes.Buffer, left int) *picture {
	fmt.Fprintf(svg, `<svg x="%d" width="%d" height="%[2]d"><rect width="100%%" height="100%%" fill="%s" opacity=".08"/>`, left, side, ground)
	return &picture{svg: svg}
}

func (p *picture) close() { p.svg.WriteString("</svg>") }

// pixel places a pair of values. It fails for those too far out to draw to.
func (p *picture) pixel(x, y float64) (across, down int, ok bool) {
	share := func(value float64, span [2]float64) float64 { return (value - span[0]) / (span[1] - span[0]) }
	right, up := share(x, p.window[0]), share(y, p.window[1])
	return int(right * side), int((1 - up) * side), math.Abs(right) < 100 && math.Abs(up) < 100
}

func (p *picture) line(colour string, width float64, x, y []float64) {
	p.stroke(colour, width, x, y, "L%d %d")
}

// dots are strokes of no length, which their round ends make visible.
func (p *picture) dots(colour string, size float64, x, y []float64) {
	p.stroke(colour, size, x, y, "M%d %dh0")
}

func (p *picture) stroke(colour string, width float64, x, y []float64, onward string) {
	fmt.Fprintf(p.svg, `<path fill="none" stroke="%s" stroke-width="%.0f" d="`, colour, width)
	for i, command := 0, "M%d %dh0"; i < len(y); i++ {
		across, down, ok := p.pixel(x[i], y[i])
		if !ok {
			command = "M%d %dh0"
			continue
		}
		fmt.Fprintf(p.svg, command, across, down)
		command = onward
	}
	p.svg.WriteString(`"/>`)
}

// region fills outlines, leaving out the corners that are too close together to see.
func (p *picture) region(opacity float64, rings []chart.Ring) {
	const nearest = 10
	fmt.Fprintf(p.svg, `<path fill="%s" opacity="%g" d="`, ground, opacity)
	for _, ring := range rings {
		command, lastAcross, lastDown := 'M', math.Inf(1), 0.0
		for i := 0; i < len(ring); i += 2 {
			across, down := float64(ring[i])*side/chart.RingUnit, side-float64(ring[i+1])*side/chart.RingUnit
			across, down = max(0, min(side, across)), max(0, min(side, down)) // outlines reach far beyond the picture
			if math.Hypot(across-lastAcross, down-lastDown) >= nearest {
				fmt.Fprintf(p.svg, "%c%.0f %.0f", command, across, down)
				command, lastAcross, lastDown = 'L', across, down
			}
		}
	}
	p.svg.WriteString(`"/>`)
}
