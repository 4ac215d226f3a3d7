package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheckJudgesTheRateBeforeThereIsAnyOutput(t *testing.T) {
	page := newTab(t)
	page.Open("/check?data=ten-points")
	page.Type("#alpha", "0.1")
	waitForWords(page, "#rate", "α = 0.1 cannot work")
	page.Click("#standardise summary")
	page.Expect("#rate", "below 0.050", "makes the limit 2", "x = (x - mean) / std", "w = w / std")

	page.Click("#more summary")
	page.Pick("#set-scale", "standard")
	waitForWords(page, "#rate", "α = 0.1 can work")
	page.Pick("#set-optimizer", "momentum")
	page.WaitFor(`document.querySelector("#set-beta")?.checkVisibility()`)

	page.Type("#y", "np.array([2, 3, np.nan, 5, 6, 7, 8, 9, 10, 11])")
	waitForWords(page, "#y-error", "missing value")
}

func TestCheckDrawsLossesOverTheRightOnesAndShowsItsReading(t *testing.T) {
	page := newTab(t)
	page.AllowFailedRequests()
	page.Open("/check?x=1,2&y=3,4&alpha=0.1")
	page.Type("#x", "X = np.array([[1,2], # row [0]\r[2,1]])  # data")
	page.Type("#y", "y = [3, 4]; % targets")
	// The mean squared error of PyTorch's loop on this data, with zero_grad forgotten.
	log, errors, sums := "", [2]float64{-3, -4}, [2]float64{}
	for epoch := range 8 {
		log += fmt.Sprintf("Epoch [%d/8], Loss: %.6f\n", epoch+1, (errors[0]*errors[0]+errors[1]*errors[1])/2)
		sums = [2]float64{sums[0] + 6*errors[0] + 5*errors[1], sums[1] + 5*errors[0] + 6*errors[1]}
		errors = [2]float64{errors[0] - 0.1*sums[0], errors[1] - 0.1*sums[1]}
	}
	pasteOutput(page, log)
	pressCheck(page)
	page.Expect("#report", "never reset", "zero_grad")
	page.Expect("#reading", "Epoch [1/8], Loss: 12.500000", "mean squared error", "Loss", "12.5")
	page.WaitFor(`document.querySelector("#losses canvas")?.checkVisibility()`)
	page.Click("#losses-save")
	page.Expect("#chart-tables", "your program", "correct code")
	page.Click("dialog[open] [data-closes]")

	pasteOutput(page, "Training done.")
	pressCheck(page)
	page.Expect("#output-error", "No losses or parameters")
	page.WaitFor(`!document.querySelector(".answer").innerText.includes("never reset") && !document.querySelector("#losses canvas").checkVisibility()`)
}

func TestCheckTakesAFileOrCellsAndKeepsTheLearnersRate(t *testing.T) {
	cells := "hours\tscore\n"
	for x := 1; x <= 10; x++ {
		cells += fmt.Sprintf("%d\t%d\n", 11-x, 12-x)
	}
	cells = strings.Replace(cells, "10\t11\n9\t10\n", "9\t10\n10\t11\n", 1) // so that the hours are not taken for row numbers
	file := filepath.Join(t.TempDir(), "scores.tsv")
	if err := os.WriteFile(file, []byte(cells), 0o600); err != nil {
		t.Fatal(err)
	}
	page := newTab(t)
	for _, bring := range []func(){
		func() { page.Click("#own-open"); page.SetFiles("#own-file", file) },
		func() {
			page.Eval(fmt.Sprintf(`{ const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", %q);
				document.querySelector("#x").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true})) }`, cells), nil)
		},
	} {
		page.Open("/check?data=three-points&alpha=0.03")
		pasteOutput(page, printedByLearner(0.03, 1))
		bring()
		page.Click("#upload-run")
		page.WaitFor(`location.search.includes("target=score") && document.readyState === "complete" && document.querySelector("#output").value`)
		pressCheck(page)
		page.Expect("#report", "Correct!")
	}
}

func TestCheckSaysThatItCannotJudgeANetworkUntilItsLayersAreRemoved(t *testing.T) {
	page := newTab(t)
	page.AllowFailedRequests()
	page.Open("/check?x=1,2&y=2,5&alpha=0.1&hidden=3")
	page.Expect("#rate", "cannot be checked")
	pasteOutput(page, "0 0\n0.350 0.600\n0.575 0.9975")
	pressCheck(page)
	waitForWords(page, "#more", "cannot judge hidden layers")

	page.Type("#set-hidden", "")
	page.Click("#alpha")
	waitForWords(page, "#rate", "α = 0.1 can work")
	pressCheck(page)
	page.Expect("#report", "Correct!")
}
