package browsertest

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

const editableLink = "/?x=1,2,3&y=1,2,3&data_window=0,10,0,10&show=fit,verdict,points"

// settledLink waits until the picture shows the settings wanted, and returns those in the address.
func (t *tab) settledLink() url.Values {
	t.tb.Helper()
	t.Drawn()
	return t.Settings()
}

// dataPixel is where the data chart draws these values.
func (t *tab) dataPixel(x, y float64) point {
	t.tb.Helper()
	t.settledLink()
	var at [2]float64
	t.InLab(fmt.Sprintf("panels.fit.plot.at(%v, %v)", x, y), &at)
	chart := t.Box("#fit .plot")
	return point{chart.X + at[0], chart.Y + at[1]}
}

// wantPoints compares the link's points, rounded to whole numbers, with "x,x y,y".
func (t *tab) wantPoints(want string) {
	t.tb.Helper()
	t.settledLink()
	var got string
	t.InLab(`lab.picture.scene.points.columns.map((column) => column.map(Math.round)).join(" ")`, &got)
	if got != want {
		t.tb.Fatalf("the points are %s, want %s", got, want)
	}
}

func TestMouseAddsDragsAndDeletesPoints(t *testing.T) {
	page := newTab(t)
	page.Open(editableLink)
	empty := page.dataPixel(8, 4)
	page.Drag(empty, empty, 0)
	page.wantPoints("1,2,3,8 1,2,3,4")

	target := page.dataPixel(5, 9)
	page.Drag(page.dataPixel(2, 2), target, 12)
	page.wantPoints("1,5,3,8 1,9,3,4")
	if after := page.dataPixel(5, 9); after != target {
		t.Errorf("the chart moved under the drag, from %v to %v", target, after)
	}

	page.Click(`[data-tool="delete"]`)
	first := page.dataPixel(1, 1)
	page.Drag(first, first, 0)
	page.wantPoints("5,3,8 9,3,4")

	for _, before := range []string{"1,5,3,8 1,9,3,4", "1,2,3,8 1,2,3,4", "1,2,3 1,2,3"} {
		page.Eval(`new Promise((back) => { addEventListener("popstate", () => back()); history.back(); })`, nil)
		page.wantPoints(before)
	}
}

func TestFingerAddsPointsOnlyOnPurpose(t *testing.T) {
	page := newTab(t)
	page.Phone()
	page.Open(editableLink)
	tap := func(at point) {
		page.Eval(`window.tapped = false; addEventListener("click", () => (tapped = true), {once: true})`, nil)
		page.TouchDrag(at, at, 0)
		page.WaitFor("tapped")
	}
	tap(page.dataPixel(8, 4))
	page.wantPoints("1,2,3 1,2,3")

	tap(page.Box(`[data-tool="add"]`).At(0.5, 0.5))
	tap(page.dataPixel(3.3, 3.3)) // reads a value
	page.TouchDrag(page.dataPixel(3, 3), page.dataPixel(4, 8), 8)
	page.wantPoints("1,2,4 1,2,8")
	tap(page.dataPixel(8, 4))
	page.wantPoints("1,2,4,8 1,2,8,4")
	page.TouchDrag(page.dataPixel(9, 9), page.dataPixel(9, 1), 8) // scrolls
	page.wantPoints("1,2,4,8 1,2,8,4")
}

func TestEditedExampleMovesIntoTheLinkWithItsSettings(t *testing.T) {
	page := newTab(t)
	page.Open("/?data=overlap&show=fit,points")
	above := page.dataPixel(0, 0.6)
	page.Drag(above, above, 0)
	link := page.settledLink()
	if link.Has("data") || link.Get("model") != "logistic" || link.Get("alpha") != "2" || link.Get("start") != "2,-1" {
		t.Errorf("the link is %v", link)
	}
	if classes := strings.Split(link.Get("y"), ","); len(classes) != 31 || classes[30] != "1" {
		t.Errorf("want the 30 points and a new one of class 1, got %v", classes)
	}
}

func TestPointsStayPutUnlessEditingIsOn(t *testing.T) {
	page := newTab(t)
	page.Open("/?x=1,2,3&y=1,2,3&data_window=0,10,0,10")
	empty := page.dataPixel(8, 4)
	page.Drag(empty, empty, 0)
	page.Drag(page.dataPixel(2, 2), empty, 4)
	page.wantPoints("1,2,3 1,2,3")
}
