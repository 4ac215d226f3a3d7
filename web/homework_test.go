package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"downhill/internal/database"
	"downhill/internal/database/databasetest"
	"downhill/internal/homework"
	"downhill/internal/homework/homeworktest"
)

func setHomeworkOf(anyone caller, activity made, ownNumbers bool, screens ...string) made {
	anyone.tb.Helper()
	body, _ := json.Marshal(assignment{Title: "For Monday", Screens: screens, Keys: map[string]string{activity.ID: activity.Key}, OwnNumbers: ownNumbers})
	return anyone.make("POST /api/homework", string(body))
}

func joinHomework(anyone caller, h made, name string) caller {
	anyone.tb.Helper()
	return anyone.with(anyone.make("POST /homework/"+h.Code+"/student", fmt.Sprintf(`{"name": %q}`, name)).Token)
}

func homeworkTable(anyone caller, h made) (table homework.Table) {
	anyone.tb.Helper()
	if err := json.Unmarshal([]byte(anyone.with(h.Key).text(200, "GET /api/homework/"+h.Code+"/results", "")), &table); err != nil {
		anyone.tb.Fatal(err)
	}
	return table
}

func homeworkOutlivesItsActivity(t *testing.T, anyone caller) {
	a := anyone.make("POST /api/activities", weekThree)
	h := setHomeworkOf(anyone, a, false, a.ID+"/guess", a.ID+"/mend", "learning-rate/four-fates")
	at := " /homework/" + h.Code + "/activity-1/"
	ann, bob, cy := joinHomework(anyone, h, "Анна"), joinHomework(anyone, h, "=Bob"), joinHomework(anyone, h, "小明")
	ann.wantNotIn(ann.text(200, "GET"+at+"guess", ""), a.ID, a.Key, h.Key, "past the limit")
	for _, choice := range []string{"a", "a", "b", "c"} {
		ann.text(200, "POST"+at+"guess", `{"choice": "`+choice+`", "counts": true}`)
	}
	bob.text(200, "POST"+at+"guess", `{"choice": "a"}`)
	ann.text(200, "POST"+at+"mend?alpha=0.3", `{}`)
	ann.text(200, "POST"+at+"mend?alpha=0.045&steps=5", `{"counts": true}`)
	bob.text(200, "POST"+at+"mend?alpha=0.001", `{"counts": true}`)

	anyone.with(a.Key).text(200, "PUT /api/activities/"+a.ID, strings.NewReplacer(`right = "b"`, `right = "c"`, "It settles", "Other").Replace(weekThree))
	cy.wantIn(cy.text(200, "POST"+at+"guess", `{"choice": "c"}`), `"met":false`)
	anyone.with(a.Key).text(200, "DELETE /api/activities/"+a.ID, "")
	bob.wantIn(bob.text(200, "GET"+at+"mend", ""), `value="0.001"`)

	want := homework.Column{ID: "activity-1/guess", Title: "Too fast?", Answered: 3, Right: 1, Wrong: homework.Commonest{Text: "A. It settles", Students: 2}}
	if got := homeworkTable(anyone, h).Screens[0]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	csv := "GET /api/homework/" + h.Code + "/results.csv?lang="
	anyone.wantIn(anyone.with(h.Key).text(200, csv+"en", ""), "\uFEFFstudent,screen,first,last,attempts,right,",
		"\r\nАнна,activity-1/guess,A. It settles,B. It blows up,2,1,0,", "\r\nАнна,activity-1/mend,α = 0.045,α = 0.045,1,1,1,",
		"\r\n'=Bob,activity-1/mend,α = 0.001,α = 0.001,1,0,0,", "\r\n小明,learning-rate/four-fates,,,0,0,0,")
	anyone.wantIn(anyone.with(h.Key).text(200, csv+"ru", ""), "\uFEFFstudent;screen;", ";Четыре исхода;")
}

func nobodyReadsAnothersWork(t *testing.T, anyone caller) {
	a := anyone.make("POST /api/activities", weekThree)
	anyone.text(400, "POST /api/homework", `{"title": "T", "screens": ["`+a.ID+`/guess"]}`)
	anyone.text(403, "POST /api/homework", `{"title": "T", "screens": ["`+a.ID+`/guess"], "keys": {"`+a.ID+`": "wrong"}}`)
	h, other := setHomeworkOf(anyone, a, false, a.ID+"/guess"), setHomeworkOf(anyone, a, false, a.ID+"/guess")
	page, calls := " /homework/"+h.Code, " /api/homework/"+h.Code
	ann, bob, outsider := joinHomework(anyone, h, "Ann Lee"), joinHomework(anyone, h, "Ann Lee"), joinHomework(anyone, other, "Cy")
	ann.text(200, "POST"+page+"/activity-1/guess", `{"choice": "b"}`)
	for _, call := range []string{"GET" + calls + "/results", "GET" + calls + "/results.csv", "PUT" + calls + "/closed", "DELETE" + calls,
		"POST" + calls + "/students/1/token", "DELETE" + calls + "/students/1"} {
		anyone.text(401, call, "")
		bob.text(403, call, "")
		anyone.with(other.Key).text(403, call, "")
	}
	for _, stranger := range []caller{anyone, outsider} {
		stranger.text(403, "POST"+page+"/activity-1/guess", `{"choice": "a"}`)
		stranger.text(303, "GET"+page+"/activity-1/guess", "")
		stranger.wantNotIn(stranger.text(200, "GET"+page, ""), "Ann Lee", ann.secret)
	}
	ann.wantIn(ann.text(200, "GET"+page, ""), "Done: 1 of 1")
	bob.wantIn(bob.text(200, "GET"+page, ""), "Done: 0 of 1")

	teacher := anyone.with(h.Key)
	renewed := anyone.with(teacher.make("POST"+calls+"/students/1/token", "").Token)
	anyone.text(403, "POST"+page+"/student", `{"token": "`+ann.secret+`"}`)
	renewed.wantIn(renewed.text(200, "GET"+page, ""), "Done: 1 of 1")
	teacher.text(200, "DELETE"+calls+"/students/1", "")
	if table := homeworkTable(anyone, h); len(table.Students) != 1 || table.Screens[0].Answered != 0 {
		t.Errorf("after the removal: %+v", table)
	}
	teacher.text(200, "DELETE"+calls, "")
	bob.text(404, "GET"+page, "")
}

func closedHomeworkTakesNoAnswers(t *testing.T, anyone caller) {
	h := setHomeworkOf(anyone, made{}, false, "learning-rate/four-fates", "learning-rate/edge")
	ann, teacher, at := joinHomework(anyone, h, "Ann"), anyone.with(h.Key), "POST /homework/"+h.Code
	ann.text(200, at+"/learning-rate/four-fates", `{"choice": "away"}`)
	teacher.text(200, "PUT /api/homework/"+h.Code+"/closed", `{"closed": true}`)
	ann.wantNotIn(ann.text(409, at+"/learning-rate/four-fates", `{"choice": "bounces"}`), "feedback")
	ann.text(409, at+"/learning-rate/edge?alpha=0.045", `{"counts": true}`)
	anyone.text(409, at+"/student", `{"name": "Late"}`)
	// She can still come back by her link, and read the reply to what she answered.
	anyone.text(200, at+"/student", `{"token": "`+ann.secret+`"}`)
	ann.wantIn(ann.text(200, at+"/learning-rate/four-fates", `{"choice": "away"}`), "feedback")
	teacher.text(200, "PUT /api/homework/"+h.Code+"/closed", `{"closed": false}`)
	ann.text(200, at+"/learning-rate/edge?alpha=0.045", `{"counts": true}`)
	if cells := homeworkTable(anyone, h).Students[0].Cells; cells[0][0] != homework.Wrong || cells[0][1] != 1 || cells[1][0] != homework.RightFirst {
		t.Errorf("got %v", cells)
	}
}

// printedLoop is descent on the points of your-loop/write, with each gradient divided by divisor.
func printedLoop(y []float64, divisor float64) string {
	var b, w float64
	var lines strings.Builder
	for range 8 {
		var db, dw float64
		for i, x := range []float64{1, 2, 3, 4} {
			db, dw = db+b+w*x-y[i], dw+(b+w*x-y[i])*x
		}
		b, w = b-0.05*db/divisor, w-0.05*dw/divisor
		fmt.Fprintf(&lines, "%.6f %.6f\n", b, w)
	}
	return fmt.Sprintf(`{"counts": true, "output": %q}`, lines.String())
}

func workInPartsIsOneAttempt(t *testing.T, anyone caller) {
	h := setHomeworkOf(anyone, made{}, false, "one-step/worksheet", "your-loop/write")
	ann, bob, at := joinHomework(anyone, h, "Ann"), joinHomework(anyone, h, "Bob"), " /homework/"+h.Code
	fill := func(student caller, cells ...string) {
		for i := range cells {
			student.text(200, "POST"+at+"/one-step/worksheet", `{"counts": true, "answers": {`+strings.Join(cells[:i+1], ",")+`}}`)
		}
	}
	begun := `"z1": "0", "z2": "0", "p1": "0.5", "p2": "0.5"`
	rest := `"db": "0", "w": "0.0475", "b": "0"`
	fill(ann, begun, `"e1": "0.5", "e2": "-0.5"`, `"dw": "-0.475"`, rest)
	fill(bob, begun, `"e1": "0.5", "e2": "-0.5"`, `"dw": "-0.95"`)
	bob.wantIn(bob.text(200, "GET"+at+"/one-step/worksheet", ""), `"dw":"-0.95"`)
	bob.wantNotIn(bob.text(200, "GET"+at+"/one-step/worksheet?seed=2", ""), `"dw":"-0.95"`)
	fill(bob, begun+`, "e1": "0.5", "e2": "-0.5", "dw": "-0.475"`, rest)
	bob.text(200, "POST"+at+"/your-loop/write", printedLoop([]float64{3, 4, 8, 9}, 1))
	bob.text(200, "POST"+at+"/your-loop/write", printedLoop([]float64{3, 4, 8, 9}, 4))

	table := homeworkTable(anyone, h)
	said := func(student, screen int) string {
		cell := table.Students[student].Cells[screen]
		return fmt.Sprint(cell[:2], " ", table.Texts[cell[4]])
	}
	anyone.wantIn(said(0, 0), fmt.Sprint([]int{homework.RightFirst, 1}))
	anyone.wantIn(said(1, 0), fmt.Sprint([]int{homework.RightLater, 2}), "Gradient for w", "sum")
	anyone.wantIn(strings.ToLower(said(1, 1)), fmt.Sprint([]int{homework.RightLater, 2}), "sum")
	anyone.wantIn(table.Screens[0].Wrong.Text, "e₂ = -0.5, ∂L/∂w = -0.95")
	if got := table.Screens[1].Diagnosis; got.Students != 1 {
		t.Errorf("the commonest diagnosis is %+v", got)
	}
}

func TestEachStudentIsJudgedOnTheirOwnNumbers(t *testing.T) {
	config := Config{DataDir: t.TempDir(), Quota: 1e9}
	app := newAppWith(t, config)
	anyone := caller{tb: t, app: app}
	h := setHomeworkOf(anyone, made{}, true, "your-loop/write")
	at := " /homework/" + h.Code + "/your-loop/write"
	targets := func(student caller) (y []float64) {
		list := regexp.MustCompile(`y = (\[[^\]]*\])`).FindStringSubmatch(student.text(200, "GET"+at, ""))
		if list == nil || json.Unmarshal([]byte(list[1]), &y) != nil {
			t.Fatalf("the page lists no y: %v", list)
		}
		return y
	}
	ann := joinHomework(anyone, h, "Ann")
	own := targets(ann)
	others := own
	for tries := 0; fmt.Sprint(others) == fmt.Sprint(own); tries++ { // two draws can agree by chance
		if others = targets(joinHomework(anyone, h, "Another")); tries > 10 {
			t.Fatalf("everyone has y = %v", own)
		}
	}
	app.Close()
	ann.app = newAppWith(t, config)
	ann.wantIn(ann.text(200, "POST"+at, printedLoop(others, 4))[:13], `"met":false`)
	ann.wantIn(ann.text(200, "POST"+at, printedLoop(own, 4))[:13], `"met":true`)
}

func TestHomeworkNeedsThePassphraseATitleAndScreens(t *testing.T) {
	anyone := caller{tb: t, app: newAppWith(t, Config{DataDir: t.TempDir(), Quota: 1e9, Passphrase: "chalk"})}
	anyone.wantIn(anyone.text(200, "GET /teach/homework", ""), `id="passphrase"`)
	anyone.text(403, "POST /api/homework", `{"title": "T", "screens": ["fog/walk"]}`)
	for body, field := range map[string]string{
		`"title": " ", "screens": ["fog/walk"]`: "title", `"title": "T"`: "screens", `"title": "T", "screens": ["fog/none"]`: "screens",
	} {
		anyone.wantIn(anyone.text(400, "POST /api/homework", `{"passphrase": "chalk", `+body+`}`), `"field":"`+field)
	}
	anyone.make("POST /api/homework", `{"passphrase": "chalk", "title": "T", "screens": ["fog/walk"]}`)
}

func BenchmarkHomeworkResults(b *testing.B) {
	for _, engine := range []string{"sqlite", "postgres"} {
		b.Run(engine, func(b *testing.B) {
			config := Config{DataDir: b.TempDir(), Quota: 1e9}
			if engine == "postgres" {
				config.Database = databasetest.StartPostgres(b).URL
			}
			code, key := homeworktest.Full(b, database.Config{URL: config.Database, Dir: config.DataDir, Quota: config.Quota})
			app := newAppWith(b, config)
			for _, call := range []string{"results", "results.csv"} {
				b.Run(call, func(b *testing.B) {
					for b.Loop() {
						reply := caller{b, app, key}.text(http.StatusOK, "GET /api/homework/"+code+"/"+call, "")
						b.ReportMetric(float64(len(reply))/1e6, "MB")
					}
				})
			}
		})
	}
}
