// Server runs Downhill and prints the address to open.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"downhill/internal/lab"
	"downhill/internal/ration"
	"downhill/static"
	"downhill/web"
)

// runTime is enough for the longest run that the clock allows.
const runTime = lab.ClockLimit + 5*time.Second

// version is set by the linker in release builds.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))

	opts, err := parseOptions(os.Args[1:], os.Getenv("PORT"), os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		os.Exit(2) // parseOptions has said why
	}
	if err := run(ctx, opts, os.Stdout, slog.Default()); err != nil {
		fmt.Fprintln(os.Stderr, "downhill:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends.
func run(ctx context.Context, opts options, out io.Writer, logger *slog.Logger) error {
	if opts.showVersion {
		fmt.Fprintln(out, "downhill", buildVersion())
		return nil
	}
	budget := ration.New(opts.memory)
	debug.SetMemoryLimit(min(budget.HeapLimit(), debug.SetMemoryLimit(-1))) // a lower $GOMEMLIMIT stands
	assets, err := static.Load(ctx)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", opts.addr)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address with -addr, such as -addr 127.0.0.1:8081", err)
	}
	defer listener.Close()

	local, public := rootURLs(listener.Addr().(*net.TCPAddr).AddrPort(), interfaceAddresses)
	public = cmp.Or(opts.publicURL, public)
	app, err := web.New(web.Config{
		Assets: assets, PublicURL: public, DataDir: opts.dataDir, Quota: opts.quota, Database: opts.database, Passphrase: opts.passphrase,
		Budget: budget, Logger: logger,
	})
	if err != nil {
		return err
	}
	defer app.Close()

	logger.Info("listening", "addr", listener.Addr().String(), "version", buildVersion(), "data", opts.dataDir, "memory", humanize.Bytes(uint64(opts.memory)))
	fmt.Fprintln(out, "Downhill is running. Open", local)
	if public != "" {
		fmt.Fprintln(out, "From other devices, open", public)
	}
	go func() {
		if err := app.CheckDatabase(ctx); err != nil && ctx.Err() == nil {
			logger.Warn("no classes or activities for now", "cause", err)
		}
	}()
	context.AfterFunc(ctx, app.EndStreams)
	return serve(ctx, listener, app, logger)
}

// serve answers requests until ctx ends, then lets those under way finish.
func serve(ctx context.Context, listener net.Listener, app http.Handler, logger *slog.Logger) error {
	server := &http.Server{
		Handler:           app,
		ReadHeaderTimeout: 15 * time.Second,
		ReadTimeout:       web.TransferTime,
		WriteTimeout:      web.TransferTime + runTime, // counted from the end of the request's header
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	logger.Info("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), runTime)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		logger.Warn("cutting off unfinished requests", "error", err)
		return server.Close()
	}
	return nil
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "dev")
	}
	return cmp.Or(version, "dev")
}
