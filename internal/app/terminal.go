package app

import (
	"cmp"
	"context"
	"os"

	"golang.org/x/term"

	"codebreaker/internal/doors/dispatch"
)

// openTerminal makes the local terminal look like an SSH client's: raw, with
// its resizes on a channel. It returns nil if input or output is redirected.
func openTerminal(p Process) (_ *dispatch.Terminal, restore func(), _ error) {
	in, inIsTerminal := terminalOf(p.Stdin)
	out, outIsTerminal := terminalOf(p.Stdout)
	if !inIsTerminal || !outIsTerminal {
		return nil, func() {}, nil
	}
	cooked, err := term.MakeRaw(in)
	if err != nil {
		return nil, nil, err
	}
	restoreOutput := enableEscapes(out)
	width, height, _ := term.GetSize(out) // 0x0 stands for unknown
	terminal := dispatch.NewTerminal(cmp.Or(p.getenv("TERM"), defaultTerm), uint32(width), uint32(height))
	open, stop := context.WithCancel(context.Background())
	go onEach(open, sizeChanges(), func() {
		width, height, _ := term.GetSize(out)
		terminal.Resize(uint32(width), uint32(height))
	})
	return terminal, func() {
		stop()
		restoreOutput()
		_ = term.Restore(in, cooked)
	}, nil
}

func terminalOf(stream any) (descriptor int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}
