package browsertest

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// point is a place in the window's CSS pixels.
type point struct{ X, Y float64 }

// Click scrolls an element into view and clicks its middle with the mouse.
func (t *tab) Click(selector string) {
	t.tb.Helper()
	element := t.element(selector)
	t.WaitFor(element + ".checkVisibility()")
	t.Eval(element+".scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'})", nil)
	middle := t.Box(selector).At(0.5, 0.5)
	run(t, "click "+selector, chromedp.MouseClickXY(middle.X, middle.Y))
}

// Type replaces the text of a field, key by key, and leaves the focus there.
func (t *tab) Type(selector, text string) {
	t.tb.Helper()
	t.Click(selector)
	t.Eval(t.element(selector)+".select()", nil)
	if text == "" {
		text = kb.Backspace
	}
	run(t, "type into "+selector, chromedp.KeyEvent(text))
}

// Press presses a key where the focus is: a character, or kb.ArrowRight and the like.
func (t *tab) Press(key string, modifiers ...chromedp.Modifier) {
	t.tb.Helper()
	run(t, "press a key", chromedp.KeyEvent(key, chromedp.KeyModifiers(modifiers...)))
}

// SetFiles chooses files in a file input, even a hidden one.
func (t *tab) SetFiles(selector string, paths ...string) {
	t.tb.Helper()
	run(t, "choose files in "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Hover moves the mouse to a point.
func (t *tab) Hover(at point) {
	t.tb.Helper()
	call(t, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: at.X, Y: at.Y})
}

// Drag presses the mouse at from, reaches to in even moves, and lets go.
func (t *tab) Drag(from, to point, moves int) {
	t.tb.Helper()
	mouse := func(kind input.DispatchMouseEventType, at point, held int64) {
		t.tb.Helper()
		call(t, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: at.X, Y: at.Y, Button: "left", Buttons: held, ClickCount: 1,
		})
	}
	t.Hover(from)
	mouse("mousePressed", from, 1)
	for _, at := range between(from, to, moves) {
		mouse("mouseMoved", at, 1)
	}
	mouse("mouseReleased", to, 0)
}

// TouchDrag is Drag with a finger. With no moves it is a tap.
func (t *tab) TouchDrag(from, to point, moves int) {
	t.tb.Helper()
	touch := func(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
		t.tb.Helper()
		call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
	}
	touch("touchStart", &input.TouchPoint{X: from.X, Y: from.Y})
	for _, at := range between(from, to, moves) {
		touch("touchMove", &input.TouchPoint{X: at.X, Y: at.Y})
	}
	touch("touchEnd")
}

func between(from, to point, moves int) []point {
	points := make([]point, moves)
	for i := range points {
		share := float64(i+1) / float64(moves)
		points[i] = point{from.X + share*(to.X-from.X), from.Y + share*(to.Y-from.Y)}
	}
	return points
}
