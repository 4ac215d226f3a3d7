package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"downhill/internal/activity"
	"downhill/internal/classroom"
	"downhill/internal/experiment"
	"downhill/internal/homework"
	"downhill/internal/lesson"
	"downhill/internal/views"
)

// studentCookie holds a student's token. It is set without a path, at homework/CODE/student,
// so browsers send it to that one homework, under whatever sub-path the app has.
const studentCookie = "student"

func (h *homeworks) routeStudents(router chi.Router) {
	router.Get("/homework/{code}", h.page(given(h.sit, h.overview)))
	router.Post("/homework/{code}/student", h.json(h.enter))
	router.Delete("/homework/{code}/student", h.json(leave))
	router.Get("/homework/{code}/{lesson}/{screen}", h.page(given(h.sit, h.show)))
	router.Post("/homework/{code}/{lesson}/{screen}", h.json(givenJSON(h.sit, h.judge)))
}

func setStudentCookie(w http.ResponseWriter, r *http.Request, token string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: studentCookie, Value: token, MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:"), // true behind a proxy too
	})
}

// sitting is one student's homework as it stands. Its student is nil for a stranger.
type sitting struct {
	setHomework
	student *classroom.Student
	token   string
	answers map[string]classroom.Answer
}

func (h *homeworks) sit(r *http.Request) (s sitting, err error) {
	ctx := r.Context()
	class, err := h.classes.Find(ctx, classroom.Homework, chi.URLParam(r, "code"))
	if err != nil {
		return s, homework.Reworded(err)
	}
	if s.setHomework, err = h.of(ctx, class); err != nil {
		return s, err
	}
	if s.token = cmp.Or(bearer(r), cookieOf(r, studentCookie)); s.token == "" {
		return s, nil
	}
	if s.student, err = h.classes.Student(ctx, classroom.Homework, class.Code, s.token); errors.Is(err, classroom.ErrNotStudent) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	answers, err := h.classes.AnswersOf(ctx, s.student)
	s.answers = map[string]classroom.Answer{}
	for _, answer := range answers {
		s.answers[answer.Screen] = answer
	}
	return s, err
}

func (s sitting) path() string { return "homework/" + s.Code }

func (s sitting) view() views.Homework {
	view := views.Homework{Path: s.path(), Title: s.Title, IsClosed: s.isClosed}
	if s.student == nil {
		return view
	}
	view.Student, view.Token = s.student.Name, s.token
	for _, screen := range s.Screens {
		stop := views.Stop{Screen: screen, Path: s.path() + "/" + screen.ID()}
		if answer, ok := s.answers[screen.ID()]; ok {
			stop.Standing = map[bool]string{true: "done", false: "seen"}[answer.Right]
		}
		view.Stops = append(view.Stops, stop)
	}
	return view
}

func (h *homeworks) overview(w http.ResponseWriter, r *http.Request, s sitting) error {
	if chi.URLParam(r, "code") != s.Code { // the cookie goes only with the code's own spelling
		redirect(w, s.Code)
		return nil
	}
	p := h.newPage(r, "teach.homework")
	p.Title, p.Script, p.Styles = s.Title, "homework/main", []string{"teach"}
	return writePage(w, r, http.StatusOK, views.HomeworkPage(p, s.view()))
}

// enter begins with a name, or goes on with the token of a personal link.
func (h *homeworks) enter(w http.ResponseWriter, r *http.Request) (any, error) {
	var who struct{ Name, Token string }
	if err := readJSON(w, r, 4<<10, &who); err != nil {
		return nil, err
	}
	class, err := h.classes.Find(r.Context(), classroom.Homework, chi.URLParam(r, "code"))
	switch {
	case err != nil:
	case who.Token != "":
		_, err = h.classes.Student(r.Context(), classroom.Homework, class.Code, who.Token)
	case class.Closed:
		err = homework.ErrTooLate
	default:
		_, who.Token, err = h.classes.Join(r.Context(), classroom.Homework, class.Code, who.Name)
	}
	if err != nil {
		return nil, homework.Reworded(err)
	}
	const year = 365 * 24 * 3600
	setStudentCookie(w, r, who.Token, year)
	return map[string]string{"token": who.Token}, nil
}

func leave(w http.ResponseWriter, r *http.Request) (any, error) {
	setStudentCookie(w, r, "", -1)
	return struct{}{}, nil
}

// screenFor is the screen in the request's path, with the student's own numbers if they have any.
func (h *homeworks) screenFor(r *http.Request, s sitting) (*lesson.Screen, error) {
	screen := s.Screen(chi.URLParam(r, "lesson") + "/" + chi.URLParam(r, "screen"))
	switch {
	case screen == nil:
		return nil, errNotFound
	case !s.OwnNumbers:
		return screen, nil
	}
	return h.player.personal(r.Context(), screen, homework.Seed(s.student))
}

func (h *homeworks) show(w http.ResponseWriter, r *http.Request, s sitting) error {
	if s.student == nil {
		redirect(w, "../../"+s.Code)
		return nil
	}
	screen, err := h.screenFor(r, s)
	if err != nil {
		return err
	}
	work := resume(r, screen, s.answers[screen.ID()].Last)
	lang, view := languageOf(r), s.view()
	return h.player.show(w, r, views.Play{
		Screen: screen, Recorded: true, Earlier: work, Below: view.Note(lang), Styles: []string{"homework"},
		Tour: views.Tour{Stops: view.Stops, Home: views.Link{Path: s.path(), Label: s.Title}, End: views.Link{Path: s.path(), Label: lang.T("homework.finish")}},
	})
}

// resume adds the settings of the last attempt to a plain link. It returns the work done, if the link is then for those settings.
func resume(r *http.Request, screen *lesson.Screen, last string) lesson.Attempt {
	settings, work := homework.Resume(screen, last)
	link, _ := experiment.ParseQuery(r.URL.RawQuery) // the player refuses a broken one
	changes := activity.Changes(screen, link)
	switch {
	case screen.Question != nil || changes.Encode() == settings.Encode():
		return work
	case len(changes) > 0 || link.Has("show"):
		return lesson.Attempt{}
	}
	r.URL.RawQuery = strings.TrimSuffix(settings.Encode()+"&"+r.URL.RawQuery, "&")
	return work
}

// judge replies only once the attempt is stored.
func (h *homeworks) judge(w http.ResponseWriter, r *http.Request, s sitting) (any, error) {
	if s.student == nil {
		return nil, homework.ErrStranger
	}
	screen, err := h.screenFor(r, s)
	if err != nil {
		return nil, err
	}
	link, attempt, err := readAttempt(w, r)
	if err != nil {
		return nil, err
	}
	report, err := h.player.judge(r.Context(), languageOf(r), screen, link, attempt)
	if err != nil {
		return nil, err
	}
	return report, homework.Reworded(h.store.Record(r.Context(), s.student, screen, s.answers[screen.ID()], link, attempt, report))
}
