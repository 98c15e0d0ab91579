package app

import (
	"cmp"
	"os"

	"golang.org/x/term"

	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/painter"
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
	size := func() painter.Size {
		width, height, _ := term.GetSize(out) // 0x0 stands for unknown
		return painter.Size{Width: width, Height: height}
	}

	resized := make(chan painter.Size)
	done := make(chan struct{})
	changes, stopChanges := sizeChanges()
	terminal := &dispatch.Terminal{Term: cmp.Or(p.getenv("TERM"), defaultTerm), Size: size(), Resized: resized}
	go func() {
		for {
			select {
			case <-changes:
			case <-done:
				return
			}
			select {
			case resized <- size():
			case <-done:
			}
		}
	}()
	return terminal, func() {
		close(done)
		stopChanges()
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
