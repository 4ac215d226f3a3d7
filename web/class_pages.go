package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"downhill/internal/classroom"
	"downhill/internal/database"
	"downhill/internal/experiment"
	"downhill/internal/homework"
	"downhill/internal/i18n"
	"downhill/internal/lesson"
	"downhill/internal/ration"
	"downhill/internal/scene"
	"downhill/internal/views"
)

// lightPage has no lab, so that a hall can open it at once.
func (c *live) lightPage(r *http.Request, titleID string) views.Page {
	p := c.newPage(r, titleID)
	p.Script, p.Styles = "class/main", []string{"class"}
	return p
}

func (c *live) doorPage(w http.ResponseWriter, r *http.Request) error {
	return writePage(w, r, http.StatusOK, views.ClassDoor(c.lightPage(r, "class.join_title"), "", ""))
}

// teacherPage holds nothing of the class. Its script asks for that with the key.
func (c *live) teacherPage(w http.ResponseWriter, r *http.Request) error {
	return writePage(w, r, http.StatusOK, views.ClassDesk(c.lightPage(r, "class.desk_title"), codeOf(r)))
}

// projectorParts is what a page of the lab or a lesson needs once its teacher starts a class.
func (c *live) projectorParts(_ http.ResponseWriter, r *http.Request) (any, error) {
	html, err := templ.ToGoHTML(r.Context(), views.ProjectorParts(languageOf(r), c.Passphrase != ""))
	return map[string]any{"html": html, "style": c.Assets.URL("css/class.css")}, err
}

// studentPage tries again by itself while the database is away.
func (c *live) studentPage(w http.ResponseWriter, r *http.Request) error {
	err := c.presentScreen(w, r)
	if errors.Is(err, database.ErrLost) || errors.Is(err, ration.ErrBusy) {
		w.Header().Set("Refresh", "5")
	}
	return err
}

// presentScreen shows what the class is on. Each screen has an address of its own, to which any other leads.
func (c *live) presentScreen(w http.ResponseWriter, r *http.Request) error {
	code, here := codeOf(r), chi.URLParam(r, "*")
	student, err := c.student(r)
	if denial, ok := errors.AsType[*classroom.Denial](err); ok {
		var problem string
		if denial != classroom.ErrAnonymous {
			problem = languageOf(r).Say(denial.Message)
		}
		return writePage(w, r, http.StatusOK, views.ClassDoor(c.lightPage(r, "class.join_title"), code, problem))
	} else if err != nil {
		return err
	}
	stage, err := c.classes.Stage(r.Context(), code)
	if err != nil {
		return err
	}
	seat := views.Seat{Code: code, Link: stage.Link, Exploring: stage.Exploring}
	t, err := c.resolve(r.Context(), stage.Link)
	if err == nil && t.path != here {
		w.Header().Set("Cache-Control", "no-store")
		redirect(w, strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)+"class/"+code+"/"+t.path)
		return nil
	}
	var earlier string
	if err == nil && t.screen != nil {
		var own classroom.Answer
		own, err = c.classes.AnswerOf(r.Context(), student, stage.Question.Screen)
		earlier = own.In(stage.Question)
	}
	if err == nil {
		err = c.writeStage(w, r, seat, t, earlier)
	}
	// With no link yet, or one whose upload or activity has since been deleted, the student waits for the next.
	if _, refused := errors.AsType[*i18n.Refusal](err); refused {
		return writePage(w, r, http.StatusOK, views.ClassWaiting(c.lightPage(r, "class.title"), seat))
	}
	return err
}

// writeStage renders a screen once for all the students who come to it afresh, as a whole hall does at each change.
func (c *live) writeStage(w http.ResponseWriter, r *http.Request, seat views.Seat, t target, earlier string) error {
	write, key := c.studentLab, fmt.Sprintf("page %q %v %q %q", r.URL.EscapedPath(), seat, languageOf(r).Code, cookieOf(r, "theme"))
	if t.screen != nil {
		play := views.Play{Screen: t.screen, Recorded: true, Styles: []string{"class"}, Banner: views.StudentBar(languageOf(r), seat)}
		_, play.Earlier = homework.Resume(t.screen, earlier)
		write = func(w http.ResponseWriter, r *http.Request, _ views.Seat, _ target) error {
			return c.player.show(w, r, play)
		}
		key += t.screen.Fingerprint()
	}
	if r.URL.RawQuery != "" || earlier != "" {
		return write(w, r, seat, t)
	}
	if _, err := c.lab.Open(r.Context(), t.settings()); err != nil { // or the kept page would outlive a deleted upload
		return err
	}
	page, err := c.replies.Get(r.Context(), key, func() ([]byte, error) {
		kept := &keptPage{}
		err := write(kept, r, seat, t)
		return bytes.Clone(kept.Bytes()), cmp.Or(err, r.Context().Err())
	})
	if err != nil {
		return err
	}
	return writePage(w, r, http.StatusOK, templ.Raw(string(page)))
}

// keptPage takes a page in place of the student who asked first, and drops its headers.
type keptPage struct{ bytes.Buffer }

func (p *keptPage) Header() http.Header { return http.Header{} }
func (p *keptPage) WriteHeader(int)     {}

func (c *live) studentLab(w http.ResponseWriter, r *http.Request, seat views.Seat, t target) (err error) {
	p := c.newPage(r, "class.title")
	p.Script, p.Charts, p.Styles = "lab/main", true, slices.Concat(views.LabStyles, []string{"class"})
	lab, query := views.Lab{Lang: p.Lang}, lesson.Apply(t.query, "present=&simple=&lang=")
	isFree := seat.Exploring
	if own, err := experiment.ParseQuery(r.URL.RawQuery); isFree && err == nil && hasRun(own) {
		query = own
	}
	if isFree || !slices.Contains(strings.Split(query.Get("hide"), ","), "future") {
		lab, err = c.openLab(r.Context(), p.Lang, query)
	} else if lab.Experiment, err = c.lab.Open(r.Context(), query); err == nil {
		lab.Scene, err = scene.NewSoFar(r.Context(), p.Lang, lab.Experiment)
	}
	if err != nil {
		return err
	}
	return writePage(w, r, http.StatusOK, views.ClassLab(p, seat, lab))
}

// hasRun tells a query that the student's own lab has written.
func hasRun(query url.Values) bool { return len(lesson.Apply(query, "lang=")) > 0 }
