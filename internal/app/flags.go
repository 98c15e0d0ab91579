package app

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"codebreaker/internal/tools/typed"
)

func (s subcommand) flags() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(s.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	return flags, s.define(flags)
}

// parse sets each flag from args, or else from its variable, and returns the
// other arguments.
func (s subcommand) parse(flags *pflag.FlagSet, args, env []string) ([]string, error) {
	if s.passesOptions {
		args = flagsFirst(flags, args)
	}
	err := flags.Parse(args)
	// These mistakes do not repeat the argument, which could hold a database URL.
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	_, isMalformed := errors.AsType[*pflag.InvalidSyntaxError](err)
	hasLongDash := !s.passesOptions && slices.ContainsFunc(flags.Args(), func(arg string) bool {
		return !strings.HasPrefix(arg, "-") && strings.HasPrefix(typed.Fold(arg), "-")
	})
	switch {
	case isMalformed, hasLongDash, isUnknown && unknown.GetSpecifiedShortnames() != "":
		err = errors.New("a flag starts with two dashes, like --data-dir")
	case err == nil && s.args == "" && flags.NArg() > 0:
		err = fmt.Errorf("%s takes no arguments, and each flag takes one value", s.name)
		if misplaced, notOne := findSubcommand(flags.Arg(0)); notOne == nil {
			err = fmt.Errorf("the subcommand goes first, like `codebreaker %s [FLAGS]`", misplaced.name)
		}
	}
	if err == nil {
		err = setFromEnvironment(flags, env)
	}
	return flags.Args(), err
}

// flagsFirst moves the set's own flags, which all take a value, ahead of a
// "--" that shields every other argument from the parser.
func flagsFirst(flags *pflag.FlagSet, args []string) []string {
	var own, others []string
	for i := 0; i < len(args); i++ {
		option, isOption := strings.CutPrefix(args[i], "--")
		name, _, hasValue := strings.Cut(option, "=")
		switch {
		case i == 0 && (args[i] == "--help" || args[i] == "-h"):
			return args[:1]
		case !isOption || flags.Lookup(name) == nil:
			others = append(others, args[i])
		case hasValue:
			own = append(own, args[i])
		case i+1 == len(args):
			return args[i:] // the parser reports the missing value
		default:
			own = append(own, args[i], args[i+1])
			i++
		}
	}
	return slices.Concat(own, []string{"--"}, others)
}

// parsedVar defines a flag whose text is checked and converted as it is set. initial may be "" for the zero value.
func parsedVar[T any](flags *pflag.FlagSet, target *T, name, initial string, parse func(string) (T, error),
	usage string) {
	set := func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
	if initial != "" && set(initial) != nil {
		panic("--" + name + " refuses its own default")
	}
	flags.Func(name, usage, set)
	flags.Lookup(name).DefValue = initial
}
