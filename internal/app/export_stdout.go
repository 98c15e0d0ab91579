package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
)

// infoOf is nil unless w is an open file.
func infoOf(w io.Writer) (info fs.FileInfo) {
	if file, ok := w.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

// stderrJoinsStdout reports whether, as after 2>&1, a message would spoil the export.
func stderrJoinsStdout(p Process) bool {
	_, onTerminal := terminalOf(p.Stdout)
	return !onTerminal && os.SameFile(infoOf(p.Stdout), infoOf(p.Stderr))
}

// writeRedirected first makes the file private, since a shell usually makes it for all to read.
func writeRedirected(p Process, mode fs.FileMode, export func(io.Writer) error) error {
	file := p.Stdout.(*os.File)
	if mode&0o077 != 0 && file.Chmod(mode&0o700) != nil && !stderrJoinsStdout(p) {
		fmt.Fprintln(p.Stderr,
			"codebreaker: others can read this export, and only its owner can change that; use `export FILE`")
	}
	return cmp.Or(export(file), file.Sync())
}

// writePiped exports into a temporary file in dir, and copies that to stdout. A slow reader then cannot
// hold the snapshot open, which would keep SQLite from emptying its log and PostgreSQL from vacuuming.
func writePiped(ctx context.Context, p Process, dir string, progress *progress, export func(io.Writer) error) error {
	if _, onTerminal := terminalOf(p.Stdout); onTerminal {
		progress.terminal = nil
	}
	// A pipe of our own can be closed, so that a signal ends the export even while stdout is not being read.
	reader, writer := io.Pipe()
	defer context.AfterFunc(ctx, func() { reader.CloseWithError(errInterrupted) })()
	written := make(chan error, 1)
	go func() {
		_, err := io.Copy(p.Stdout, reader)
		reader.CloseWithError(err)
		written <- err
	}()
	sending, err := spool(dir, writer, export)
	if _, fileFailed := errors.AsType[*fs.PathError](err); fileFailed && !sending {
		// A full disk is no time to refuse a backup.
		progress.clear()
		fmt.Fprintf(p.Stderr, "codebreaker: the export holds its snapshot open until all of it is read: "+
			"cannot keep it in a temporary file: %v\n", err)
		err = export(writer)
	}
	writer.Close()
	select {
	case writeErr := <-written:
		return cmp.Or(err, writeErr)
	case <-ctx.Done():
		return errInterrupted
	}
}

// spool reports whether the export was complete, so that it had begun to send it.
func spool(dir string, to io.Writer, export func(io.Writer) error) (sending bool, err error) {
	file, err := os.CreateTemp(dir, ".codebreaker-spool-*")
	if err != nil {
		return false, err
	}
	// A file without a name goes with the process, however that ends. Windows removes no open file.
	if os.Remove(file.Name()) != nil {
		defer os.Remove(file.Name())
	}
	defer file.Close()
	if err := export(file); err != nil {
		return false, err
	}
	_, err = io.Copy(to, io.NewSectionReader(file, 0, math.MaxInt64))
	return true, err
}

func (s *storageFlags) spoolDirectory(p Process) string {
	if isPostgresURL(s.location) {
		return p.getenv("TMPDIR")
	}
	dir, _ := s.directory(p) // the store was opened there
	return dir
}
