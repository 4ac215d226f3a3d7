package export

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"downhill/internal/experiment"
	"downhill/internal/number"
)

// settingsOf names the run in a link's words. It leaves out points, which are many, and an upload's id, which opens the table.
func settingsOf(e *experiment.Experiment) url.Values {
	named := e.Changed(experiment.Changes{"alpha": number.Exact(e.Method.Alpha), "x": "", "y": "", "data": ""})
	query := experiment.Within(named, experiment.SourceScope, experiment.ModelScope, experiment.MethodScope)
	if e.Builtin != nil {
		query.Set("data", e.Builtin.ID)
	}
	return query
}

var unsafeInName = regexp.MustCompile(`[^\w.-]+`)

// FileName tells the files of different runs apart: run_bowl_alpha-0.3_optimizer-adam.csv.
func FileName(e *experiment.Experiment, kind, extension string) string {
	const longest = 120
	query := settingsOf(e)
	name := kind + "_" + cmp.Or(e.Example(), "own-data") + "_alpha-" + query.Get("alpha")
	for _, s := range experiment.Settings {
		if query.Has(s.Name) && s.Name != "alpha" && s.Name != "data" && s.Name != "surface" {
			name += "_" + s.Name + "-" + strings.Join(query[s.Name], "_")
		}
	}
	name = unsafeInName.ReplaceAllString(name, "_")
	return name[:min(len(name), longest)] + extension
}
