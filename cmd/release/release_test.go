package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	notices, err := linkedNotices(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	text := string(formatNotices(notices))
	for _, want := range []string{"Go: LICENSE", "github.com/go-chi/chi/v5@", "gzhttp/LICENSE", "GUST Font License"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text, "chromedp") {
		t.Error("the notices name a module that only tests use")
	}
}

func TestLicenceFiles(t *testing.T) {
	module := t.TempDir()
	if _, err := licenceFiles(module, module); err == nil {
		t.Error("a module without a licence passed")
	}
	want := []string{"LICENSE", "THIRD_PARTY_LICENSES/Other", "a/NOTICE.txt", "a/b/COPYING"}
	files := fstest.MapFS{"a/b/license.go": {}, "a/b/below/LICENSE": {}, "aside/LICENSE": {}, "README": {}}
	for _, name := range want {
		files[name] = &fstest.MapFile{}
	}
	if err := os.CopyFS(module, files); err != nil {
		t.Fatal(err)
	}
	if got, err := licenceFiles(module, filepath.Join(module, "a", "b")); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, error %v", got, err)
	}
}

var sample = inFolder("top", map[string][]byte{programName: []byte("program"), "docs/a.md": []byte("page")})

func TestTarKeepsTheProgramRunnable(t *testing.T) {
	archive, err := packTarGz(sample)
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	modes, entries := map[string]int64{}, tar.NewReader(unzipped)
	for entry, err := entries.Next(); err == nil; entry, err = entries.Next() {
		modes[entry.Name] = entry.Mode
	}
	want := map[string]int64{"top/": 0o755, "top/downhill": 0o755, "top/docs/": 0o755, "top/docs/a.md": 0o644}
	if !maps.Equal(modes, want) {
		t.Errorf("modes are %v", modes)
	}
}

func TestZipHoldsTheFiles(t *testing.T) {
	archive, err := packZip(sample)
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if page, err := fs.ReadFile(unzipped, "top/docs/a.md"); err != nil || string(page) != "page" {
		t.Errorf("got %q, error %v", page, err)
	}
}
