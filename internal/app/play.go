package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/problem"
)

// localKey stands for the fingerprint of whoever plays on this terminal. The
// database is in their own directory, so it has one such player.
const localKey = "local"

func definePlay(flags *pflag.FlagSet) action {
	var f backendFlags
	f.define(flags)
	flags.Lookup("store").Usage = "the `STORE` for games: sqlite or memory"
	return func(ctx context.Context, p Process, args []string) error {
		if isPostgresURL(f.location) {
			if f.location != bareValue(p.getenv(variableOf("store"))) {
				return usageError("play has a database file of its own: --store must be sqlite or memory")
			}
			f.location = "sqlite" // the variable is meant for the server
		}
		// Nothing is logged: a line would land in the middle of the board.
		backend, err := f.open(ctx, p, playDatabase, arena.Config{})
		if err != nil {
			return err
		}
		err = play(ctx, p, backend.arena, strings.Join(args, " "))
		return cmp.Or(err, backend.close())
	}
}

func play(ctx context.Context, p Process, a *arena.Arena, command string) error {
	client := dispatch.Client{
		Visitor: arena.Visitor{
			User: cmp.Or(p.getenv("USER"), p.getenv("LOGNAME"), p.getenv("USERNAME"), "player"),
			Key:  localKey,
		},
		Command: command,
		In:      p.Stdin,
		Out:     p.Stdout,
		Err:     p.Stderr,
		Env:     p.Env,
		Version: p.version(),
	}
	terminal, restore, err := openTerminal(p)
	if err != nil {
		return fmt.Errorf("cannot set up the terminal: %w", err)
	}
	defer restore()
	client.Terminal = terminal

	result := dispatch.Run(ctx, a, &client)
	switch {
	case ctx.Err() != nil && (result.Err == nil || errors.Is(result.Err, context.Cause(ctx))):
		return nil // Ctrl+C is a normal way to leave
	case problem.CodeOf(result.Err) == problem.Internal:
		return result.Err // a server would log it
	case result.Status != 0:
		return exitStatus(result.Status)
	}
	return nil
}
