// Package library installs the browser libraries that no Go module carries,
// from pinned npm packages. Each is declared in a file of its own, such as echarts.go.
package library

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Library is a set of files for browsers. A source is a file of an npm
// package, written as "name@version/path".
type Library struct {
	Name string
	// Copies gives the source of each file that is served as it is.
	Copies map[string]string
	// Scripts gives, for each script to build, a module that imports the parts wanted from Packages.
	Scripts map[string]string
	// Packages gives the version of each package that Scripts may import.
	Packages map[string]string
	// SHA256 pins every source read. A wrong one is refused with an error that gives the right one.
	SHA256 string
	// Licences are the sources that go into a release's notices.
	Licences []string
	// Notice is for the same place, when a package carries no licence file.
	Notice string
}

// All holds the declared libraries.
var All = []Library{echarts, gifenc, microPython}

// Build fetches and verifies the sources, and returns the files by the names that they are served under.
func (l Library) Build(ctx context.Context, from *Fetcher) (map[string][]byte, error) {
	var guard sync.Mutex // esbuild reads many files at once
	sums := map[string][sha256.Size]byte{}
	read := func(source string) ([]byte, error) {
		content, err := from.Fetch(ctx, source)
		guard.Lock()
		defer guard.Unlock()
		sums[source] = sha256.Sum256(content)
		return content, err
	}

	files := map[string][]byte{}
	var err error
	for name, source := range l.Copies {
		if files[name], err = read(source); err != nil {
			return nil, err
		}
	}
	for name, module := range l.Scripts {
		if files[name], err = buildScript(module, l.Packages, read); err != nil {
			return nil, err
		}
	}

	hash := sha256.New()
	for _, source := range slices.Sorted(maps.Keys(sums)) {
		fmt.Fprintf(hash, "%x  %s\n", sums[source], source)
	}
	if found := fmt.Sprintf("%x", hash.Sum(nil)); found != l.SHA256 {
		return nil, fmt.Errorf("the downloaded files have the SHA-256 %s, not the pinned %s", found, l.SHA256)
	}
	return files, nil
}
