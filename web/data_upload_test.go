package web

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"

	"downhill/internal/dataset"
	"downhill/internal/ration"
)

const threePoints = "x,y\n1,2\n2,4\n3,5\n"

func takeIn(in *intake, body io.Reader) error {
	_, err := in.read(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", body), func(*dataset.Table) error { return nil })
	return err
}

func TestStalledUploadsHoldUpNobodyAndLeaveNothing(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	synctest.Test(t, func(t *testing.T) {
		in, ended := newIntake(ration.New(ration.LeastMemory)), make(chan error)
		stalled, sender := io.Pipe()
		for range 50 {
			go func() { ended <- takeIn(in, io.MultiReader(strings.NewReader(threePoints), stalled)) }()
		}
		synctest.Wait()
		began := time.Now()
		if err := takeIn(in, io.MultiReader(strings.NewReader(threePoints))); err != nil || time.Since(began) != 0 {
			t.Errorf("another upload waits %v and gives %v", time.Since(began), err)
		}
		sender.CloseWithError(io.ErrUnexpectedEOF)
		for range 50 {
			if <-ended == nil {
				t.Error("half a file is taken for a whole one")
			}
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 || !in.spooled.TryAcquire(maxSpooled) {
			t.Errorf("%d files are left, or their room is", len(left))
		}
	})
}

func TestUploadsBeyondTheTemporaryRoomAreTurnedAway(t *testing.T) {
	in := newIntake(ration.New(ration.LeastMemory))
	in.spooled = semaphore.NewWeighted(int64(len(threePoints)) - 1)
	if err := takeIn(in, strings.NewReader(threePoints)); !errors.Is(err, errUploadsBusy) {
		t.Error(err)
	}
}

func TestASilentSenderIsDropped(t *testing.T) {
	in := newIntake(ration.New(ration.LeastMemory))
	in.stall = time.Millisecond
	server := httptest.NewServer(recoverPanics(nil)(compress(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := in.read(w, r, func(*dataset.Table) error { return nil }); err != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
	}))))
	defer server.Close()
	connection, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	fmt.Fprint(connection, "POST / HTTP/1.1\r\nHost: test\r\nAccept-Encoding: gzip\r\nContent-Length: 5000\r\n\r\n", threePoints)
	if status, err := bufio.NewReader(connection).ReadString('\n'); !strings.Contains(status, "400") {
		t.Errorf("got %q, error %v", status, err)
	}
}
