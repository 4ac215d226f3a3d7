package web

import (
	"bytes"
	"encoding/json"
	"html"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"downhill/internal/i18n"
	"downhill/internal/lesson"
)

type courseApp struct{ http.Handler }

func newCourseApp(tb testing.TB) courseApp {
	tb.Helper()
	return courseApp{newApp(tb)}
}

func (a courseApp) ask(tb testing.TB, method, target string, body io.Reader) (int, string) {
	tb.Helper()
	reply := ask(a, method, target, body)
	return reply.Code, html.UnescapeString(reply.Body.String())
}

var openingScene = regexp.MustCompile(`(?s)id="opening"[^>]*>(.*?)</script>`)

func TestEveryLessonPageRendersInEveryLanguage(t *testing.T) {
	longWalk(t)
	app, paths := newCourseApp(t), []string{"/lessons", "/glossary"}
	for _, l := range lesson.Course {
		paths = append(paths, "/lessons/"+l.Name)
	}
	for _, s := range lesson.Screens() {
		paths = append(paths, "/lessons/"+s.ID())
	}
	termLink := regexp.MustCompile(`href="glossary#term-([^"]*)"`)
	for _, lang := range i18n.Languages {
		linked := map[string]bool{}
		for _, path := range paths {
			status, page := app.ask(t, http.MethodGet, path+"?lang="+lang.Code, nil)
			// A network's small pictures are packed as characters of any kind.
			page = openingScene.ReplaceAllStringFunc(page, func(scene string) string { return strings.ReplaceAll(scene, "`", "") })
			if s := lesson.Find(splitScreen(path)); s != nil {
				page += feedbackOf(t, app, s, lang).Why
			}
			for _, flaw := range []string{i18n.Missing, "<no value>", "](glossary", "`", "raw HTML omitted"} {
				if at := strings.Index(page, flaw); at >= 0 || status != http.StatusOK {
					t.Fatalf("%s in %s: status %d, %.80s", path, lang.Code, status, page[max(at, 0):])
				}
			}
			for _, match := range termLink.FindAllStringSubmatch(page, -1) {
				if linked[match[1]] = true; !slices.Contains(lesson.Terms, match[1]) {
					t.Errorf("%s in %s links to %s, which the glossary lacks", path, lang.Code, match[1])
				}
			}
		}
		if len(linked) != len(lesson.Terms) {
			t.Errorf("%s links %d of the %d terms", lang.Code, len(linked), len(lesson.Terms))
		}
	}
}

func splitScreen(path string) (lesson, screen string) {
	lesson, screen, _ = strings.Cut(strings.TrimPrefix(path, "/lessons/"), "/")
	return lesson, screen
}

func rightAnswer(s *lesson.Screen) (attempt lesson.Attempt, settings string) {
	if s.Question != nil {
		return lesson.Attempt{Choice: s.Question.Right}, ""
	}
	attempt = s.Goal.Work
	attempt.Final = true
	return attempt, s.Goal.Solution
}

// feedbackOf answers a screen rightly.
func feedbackOf(t *testing.T, app courseApp, s *lesson.Screen, lang *i18n.Lang) *lesson.Feedback {
	t.Helper()
	attempt, settings := rightAnswer(s)
	body, _ := json.Marshal(attempt)
	reply := ask(app, http.MethodPost, "/lessons/"+s.ID()+"?lang="+lang.Code+"&"+settings, bytes.NewReader(body))
	var report lesson.Report
	if err := json.Unmarshal(reply.Body.Bytes(), &report); err != nil || !report.Met || report.Feedback == nil {
		t.Fatalf("%s: the right answer gets %s", s.ID(), reply.Body)
	}
	return report.Feedback
}

func TestNoPageHoldsItsAnswer(t *testing.T) {
	longWalk(t)
	app := newCourseApp(t)
	for _, s := range lesson.Screens() {
		_, page := app.ask(t, http.MethodGet, "/lessons/"+s.ID(), nil)
		feedback := feedbackOf(t, app, s, i18n.English)
		for _, secret := range append(slices.Collect(maps.Values(feedback.Replies)), html.UnescapeString(feedback.Why)) {
			if secret != "" && strings.Contains(page, secret) {
				t.Errorf("%s holds %q", s.ID(), secret)
			}
		}
		if !s.RunIsTheAnswer() {
			continue
		}
		sent := openingScene.FindStringSubmatch(page)[1]
		if future := regexp.MustCompile(`"(last|reach)":[1-9]|"next":|"values":\["|"(verdict|sentence|zone|limitLabel)":"[^"]`).FindString(sent); future != "" || !strings.Contains(sent, `"last":0`) {
			t.Errorf("%s sends %s…", s.ID(), future)
		}
	}
	if _, page := app.ask(t, http.MethodGet, "/lessons/one-step/worksheet", nil); regexp.MustCompile(`0\.0?(475|47499|47500)0*\D`).MatchString(page) {
		t.Error("the worksheet's page holds its gradient or its new weight")
	}
}

func TestLessonLinksAndAttempts(t *testing.T) {
	app := newCourseApp(t)
	for _, c := range []struct {
		method, target, body string
		status               int
		want                 string
	}{
		{"GET", "/lessons/nothing", "", 404, ""},
		{"GET", "/lessons/nothing.toml", "", 404, ""},
		{"GET", "/lessons/fog.toml?lang=ru", "", 200, "[screen.texts.ru]"},
		{"GET", "/lessons/fog/nothing", "", 404, ""},
		{"GET", "/lessons/learning-rate/edge?alpha=0.03&data=bowl", "", 200, `"query":"data=ten-points\u0026alpha=0.03\u0026`},
		{"GET", "/lessons/learning-rate/edge?alpha=fast", "", 400, `"field":"alpha","value":"fast"`},
		{"GET", "/lessons/learning-rate/four-fates?alpha=0.02&at=9", "", 200, `alpha=1\u0026start=-2\u0026steps=50\u0026at=0`},
		{"POST", "/lessons/try-everything/features?lang=ru", `{"choice":"year"}`, 200, "подобрал 101 параметр за"},
		{"GET", "/lessons/scaling/round-bowl?lang=ru", "", 200, "за 5 шагов."},
		{"GET", "/lessons/one-step/worksheet?seed=7", "", 200, "worksheet?seed=8"},
		{"POST", "/lessons/learning-rate/edge?alpha=0.045", "{}", 200, `"met":true,"needs"`},
		{"POST", "/lessons/learning-rate/edge?data=bowl&alpha=0.3", "{}", 200, `"met":false,"needs"`},
		{"POST", "/lessons/learning-rate/edge?alpha=-1", "{}", 400, `"field":"alpha"`},
		{"POST", "/lessons/fog/arrow", `{"choice":"against"}`, 200, `"met":true`},
		{"POST", "/lessons/fog/arrow", `{"choice":"along"}`, 200, `"met":false`},
		{"POST", "/lessons/fog/arrow", `{"choice":"up"}`, 400, `no choice “up”`},
		{"POST", "/lessons/fog/walk", `{"choice":"up"}`, 400, `no choice “up”`},
		{"POST", "/lessons/fog/walk", `{"route":"left"}`, 400, "could not be read"},
		{"POST", "/lessons/your-loop/write", `{"output":"` + strings.Repeat("1", 3<<20) + `"}`, 400, "1 MB"},
	} {
		if status, reply := app.ask(t, c.method, c.target, strings.NewReader(c.body)); status != c.status || !strings.Contains(reply, c.want) {
			t.Errorf("%s %s: status %d, want %d with %s", c.method, c.target, status, c.status, c.want)
		}
	}
}

// BenchmarkLessonPages gives each screen a fresh server, so that nothing is cached.
func BenchmarkLessonPages(b *testing.B) {
	for _, s := range lesson.Screens() {
		b.Run(s.ID(), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				app := newCourseApp(b)
				b.StartTimer()
				app.ask(b, http.MethodGet, "/lessons/"+s.ID(), nil)
			}
		})
	}
}
