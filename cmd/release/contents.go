package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// contents returns one target's files: the program, its notices and the manual.
func contents(ctx context.Context, system, arch, version string, embedded []notice) (map[string][]byte, error) {
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}
	files, err := manual()
	if err != nil {
		return nil, err
	}
	linked, err := linkedNotices(ctx, env)
	if err != nil {
		return nil, err
	}
	files["THIRD-PARTY-NOTICES.txt"] = formatNotices(slices.Concat(embedded, linked))
	name := programName
	if system == "windows" {
		name += ".exe"
	}
	files[name], err = build(ctx, env, version)
	return files, err
}

func build(ctx context.Context, env []string, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "downhill-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, programName)
	_, err = goCommand(ctx, env, "build", "-trimpath", "-ldflags=-s -w -X main.version="+version, "-o", program, serverPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

func manual() (map[string][]byte, error) {
	files := map[string][]byte{}
	project := os.DirFS(".")
	for _, pattern := range []string{"README*", "LICENSE*", "docs/*.*", "docs/*/*.*"} {
		names, err := fs.Glob(project, pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if files[name], err = fs.ReadFile(project, name); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}
