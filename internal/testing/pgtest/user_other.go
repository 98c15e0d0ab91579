//go:build !unix

package pgtest

import "os/exec"

// Without a root user, the servers run as whoever runs the tests.
func asServerUser(*exec.Cmd) error { return nil }
