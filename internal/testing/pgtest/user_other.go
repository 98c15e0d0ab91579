//go:build !unix

package pgtest

import "os/exec"

// Without a root user, the servers run as whoever runs the tests.

func runAsServerUser(*exec.Cmd) error { return nil }

func giveToServerUser(string) error { return nil }
