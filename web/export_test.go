package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

func TestExportsDownloadOrRefuse(t *testing.T) {
	app := newApp(t)
	saved := map[string]string{"run.csv": "run_bowl_alpha-0.3.csv", "run.py": "run.py", "run_torch.py": "run_torch.py"}
	for name, opening := range map[string]string{"run.csv": "step,loss,b,w_x\n0,", "run.py": "# Градиентный спуск", "run_torch.py": "# Градиентный спуск на PyTorch"} {
		reply := visit(app, "/export/"+name, "lang=ru")
		if !strings.HasPrefix(reply.Body.String(), opening) || !strings.Contains(reply.Header().Get("Content-Disposition"), saved[name]) {
			t.Errorf("%s: %v %.60s", name, reply.Header(), reply.Body)
		}
		if reply = visit(app, "/export/"+name, "formula=log(x)&start=-1"); reply.Code != http.StatusBadRequest {
			t.Errorf("%s from outside the domain: %d", name, reply.Code)
		}
	}
}

func TestASurfaceHasNoPyTorchProgram(t *testing.T) {
	if reply := visit(newApp(t), "/export/run_torch.py", "surface=parabola"); reply.Code != http.StatusBadRequest || !strings.Contains(reply.Body.String(), "take the NumPy program") {
		t.Errorf("%d %s", reply.Code, reply.Body)
	}
}

// stalledReader tells when its download has begun, and takes none of it until it leaves.
type stalledReader struct {
	*httptest.ResponseRecorder
	begun chan<- struct{}
	leave <-chan struct{}
}

func (r stalledReader) Write([]byte) (int, error) {
	select {
	case r.begun <- struct{}{}:
	case <-r.leave:
	}
	<-r.leave
	return 0, http.ErrAbortHandler
}

func TestOnlyAFewLargeDownloadsGoOnAtOnce(t *testing.T) {
	const large = "/export/run.csv?x=0,1&x=1,0&y=1,2&degree=6&steps=100000"
	app, begun, leave := newApp(t), make(chan struct{}), make(chan struct{})
	var readers sync.WaitGroup
	defer readers.Wait()
	defer close(leave)
	for range maxLargeDownloads {
		readers.Go(func() {
			app.ServeHTTP(stalledReader{httptest.NewRecorder(), begun, leave}, httptest.NewRequest(http.MethodGet, large, nil))
		})
		<-begun
	}
	for target, want := range map[string]int{large: http.StatusServiceUnavailable, "/export/run.csv": http.StatusOK} {
		if got := ask(app, http.MethodGet, target, nil).Code; got != want {
			t.Errorf("%s: status %d, want %d", target, got, want)
		}
	}
}
