package app

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// errNoSpool says that the spool failed, and nothing has been passed on.
var errNoSpool = errors.New("cannot keep it in a temporary file")

// spool lets produce finish into a private file in dir before any of it goes to
// the writer, so that a slow reader cannot hold it up.
func spool(dir string, to io.Writer, produce func(io.Writer) error) error {
	file, err := os.CreateTemp(dir, ".codebreaker-spool-*")
	if err != nil {
		return spoolError(err)
	}
	// Without a name it ends with the process, however that ends. Windows removes no open file.
	if os.Remove(file.Name()) != nil {
		defer os.Remove(file.Name())
	}
	defer file.Close()
	if err := produce(spoolFile{file}); err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return spoolError(err)
	}
	_, err = io.Copy(to, file)
	return err
}

type spoolFile struct{ file *os.File }

func (f spoolFile) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	if err != nil {
		err = spoolError(err)
	}
	return n, err
}

func spoolError(cause error) error { return fmt.Errorf("%w: %w", errNoSpool, cause) }
