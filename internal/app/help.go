package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 100

func defineHelp(*pflag.FlagSet) action {
	return func(_ context.Context, p Process, args []string) error {
		if len(args) == 0 {
			fmt.Fprint(p.Stdout, "Codebreaker hosts Mastermind and Master Mild over SSH.\n\nSubcommands:\n")
			for _, sub := range subcommands() {
				fmt.Fprintf(p.Stdout, "  %-22s%s\n", sub.name+" "+sub.args, sub.summary)
			}
			fmt.Fprint(p.Stdout, "\n`codebreaker play help` lists the players' commands.\n\n")
			args = []string{"serve"}
		}
		sub, err := findSubcommand(args[0])
		if err != nil {
			return err
		}
		return sub.printHelp(p.Stdout)
	}
}

func (s subcommand) printHelp(out io.Writer) error {
	flags, _ := s.flags()
	usage, details := "codebreaker "+s.name, ""
	if flags.HasFlags() {
		usage += " [FLAGS]"
		details = "\nFlags:\n" + flags.FlagUsagesWrapped(helpWidth) +
			"\nEach flag is also a variable, like " + variableOf("data-dir") + ". The flag wins.\n"
	}
	_, err := fmt.Fprintf(out, "Usage: %s\n%s.\n%s", strings.TrimSpace(usage+" "+s.args), s.summary, details)
	return err
}

func defineVersion(*pflag.FlagSet) action {
	return func(_ context.Context, p Process, _ []string) error {
		build := []string{runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
		if info, ok := debug.ReadBuildInfo(); ok {
			for _, setting := range info.Settings {
				if setting.Key == "vcs.revision" {
					build = append(build, fmt.Sprintf("commit %.12s", setting.Value))
				}
			}
		}
		_, err := fmt.Fprintf(p.Stdout, "codebreaker %s (%s)\n", p.version(), strings.Join(build, ", "))
		return err
	}
}

// version falls back on the one that the go command stamped on the binary.
func (p Process) version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return cmp.Or(p.Version, info.Main.Version)
	}
	return cmp.Or(p.Version, "devel")
}
