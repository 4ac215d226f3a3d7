package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"testing/fstest"
	"time"
)

// inFolder lays files out in memory, where their modes do not depend on the
// system that builds the archive.
func inFolder(folder string, files map[string][]byte) fs.FS {
	tree, now := fstest.MapFS{}, time.Now()
	for name, content := range files {
		file := &fstest.MapFile{Data: content, Mode: 0o644, ModTime: now}
		if name == programName {
			file.Mode = 0o755
		}
		tree[path.Join(folder, name)] = file
		tree[path.Join(folder, path.Dir(name))] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: now}
	}
	return tree
}

func packTarGz(tree fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	err := errors.Join(entries.AddFS(tree), entries.Close(), zipped.Close())
	return archive.Bytes(), err
}

func packZip(tree fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	entries := zip.NewWriter(&archive)
	err := errors.Join(entries.AddFS(tree), entries.Close())
	return archive.Bytes(), err
}
