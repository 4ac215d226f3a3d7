package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"downhill/internal/database/databasetest"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

// weekThree has a question and, on line 18, a goal that comes with no solution.
const weekThree = `name = "week-three"
texts.en.title = "Week three"

[[screen]]
name = "guess"
lab = "data=ten-points&alpha=0.1&show=surface,curve"
question = { choices = ["a", "b", "c"], right = "b" }
[screen.texts.en]
title = "Too fast?"
text = "**Look** <script>alert(1)</script> ![far](https://example.org/far.png)"
ask = "What happens?"
choice = { a = "It settles", b = "It blows up", c = "=1+1" }
why = "The rate is past the limit."

[[screen]]
name = "mend"
lab = "data=ten-points&alpha=0.1&show=alpha,curve&hide=zones"
goal.needs = [{ of = "arrived", most = 700 }]
texts.en = { title = "Mend it", goal = "Converge within {{.Goal1}} steps." }
`

// caller makes requests with a key or token, which may be empty.
type caller struct {
	tb     testing.TB
	app    http.Handler
	secret string
}

func (c caller) with(secret string) caller { return caller{c.tb, c.app, secret} }

// text makes a call such as "PUT /api/activities/ID", and wants that status.
func (c caller) text(status int, call, body string) string {
	c.tb.Helper()
	method, target, _ := strings.Cut(call, " ")
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	if c.secret != "" {
		request.Header.Set("Authorization", "Bearer "+c.secret)
	}
	reply := serve(c.app, request)
	if reply.Code != status || strings.Contains(reply.Body.String(), i18n.Missing) {
		c.tb.Fatalf("%s: got %d %.400s, want %d", call, reply.Code, reply.Body, status)
	}
	return reply.Body.String()
}

// made holds the fields of any reply that hands something out.
type made struct{ ID, Code, Key, Token, Link, File string }

func (c caller) make(call, body string) (reply made) {
	c.tb.Helper()
	if err := json.Unmarshal([]byte(c.text(http.StatusOK, call, body)), &reply); err != nil {
		c.tb.Fatal(err)
	}
	return reply
}

func (c caller) wantIn(text string, parts ...string) {
	c.tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.tb.Errorf("want %q in %.1500s", part, text)
		}
	}
}

func (c caller) wantNotIn(text string, parts ...string) {
	c.tb.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			c.tb.Errorf("want no %q in %.300s", part, text)
		}
	}
}

func TestActivitiesAndHomeworkOnBothDatabases(t *testing.T) {
	databasetest.OnBoth(t, func(t *testing.T, url string) {
		app := newAppWith(t, Config{DataDir: t.TempDir(), Database: url, Quota: 1e9})
		for name, test := range map[string]func(*testing.T, caller){
			"only the key changes an activity": onlyTheKeyChangesAnActivity,
			"uploads know what needs them":     uploadsKnowWhatNeedsThem,
			"in a live class":                  anActivityRunsInALiveClass,
			"previews":                         previewsAreFramedAndNobodysToChange,
			"homework is frozen":               homeworkOutlivesItsActivity,
			"homework is private":              nobodyReadsAnothersWork,
			"closing":                          closedHomeworkTakesNoAnswers,
			"attempts":                         workInPartsIsOneAttempt,
		} {
			t.Run(name, func(t *testing.T) { test(t, caller{tb: t, app: app}) })
		}
	})
}

func onlyTheKeyChangesAnActivity(_ *testing.T, anyone caller) {
	a, other := anyone.make("POST /api/activities", weekThree), anyone.make("POST /api/activities", weekThree)
	teacher, calls := anyone.with(a.Key), " /api/activities/"+a.ID
	page := anyone.text(200, "GET /activities/"+a.ID, "")
	anyone.wantIn(page, "<strong>Look</strong>", "It blows up")
	anyone.wantNotIn(page, a.Key, "past the limit", "<script>alert", `src="https://example.org`)
	anyone.wantIn(anyone.text(200, "POST /activities/"+a.ID+"/guess", `{"choice": "b"}`), `"met":true`, "past the limit")
	anyone.text(404, "GET /activities/"+a.ID+"/nothing", "")
	for _, call := range []string{"GET" + calls, "GET" + calls + "/file", "PUT" + calls, "DELETE" + calls} {
		anyone.text(401, call, weekThree)
		anyone.with(other.Key).text(403, call, weekThree)
	}
	anyone.wantIn(teacher.text(200, "GET"+calls+"/file", ""), "solution = 'alpha=0.0")

	teacher.text(200, "PUT"+calls+"?revision=1", strings.Replace(weekThree, "Too fast?", "Too bold?", 1))
	teacher.text(409, "PUT"+calls+"?revision=1", weekThree)
	teacher.text(400, "PUT"+calls, "name = ")
	anyone.wantIn(anyone.text(200, "GET /activities/"+a.ID, ""), "Too bold?")
	teacher.text(200, "DELETE"+calls, "")
	anyone.text(404, "GET /activities/"+a.ID, "")
	anyone.text(200, "GET /activities/"+other.ID+"/mend", "")
}

func uploadsKnowWhatNeedsThem(_ *testing.T, anyone caller) {
	upload := anyone.make("POST /api/data", "x,y\n1,2\n2,3\n3,4\n4,5\n5,6\n6,7\n7,8\n8,9\n9,10\n10,11\n")
	file := strings.ReplaceAll(weekThree, "data=ten-points", "data="+upload.ID+"&features=x&target=y")
	a := anyone.make("POST /api/activities", file)
	owner, teacher, uses := anyone.with(upload.Token), anyone.with(a.Key), "GET /api/data/"+upload.ID+"/uses"
	h := setHomeworkOf(anyone, a, false, a.ID+"/guess")
	anyone.with(a.Key).text(403, uses, "")
	anyone.wantIn(owner.text(200, uses, ""), `["For Monday","Week three"]`)

	downloaded := teacher.text(200, "GET /api/activities/"+a.ID+"/file", "")
	anyone.wantIn(strings.Split(downloaded, "\n")[0], "# This file does not hold the uploaded table")
	teacher.text(200, "PUT /api/activities/"+a.ID, weekThree)
	anyone.wantIn(owner.text(200, uses, ""), `["For Monday"]`)

	joinHomework(anyone, h, "Ann").text(200, "POST /homework/"+h.Code+"/activity-1/guess", `{"choice": "a"}`)
	owner.text(200, "DELETE /api/data/"+upload.ID, "")
	anyone.wantIn(anyone.with(h.Key).text(200, "GET /api/homework/"+h.Code+"/results", ""), "A. It settles")
	anyone.wantIn(anyone.text(400, "POST /api/activities", file), "Line 6", "upload the file again")
	anyone.wantIn(anyone.text(200, "POST /teach/draft/open", downloaded), `"draft":{`, "upload the file again")
}

func anActivityRunsInALiveClass(_ *testing.T, anyone caller) {
	a, class := anyone.make("POST /api/activities", weekThree), anyone.make("POST /api/classes", "")
	teacher, calls := anyone.with(class.Key), " /api/classes/"+class.Code
	ann := anyone.with(anyone.make("POST"+calls+"/students", `{"name": "Ann"}`).Token)
	teacher.text(200, "PUT"+calls+"/screen", `{"link": "activities/`+a.ID+`"}`)
	ann.text(200, "POST"+calls+"/answers", `{"screen": "`+a.ID+`/guess", "choice": "b"}`)
	anyone.wantIn(teacher.text(200, "GET"+calls+"/results.csv", ""), "Ann,"+a.ID+"/guess,b,b,1,1")
}

func previewsAreFramedAndNobodysToChange(t *testing.T, anyone caller) {
	var opened struct{ Draft json.RawMessage }
	if err := json.Unmarshal([]byte(anyone.text(200, "POST /teach/draft/open", weekThree)), &opened); err != nil {
		t.Fatal(err)
	}
	link := anyone.make("POST /teach/draft/preview", string(opened.Draft)).Link
	if again := anyone.make("POST /teach/draft/preview", string(opened.Draft)).Link; again != link {
		t.Errorf("one draft has previews at %s and %s", link, again)
	}
	saved := anyone.make("POST /api/activities", anyone.make("POST /teach/draft/file", string(opened.Draft)).File)
	for path, want := range map[string]string{link: "frame-ancestors 'self'", "activities/" + saved.ID: "frame-ancestors 'none'"} {
		anyone.wantIn(ask(anyone.app, http.MethodGet, "/"+path, nil).Header().Get("Content-Security-Policy"), want)
	}
	anyone.with(saved.Key).text(403, "DELETE /api/"+link, "")
}

func TestFaultyActivitiesAreRefusedByLine(t *testing.T) {
	anyone := caller{tb: t, app: newApp(t)}
	changed := func(old, text string) string { return strings.Replace(weekThree, old, text, 1) }
	ofScreens := func(count int) string {
		head, screen, _ := strings.Cut(strings.Split(weekThree, "[[screen]]\nname = \"mend\"")[0], "[[screen]]")
		for i := range count {
			head += "[[screen]]" + strings.Replace(screen, "guess", fmt.Sprint("guess-", i), 1)
		}
		return head
	}
	padded := func(bytes int) string { return weekThree + strings.Repeat("#", bytes-len(weekThree)) }
	for _, c := range []struct{ file, says string }{
		{changed(`right = "b" }`, `right = "b"`), `"line":`},
		{changed("ask =", "asks ="), "Line 11"},
		{changed("most = 700", "most = 5"), "Line 18"},
		{changed("alpha=0.1&show=alpha", "alpha=0.045&show=alpha"), "met before"},
		{changed("goal.needs", "goal.solution = 'alpha=1'\ngoal.needs"), "does not meet"},
		{ofScreens(41), "40"},
		{padded(256<<10 + 1), "256 KB"},
		{"", "name"},
	} {
		anyone.wantIn(anyone.text(400, "POST /api/activities", c.file), c.says)
	}
	anyone.make("POST /api/activities", ofScreens(40))
	anyone.make("POST /api/activities", padded(256<<10))
}

func TestEveryBuiltInLessonsFileIsAnActivity(t *testing.T) {
	longWalk(t)
	anyone := caller{tb: t, app: newApp(t)}
	for i, l := range lesson.Course {
		lang := i18n.Languages[i%len(i18n.Languages)]
		a := anyone.make("POST /api/activities", anyone.text(200, "GET /lessons/"+l.Name+".toml?lang="+lang.Code, ""))
		anyone.wantIn(anyone.text(200, "GET /activities/"+a.ID, ""), l.Texts[lang.Code].Title)
	}
}

func TestActivitiesCountAgainstTheQuota(t *testing.T) {
	anyone := caller{tb: t, app: newAppOn(t, t.TempDir(), 30_000)}
	large := weekThree + "goal.solution = 'alpha=0.045'\n" + strings.Repeat("#", 20_000)
	a := anyone.make("POST /api/activities", large)
	anyone.text(507, "POST /api/activities", large)
	anyone.with(a.Key).text(200, "PUT /api/activities/"+a.ID, large)
	anyone.with(a.Key).text(507, "PUT /api/activities/"+a.ID, large+strings.Repeat("#", 20_000))
	anyone.with(a.Key).text(200, "DELETE /api/activities/"+a.ID, "")
	anyone.make("POST /api/activities", large)
}

func TestNoSecretOfAnActivityOrHomeworkIsLogged(t *testing.T) {
	var log bytes.Buffer
	assets, _ := testAssets()
	app, err := New(Config{Assets: assets, DataDir: t.TempDir(), Quota: 1e9, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	anyone := caller{tb: t, app: app}
	a := anyone.make("POST /api/activities", weekThree)
	anyone.with(a.Key).text(200, "GET /api/activities/"+a.ID, "")
	h := setHomeworkOf(anyone, a, false, a.ID+"/guess")
	student := joinHomework(anyone, h, "Ann")
	student.text(200, "GET /homework/"+h.Code, "")
	anyone.wantIn(log.String(), "/homework/{code}")
	anyone.wantNotIn(log.String(), a.ID, a.Key, h.Code, h.Key, student.secret, "Ann")
}
