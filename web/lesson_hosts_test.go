package web

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"downhill/internal/classroom/classtest"
	"downhill/internal/homework"
	"downhill/internal/lesson"
)

func TestTheWholeCourseIsSetAsHomework(t *testing.T) {
	longWalk(t)
	anyone := caller{tb: t, app: newApp(t)}
	var ids []string
	for _, s := range lesson.Screens() {
		ids = append(ids, s.ID())
	}
	h := setHomeworkOf(anyone, made{}, false, ids...)
	ann := joinHomework(anyone, h, "Ann")
	for _, s := range lesson.Screens() {
		attempt, settings := rightAnswer(s)
		attempt.Counts = true
		body, _ := json.Marshal(attempt)
		ann.text(200, "POST /homework/"+h.Code+"/"+s.ID()+"?"+settings, string(body))
		ann.text(200, "GET /homework/"+h.Code+"/"+s.ID(), "")
	}
	for i, cell := range homeworkTable(anyone, h).Students[0].Cells {
		if cell[0] != homework.RightFirst {
			t.Errorf("%s stands as %v", ids[i], cell)
		}
	}
}

func TestEveryQuestionAndGoalOfSettingsIsAnsweredInALiveClass(t *testing.T) {
	class := classtest.Start(t, listen(t, Config{}))
	ann, want := class.Join("Ann"), map[string]bool{}
	for _, s := range lesson.Screens() {
		if s.Tool != "" {
			continue
		}
		class.Show("lessons/" + s.ID())
		if attempt, settings := rightAnswer(s); s.Question != nil {
			class.Answer(ann, s.ID(), "choice", attempt.Choice)
		} else if s.Goal.Sealed == nil {
			class.Answer(ann, s.ID(), "settings", settings)
		} else {
			continue
		}
		want["Ann "+s.ID()] = true
	}
	got := map[string]bool{}
	for row, result := range class.Results() {
		got[row] = strings.HasSuffix(result, " 1 1")
	}
	if !maps.Equal(got, want) {
		t.Errorf("right at the first attempt: %v", got)
	}
}
