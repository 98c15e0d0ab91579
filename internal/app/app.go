// Package app is the codebreaker binary: its subcommands and flags, and the
// wiring between the other packages.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/jonboulle/clockwork"
	"github.com/spf13/pflag"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Process is everything that the program takes from its surroundings.
type Process struct {
	Args           []string // without the program's name
	Env            []string // as NAME=value
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Hangups        <-chan os.Signal // each SIGHUP
	Version        string           // empty to read it from the build
	SetGCPercent   func(int) int    // debug.SetGCPercent, or nil in a process that is shared

	Tuning Tuning
}

// Tuning is what no flag sets, for tests. The zero value is the product.
type Tuning struct {
	Clock    clockwork.Clock // for the store and the arena
	Limits   arena.Limits
	Choices  map[kinds.Kind]kinds.Choices
	Timeouts admission.Timeouts // except Idle, which is a flag
	// Before is called ahead of each SSH request, on the request's goroutine.
	Before func(*dispatch.Client)
}

// action runs a subcommand, given the arguments that are not flags.
type action func(ctx context.Context, p Process, args []string) error

type subcommand struct {
	name    string
	args    string // for help; empty if it takes none
	summary string
	// define declares the flags and returns the action that reads them.
	define func(flags *pflag.FlagSet) action
	// passesOptions is set if options other than its flags are arguments.
	passesOptions bool
	// handlesHangup is set if SIGHUP is the action's to handle, and does not end it.
	handlesHangup bool
}

func subcommands() []subcommand {
	return []subcommand{
		{name: "serve", summary: "Run the SSH server (the default)", define: defineServe, handlesHangup: true},
		{name: "play", args: "[COMMAND ...]", summary: "Play on this terminal, with no SSH", define: definePlay,
			passesOptions: true},
		{name: "export", args: "[FILE]", summary: "Back up everything stored to FILE, or to stdout",
			define: defineExport},
		{name: "import", args: "FILE", summary: "Load an export (- for stdin) into an empty store",
			define: defineImport},
		{name: "version", summary: "Print the version and the build", define: defineVersion},
		{name: "help", args: "[SUBCOMMAND]", summary: "Explain a subcommand and its flags", define: defineHelp},
	}
}

// exitStatus is a failure that has been reported already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func usageError(format string, args ...any) error {
	return problem.New(problem.Usage, format, args...)
}

// Run runs the program until it is done or ctx ends, and returns its exit
// status: 0, 2 for a mistake in the settings, or 1 for any other failure.
func Run(ctx context.Context, p Process) int {
	err := run(ctx, p)
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(p.Stderr, "codebreaker:", err)
	if problem.CodeOf(err) == problem.Usage {
		return 2
	}
	return 1
}

func run(ctx context.Context, p Process) error {
	name, args := splitSubcommand(p.Args)
	sub, err := findSubcommand(name)
	if err != nil {
		return err
	}
	flags, act := sub.flags()
	args, err = sub.parse(flags, args, p.Env)
	if errors.Is(err, pflag.ErrHelp) {
		return sub.printHelp(p.Stdout)
	}
	if err != nil {
		return usageError("%v (see `codebreaker help %s`)", err, sub.name)
	}
	if !sub.handlesHangup {
		var stop context.CancelFunc
		ctx, stop = context.WithCancel(ctx)
		defer stop()
		go onEach(ctx, p.Hangups, stop)
	}
	return act(ctx, p, args)
}

func splitSubcommand(args []string) (name string, rest []string) {
	if len(args) == 0 {
		return "serve", nil
	}
	switch first := args[0]; {
	case first == "--help" || first == "-h":
		return "help", nil
	case first == "--version":
		return "version", nil
	case strings.HasPrefix(typed.Fold(first), "-"):
		return "serve", args
	default:
		return first, args[1:]
	}
}

func findSubcommand(name string) (subcommand, error) {
	var names []string
	for _, sub := range subcommands() {
		if strings.EqualFold(sub.name, typed.Fold(name)) {
			return sub, nil
		}
		names = append(names, sub.name)
	}
	return subcommand{}, usageError("unknown subcommand %s: there are %s. "+
		"A player's command goes after `codebreaker play`", typed.QuoteUpTo(name, 12), strings.Join(names, ", "))
}

func (p Process) getenv(name string) string { return dispatch.Variable(p.Env, name) }
