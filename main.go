// Codebreaker hosts Mastermind and Master Mild over SSH.
//
// Run it with no arguments to start the server, or see `codebreaker help`.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"codebreaker/internal/app"
)

// version is set by release builds: -ldflags "-X main.version=1.2.3".
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)

	status := app.Run(ctx, app.Process{
		Args:    os.Args[1:],
		Env:     os.Environ(),
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
		Hangups: hangups,
		Version: version,

		SetGCPercent: debug.SetGCPercent,
	})
	stop()
	os.Exit(status)
}
