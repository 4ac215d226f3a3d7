package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/adrg/xdg"
	"github.com/dustin/go-humanize"

	"downhill/internal/ration"
)

type options struct {
	addr        string
	publicURL   string
	dataDir     string
	database    string
	passphrase  string
	quota       int64
	memory      int64
	showVersion bool
}

// parseOptions reads the command line, and explains any mistake on usage.
// envPort is the port for an address that names none.
func parseOptions(args []string, envPort string, usage io.Writer) (options, error) {
	opts := options{quota: humanize.GByte, memory: defaultMemory(memlimit.FromCgroup)}
	flags := flag.NewFlagSet("downhill", flag.ContinueOnError)
	flags.SetOutput(usage)
	flags.StringVar(&opts.addr, "addr", "127.0.0.1",
		"`host[:port]` to listen on; 0.0.0.0 lets other devices in; the port defaults to $PORT, then 8080")
	flags.StringVar(&opts.dataDir, "data", filepath.Join(xdg.DataHome, "downhill"), "`folder` that keeps uploaded tables, classes and activities")
	flags.StringVar(&opts.database, "database", "", "`postgres://…` address of a database for classes and activities, which replicas need (default $DOWNHILL_DATABASE, else SQLite in the data folder)")
	flags.StringVar(&opts.passphrase, "passphrase", "", "`words` to ask of whoever starts a class (default $DOWNHILL_PASSPHRASE, else none)")
	flags.BoolVar(&opts.showVersion, "version", false, "print the version and exit")
	flags.Func("public-url", "`URL` at which other devices reach the app, for shared links", opts.setPublicURL)
	flags.Func("quota", "`size` that uploads, classes and activities may take together, such as 500MB (default 1GB)",
		sizeInto(&opts.quota, 1, math.MaxInt64, "above zero, such as 500MB or 2GB"))
	flags.Func("memory", "`size` that the program's memory stays within (default 1GB, or the container's limit if lower)",
		sizeInto(&opts.memory, ration.LeastMemory, humanize.PByte, "of at least "+humanize.Bytes(ration.LeastMemory)+", such as 400MB or 2GB"))
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	if flags.NArg() > 0 {
		err := fmt.Errorf("unexpected argument %q", flags.Arg(0))
		fmt.Fprintln(usage, err)
		flags.Usage()
		return opts, err
	}
	// A command line is there for every user of the machine to read.
	opts.database = cmp.Or(opts.database, os.Getenv("DOWNHILL_DATABASE"))
	opts.passphrase = cmp.Or(opts.passphrase, os.Getenv("DOWNHILL_PASSPHRASE"))
	if _, _, err := net.SplitHostPort(opts.addr); err != nil {
		opts.addr = net.JoinHostPort(strings.Trim(opts.addr, "[]"), cmp.Or(envPort, "8080"))
	}
	return opts, nil
}

func (o *options) setPublicURL(text string) error {
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || u.User != nil || strings.ContainsAny(text, "?#") {
		return errors.New("want an address such as https://example.org/downhill/")
	}
	o.publicURL = strings.TrimRight(u.String(), "/") + "/"
	return nil
}

// sizeInto reads a flag such as 500MB, and says what is wanted of one that is out of range.
func sizeInto(bytes *int64, least, most uint64, wanted string) func(text string) error {
	return func(text string) error {
		size, err := humanize.ParseBytes(text)
		if err != nil || size < least || size > most {
			return errors.New("want a size " + wanted)
		}
		*bytes = int64(size)
		return nil
	}
}

// defaultMemory is lower in a container that allows less.
func defaultMemory(containerLimit func() (uint64, error)) int64 {
	limit, err := containerLimit()
	if err != nil {
		return ration.DefaultMemory
	}
	return int64(max(ration.LeastMemory, min(limit, ration.DefaultMemory)))
}
