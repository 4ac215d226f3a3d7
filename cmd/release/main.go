// Release builds self-contained archives of the server. Run it from the
// project's root:
//
//	go run ./cmd/release [-version 1.0.0] [-out dist] [os/arch ...]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

const (
	serverPackage = "downhill/cmd/server"
	programName   = "downhill"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "dev", "version to put in the binaries and the archives' names")
	out := flag.String("out", "dist", "`folder` for the archives")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(context.Background(), *version, *out, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(ctx context.Context, version, out string, targets []string) error {
	if _, err := goCommand(ctx, nil, "generate", "downhill/static"); err != nil {
		return err
	}
	embedded, err := embeddedNotices(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, target := range targets {
		system, arch, ok := strings.Cut(target, "/")
		if !ok {
			return fmt.Errorf("%q is not a target such as linux/amd64", target)
		}
		files, err := contents(ctx, system, arch, version, embedded)
		if err != nil {
			return err
		}
		name := strings.Join([]string{"downhill", version, strings.Replace(system, "darwin", "macos", 1), arch}, "-")
		pack, extension := packTarGz, ".tar.gz"
		if system == "windows" {
			pack, extension = packZip, ".zip"
		}
		archive, err := pack(inFolder(name, files))
		if err != nil {
			return err
		}
		path := filepath.Join(out, name+extension)
		if err := os.WriteFile(path, archive, 0o644); err != nil {
			return err
		}
		fmt.Printf("%s (%.1f MB)\n", path, float64(len(archive))/1e6)
	}
	return nil
}

// goCommand runs the go tool with env added, and returns what it prints.
func goCommand(ctx context.Context, env []string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return output, nil
}
