package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"downhill/internal/library"
)

const dataCredits = "internal/dataset/builtin/README.md"

type notice struct {
	title string
	text  []byte
}

func formatNotices(notices []notice) []byte {
	text := []byte("Downhill contains the following work by others.\n")
	rule := strings.Repeat("=", 78)
	for _, n := range notices {
		text = fmt.Appendf(text, "\n%s\n%s\n%s\n\n%s\n", rule, n.title, rule, bytes.TrimSpace(n.text))
	}
	return text
}

// embeddedNotices covers what is not Go code: the built-in data and the browser libraries.
func embeddedNotices(ctx context.Context) ([]notice, error) {
	credits, err := os.ReadFile(dataCredits)
	if err != nil {
		return nil, fmt.Errorf("run this from the project's root: %w", err)
	}
	notices := []notice{{"Built-in data", credits}}
	from := &library.Fetcher{CDN: library.CDN}
	for _, l := range library.All {
		if l.Notice != "" {
			text, err := withTerms(ctx, l.Notice, from.Fetch)
			if err != nil {
				return nil, err
			}
			notices = append(notices, notice{l.Name, text})
		}
		for _, source := range l.Licences {
			text, err := from.Fetch(ctx, source)
			if err != nil {
				return nil, err
			}
			notices = append(notices, notice{source, text})
		}
	}
	return notices, nil
}

// terms are those that must go with every copy. They are the same for all who use
// a licence, so they are taken from a pinned package that has them, from their opening words.
var terms = []struct{ licence, source, opening string }{
	{"MIT licence", "gifenc@1.0.3/LICENSE.md", "Permission is hereby granted"},
	{"BSD 3-clause licence", "zrender@6.1.0/LICENSE", "Redistribution and use"},
	{"Python licence", "argparse@2.0.1/LICENSE", "PYTHON SOFTWARE FOUNDATION LICENSE"},
}

// withTerms completes a notice with the terms of the licences that it names.
func withTerms(ctx context.Context, notice string, fetch func(context.Context, string) ([]byte, error)) ([]byte, error) {
	text := []byte(notice)
	for _, t := range terms {
		if !strings.Contains(notice, t.licence) {
			continue
		}
		file, err := fetch(ctx, t.source)
		if err != nil {
			return nil, err
		}
		start := bytes.Index(file, []byte(t.opening))
		if start < 0 {
			return nil, fmt.Errorf("%s lacks the terms of the %s", t.source, t.licence)
		}
		text = fmt.Appendf(text, "\n\nThe %s:\n\n%s", t.licence, bytes.TrimSpace(file[start:]))
	}
	return text, nil
}

// linkedNotices covers Go itself and every module linked into the server for
// the target in env. The maths font is one of those modules.
func linkedNotices(ctx context.Context, env []string) ([]notice, error) {
	goroot, err := goCommand(ctx, env, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listing, err := goCommand(ctx, env, "list", "-deps", "-json=Dir,Module", serverPackage)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{"Go: LICENSE": filepath.Join(strings.TrimSpace(string(goroot)), "LICENSE")}
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var pkg struct {
			Dir    string
			Module *struct {
				Path, Version, Dir string
				Main               bool
			}
		}
		if err := packages.Decode(&pkg); err != nil {
			return nil, err
		}
		if pkg.Module == nil || pkg.Module.Main {
			continue
		}
		names, err := licenceFiles(pkg.Module.Dir, pkg.Dir)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			paths[pkg.Module.Path+"@"+pkg.Module.Version+": "+name] = filepath.Join(pkg.Module.Dir, name)
		}
	}

	var notices []notice
	for _, title := range slices.Sorted(maps.Keys(paths)) {
		text, err := os.ReadFile(paths[title])
		if err != nil {
			return nil, err
		}
		notices = append(notices, notice{title, text})
	}
	return notices, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|third_party_licenses)`)

// licenceFiles names, relative to the module, the licences in a package's
// folder and in those above it. Finding none is an error.
func licenceFiles(moduleDir, packageDir string) ([]string, error) {
	inModule, err := filepath.Rel(moduleDir, packageDir)
	if err != nil {
		return nil, err
	}
	var names []string
	err = fs.WalkDir(os.DirFS(moduleDir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		isLicence := slices.ContainsFunc(strings.Split(name, "/"), licenceName.MatchString)
		leadsToPackage := strings.HasPrefix(filepath.ToSlash(inModule)+"/", name+"/")
		switch {
		case entry.IsDir() && !isLicence && !leadsToPackage:
			return fs.SkipDir
		case !entry.IsDir() && isLicence && filepath.Ext(name) != ".go":
			names = append(names, name)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("no licence covers %s", packageDir)
	}
	return names, err
}
