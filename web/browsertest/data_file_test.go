package browsertest

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"
)

// rents has rent = 100 + 10·area + 50·lift exactly, and one row without an area.
const rents = "Flats to let\nid;area;lift;rent\n1;30,5;yes;455\n2;45;no;550\n3;;no;1\n4;60;no;700\n5;50;yes;650\n6;80;yes;950\n"

// dropFile drops a file on the page, as from a file manager.
func (t *tab) dropFile(name, content string) {
	t.tb.Helper()
	path := filepath.Join(t.tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.tb.Fatal(err)
	}
	t.settledLink()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(t, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 900, Y: 400, Data: data})
	}
}

func (t *tab) waitForWords(selector, words string) {
	t.tb.Helper()
	t.WaitFor(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, words))
}

// runUpload clicks the preview's button and waits for the converged run.
func (t *tab) runUpload() {
	t.tb.Helper()
	t.Click("#upload-run")
	t.WaitFor(`new URLSearchParams(location.search).has("data")`)
	t.settledLink()
	t.element(`#verdict[data-verdict="converged"]`)
}

func (t *tab) wantUploads(count int) {
	t.tb.Helper()
	if files, err := os.ReadDir(t.Server.Config.DataDir); err != nil || len(files) != count {
		t.tb.Fatalf("the server keeps %v (%v), want %d files", files, err, count)
	}
}

func TestDroppedFileRunsAndOutlivesARestartUntilDeleted(t *testing.T) {
	page := newTab(t)
	page.Open("/")
	page.dropFile("rents.csv", rents)
	page.waitForWords("#read-notes", "Line 1 was left out")
	page.waitForWords("#read-notes", "“area” has no value on line 5")
	page.wantUploads(0)
	page.runUpload()
	link := page.settledLink()
	if got := fmt.Sprint(link["features"], link["target"], link["scale"]); got != "[area lift] [rent] [standard]" {
		t.Errorf("the first run is %v", link)
	}
	page.waitForWords("#fit-panel", "Anyone with the link")
	page.Click("#raw-run")
	page.element(`#verdict[data-verdict="diverged"]`)

	page.AllowFailedRequests()
	page.Server.Stop()
	page.Server.Start()
	page.Open("/?" + link.Encode())
	page.waitForWords("#equation", "ŷ = 100 + 10·area + 50·lift")

	page.Eval("window.confirm = () => true", nil)
	page.Click("#own-open")
	page.waitForWords("#own-uploads", "rents.csv")
	page.Click("#own-uploads .delete")
	page.WaitFor(`location.search === ""`)
	page.wantUploads(0)
}

func TestCodePageIsChosenWithOneClick(t *testing.T) {
	page := newTab(t)
	page.Open("/?lang=ru")
	page.dropFile("1251.csv", "\xe2\xe5\xf1;\xf6\xe5\xed\xe0\n1;3\n2;5\n4;8\n")
	page.waitForWords(".answers button", "вес;цена")
	page.Click(".answers button")
	page.runUpload()
	page.waitForWords("#equation", "·вес")
}

func TestPreviewCanBeChangedWithoutLeavingUploadsBehind(t *testing.T) {
	book := excelize.NewFile()
	_, _ = book.NewSheet("Marks")
	for sheet, rows := range map[string][][]any{
		"Sheet1": {{"a", "b"}, {1, 2}, {2, 3}, {3, 5}},
		"Marks":  {{"passed", "hours"}, {"no", 1}, {"yes", 2}, {"no", 3}, {"yes", 4}, {"yes", 5}},
	} {
		for i, row := range rows {
			_ = book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row)
		}
	}
	saved, _ := book.WriteToBuffer()
	page := newTab(t)
	page.Open("/")
	page.dropFile("book.xlsx", saved.String())
	page.Click("#reading summary")
	page.Pick("#read-header", "no")
	page.waitForWords(".first-rows b", "A")
	page.Pick("#read-sheet", "Marks")
	page.waitForWords(".first-rows b", "passed")
	page.Pick("#choice-target", "hours")
	page.Pick("#choice-target", "passed")
	page.Pick("#choice-positive", "no")
	page.runUpload()
	if link := page.settledLink(); fmt.Sprint(link["features"], link["model"], link["positive"]) != "[hours] [logistic] [no]" {
		t.Errorf("the first run is %v", link)
	}
	page.wantUploads(1)
}

func TestUploadCanBeCancelled(t *testing.T) {
	page := newTab(t, func(s *server) {
		s.Wrap = func(app http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/lab/upload" {
					app.ServeHTTP(w, r)
					return
				}
				_, _ = r.Body.Read(make([]byte, 2*len(rents))) // or the server would not notice the browser leaving
				<-r.Context().Done()
			})
		}
	})
	page.Open("/")
	page.dropFile("rents.csv", rents)
	page.Click("#upload-run")
	page.waitForWords("#own-doing", "Looking for")
	page.Click("#own-cancel")
	page.WaitFor(`document.querySelector("#own-busy").hidden && !document.querySelector("#own-preview").inert`)
	if told := page.Text("#own-error"); told != "" {
		t.Errorf("cancelling is told as %q", told)
	}
}

func TestPastedCellsRunAndPredict(t *testing.T) {
	page := newTab(t)
	page.Open("/")
	page.settledLink()
	page.Eval(fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	}`, strings.ReplaceAll(rents, ";", "\t")), nil)
	page.runUpload()
	page.Click("#predict-open")
	page.Type(`#predictor [name="area"]`, "70")
	page.waitForWords("#prediction", "rent ≈ 850")
	page.Click("#own [data-closes]")
	page.Click("#first")
	page.settledLink()
	page.Click("#predict-open")
	page.waitForWords("#prediction-remark", "at step 0 ")
	page.waitForWords("#prediction", "rent ≈ 0")
}

func TestMarkupInNamesStaysText(t *testing.T) {
	const feature, target = `</script><img src=x onerror=window.ran=1>`, `__f__(window.ran=1)__f__ {a|b} &amp;`
	page := newTab(t)
	page.Open("/")
	page.dropFile("<img src=x>.csv", feature+"\t"+target+"\n1\t3\n2\t5\n4\t8\n")
	page.waitForWords(".first-rows", feature)
	page.runUpload()
	page.Leave("location.reload()")
	page.WaitFor(`performance.getEntriesByType("navigation")[0].type === "reload"`)
	page.Hover(page.dataPixel(2, 5))
	page.waitForWords(".tooltip", target+": 5")
	for _, tab := range []string{"file", "points", "predict"} {
		page.Eval(fmt.Sprintf(`document.querySelector('#own [data-own=%q]').click()`, tab), nil)
	}
	page.waitForWords("#prediction", target)
	page.Click("#own [data-closes]")

	page.Click("#fit-save")
	_, svg := page.Download(`#chart-tables [download$=".svg"]`)
	var picture struct {
		Texts []string `xml:"text"`
		Inner []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil || !strings.Contains(fmt.Sprint(picture), feature) {
		t.Errorf("the SVG's texts are %q (%v)", picture, err)
	}
	var harmed bool
	if page.Eval(`"ran" in window || !!document.querySelector('img[src="x"]')`, &harmed); harmed {
		t.Error("a name was taken for markup")
	}
}

func TestPointsAreGeneratedAndEditedByKeyboard(t *testing.T) {
	page := newTab(t)
	page.Open("/")
	page.Click("#own-open")
	page.Click(`#own [data-own="points"]`)
	page.Type("#generate-count", "3")
	page.Type("#generate-noise", "0"+kb.Enter)
	page.WaitFor(`document.querySelectorAll("#points-table tbody tr").length === 3`)
	page.wantPoints("-1,1,2 -1,2,6")

	page.Type("#points-table input", "oops"+kb.Tab)
	page.waitForWords("#own-error", "“oops” is not a number")
	page.Type("#points-table input", "7,2"+kb.Tab+"9"+kb.Tab)
	page.wantPoints("7,1,2 9,2,6")
	page.Press(kb.Enter) // on the row's delete button
	page.wantPoints("1,2 2,6")
	page.Click("#points-add")
	page.wantPoints("1,2,2 2,6,6")

	page.Click("#points-edit")
	empty := page.dataPixel(1.1, 5)
	page.Drag(empty, empty, 0)
	page.wantPoints("1,2,2,1 2,6,6,5")
}
