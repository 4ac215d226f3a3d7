package browsertest

import (
	"strings"
	"testing"
)

func TestExtremeRunsDrawInEveryViewWithNoNaN(t *testing.T) {
	tab := newTab(t)
	for i, link := range []string{
		"x=1&y=2", "x=1,2,3&y=0,0,0", "x=5,5,5&y=1,2,3&scale=standard", "x=1,2,3&y=1,1,1&model=logistic", "x=1,2&y=3,5&degree=6&alpha=0.0001",
		"x=1e12,2e12,3e12&y=1e12,5e12,7e12", "x=1e-12,2e-12,3e-12&y=1e-12,5e-12,7e-12", "x=1,2,3&y=3,5,7&start=1,2", "alpha=1e300", "alpha=1e-300", "steps=0",
		"data=overlap&alpha=1e305", "data=rings&degree=3&alpha=1e200&l2=1", "data=wave&split=60,20,20&alpha=9&test=1", "start=1e100,-1e100",
		"formula=log(x)%2By^2&start=1,1", "formula=1/(x*y)&start=1,1", "formula=0*x*y", "formula=-exp(x%2By)", "formula=sqrt(1-x^2-y^2)&start=0.1,0.1", "formula=abs(x)&start=2",
	} {
		views := []string{"view=map&loss_axis=", "view=3d&loss_axis=", "view=slice&loss_axis=linear"}
		for k := range views {
			view := views[(i+k)%len(views)]
			if k == 0 {
				tab.OpenLab("/?" + link + "&" + view)
			} else {
				tab.InLab(`lab.change(Object.fromEntries(new URLSearchParams("`+view+`")))`, nil)
				tab.Drawn()
			}
			words := tab.Text("#lab")
			for _, panel := range []string{"surface", "fit", "curve", "weights"} {
				words += tab.Lettering(panel)
			}
			if strings.Contains(words, "NaN") || strings.Contains(words, "undefined") {
				t.Errorf("%s in %s shows NaN or undefined: %s", link, view, tab.Lettering("surface")+tab.Lettering("curve"))
			}
		}
	}
}
