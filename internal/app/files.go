package app

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"codebreaker/internal/doors/access"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/textfile"
)

// operatorFiles are the files that are read at the start, and again on SIGHUP.
type operatorFiles struct {
	admins, allowed operatorFile[access.Keys]
	password        operatorFile[*access.Password]
	welcome         operatorFile[[]string]
	blocked         operatorFile[names.Blocklist]
	contact         string
}

func (f *operatorFiles) define(flags *pflag.FlagSet) {
	countKeys := func(keys access.Keys) int { return len(keys) }
	f.admins = operatorFile[access.Keys]{
		what: "admin keys", limit: textfile.List, parse: access.ParseKeys, count: countKeys, grantsAccess: true,
	}
	f.allowed = operatorFile[access.Keys]{
		what: "allowed keys", limit: textfile.List, parse: access.ParseKeys, count: countKeys, grantsAccess: true,
	}
	f.password = operatorFile[*access.Password]{
		what: "password file", limit: textfile.Short, parse: access.ParsePassword, count: countPassword,
		grantsAccess: true,
	}
	f.welcome = operatorFile[[]string]{
		what: "motd", limit: textfile.Short, parse: parseWelcome,
		count: func(lines []string) int { return len(lines) },
	}
	f.blocked = operatorFile[names.Blocklist]{
		what: "blocked names", limit: textfile.List, parse: names.ParseBlocklist, count: names.Blocklist.Len,
	}

	parsedVar(flags, &f.admins.path, "admin-keys", "", parsePath,
		"an authorized_keys `FILE` of the admins, read again on SIGHUP")
	parsedVar(flags, &f.allowed.path, "allow-keys", "", parsePath,
		"private: the keys in this authorized_keys `FILE` get in, and the admins")
	parsedVar(flags, &f.password.path, "password-file", "", parsePath,
		"private: whoever gives the password in this `FILE` gets in")
	parsedVar(flags, &f.contact, "contact", "", optional(parseContact),
		"`TEXT` that tells outsiders whom to ask for access")
	flags.StringVar(&f.welcome.path, "motd", "", "a `FILE` with a few lines of welcome")
	flags.StringVar(&f.blocked.path, "blocked-names", "",
		"a `FILE` of words, one a line, that no new name or title may hold")
}

// parsePath keeps an unset shell variable from leaving a server open.
func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("give a file, or leave the setting out")
	}
	return text, nil
}

func countPassword(password *access.Password) int {
	if password == nil {
		return 0
	}
	return 1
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

// load stops at the first file that cannot be used. That is a mistake in the
// settings, so its exit status tells systemd not to try again.
func (f *operatorFiles) load(log *slog.Logger) error {
	for _, file := range f.all() {
		if err := file.load(log); err != nil {
			return usageError("%v", err)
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
}

func (f *operatorFiles) warnIfNobodyIsAllowed(log *slog.Logger) {
	if f.allowed.path != "" && len(f.allowed.get()) == 0 && f.password.path == "" {
		log.Warn("no keys are allowed, so only admins get in", "file", f.allowed.path)
	}
}

func (f *operatorFiles) isAdmin(fingerprint string) bool { return f.admins.get().Has(fingerprint) }

func (f *operatorFiles) isListed(fingerprint string) bool {
	return f.isAdmin(fingerprint) || f.allowed.get().Has(fingerprint)
}

func (f *operatorFiles) needsTouch(fingerprint string) bool {
	return f.admins.get()[fingerprint].NeedsTouch || f.allowed.get()[fingerprint].NeedsTouch
}

// isPrivate is decided by the flags, never by a file's content.
func (f *operatorFiles) isPrivate() bool { return f.allowed.path != "" || f.password.path != "" }

// gate is nil for an open server.
func (f *operatorFiles) gate(store access.Store, now func() time.Time) *access.Gate {
	if !f.isPrivate() {
		return nil
	}
	return access.NewGate(access.Config{
		Listed: f.isListed, Password: f.password.get, Contact: f.contact, Store: store, Now: now,
	})
}

// operatorFile is one file, and what is in force from it.
type operatorFile[T any] struct {
	what  string
	path  string // "" if the flag is not set
	limit textfile.Limit
	parse func([]textfile.Line) (T, error)
	count func(T) int
	// grantsAccess is set if the old content must never outlive a reload. It
	// could hold someone whom the operator has just taken out.
	grantsAccess bool

	value atomic.Pointer[T]
}

// get returns the zero value if the flag is not set.
func (f *operatorFile[T]) get() (value T) {
	if current := f.value.Load(); current != nil {
		value = *current
	}
	return value
}

func (f *operatorFile[T]) reload(log *slog.Logger) {
	switch err := f.load(log); {
	case err == nil:
	case f.grantsAccess:
		log.Error("a fault in the "+f.what+": only what could be read is in force",
			"entries", f.count(f.get()), "error", err)
	default:
		log.Error("a fault in the "+f.what+": the old content stays in force", "error", err)
	}
}

func (f *operatorFile[T]) load(log *slog.Logger) error {
	if f.path == "" {
		return nil
	}
	value, err := textfile.Read(f.path, f.limit, f.parse)
	if err == nil || f.grantsAccess {
		f.value.Store(&value)
	}
	if err != nil {
		return fmt.Errorf("%s %w", f.what, err)
	}
	log.Info("read the "+f.what, "file", f.path, "entries", f.count(value))
	return nil
}
