package store

import "errors"

// Failure is an error of the database itself, such as an outage or a full disk.
// The same Read or Write may work later. Any other error is the caller's own.
type Failure struct{ cause error }

func (f *Failure) Error() string { return f.cause.Error() }

// Unwrap returns the driver's error.
func (f *Failure) Unwrap() error { return f.cause }

// call is one Read or Write. It tells the caller's errors from the database's.
type call struct {
	fn  func(*Tx) error
	own error // what fn last returned, or its panic
}

func (c *call) run(tx *Tx) error {
	err := tx.run(c.fn)
	if tx.err == nil {
		c.own = err
	}
	return err
}

func (c *call) classify(err error) error {
	if err == nil || errors.Is(err, c.own) {
		return err
	}
	return &Failure{err}
}
