package browsertest

import (
	"fmt"
	"strings"
	"testing"
)

// printedByLearner is ten passes on x = 1…10, y = x + 1, with the gradient multiplied by factor.
func printedByLearner(alpha, factor float64) (output string) {
	var b, w float64
	for pass := range 10 {
		var slopeB, slopeW float64
		for x := 1.0; x <= 10; x++ {
			slopeB, slopeW = slopeB+(b+w*x-x-1)/10, slopeW+(b+w*x-x-1)*x/10
		}
		b, w = b-alpha*factor*slopeB, w-alpha*factor*slopeW
		output += fmt.Sprintf("epoch %d: w=%.6f, b=%.6f\n", pass+1, w, b)
	}
	return output
}

func pasteOutput(page *tab, output string) {
	page.Eval(fmt.Sprintf("%s.value = %q", page.element("#output"), output), nil)
}

// pressCheck waits for the answer or the refusal.
func pressCheck(page *tab) {
	page.Click("#submit")
	page.WaitFor(`document.querySelector("#check").ariaBusy === "false"`)
}

func valueIn(page *tab, selector string) (value string) {
	page.Eval(page.element(selector)+".value", &value)
	return value
}

func TestCheckTellsRightFromWrong(t *testing.T) {
	page := newTab(t)
	page.Open("/check?data=ten-points")
	pasteOutput(page, printedByLearner(0.04, 1))
	pressCheck(page)
	page.Expect("#report", "Correct!", "All 10 lines")

	page.Type("#alpha", "0.1")
	pasteOutput(page, printedByLearner(0.1, 1))
	pressCheck(page)
	page.Expect("#report", "Your code is correct", "too large", "0.050")

	page.Type("#alpha", "0,01")
	pasteOutput(page, printedByLearner(0.01, 2))
	pressCheck(page)
	page.Expect("#report", "another convention", "not a bug")

	// From w = −0.44, b = −0.065 the right step gives w = 0.172975.
	pasteOutput(page, "Training\n"+strings.ReplaceAll(printedByLearner(0.01, -1), "epoch", "<img src=a>"))
	pressCheck(page)
	page.Expect("#report", "added, not subtracted", "Line 3", "<img src=a> 2: w=-1.052975", "0.1729")
	page.WaitFor(`document.querySelector("#path canvas")`)
	page.Click("#path-save")
	if table := page.Text("#chart-tables"); !strings.Contains(table, "your program") || !strings.Contains(table, "the right path") {
		t.Errorf("the map lacks a path: %s", table)
	}
}

func TestCheckTakesTypedDataAndLinks(t *testing.T) {
	page := newTab(t)
	page.Open("/check?x=1,2&x=3,5&y=0,1&model=logistic&alpha=0.5&l2=0.1")
	for selector, want := range map[string]string{"#x": "1, 2\n3, 5", "#y": "0, 1", "#model": "logistic", "#alpha": "0.5", "#set-l2": "0.1", "#example": ""} {
		if got := valueIn(page, selector); got != want {
			t.Errorf("%s is %q, want %q", selector, got, want)
		}
	}
	page.Open("/check?data=three-points&alpha=0.04")
	page.Type("#x", "x = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])")
	page.Type("#y", "2,0 3,0 4 5 6 7 8 9 10 11")
	pasteOutput(page, printedByLearner(0.04, 1))
	pressCheck(page)
	page.Expect("#report", "Correct!")
	page.Click("#report a")
	page.WaitFor(`document.querySelector("#lab") && location.search.includes("x=1,2,3,4")`)
}

func TestCheckLosesNothingTyped(t *testing.T) {
	page := newTab(t)
	page.AllowFailedRequests()
	page.Open("/check")
	output := printedByLearner(0.04, 1)
	pasteOutput(page, output)
	page.Type("#y", "1, 2, three")
	pressCheck(page)
	if told := page.Text("#y-error"); !strings.Contains(told, "three") {
		t.Errorf("the refusal is %q", told)
	}
	page.Click(`.languages [lang="ru"]`)
	page.WaitFor(`document.documentElement.lang === "ru" && document.querySelector("#y").value === "1, 2, three"`)

	page.Eval(`{ const menu = document.querySelector("#example"); menu.value = "ten-points"; menu.dispatchEvent(new Event("change")) }`, nil)
	page.WaitFor(`location.search === "?data=ten-points" && document.querySelector("#output").value`)
	page.Eval(`document.querySelector("#output").value = "1.5 2.5 ".repeat(2e5)`, nil)
	pressCheck(page)
	if told := page.Text("#output-error"); !strings.Contains(told, "1 МБ") {
		t.Errorf("too long an output is told %q", told)
	}
	pasteOutput(page, output)
	pressCheck(page)
	page.Expect("#report", "Верно!")
}

func TestCheckCarriesOnWhenTheServerIsBack(t *testing.T) {
	page := newTab(t)
	page.AllowFailedRequests()
	page.Open("/check?data=ten-points")
	pasteOutput(page, printedByLearner(0.04, 1))
	page.Server.Stop()
	page.Click("#submit")
	page.WaitFor(`document.querySelector("#check").innerText.includes("not answering")`)
	page.Server.Start()
	page.WaitFor(`document.querySelector("#report").innerText.includes("Correct!") && !document.querySelector("#check").innerText.includes("not answering")`)
}

func TestCheckReadsArraysAsCodeWritesThem(t *testing.T) {
	page := newTab(t)
	page.Open("/check")
	pasteOutput(page, "1 2")
	for typed, want := range map[string]string{
		"[[1,2],[2,1],[3,5]]":                           "1,2,3 2,1,5",
		"X = np.array([[1, 2],\n [2, 1],\n [3, 5]])":    "1,2,3 2,1,5",
		"[[1,2,3],[2,1,5]]":                             "1,2,3 2,1,5",
		"[1 2; 2 1; 3 5]":                               "1,2,3 2,1,5",
		"x1 = [1,2,3]\nx2 = [2,1,5]":                    "1,2,3 2,1,5",
		"[[1],[2],[3]]":                                 "1,2,3",
		"x <- c(1,2,3)":                                 "1,2,3",
		"np.array([1,2,3], dtype=float).reshape(-1, 1)": "1,2,3",
		"1,5 2,5 3":                                     "1,5;2,5;3",
		"1\n2\n3":                                       "1,2,3",
		"np.arange(1,4)":                                "1,2,3",
		"np.arange(3).reshape((-1, 1))":                 "0,1,2",
		"x <- 1:3":                                      "1,2,3",
		"x = (1:3)';":                                   "1,2,3",
		"[1] 1.5 2.5\n[3] 3.5":                          "1.5,2.5,3.5",
		"np.array([[1,2,3]], np.float32).T":             "1,2,3",
		"torch.FloatTensor([1,2,3]).view(-1, 1)":        "1,2,3",
		"[1 4; 1 5; 1 7]":                               "4,5,7",
		"1:2:5":                                         "1:2:5",
		"np.arange(1,4)*2":                              "np.arange(1,4)*2",
		"np.array([1.5,2,3]).astype(int)":               "np.array([1.5,2,3]).astype(int)",
	} {
		page.Eval(fmt.Sprintf("%s.value = %q; %s.value = '[4,5,6]'", page.element("#x"), typed, page.element("#y")), nil)
		page.Eval(`window.fetch = (url) => { window.asked = url; return new Promise(() => {}) }; window.asked = ""; document.querySelector("#check").requestSubmit()`, nil)
		var got string
		if page.Eval(`new URL(window.asked, location).searchParams.getAll("x").join(" ")`, &got); got != want {
			t.Errorf("%q is sent as %q, want %q", typed, got, want)
		}
	}
}

func TestCheckKeepsABadLinkForMending(t *testing.T) {
	page := newTab(t)
	page.AllowFailedRequests()
	page.Open("/check?x=1,2,3&y=4,5&alpha=0.2")
	page.WaitFor(`document.querySelector("#y").ariaInvalid`)
	if got := valueIn(page, "#x") + " " + valueIn(page, "#y"); got != "1,2,3 4,5" {
		t.Error(got)
	}
}

func TestTheLabsOwnTablePassesTheCheck(t *testing.T) {
	page := newTab(t)
	page.Open("/?data=penguins&scale=standard&optimizer=adam&alpha=0.1&steps=20")
	page.ShareFurther()
	_, table := page.Download("#export-csv")
	page.Click("#to-check")
	page.WaitFor(`document.readyState === "complete" && document.querySelector("#check")`)
	pasteOutput(page, string(table))
	pressCheck(page)
	page.Expect("#report", "Correct!", "All 21 lines")
}

func TestTheLabOffersNoCheckOfANetwork(t *testing.T) {
	page := newTab(t)
	const offered = `document.querySelector("#to-check").checkVisibility()`
	page.Open("/?data=species&steps=5") // softmax, though the link does not say so
	page.ShareFurther()
	page.WaitFor(`document.querySelector("#export-run").length && !` + offered)

	page.Open("/?data=xor&steps=5&pin=hidden%3D2%26steps%3D5")
	page.ShareFurther()
	page.WaitFor(offered)
	page.Eval(`((menu) => { menu.selectedIndex = 0; menu.dispatchEvent(new Event("change")) })(document.querySelector("#export-run"))`, nil)
	page.WaitFor("!" + offered)
}
