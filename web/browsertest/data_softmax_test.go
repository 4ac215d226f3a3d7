package browsertest

import "testing"

func TestAFileOfThreeClassesRunsAsSoftmaxAndPredictsByName(t *testing.T) {
	page := newTab(t)
	page.Open("/")
	page.dropFile("trees.csv", "height,tree\n1,oak\n2,oak\n4.2,oak\n4,ash\n5,ash\n7.2,ash\n7,elm\n8,elm\n9,elm\n")
	page.WaitFor(`document.querySelector("#choice-model")?.value === "softmax"`)
	page.runUpload()
	if got := page.settledLink().Get("model"); got != "softmax" {
		t.Errorf("the model is %q", got)
	}
	page.Click("#predict-open")
	page.Type(`#predictor [name="height"]`, "5.5")
	page.waitForWords("#prediction", "ash")
}
