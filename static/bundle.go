package static

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

// entryPatterns match the modules that pages and workers load.
var entryPatterns = []string{"js/*/main.js", "js/*/index.js", "js/*/worker.js", "js/common/page.js"}

// oldestBrowsers are the oldest that the pages support. esbuild rewrites newer syntax for them.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineSafari, Version: "16"}, {Name: api.EngineIOS, Version: "16"},
	{Name: api.EngineChrome, Version: "110"}, {Name: api.EngineFirefox, Version: "128"},
}

// bundles are the built scripts.
type bundles struct {
	files map[string][]byte
	// needs lists the files that each entry cannot start without, itself last.
	needs map[string][]string
}

// bundle builds each entry among the modules into a file with all that it imports. What it takes
// with import() goes into chunks beside it, and the entry's own code then goes into one more.
func bundle(modules fs.FS) (bundles, error) {
	built := bundles{files: map[string][]byte{}, needs: map[string][]string{}}
	for _, pattern := range entryPatterns {
		entries, _ := fs.Glob(modules, pattern) // fails only on a malformed pattern
		for _, entry := range entries {
			if err := built.add(modules, entry); err != nil {
				return built, fmt.Errorf("%s: %w", entry, err)
			}
		}
	}
	return built, nil
}

func (b bundles) add(modules fs.FS, entry string) error {
	folder, name := path.Split(entry)
	result := api.Build(api.BuildOptions{
		EntryPointsAdvanced: []api.EntryPoint{{InputPath: entry, OutputPath: name[:len(name)-len(".js")]}},
		Outdir:              ".", Plugins: []api.Plugin{readFrom(modules, entry)}, Metafile: true,
		Bundle: true, Splitting: true, Format: api.FormatESModule, Charset: api.CharsetUTF8, Sourcemap: api.SourceMapLinked,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Engines: oldestBrowsers,
	})
	if len(result.Errors) > 0 {
		return fmt.Errorf("%s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	for _, file := range result.OutputFiles {
		b.files[folder+filepath.Base(file.Path)] = file.Contents
	}

	var report struct {
		Outputs map[string]struct{ Imports []struct{ Path, Kind string } }
	}
	if err := json.Unmarshal([]byte(result.Metafile), &report); err != nil {
		return err
	}
	var need func(name string)
	need = func(name string) {
		for _, imported := range report.Outputs[name].Imports {
			if imported.Kind == "import-statement" && !slices.Contains(b.needs[entry], folder+imported.Path) {
				need(imported.Path)
			}
		}
		b.needs[entry] = append(b.needs[entry], folder+name)
	}
	need(name)
	return nil
}

// readFrom gives esbuild the modules. One that is taken with import() is made to import the whole entry first:
// otherwise esbuild cuts the entry into a chunk for each set of modules that share some of it, and each costs a request.
func readFrom(modules fs.FS, entry string) api.Plugin {
	const plain, late = "downhill", "late"
	return api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			found := api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: plain}
			if args.Namespace == late {
				found.Path = args.Path
			} else if args.Kind == api.ResolveJSDynamicImport {
				found.Namespace = late
			}
			return found, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: late}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: new(fmt.Sprintf("import %q; export * from %q", entry, args.Path))}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: plain}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			source, err := fs.ReadFile(modules, args.Path)
			return api.OnLoadResult{Contents: new(string(source))}, err
		})
	}}
}
