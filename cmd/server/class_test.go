package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const students = 120

// classes is a CSV file of features and then a class, which the last feature tells something about.
func classes(rows, features int) (file []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for range rows {
		var last float64
		for range features {
			last = random.NormFloat64()
			file = append(strconv.AppendFloat(file, last, 'f', 5, 64), ',')
		}
		file = append(file, map[bool]string{true: "1\n", false: "0\n"}[last > random.NormFloat64()]...)
	}
	return file
}

// digits is the kind of CSV file that takes most memory for its size.
func digits(rows, columns int) (file []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for range rows {
		for range columns {
			file = append(file, byte('0'+random.IntN(10)), ',')
		}
		file[len(file)-1] = '\n'
	}
	return file
}

func (h *hall) want(status int) {
	if status != http.StatusOK {
		h.failures.Add(1)
	}
}

// atOnce starts everyone together, and reports how long the last one took.
func (h *hall) atOnce(count int, each func(i int)) {
	var all sync.WaitGroup
	began := time.Now()
	for i := range count {
		all.Go(func() { each(i) })
	}
	all.Wait()
	h.b.ReportMetric(time.Since(began).Seconds(), "all-served-s")
	h.report()
}

// ownTables has each student upload 1 to 5 MB, open its first run, move the slider three times and ask for steps.
func ownTables(h *hall) {
	var files [5][]byte
	for i := range files {
		files[i] = classes((i+1)*11_500, 10)
	}
	h.atOnce(students, func(i int) {
		var first struct{ Query string }
		h.want(h.decode(http.MethodPost, "lab/upload?model="+[]string{"linear", "logistic"}[i%2], files[i%len(files)], &first))
		for _, path := range []string{"lab/scene?", "lab/frames?stop=60&", "lab/frames?stop=90&", "lab/frames?stop=120&", "lab/steps?run=0&at=20&"} {
			h.want(h.get(h.b.Context(), path+first.Query, "gzip"))
		}
	})
}

// largeUploads sends 30 files of 19 MB, of which every third holds single digits.
func largeUploads(h *hall) {
	decimals, worst := classes(109_000, 20), digits(47_500, 200)
	h.atOnce(30, func(i int) {
		h.want(h.decode(http.MethodPost, "api/data", [][]byte{worst, decimals, decimals}[i%3], &struct{}{}))
	})
}

// sixPins has two students each open seven runs of 100,000 steps and 200 parameters, and look for a fix.
func sixPins(h *hall) {
	var table struct {
		ID      string
		Columns []struct{ Name string }
	}
	h.want(h.decode(http.MethodPost, "api/data", classes(1000, 199), &table))
	var link strings.Builder
	link.WriteString("model=linear&steps=100000&data=" + table.ID)
	for j, column := range table.Columns {
		link.WriteString(map[bool]string{true: "&features=", false: "&target="}[j < 199] + url.QueryEscape(column.Name))
	}
	h.atOnce(2, func(i int) {
		query := fmt.Sprintf("%s&alpha=%de-7", &link, i+1)
		for pin := range 6 {
			query += "&pin=" + url.QueryEscape(fmt.Sprintf("model=linear&steps=100000&alpha=%d%de-7", i+1, pin))
		}
		for _, path := range []string{"lab/scene?", "lab/steps?run=1&", "lab/advice?"} {
			h.want(h.get(h.b.Context(), path+query, "gzip"))
		}
	})
}

// largestNetworks has two students each open seven runs of 100,000 steps and 1,000 parameters, with their pictures and a fix.
// Two more train four wide layers on 200,000 rows.
func largestNetworks(h *hall) {
	var wide, long struct{ ID string }
	h.want(h.decode(http.MethodPost, "api/data", classes(16, 109), &wide))
	h.want(h.decode(http.MethodPost, "api/data", classes(200_000, 8), &long))
	h.atOnce(4, func(i int) {
		query := fmt.Sprintf("data=%s&hidden=16,16,16,16&steps=20&alpha=0.%d", long.ID, i)
		if i < 2 {
			query = fmt.Sprintf("data=%s&hidden=9&steps=100000&alpha=%de-7", wide.ID, i+1)
			for pin := range 6 {
				query += "&pin=" + url.QueryEscape(fmt.Sprintf("hidden=9&steps=100000&alpha=%d%de-7", i+1, pin))
			}
		}
		for _, path := range []string{"lab/scene?", "lab/steps?run=0&", "lab/network/sharpness?run=0&until=100000&", "lab/network/surface?", "lab/advice?"} {
			h.want(h.get(h.b.Context(), path+query, "gzip"))
		}
	})
}

// BenchmarkMemory gives the peak of resident memory under each load, with the default budget and a small one.
func BenchmarkMemory(b *testing.B) {
	for _, memory := range []string{"1GB", "400MB"} {
		for _, c := range []struct {
			name string
			load func(*hall)
		}{{"tables", ownTables}, {"uploads", largeUploads}, {"pins", sixPins}, {"networks", largestNetworks}} {
			b.Run(memory+"/"+c.name, func(b *testing.B) {
				for b.Loop() {
					c.load(newHall(b, "-memory", memory))
				}
			})
		}
	}
}

// BenchmarkBystander drags the slider of a built-in example, while each student asks for one new run
// after another on a logistic table of 50,000 rows.
func BenchmarkBystander(b *testing.B) {
	for _, steps := range []int{2, 20, 100, 130, 1000} {
		b.Run(fmt.Sprint("steps=", steps), func(b *testing.B) {
			for b.Loop() {
				h := newHall(b)
				var table struct{ ID string }
				h.want(h.decode(http.MethodPost, "api/data", classes(50_000, 5), &table))
				var class sync.WaitGroup
				var over atomic.Bool
				var served atomic.Int64
				for range students {
					class.Go(func() {
						for !over.Load() {
							h.want(h.get(b.Context(), fmt.Sprint("lab/frames?model=logistic&data=", table.ID, "&steps=", steps, "&alpha=", rand.Float64()/10+1e-3), "gzip"))
							served.Add(1)
						}
					})
				}
				h.load(50, min(*hallTime, 10*time.Second), "gzip", uncached("lab/frames"))
				over.Store(true)
				class.Wait()
				b.ReportMetric(float64(served.Load()), "class-runs")
				h.report()
			}
		})
	}
}
