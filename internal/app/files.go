package app

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"codebreaker/internal/access"
	"codebreaker/internal/names"
	"codebreaker/internal/textfile"
	"codebreaker/internal/wake"
)

// operatorFiles are the files that are read at the start, and again on SIGHUP.
type operatorFiles struct {
	admins, allowed operatorFile[access.Keys]
	password        operatorFile[*access.Password]
	welcome         operatorFile[[]string]
	blocked         operatorFile[names.Blocklist]
	contact         string
	reloaded        chan struct{}
}

func (f *operatorFiles) define(flags *pflag.FlagSet) {
	f.admins.what, f.admins.parse = "admin keys", access.ParseKeys
	f.allowed.what, f.allowed.parse = "allowed keys", access.ParseAllowedKeys
	f.password.what, f.password.parse = "password file", access.ParsePassword
	f.welcome.what, f.welcome.parse = "motd", parseWelcome
	f.blocked.what, f.blocked.parse = "blocked names", names.ParseBlocklist
	f.reloaded = make(chan struct{}, 1)

	flags.StringVar(&f.admins.path, "admin-keys", "", "an authorized_keys `FILE` of the admins, read again on SIGHUP")
	checkedVar(flags, &f.allowed.path, "allow-keys", "", parsePath, "private: the keys in this authorized_keys `FILE` get in, and the admins")
	checkedVar(flags, &f.password.path, "password-file", "", parsePath, "private: whoever gives the password in this `FILE` gets in")
	checkedVar(flags, &f.contact, "contact", "", optional(parseContact), "`TEXT` that tells outsiders whom to ask for access")
	flags.StringVar(&f.welcome.path, "motd", "", "a `FILE` with a few lines of welcome")
	flags.StringVar(&f.blocked.path, "blocked-names", "", "a `FILE` of words, one a line, that no new name or title may hold")
}

// parsePath keeps an unset shell variable from leaving a server open.
func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("give a file, or leave the flag out for an open server")
	}
	return text, nil
}

func parseContact(text string) (string, error) { return names.DisplayText("the contact", text, 200) }

// loader is an operatorFile of any content.
type loader interface {
	load(*slog.Logger) error
	reload(*slog.Logger)
}

func (f *operatorFiles) all() []loader {
	return []loader{&f.admins, &f.allowed, &f.password, &f.welcome, &f.blocked}
}

// load stops at the first file that cannot be used.
func (f *operatorFiles) load(log *slog.Logger) error {
	for _, file := range f.all() {
		if err := file.load(log); err != nil {
			return err
		}
	}
	f.warnIfNobodyIsAllowed(log)
	return nil
}

func (f *operatorFiles) reload(log *slog.Logger) {
	for _, file := range f.all() {
		file.reload(log)
	}
	f.warnIfNobodyIsAllowed(log)
	wake.Nudge(f.reloaded)
}

func (f *operatorFiles) warnIfNobodyIsAllowed(log *slog.Logger) {
	if f.allowed.path != "" && len(f.allowed.get()) == 0 && f.password.path == "" {
		log.Warn("no keys are allowed, so only admins get in", "file", f.allowed.path)
	}
}

func (f *operatorFiles) isAdmin(fingerprint string) bool { return f.admins.get()[fingerprint] }

// gate is nil for an open server. The flags decide that, never a file's content.
func (f *operatorFiles) gate(store access.Store, now func() time.Time) *access.Gate {
	if f.allowed.path == "" && f.password.path == "" {
		return nil
	}
	return access.NewGate(access.Config{
		Listed:   func(fingerprint string) bool { return f.isAdmin(fingerprint) || f.allowed.get()[fingerprint] },
		Password: f.password.get, Contact: f.contact, Store: store, Now: now,
	})
}

// operatorFile is what a file held when it was last read without a fault.
type operatorFile[T any] struct {
	what  string
	path  string // "" if the flag is not set
	parse func([]textfile.Line) (T, error)
	value atomic.Pointer[T]
}

// get returns the zero value if the flag is not set.
func (f *operatorFile[T]) get() (value T) {
	if current := f.value.Load(); current != nil {
		value = *current
	}
	return value
}

// reload leaves the old content in force if the file is bad.
func (f *operatorFile[T]) reload(log *slog.Logger) {
	if err := f.load(log); err != nil {
		was := "it was"
		if strings.HasSuffix(f.what, "s") {
			was = "they were"
		}
		log.Error("keeping the "+f.what+" as "+was, "error", err)
	}
}

func (f *operatorFile[T]) load(log *slog.Logger) error {
	if f.path == "" {
		return nil
	}
	value, err := textfile.Read(f.path, f.parse)
	if err != nil {
		return fmt.Errorf("%s %w", f.what, err)
	}
	f.value.Store(&value)
	var fields []any
	if keys, ok := any(value).(access.Keys); ok {
		fields = []any{"keys", len(keys)}
	}
	log.Info("read the "+f.what, fields...)
	return nil
}
