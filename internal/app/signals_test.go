package app_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"sync"
	"syscall"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

// buggyLog panics the first time that a reload fails.
type buggyLog struct {
	io.Writer
	once sync.Once
}

func (l *buggyLog) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte("a fault in the admin keys")) {
		l.once.Do(func() { panic("a bug") })
	}
	return l.Writer.Write(p)
}

func TestReloadingGoesOnAfterAPanic(t *testing.T) {
	keys, log, hangups := apptest.WriteFile(t, "admins", ""), apptest.NewOutput(t), make(chan os.Signal, 1)
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()
	args := []string{"--listen", "127.0.0.1:0", "--store", "memory", "--data-dir", apptest.DataDir(t), "--admin-keys",
		keys}
	serving.Go(func() {
		app.Run(ctx, app.Process{Args: args, Stdout: io.Discard, Stderr: &buggyLog{Writer: log}, Hangups: hangups})
	})
	log.WaitFor("started")

	check(t, os.Remove(keys))
	hangups <- syscall.SIGHUP
	log.WaitFor("a bug")
	check(t, os.WriteFile(keys, []byte(apptest.NewKey().Authorized()), 0o600))
	hangups <- syscall.SIGHUP
	log.WaitFor("entries=1")
}
