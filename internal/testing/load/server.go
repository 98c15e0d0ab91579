package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/crypto/ssh"

	"codebreaker/hostkeys"
)

// server is a child process, as the driver sees it.
type server struct {
	role     string
	dir      string
	address  string
	hostKey  ssh.PublicKey
	profiles string // a directory, or "" for none
	windowOf func(client string) window

	process *exec.Cmd
	orders  io.Writer
	answers *bufio.Scanner

	// ctx ends with the first failure, be it the server's or a client's.
	ctx  context.Context
	fail context.CancelCauseFunc
	wait func() error // for the process to end
}

// stop kills the process, and so hangs up on its clients.
func (s *server) stop() {
	s.fail(errors.New("the server was stopped"))
	_ = s.wait() // it reports the kill
}

// start returns once the server listens. The real one takes flags.
func (b *bench) start(ctx context.Context, role string, flags ...string) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	keysDir := filepath.Join(b.dir, hostKeysDir)
	keys, err := hostkeys.Load(keysDir)
	if err != nil {
		return nil, err
	}
	s := &server{role: role, hostKey: keys[0].PublicKey(), windowOf: windowOf}
	if b.oneSize {
		s.windowOf = func(string) window { return usualWindow }
	}
	if role == product && b.profiles != "" {
		if s.profiles, err = filepath.Abs(b.profiles); err != nil {
			return nil, err
		}
	}
	if s.dir, err = os.MkdirTemp(b.dir, role); err != nil {
		return nil, err
	}
	if err := os.CopyFS(filepath.Join(s.dir, hostKeysDir), os.DirFS(keysDir)); err != nil {
		return nil, err
	}
	s.ctx, s.fail = context.WithCancelCause(ctx)
	s.process = exec.CommandContext(s.ctx, self, flags...)
	// The operator's own settings could name a real database, or another address.
	s.process.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "CODEBREAKER_") })
	s.process.Dir, s.process.Env = s.dir, append(s.process.Env, roleVariable+"="+role)
	if err := s.launch(); err != nil {
		s.fail(err)
		return nil, err
	}
	s.wait = sync.OnceValue(s.process.Wait)
	if s.address = s.await("listening on"); s.address == "" {
		s.stop()
		return nil, context.Cause(s.ctx)
	}
	return s, nil
}

func (s *server) logPath() string { return filepath.Join(s.dir, "log") }

func (s *server) launch() error {
	log, err := os.Create(s.logPath())
	if err != nil {
		return err
	}
	defer log.Close()
	s.process.Stderr = log
	if s.orders, err = s.process.StdinPipe(); err != nil {
		return err
	}
	answers, err := s.process.StdoutPipe()
	if err != nil {
		return err
	}
	s.answers = bufio.NewScanner(answers)
	return s.process.Start()
}

// await returns what follows marker in the server's output.
func (s *server) await(marker string) string {
	for s.answers.Scan() {
		if _, rest, found := strings.Cut(s.answers.Text(), marker); found {
			return strings.TrimSpace(rest)
		}
	}
	log, _ := os.ReadFile(s.logPath())
	s.fail(fmt.Errorf("the %s server has ended; its log ends with:\n%s", s.role, log[max(len(log)-2000, 0):]))
	return ""
}

func (s *server) order(words ...string) (m goMemory) {
	fmt.Fprintln(s.orders, strings.Join(words, " "))
	_, _ = fmt.Sscan(s.await(answerPrefix), &m.live, &m.held) // await has reported a failure
	return m
}

// profile records the server until end is called, if profiles are wanted.
func (s *server) profile(name string) (end func()) {
	if s.profiles == "" {
		return func() {}
	}
	s.order(beginProfile, filepath.Join(s.profiles, name))
	return func() { s.order(endProfile) }
}

// err is the first failure so far.
func (s *server) err() error { return context.Cause(s.ctx) }

// usage is what the kernel has counted for a process.
type usage struct {
	at           time.Time
	cpu          time.Duration // user and system, in steps of 10 ms
	rss, peakRSS float64       // bytes
	writes       float64       // system calls
}

func (s *server) usage() usage {
	process, err := procfs.NewProc(s.process.Process.Pid)
	if err != nil {
		s.fail(err)
		return usage{}
	}
	stat, statErr := process.Stat()
	status, statusErr := process.NewStatus()
	calls, callsErr := process.IO()
	if err := errors.Join(statErr, statusErr, callsErr); err != nil {
		s.fail(err)
	}
	return usage{
		at: time.Now(), cpu: time.Duration(stat.CPUTime() * float64(time.Second)),
		rss: float64(status.VmRSS), peakRSS: float64(status.VmHWM), writes: float64(calls.SyscW),
	}
}

// coreShare is the percentage of one core that was used since an earlier reading.
func (u usage) coreShare(earlier usage) float64 {
	return 100 * (u.cpu - earlier.cpu).Seconds() / u.at.Sub(earlier.at).Seconds()
}
