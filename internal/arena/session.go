package arena

import (
	"cmp"
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// Visitor is what the transport knows of whoever has connected.
type Visitor struct {
	User       string     // the SSH user name, as sent
	Key        string     // fingerprint of the key that signed; "" for a guest
	Address    netip.Addr // zero in local play
	Reached    string     // the server's host:port, as the visitor connected to it; "" in local play
	Admin      bool       // Key is one of the admin keys
	Code       string     // a sign-in code, from --as
	CodeHidden bool       // Code came through --as -, so it is never shown
	Bot        bool       // speaks JSON
	Browser    bool       // came through the web door, so Key is a cookie's, which ssh cannot sign with
	OneShot    bool       // prints and exits, so is not counted as being on
	Activity   string     // the command word, for the admin's list
}

// Session is one visitor's stay. It holds at most one Play, one Seat and one Wait;
// opening another closes the last.
//
// One goroutine acts through a Session. Others may call what only reads, the
// solver's methods among them.
type Session struct {
	arena   *Arena
	visitor Visitor
	ctx     context.Context
	cancel  context.CancelCauseFunc
	changed chan struct{}
	inRun   bool // its games are paced by PaceRun

	play     atomic.Pointer[Play]
	seat     atomic.Pointer[Seat]
	wait     atomic.Pointer[Wait]
	adjusted adjustedTally

	accountReload sync.Mutex // orders readings of the account
	mu            sync.Mutex
	account       account
	notices       []string
}

// Enter begins a session. It stores nothing. The caller must Leave.
func (a *Arena) Enter(ctx context.Context, visitor Visitor) (*Session, error) {
	visitor.Address = visitor.Address.Unmap().WithZone("")
	s := &Session{arena: a, visitor: visitor, changed: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.account.nameSeed = names.Seed(visitor.Key)

	var err error
	if visitor.Code == "" {
		err = s.reloadAccount()
	} else {
		err = s.SignIn(visitor.Code)
	}
	if visitor.Admin && visitor.Activity == "admin" && problem.CodeOf(err) == problem.Unavailable {
		err = nil // an admin needs no account, and needs status most when the store is down
	}
	if err == nil {
		// Listed first and checked after, so that no ban falls between the two.
		a.roster.Add(s, s.connection(), s.playerID(), !visitor.OneShot)
		if err = s.checkBan(s.playerID()); err != nil {
			a.meter.Refused("banned")
		}
	}
	if err != nil {
		s.Leave()
		return nil, err
	}
	if !visitor.OneShot {
		a.followers.CrowdChanged()
	}
	return s, nil
}

// checkBan refuses the session as the given player. It spares admins, who must be able to lift a ban.
func (s *Session) checkBan(player int64) error {
	if s.visitor.Admin {
		return nil
	}
	return s.arena.bans.Check(player, s.visitor.Key, s.visitor.Address)
}

func (s *Session) connection() store.Connection {
	c := store.Connection{
		Name: s.currentAccount().player.Name, Fingerprint: s.visitor.Key,
		Activity: s.visitor.Activity, Since: s.Now(),
	}
	if s.visitor.Address.IsValid() {
		c.Address = s.visitor.Address.String()
	}
	return c
}

// Leave ends the session. An unfinished game is kept, and reveals nothing.
func (s *Session) Leave() {
	s.play.Store(nil)
	s.setSeat(nil)
	s.setWait(nil)
	s.Unfollow()
	s.arena.roster.Remove(s)
	if !s.visitor.OneShot {
		s.arena.followers.CrowdChanged()
	}
	s.cancel(nil)
}

// Context ends with the context given to Enter, or with a Kicked or Banned
// error as its cause.
func (s *Session) Context() context.Context { return s.ctx }

// Changed receives when there may be something new to show: a notice, a
// takeover, the followed board or the room. Wakes are merged, never queued.
func (s *Session) Changed() <-chan struct{} { return s.changed }

// Now is the time by which deadlines and days are reckoned.
func (s *Session) Now() time.Time { return s.arena.store.Now() }

// Notices takes what the operator has said since the last call. The text is
// free of control characters, but not always ASCII.
func (s *Session) Notices() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	notices := s.notices
	s.notices = nil
	return notices
}

func (s *Session) notify(text string) {
	const kept = 8
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices[max(0, len(s.notices)-kept+1):], text)
	wake.Nudge(s.changed)
}

// IdleFor says how much of the time since the last key was idleness. Watching
// a room, or waiting in one or for a duel, is none.
func (s *Session) IdleFor(sinceLastKey time.Duration) time.Duration {
	if s.wait.Load() != nil {
		return 0
	}
	if seat := s.seat.Load(); seat != nil {
		return min(sinceLastKey, seat.idleFor())
	}
	return sinceLastKey
}

// Local reports whether this is play on the local terminal, where nobody else
// can join.
func (s *Session) Local() bool { return s.ServerAddress() == "" }

// ServerAddress is the host:port in this visitor's invitations.
func (s *Session) ServerAddress() string {
	return cmp.Or(s.arena.config.PublicAddress, s.visitor.Reached)
}

// Invitation runs the given words on this server, for anyone.
func (s *Session) Invitation(words string) views.Invitation {
	i := views.Invitation{Server: s.ServerAddress(), Words: words}
	if s.arena.config.WebURL != nil {
		i.Web = s.arena.config.WebURL(i.Server)
	}
	return i
}

// InBrowser reports whether the visitor came through the web door.
func (s *Session) InBrowser() bool { return s.visitor.Browser }

// setSeat makes seat the session's one seat.
func (s *Session) setSeat(seat *Seat) {
	if seat != nil {
		s.arena.roster.SetRoom(s, seat.room.code)
	}
	if last := s.seat.Swap(seat); last != nil {
		last.vacate()
	}
}

func refused(format string, args ...any) error { return problem.New(problem.Refused, format, args...) }
