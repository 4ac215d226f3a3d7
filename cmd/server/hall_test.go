package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var hallTime = flag.Duration("hall", time.Minute, "how long each hall benchmark keeps up its load")

// hall is the real binary in a process of its own, so that its memory can be read, with a client for it.
type hall struct {
	b       *testing.B
	url     string
	process *os.Process
	client  *http.Client

	mutex    sync.Mutex
	waits    []time.Duration
	failures atomic.Int64
}

func newHall(b *testing.B, flags ...string) *hall {
	binary := filepath.Join(b.TempDir(), "downhill")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	url, server := startServer(b, binary, append(flags, "-data", b.TempDir())...)
	transport := &http.Transport{MaxIdleConnsPerHost: 256, MaxConnsPerHost: 256, DisableCompression: true}
	return &hall{b: b, url: url, process: server.Process, client: &http.Client{Transport: transport}}
}

// startServer runs a program on a free port until the test ends.
func startServer(tb testing.TB, binary string, flags ...string) (url string, server *exec.Cmd) {
	tb.Helper()
	server = exec.Command(binary, append(flags, "-addr", "127.0.0.1:0")...)
	output, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		tb.Fatal("the server did not start:", err)
	}
	words := strings.Fields(line)
	return words[len(words)-1], server
}

func (h *hall) get(ctx context.Context, path, encoding string) int {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, h.url+path, nil)
	request.Header.Set("Accept-Encoding", encoding)
	reply, err := h.client.Do(request)
	if err != nil {
		return 0
	}
	defer reply.Body.Close()
	_, _ = io.Copy(io.Discard, reply.Body)
	return reply.StatusCode
}

// load sends requests on a fixed timetable. Each wait counts from when its request was due, so a stall hides nothing.
func (h *hall) load(perSecond int, length time.Duration, encoding string, path func(i int) string) {
	var all sync.WaitGroup
	began := time.Now()
	for i := range int(length.Seconds() * float64(perSecond)) {
		due := began.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))
		all.Go(func() {
			if h.get(h.b.Context(), path(i), encoding) != http.StatusOK {
				h.failures.Add(1)
			}
			h.mutex.Lock()
			defer h.mutex.Unlock()
			h.waits = append(h.waits, time.Since(due))
		})
	}
	all.Wait()
	slices.Sort(h.waits)
	h.b.ReportMetric(h.waits[len(h.waits)/2].Seconds()*1000, "p50-ms")
	h.b.ReportMetric(h.waits[len(h.waits)*99/100].Seconds()*1000, "p99-ms")
	h.report()
}

// report gives the requests that failed and the most resident memory that the server has had.
func (h *hall) report() {
	h.b.ReportMetric(float64(h.failures.Load()), "errors")
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", h.process.Pid))
	var peak float64
	if _, after, found := bytes.Cut(status, []byte("VmHWM:")); found {
		_, _ = fmt.Sscan(string(after), &peak)
		h.b.ReportMetric(peak*1024/1e6, "peak-MB")
	}
}

// uncached is a 1,000-step run that nobody has asked for before, at a rate from too slow to diverging.
func uncached(route string) func(int) string {
	return func(int) string {
		return fmt.Sprint(route, "?data=ten-points&steps=1000&alpha=", 0.06*rand.Float64()+1e-4)
	}
}

func BenchmarkHall(b *testing.B) {
	for _, c := range []struct {
		name, encoding string
		perSecond      int
		path           func(int) string
	}{
		{"slider", "gzip", 2000, uncached("lab/frames")},
		{"api", "identity", 2000, uncached("api/run")},
		// Each of 200 students fetches the whole slider, all 13 batches of it, every second.
		{"class", "gzip", 200 * 13, func(i int) string { return fmt.Sprint("lab/frames?data=ten-points&lang=en&stop=", i%13*16) }},
		// Each of them drags over the dearest network, five stops a second.
		{"network-class", "gzip", 200 * 5, func(i int) string {
			return fmt.Sprint("lab/frames?data=spirals&hidden=8,8&scale=standard&optimizer=adam&lang=en&stop=", i/1000*5+i%5+100)
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				newHall(b).load(c.perSecond, *hallTime, c.encoding, c.path)
			}
		})
	}
}

// BenchmarkSliderBesideHeavyRuns asks for ten runs near the work limit at once, and drags meanwhile.
func BenchmarkSliderBesideHeavyRuns(b *testing.B) {
	file := classes(100_000, 20)
	for b.Loop() {
		h := newHall(b)
		var table struct{ ID string }
		var refusal struct{ Error string }
		h.decode(http.MethodPost, "api/data", file, &table)
		heavy := "api/run?model=logistic&data=" + table.ID + "&steps="
		h.decode(http.MethodGet, heavy+"100000", nil, &refusal)
		words := strings.Fields(refusal.Error)
		heavy += strings.NewReplacer(",", "", ".", "").Replace(words[len(words)-1])

		ctx, abandon := context.WithCancel(b.Context())
		var runs sync.WaitGroup
		var turnedAway atomic.Int64
		for i := range 10 {
			runs.Go(func() {
				if h.get(ctx, fmt.Sprint(heavy, "&alpha=0.0", i+1), "gzip") == http.StatusServiceUnavailable {
					turnedAway.Add(1)
				}
			})
		}
		h.load(200, min(*hallTime, 15*time.Second), "gzip", uncached("lab/frames"))
		abandon()
		runs.Wait()
		b.ReportMetric(float64(turnedAway.Load()), "heavy-503s")
	}
}

func (h *hall) decode(method, path string, body []byte, into any) (status int) {
	request, _ := http.NewRequestWithContext(h.b.Context(), method, h.url+path, bytes.NewReader(body))
	reply, err := h.client.Do(request)
	if err != nil {
		h.b.Error(err)
		return 0
	}
	defer reply.Body.Close()
	if err := json.NewDecoder(reply.Body).Decode(into); err != nil {
		h.b.Error(err)
	}
	return reply.StatusCode
}
