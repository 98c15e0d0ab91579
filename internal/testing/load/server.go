package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/crypto/ssh"

	"codebreaker/hostkeys"
)

// server is a child process, as the driver sees it.
type server struct {
	trial
	role     string
	dir      string
	address  string
	site     string // if set, clients come in as browsers
	hostKey  ssh.PublicKey
	profiles string // a directory, or "" for none
	oneSize  bool

	process *exec.Cmd
	orders  io.Writer
	answers *bufio.Scanner
	stopped atomic.Bool
}

// stop kills the process, and so hangs up on its clients.
func (s *server) stop() {
	s.stopped.Store(true)
	_ = s.process.Process.Kill() // it may have ended
	_ = s.process.Wait()         // it reports the kill
}

// start returns once the server listens. The real one takes flags.
func (b *bench) start(role string, flags ...string) *server {
	keysDir := filepath.Join(b.dir, hostKeysDir)
	keys, err := hostkeys.Load(keysDir)
	b.must(err)
	s := &server{trial: b.trial, role: role, hostKey: keys[0].PublicKey(), oneSize: b.oneSize}
	if role == product && b.profiles != "" {
		s.profiles, err = filepath.Abs(b.profiles)
		b.must(err)
	}
	s.dir, err = os.MkdirTemp(b.dir, role)
	b.must(err)
	b.must(os.CopyFS(filepath.Join(s.dir, hostKeysDir), os.DirFS(keysDir)))
	s.launch(flags)
	s.address = s.await("listening on")
	return s
}

func (s *server) logPath() string { return filepath.Join(s.dir, "log") }

func (s *server) launch(flags []string) {
	self, err := os.Executable()
	s.must(err)
	log, err := os.Create(s.logPath())
	s.must(err)
	defer log.Close()
	s.process = exec.CommandContext(s.ctx, self, flags...)
	// The operator's own settings could name a real database, or another address.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "CODEBREAKER_")
	})
	env = append(env, roleVariable+"="+s.role)
	s.process.Dir, s.process.Env, s.process.Stderr = s.dir, env, log
	s.orders, err = s.process.StdinPipe()
	s.must(err)
	answers, err := s.process.StdoutPipe()
	s.must(err)
	s.answers = bufio.NewScanner(answers)
	s.must(s.process.Start())
}

// await returns what follows marker in the server's output.
func (s *server) await(marker string) string {
	for s.answers.Scan() {
		if _, rest, found := strings.Cut(s.answers.Text(), marker); found {
			return strings.TrimSpace(rest)
		}
	}
	log, _ := os.ReadFile(s.logPath())
	s.fatalf("the %s server has ended; its log ends with:\n%s", s.role, log[max(len(log)-2000, 0):])
	return ""
}

func (s *server) order(words ...string) (m goMemory) {
	fmt.Fprintln(s.orders, strings.Join(words, " "))
	_, err := fmt.Sscan(s.await(answerPrefix), &m.live, &m.held, &m.stacks)
	s.must(err)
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

// usage is what the kernel has counted for a process.
type usage struct {
	at           time.Time
	cpu          time.Duration // user and system, in steps of 10 ms
	rss, peakRSS float64       // bytes
	writes       float64       // system calls
}

func (s *server) usage() usage {
	process, err := procfs.NewProc(s.process.Process.Pid)
	s.must(err)
	stat, statErr := process.Stat()
	status, statusErr := process.NewStatus()
	calls, callsErr := process.IO()
	s.must(errors.Join(statErr, statusErr, callsErr))
	return usage{
		at: time.Now(), cpu: time.Duration(stat.CPUTime() * float64(time.Second)),
		rss: float64(status.VmRSS), peakRSS: float64(status.VmHWM), writes: float64(calls.SyscW),
	}
}

// cost is what a server used between two readings.
type cost struct{ seconds, cpuMs, writes float64 }

func (s *server) since(earlier usage) cost {
	now := s.usage()
	return cost{now.at.Sub(earlier.at).Seconds(), milliseconds(now.cpu - earlier.cpu), now.writes - earlier.writes}
}

// measure returns the cost of some work, which it profiles under this name.
func (s *server) measure(name string, work func()) cost {
	before, endProfile := s.usage(), s.profile(name)
	work()
	endProfile()
	return s.since(before)
}

// coreShare is a percentage of one core.
func (c cost) coreShare() float64 { return 100 * c.cpuMs / 1000 / c.seconds }
