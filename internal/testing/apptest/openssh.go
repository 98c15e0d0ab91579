package apptest

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// OpenSSHOptions make ssh, scp or sftp reach this server with this key, or as
// a guest if it is nil, whatever the machine's own configuration and agent.
// OpenSSH keeps the first value of an option, so put others ahead of these.
func (s *Server) OpenSSHOptions(key *Key) []string {
	s.t.Helper()
	_, port, _ := net.SplitHostPort(s.Addr)
	settings := []string{
		"Port=" + port, "User=player", "IdentityAgent=none", "IdentitiesOnly=yes", "LogLevel=ERROR",
		"StrictHostKeyChecking=no", "UserKnownHostsFile=" + os.DevNull, "GlobalKnownHostsFile=" + os.DevNull,
		"KexAlgorithms=curve25519-sha256",
	}
	if key != nil {
		settings = append(settings, "IdentityFile="+key.File(s.t))
	} else {
		settings = append(settings, "PubkeyAuthentication=no")
	}
	options := []string{"-F", os.DevNull}
	for _, setting := range settings {
		options = append(options, "-o", setting)
	}
	return options
}

// OpenSSH builds `ssh OPTIONS... HOST COMMAND...`. The user is "player" unless
// the options have -l.
func (s *Server) OpenSSH(key *Key, options []string, command ...string) *exec.Cmd {
	s.t.Helper()
	host, _, _ := net.SplitHostPort(s.Addr)
	return Command(s.t, "ssh", slices.Concat(options, s.OpenSSHOptions(key), []string{host}, command)...)
}

// Command builds a command that has an empty home and no agent, and is killed
// when the test ends. The program is one that the test [Need]s.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, Need(t, program), args...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TERM=xterm-256color"}
	command.WaitDelay = 5 * time.Second
	return command
}

// Finish runs a command with this input, to its end.
func Finish(t testing.TB, command *exec.Cmd, stdin string) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		Must(t, err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: command.ProcessState.ExitCode()}
}
