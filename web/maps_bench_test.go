package web

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"downhill/internal/scene"
)

// BenchmarkMapsAgainstNumPy times uncached requests for a 128×128 basin map and a 64×64 α–β map of 300 steps,
// beside NumPy on the same cells. NumPy does not tell runs that will diverge, or leave, from the rest.
func BenchmarkMapsAgainstNumPy(b *testing.B) {
	python, app, requests := pythonWith(b, "numpy"), newApp(b), 0
	for _, c := range []struct{ picture, surface, query, arguments string }{
		{"basins", "himmelblau", "alpha=0.01", "0.01"},
		{"basins", "rastrigin", "alpha=0.002", "0.002"},
		{"basins", "rosenbrock", "alpha=0.001", "0.001"},
		{"basins", "beale", "alpha=0.02", "0.02"},
		{"alpha-beta", "beale", "optimizer=momentum&start=1,1.2", "1 1.2"},
		{"alpha-beta", "bowl", "optimizer=momentum&start=-2.6,1.2", "-2.6 1.2"},
		{"alpha-beta", "rosenbrock", "optimizer=momentum&start=-1.2,1", "-1.2 1"},
	} {
		b.Run(c.picture+"/"+c.surface, func(b *testing.B) {
			path, query := "/lab/"+c.picture, "steps=300&surface="+c.surface+"&"+c.query
			cells := mapReply[scene.Cells](b, app, path, query)
			numpyTime, arrivals := timePython(b, python, slices.Concat(cells.Across, cells.Up), "testdata/numpy_maps.py", c.picture, c.surface, 300, c.arguments)
			resting := len(cells.Paints) - strings.Count(cells.Paints, "d") - strings.Count(cells.Paints, "w")
			if cells.Note != "" || math.Abs(float64(resting)-arrivals) > 0.02*float64(len(cells.Paints)) {
				b.Fatalf("%d of %d cells are at a minimum, and %v in NumPy", resting, len(cells.Paints), arrivals)
			}
			call := func(extra string) func(*testing.B) {
				return func(b *testing.B) {
					requests++
					request := httptest.NewRequest(http.MethodGet, fmt.Sprint(path, "?", query, extra, "&uncached=", requests), nil)
					request.Header.Set("Accept-Encoding", "gzip")
					if reply := serve(app, request); reply.Code != http.StatusOK {
						b.Fatal(reply.Code)
					}
				}
			}
			race(b, "coarse", nil, call("&glimpse=1"))
			race(b, "full", map[string]float64{"numpy": numpyTime}, call(""))
		})
	}
}
