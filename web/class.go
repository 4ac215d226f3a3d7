package web

import (
	"cmp"
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/internal/classroom"
	"downhill/internal/database"
	"downhill/internal/quick"
	"downhill/internal/scene"
)

// smallBody limits a request that holds no link and no work.
const smallBody = 4 << 10

// live serves live classes.
type live struct {
	*server
	judge *quick.Judge
}

func (s *server) routeClasses(router chi.Router) {
	c := &live{s, quick.NewJudge(s.lab)}
	router.Post("/api/classes", s.json(c.create))
	router.Route("/api/classes/{code}", func(class chi.Router) {
		class.Post("/students", s.json(c.join))
		class.Post("/answers", s.json(givenJSON(c.student, c.answer)))
		class.Get("/events", c.events)
		class.Get("/feedback", s.json(givenJSON(c.viewedStage, c.feedback)))
		class.Get("/overlay", s.api(given(c.viewedStage, c.overlay)))

		class.Put("/screen", c.steering(c.showScreen))
		class.Post("/question", c.steering(c.askQuickly))
		class.Put("/question", c.steering(c.moveQuestion))
		class.Delete("/question", c.steering(c.endQuestion))
		class.Patch("/", c.steering(c.configure))
		class.Delete("/", c.steering(c.delete))
		class.Patch("/students/{number}", c.steering(c.rename))
		class.Delete("/students/{number}", c.steering(c.remove))
		class.Get("/students", s.json(givenJSON(c.own, c.roster)))
		class.Get("/results.csv", s.api(given(c.own, c.results)))
	})
	router.Get("/class", s.page(c.doorPage))
	router.Get("/class/parts", s.json(c.projectorParts))
	router.Get("/class/scene", s.shared(sceneReply(scene.NewSoFar)))
	router.Get("/class/{code}/teacher", s.page(c.teacherPage))
	router.Get("/class/{code}", s.page(c.studentPage))
	router.Get("/class/{code}/*", s.page(c.studentPage))
	router.Post("/class/{code}/*", s.json(givenJSON(c.student, c.attempt)))
}

func codeOf(r *http.Request) string { return classroom.TidyCode(chi.URLParam(r, "code")) }

func tokenCookie(code string) string { return "class-" + code }

// secretOf is the request's key or token. A student's browser keeps theirs in a cookie.
func secretOf(r *http.Request) string { return cmp.Or(bearer(r), cookieOf(r, tokenCookie(codeOf(r)))) }

func (c *live) student(r *http.Request) (*classroom.Student, error) {
	return c.classes.Student(r.Context(), classroom.Live, codeOf(r), secretOf(r))
}

// own is the class whose key the request holds.
func (c *live) own(r *http.Request) (*classroom.Class, error) {
	return c.classes.Teacher(r.Context(), classroom.Live, codeOf(r), bearer(r))
}

// steering makes a teacher's change to the class with that code, which then hears of it.
func (c *live) steering(change func(w http.ResponseWriter, r *http.Request, code string) error) http.HandlerFunc {
	return c.json(givenJSON(c.own, func(w http.ResponseWriter, r *http.Request, class *classroom.Class) (any, error) {
		if err := change(w, r, class.Code); err != nil {
			return nil, err
		}
		c.hub.Changed(class.Code)
		return struct{}{}, nil
	}))
}

func (c *live) create(w http.ResponseWriter, r *http.Request) (any, error) {
	var body struct{ Passphrase string }
	if err := readJSON(w, r, smallBody, &body); err != nil {
		return nil, err
	}
	if err := c.classes.Admit(r.Context(), cmp.Or(body.Passphrase, bearer(r))); err != nil {
		return nil, err
	}
	var code, key string
	err := c.db.Write(r.Context(), func(tx *database.Tx) (err error) {
		code, key, err = classroom.Create(tx, classroom.Live)
		return err
	})
	return map[string]string{"code": code, "key": key}, err
}

func (c *live) join(w http.ResponseWriter, r *http.Request) (any, error) {
	var body struct {
		Name string
		// Remember keeps the token in a cookie. A browser that already has one stays the student that it was.
		Remember bool
	}
	if err := readJSON(w, r, smallBody, &body); err != nil {
		return nil, err
	}
	if body.Remember {
		if student, err := c.student(r); err == nil {
			return map[string]string{"token": secretOf(r), "code": student.Class}, nil
		}
	}
	student, token, err := c.classes.Join(r.Context(), classroom.Live, codeOf(r), body.Name)
	if err != nil {
		return nil, err
	}
	c.hub.Trickled(student.Class)
	if body.Remember {
		http.SetCookie(w, &http.Cookie{
			Name: tokenCookie(student.Class), Value: token, Path: "/", MaxAge: 180 * 24 * 3600, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
	}
	return map[string]string{"token": token, "code": student.Class}, nil
}

func (c *live) configure(w http.ResponseWriter, r *http.Request, code string) error {
	var body struct{ Locked, Exploring *bool }
	if err := readJSON(w, r, smallBody, &body); err != nil {
		return err
	}
	if body.Locked != nil {
		if err := c.classes.SetLocked(r.Context(), code, *body.Locked); err != nil {
			return err
		}
	}
	if body.Exploring == nil {
		return nil
	}
	return c.classes.ChangeStage(r.Context(), code, func(stage *classroom.Stage) error {
		stage.LetExplore(*body.Exploring)
		return nil
	})
}

func (c *live) delete(_ http.ResponseWriter, r *http.Request, code string) error {
	return c.classes.Delete(r.Context(), code)
}

func (c *live) rename(w http.ResponseWriter, r *http.Request, code string) error {
	var body struct{ Name string }
	if err := readJSON(w, r, smallBody, &body); err != nil {
		return err
	}
	return c.classes.Rename(r.Context(), code, studentNumber(r), body.Name)
}

func (c *live) remove(_ http.ResponseWriter, r *http.Request, code string) error {
	return c.classes.Remove(r.Context(), code, studentNumber(r))
}

func (c *live) roster(_ http.ResponseWriter, r *http.Request, class *classroom.Class) (any, error) {
	return c.classes.Roster(r.Context(), class.Code)
}

func (c *live) results(w http.ResponseWriter, r *http.Request, class *classroom.Class) error {
	results, err := c.classes.Results(r.Context(), class.Code)
	if err != nil {
		return err
	}
	downloadResults(w, "class-"+class.Code+".csv")
	_ = results.WriteCSV(w, languageOf(r), // fails only when the reader has left
		classroom.Column{Name: "round_1", Text: func(a *classroom.Answer) string { return a.Rounds[0] }},
		classroom.Column{Name: "round_2", Text: func(a *classroom.Answer) string { return a.Rounds[1] }},
	)
	return nil
}
