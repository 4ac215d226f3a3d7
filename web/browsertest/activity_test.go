package browsertest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"downhill/internal/database"
	"downhill/internal/homework/homeworktest"
)

// phoneBeside is a phone with a browser of its own, on this tab's server.
func (t *tab) phoneBeside(language string) *tab {
	t.tb.Helper()
	phone := newTab(t.tb)
	phone.mutex.Lock()
	phone.Server = t.Server
	phone.mutex.Unlock()
	phone.Phone()
	phone.AcceptLanguage(language)
	return phone
}

func (t *tab) leave() { run(t, "leave the page", chromedp.Navigate("about:blank")) }

// openTyped opens a link that was handed over, in a page of its own even if only its "#" differs.
func (t *tab) openTyped(link string) {
	t.tb.Helper()
	t.leave()
	t.Open(strings.TrimPrefix(link, t.Server.URL))
}

// boxValue waits until a box is filled.
func (t *tab) boxValue(selector string) (value string) {
	t.tb.Helper()
	t.WaitFor(t.element(selector) + ".value")
	t.Eval(t.element(selector)+".value", &value)
	return value
}

// agree answers yes to the page's questions from now on, and keeps the last in window.asked.
func (t *tab) agree() {
	t.Eval("window.confirm = (question) => Boolean(window.asked = question)", nil)
}

func (t *tab) writeQuestion(title, ask string, right int, choices ...string) {
	t.tb.Helper()
	t.Type(`[data-text="title"]`, title)
	t.Type(`[data-text="ask"]`, ask)
	for i, choice := range choices {
		t.Type(fmt.Sprintf("#choices li:nth-child(%d) .choice", i+1), choice)
	}
	t.reviewed()
	t.Click(fmt.Sprintf("#choices li:nth-child(%d) [type=radio]", right))
}

// reviewed waits until the form has the server's word on the screen, and so holds still.
func (t *tab) reviewed() {
	t.tb.Helper()
	t.element("#editor:not([hidden]) #screen:not([aria-busy])")
}

func (t *tab) waitForProof(words string) {
	t.tb.Helper()
	t.waitForWords("#screen:not([aria-busy]) #proof", words)
}

func (t *tab) saveActivity() {
	t.tb.Helper()
	t.Click("#save")
	t.waitForWords("#standing", "Saved.")
}

func (t *tab) openActivityFile(content string) {
	t.tb.Helper()
	path := filepath.Join(t.tb.TempDir(), "activity.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.tb.Fatal(err)
	}
	t.Open("/teach")
	t.SetFiles("#file", path)
}

// inFrame is JavaScript for an element of the page that a dialog holds.
func inFrame(selector string) string {
	return fmt.Sprintf(`document.querySelector("iframe").contentDocument.querySelector(%q)`, selector)
}

// arrivedAt waits for a page that a click has led to, known by one of its elements.
func (t *tab) arrivedAt(selector string) {
	t.tb.Helper()
	t.WaitFor(t.element(selector) + ` && document.readyState === "complete"`)
}

func (t *tab) screenReady(selector string) {
	t.tb.Helper()
	t.arrivedAt(selector)
	t.Drawn()
}

func (t *tab) beginHomework(link, name string) {
	t.tb.Helper()
	t.openTyped(link)
	t.Type("#name", name)
	t.Press(kb.Enter)
	t.arrivedAt("#go-on")
	t.Click("#go-on")
	t.screenReady("#lesson")
}

func (t *tab) chooseAndGoOn(choice int) {
	t.tb.Helper()
	t.Click(fmt.Sprintf("#question button:nth-of-type(%d)", choice))
	t.element("#outcome:not([hidden])")
	t.Eval(`document.querySelector("#next").click()`, nil) // the run is playing, and may move the button
	t.screenReady("#goal")
}

// servedUnderAPath puts the app behind a proxy at /school/, where a wrong cookie path or an absolute link would show.
func servedUnderAPath(s *server) {
	s.Wrap = func(app http.Handler) http.Handler { return http.StripPrefix("/school", app) }
}

func TestFromAnUploadToAnActivityToHomeworkToResultsAfterARestart(t *testing.T) {
	teacher := newTab(t, servedUnderAPath)
	teacher.Server.URL += "school/"
	teacher.Open("/")
	teacher.dropFile("rents.csv", rents)
	teacher.runUpload()
	teacher.Type("#alpha", "5"+kb.Enter)
	teacher.WaitForVerdict("diverged")
	teacher.ShareFurther()
	teacher.Click("#to-activity")

	teacher.waitForWords("#run", "Your own data, predicting “rent”; α = 5. Diverged")
	teacher.Type("#activity-title", "Rents")
	teacher.writeQuestion("A bold rate", "What will happen?", 2, "It settles", "It blows up")
	teacher.Type(`[data-text="why"]`, "Five is **far** too much.")
	teacher.Click("#add-screen")
	teacher.Type(`[data-text="title"]`, "Mend it")
	teacher.reviewed()
	teacher.Click(`[name="task"][value="goal"]`)
	teacher.reviewed()
	teacher.Type("#needs input", "60")
	teacher.waitForProof("the server found a way to meet it: α =")
	teacher.saveActivity()
	secret := teacher.boxValue("#secret-link")
	teacher.Click("#to-homework")
	teacher.waitForWords("#picked", "Screens picked: 2")
	teacher.Click("#hand-out")
	link := teacher.boxValue("#students-link")

	anna, ming := teacher.phoneBeside("ru"), teacher.phoneBeside("zh")
	anna.beginHomework(link, "Анна")
	var page string
	anna.Eval("document.documentElement.outerHTML", &page)
	if strings.Contains(page, "too much") || strings.Contains(page, secret[strings.LastIndex(secret, ".")+1:]) {
		t.Error("the student's page holds the explanation or the teacher's key")
	}
	anna.chooseAndGoOn(1)
	anna.element("#goal [data-need=unmet]")
	anna.Type("#alpha", "0.001"+kb.Enter)
	anna.WaitForSetting("alpha", "0.001")
	var screen string
	anna.Eval("location.pathname", &screen)
	anna.openTyped(link) // at once, as when a tab is closed
	anna.WaitFor(fmt.Sprintf(`fetch(%q).then((reply) => reply.text()).then((page) => page.includes('value="0.001"'))`, screen))
	anna.Expect("#progress", "0 из 2")

	laptop := teacher.phoneBeside("ru")
	laptop.openTyped(anna.boxValue("#personal-link"))
	laptop.arrivedAt("#student")
	laptop.Expect("#student", "Анна")
	laptop.ExpectAccessible()
	laptop.Click(".stops li:nth-child(2) a")
	if got := laptop.boxValue("#alpha"); got != "0.001" {
		t.Errorf("the other device goes on from α = %s", got)
	}
	laptop.screenReady("#goal")
	laptop.waitForWords("#goal li", "не")
	laptop.Type("#alpha", "0.8"+kb.Enter)
	laptop.element("#outcome:not([hidden])")

	ming.beginHomework(link, "小明")
	ming.chooseAndGoOn(2)
	for _, device := range []*tab{anna, laptop, ming} {
		device.leave()
	}

	teacher.openTyped(secret)
	teacher.reviewed()
	teacher.Type("#choices li:nth-child(1) .choice", "Reworded")
	teacher.saveActivity()
	teacher.Server.Stop()
	teacher.Server.Start()

	teacher.Open("/teach")
	teacher.Click("#homework a")
	teacher.waitForWords("#state", "Students so far: 2")
	teacher.Expect("#by-screen tbody tr", "1. A bold rate211A. It settles (students: 1)")
	teacher.Expect("#by-student tbody", "Анна1/2✗ A. It settles↻×2 α = 0.001", "小明1/2✓ B. It blows up")
	teacher.ExpectAccessible()
	if name, csv := teacher.Download("#csv"); name != "Rents.csv" || !strings.Contains(string(csv), ",α = 0.001,α = 0.8,2,1,0,1,Mend it,") {
		t.Errorf("%s holds\n%s", name, csv)
	}
	teacher.Click("#close")
	teacher.waitForWords("#state", "Closed")
	ming.openTyped(link)
	ming.Expect("#homework", "教师已关闭这份作业", "已完成：1 / 2")

	teacher.OpenLab("/")
	teacher.Eval("window.confirm = (question) => !(window.asked = question)", nil)
	teacher.Click("#own-open")
	teacher.Click("#own-uploads .delete")
	teacher.WaitFor(`window.asked.includes("will stop working:\n• Rents")`)
}

func TestAnActivityOnANetworkWithAGoalOfAccuracy(t *testing.T) {
	teacher := newTab(t)
	teacher.Open("/activities/new?data=xor&hidden=1&alpha=1&steps=300")
	teacher.reviewed()
	teacher.Type("#activity-title", "Networks")
	teacher.Type(`[data-text="title"]`, "Widen it")
	teacher.Click(`[name="task"][value="goal"]`)
	teacher.reviewed()
	teacher.Click(`#controls [value="hidden"]`)
	teacher.reviewed()
	teacher.Pick("#needs select", "accuracy least ")
	teacher.Type("#needs input", "100%")
	teacher.waitForProof("the server found a way to meet it")
	teacher.saveActivity()

	student := teacher.phoneBeside("en")
	student.openTyped(teacher.boxValue("#students-link"))
	student.screenReady("#goal")
	student.Sees("#goal", "% 75 need ≥ 100")
	student.Click("#add-layer")
	student.Sees("#layer-count", "2")
	student.Click("#remove-layer")
	student.Sees("#layer-count", "1")
	addUnits(student, "1", "3")
	student.Sees("#goal", "% 100 need")
	student.Sees("#outcome", "Goal met.")
}

func TestADraftOutlivesAReloadAndALostConnection(t *testing.T) {
	teacher := newTab(t)
	teacher.AllowFailedRequests()
	teacher.Open("/activities/new?data=ten-points&alpha=0.1")
	teacher.reviewed()
	teacher.Click("#save")
	teacher.WaitFor(`document.activeElement.id === "activity-title"`)
	teacher.Expect("#trouble", "Fill in the marked box")
	teacher.Type("#activity-title", "Rates")
	teacher.writeQuestion("First", "What now?", 2, "Down", "Up")
	teacher.reviewed()
	teacher.ExpectAccessible()

	teacher.Server.Stop()
	teacher.Type(`[data-text="hint"]`, "Typed offline")
	teacher.Click("#save")
	teacher.waitForWords("#trouble", "cannot be reached")
	teacher.Server.Start()
	teacher.Open("/teach")
	teacher.Expect("#activities li", "Rates", "not saved")
	teacher.ExpectAccessible()
	teacher.Click("#activities a")
	if got := teacher.boxValue(`[data-text="hint"]`); got != "Typed offline" {
		t.Errorf("the hint is %q", got)
	}
	teacher.Click("#preview")
	teacher.WaitFor(inFrame("#hint") + `.textContent.includes("Typed offline")`)

	teacher.Open("/activities/new?surface=parabola&start=-2&alpha=1.1&steps=20")
	teacher.Click("#destinations button:nth-child(2)")
	teacher.waitForWords("#screen-number", "Screen 2 of 2")
	teacher.Type(`[data-text="title"]`, "Second")
	teacher.reviewed()
	teacher.Click(`[name="task"][value="goal"]`)
	teacher.reviewed()
	teacher.Pick("#needs select", "loss most ")
	teacher.Type("#needs input", "1e9")
	teacher.waitForProof("met before the student does anything")
	teacher.Click("#save")
	teacher.waitForWords("#trouble", "met before the student does anything")
	teacher.Type("#needs input", "0,01")
	teacher.waitForProof("the server found a way")
	teacher.Click("#show-solution")
	teacher.WaitFor(inFrame("html[data-query]"))
	teacher.Eval(`{ const box = `+inFrame("#alpha")+`; box.focus(); box.select(); }`, nil)
	teacher.Latency(200 * time.Millisecond) // so that the click comes before the run
	teacher.Press("0.2512")
	teacher.Click("#use-settings")
	teacher.waitForProof("this meets it: α = 0.2512.")
	teacher.Latency(0)
	teacher.Click("#move-up")
	teacher.Expect("#screens", "SecondFirst")
	teacher.saveActivity()
	var address string
	teacher.Eval("location.hash", &address)
	if strings.Contains(address, ".") {
		t.Errorf("the address shows the key: %s", address)
	}

	student := teacher.phoneBeside("en")
	student.openTyped(teacher.boxValue("#students-link"))
	student.Expect("#goal", "End with a loss of 0.01 or below.")
	student.openTyped(teacher.Server.URL + "teach/activity" + address)
	student.waitForWords("#trouble", "secret link")
}

func TestALessonIsCopiedChangedDownloadedAndOpenedAgain(t *testing.T) {
	teacher := newTab(t)
	teacher.AllowFailedRequests()
	teacher.Open("/lessons")
	teacher.Click(`a[href="./teach"]`)
	teacher.arrivedAt("#copy-lesson")
	teacher.Pick("#lesson", "learning-rate")
	teacher.Click("#copy-lesson")
	teacher.waitForWords("#figures", "{{.Alpha}} = 0.9")
	teacher.agree()
	teacher.Click("#remove-screen")
	teacher.WaitFor(`window.asked.includes("A step that is too long")`)
	teacher.Type(`[data-text="title"]`, "My own fates")
	teacher.waitForWords("#extras", "A button that sets α = 0.02")
	teacher.reviewed()
	teacher.Click("#extras button")
	_, file := teacher.Download("#download")

	teacher.openActivityFile("\n\ncolour = 1\n" + string(file))
	teacher.waitForWords("#trouble", "Line 3")
	teacher.openActivityFile(string(file))
	teacher.reviewed()
	teacher.saveActivity()
	teacher.Click("#open-activity")
	teacher.arrivedAt("#screen-title")
	teacher.Expect("#screen-title", "My own fates")
	teacher.Expect(".intro", "α is a little larger: 1.")
	if stage := teacher.Text(".stage"); strings.Contains(stage, "Creep") || !strings.Contains(stage, "Zigzag") {
		t.Error("the removed button is there, or another is not")
	}
}

func TestAFileWhoseTableIsMissingTakesItUploadedAgain(t *testing.T) {
	file := `name = "rents"
texts.en.title = "Rents"
`
	for _, name := range []string{"one", "two"} {
		file += `[[screen]]
name = "` + name + `"
lab = "data=aaaaaaaaaaaaaaaaaaaaaaaaaa&features=area&target=rent&alpha=7&show=fit"
question = { choices = ["a", "b"], right = "a" }
texts.en = { title = "T", ask = "Q", choice = { a = "A", b = "B" } }
`
	}
	teacher := newTab(t)
	teacher.Open("/")
	teacher.dropFile("rents.csv", rents)
	teacher.runUpload()
	teacher.openActivityFile(file)
	teacher.waitForWords("#trouble", "Line 5")
	teacher.waitForWords("#run", "There is no table")
	teacher.agree()
	teacher.Click("#change-lab")
	teacher.WaitFor(inFrame("html[data-query]"))
	teacher.Eval(inFrame("#own-open")+".click()", nil)
	teacher.WaitFor(inFrame("#own-uploads li button"))
	teacher.Eval(inFrame("#own-uploads li button")+".click()", nil)
	teacher.WaitFor(inFrame("html") + `.dataset.query.includes("rent")`)
	teacher.Click("#use-settings")
	teacher.waitForWords("#run", "predicting “rent”; α = 7.")
	teacher.saveActivity()
}

func TestActivityAndHomeworkInEveryEngineOverPlainHTTP(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) {
			page := engine.open(t, newServer(t, classroomProxy(t)).addr)
			page.Open("/activities/new?copy=learning-rate&lang=en")
			page.WaitForText("#run", "α = 0.9")
			page.Click("#save")
			page.WaitForText("#standing", "Saved.")
			page.Click("#to-homework")
			page.WaitForText("#picked", "Screens picked")
			page.Click("#hand-out")
			page.WaitForText("#state", "Open for answers")
			page.WaitFor(`setTimeout(() => location.assign(document.querySelector("#students-link").value))`)
			page.WaitFor(`document.querySelector("#begin") && document.readyState === "complete"`)
			page.Type("#name", "Ann")
			page.Click("#begin button")
			page.WaitForText("#student", "Ann")
			page.Click("#go-on")
			page.WaitFor(`document.querySelector("#question") && document.readyState === "complete"`)
			page.Click(`[data-choice="away"]`)
			page.WaitForText("#reply", "An overshoot is harmless")
			page.Click(".dots a:nth-child(3)")
			page.WaitFor(`document.querySelector("[data-need=unmet]")`)
			page.WaitFor(`Object.assign(document.querySelector("#alpha"), { value: "0.001" }).dispatchEvent(new Event("change", { bubbles: true }))`)
			page.WaitFor(`document.querySelector("#to-lab").search.includes("alpha=0.001")`)
			page.Open("/teach") // before the attempt has rested
			page.WaitForText("#homework", "The learning rate")
			page.Click("#homework a")
			page.WaitForText("#by-student", "It overshoots")
			page.WaitForText("#by-student", "α = 0.001")
		})
	}
}

// The time runs from the start of the navigation until the table has been painted.
func BenchmarkResultsPage(b *testing.B) {
	var code, key string
	teacher := newTab(b, func(s *server) {
		code, key = homeworktest.Full(b, database.Config{Dir: s.Config.DataDir, Quota: s.Config.Quota})
	})
	for b.Loop() {
		teacher.openTyped("teach/results#" + code + "." + key)
		teacher.element("#results:not([hidden])")
		teacher.Eval("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))", nil)
	}
	teacher.Expect("#state", "1000")
}
