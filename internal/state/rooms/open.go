package rooms

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// The defaults of a new room.
const (
	DefaultRoundTime        = 5 * time.Minute
	DefaultLevel            = "medium" // of the computer
	DefaultAssignmentRounds = 10
	DefaultDueIn            = 7 * day
)

const (
	day = 24 * time.Hour
	// idleLife is how long a room waits for someone to start it, or go on with it.
	idleLife = day
)

// Options describes a room to open. Its rules must be valid.
type Options interface {
	plan(*transaction.Tx) (plan, error)
}

// plan is a room that is not stored yet.
type plan struct {
	store.Room
	secret   game.Code // the host's choice, or ""
	hostName string
}

// RaceOptions describes a race. Zero Rounds or RoundTime take the default.
type RaceOptions struct {
	Rules         game.Rules
	Rounds        int
	RoundTime     time.Duration
	NoPlay        bool   // the host only looks on
	Name          string // the host's name in the room; "" for the player's own
	ComputerLevel string // the level of a computer player, or "" for none
	Open          bool   // list it in public
	Class         string // the code of the class that it is for, or ""
}

func (o RaceOptions) plan(tx *transaction.Tx) (plan, error) {
	room := store.Room{
		Kind: kinds.Race, Rules: o.Rules, HostPlays: !o.NoPlay, ComputerLevel: o.ComputerLevel, Listed: o.Open,
		Class:  codes.TidyRoom(o.Class),
		Rounds: cmp.Or(o.Rounds, 1), RoundTime: cmp.Or(o.RoundTime, DefaultRoundTime),
	}
	room.Zone = zoneFor(tx, room)
	name, err := names.InRoom(o.Name)
	err = cmp.Or(err, CheckLevel(room.ComputerLevel), checkRounds(room))
	longest := room.Kind.Preset().MaxRoundTime
	if err == nil && (room.RoundTime < time.Second || room.RoundTime > longest) {
		err = problem.New(problem.Usage, "the time for a round must be from 1s to %.0fh, not %v",
			longest.Hours(), room.RoundTime)
	}
	return plan{Room: room, hostName: name}, err
}

// ChallengeOptions describes a challenge. A host who chose the secret sees
// everything and does not place; one who did not is an entrant like any other.
type ChallengeOptions struct {
	Rules  game.Rules
	Secret game.Code // "" for a random one
}

func (o ChallengeOptions) plan(*transaction.Tx) (plan, error) {
	return plan{secret: o.Secret, Room: store.Room{
		Kind: kinds.Challenge, Rules: o.Rules, HostPlays: true, SecretChosen: o.Secret != "",
		Rounds: 1, RoundTime: kinds.Challenge.Preset().MaxRoundTime,
	}}, nil
}

// AssignmentOptions describes an assignment. Zero fields take the default.
type AssignmentOptions struct {
	Rules  game.Rules
	Rounds int
	Title  string
	Class  string // the code of the class that it is for, or ""
	Due    typed.When
	Zone   string // an IANA name; "" for the host's saved one, or else the class's, or else UTC
}

func (o AssignmentOptions) plan(tx *transaction.Tx) (plan, error) {
	title, err := names.Title(o.Title)
	room := store.Room{
		Kind: kinds.Assignment, Rules: o.Rules, HostPlays: true, Title: title, Class: codes.TidyRoom(o.Class),
		Rounds: cmp.Or(o.Rounds, DefaultAssignmentRounds), Zone: o.Zone,
	}
	room.Zone = zoneFor(tx, room)
	due, dueErr := DeadlineAt(cmp.Or(o.Due, typed.When{In: DefaultDueIn}), tx.Now(), typed.Zone(room.Zone))
	room.RoundTime = due.Sub(tx.Now())
	return plan{Room: room}, cmp.Or(err, checkRounds(room), dueErr)
}

// zoneFor picks the zone of a new room's deadlines: the one given, the host's saved one, or the class's.
func zoneFor(tx *transaction.Tx, room store.Room) string {
	var class store.Class
	if room.Class != "" && tx.Actor.Teaches(room.Class) {
		class, _ = tx.Class(room.Class)
	}
	return cmp.Or(room.Zone, tx.Actor.Settings.Zone, class.Zone)
}

func checkRounds(room store.Room) error {
	if most := room.Kind.Preset().MaxRounds; room.Rounds < 1 || room.Rounds > most {
		return problem.New(problem.Usage, "rounds must be from 1 to %d, not %d", most, room.Rounds)
	}
	return nil
}

// CheckLevel refuses a level that the computer does not have. It accepts "".
func CheckLevel(level string) error {
	if level == "" || slices.Contains(kinds.ComputerLevels(), level) {
		return nil
	}
	return problem.New(problem.Usage, "the computer has no level %s; choose from %s",
		typed.Quote(level), strings.Join(kinds.ComputerLevels(), ", "))
}

// AllowHost stores the acting player if need be, or refuses to let them host one more room.
type AllowHost func(*transaction.Tx, store.Room) error

// Open makes a room that the acting player hosts. One without a shared clock runs from now on.
func (w *Writer) Open(t *transaction.Tx, options Options, allow AllowHost) (code string, err error) {
	p, err := options.plan(t)
	if err == nil && p.Title != "" {
		err = w.checkPublicText(t, "title", p.Title)
	}
	if err != nil {
		return "", err
	}
	r, err := w.host(t, p.Room, allow)
	if err != nil {
		return "", err
	}
	if !r.Room.SharedClock {
		for range r.Room.RoundsAtOnce() {
			r.startRound(cmp.Or(p.secret, codes.Secret(p.Rules)))
		}
		r.save()
	}
	_, err = r.checkName(p.hostName) // now, or a refused name would leave an empty room behind
	return r.Room.Code, err
}

func (w *Writer) host(t *transaction.Tx, room store.Room, allow AllowHost) (*Tx, error) {
	if err := checkClass(t, room); err != nil {
		return nil, err
	}
	if err := allow(t, room); err != nil {
		return nil, err
	}
	room.Choices = room.Kind.Preset().Choices
	if choices, tuned := w.Choices[room.Kind]; tuned {
		room.Choices = choices
	}
	if room.SecretChosen { // a code that someone picked is no draw, so there is no luck to take out
		room.RanksByAdjusted = false
	}
	room.Host, room.ExpiresAt, room.HostUntil = t.Actor.ID, t.Now().Add(idleLife), t.Now().Add(HostLease)
	return w.add(t, room), nil
}

// add stores a room under a new code.
func (w *Writer) add(t *transaction.Tx, room store.Room) *Tx {
	room.Version, room.CreatedAt = 1, t.Now()
	for room.Code = codes.Room(); !t.AddRoom(room); {
		room.Code = codes.Room()
	}
	return &Tx{Tx: t, Progress: Progress{Room: room}, writer: w, known: &State{}}
}

// Rematch returns the room that follows this finished one. The first to ask opens
// and hosts it. A host who did not play only looks on in another's rematch.
func (r *Tx) Rematch(allow AllowHost) (code string, looksOn bool, err error) {
	_, plays := r.Entrant(r.Room.Code, r.Actor.ID)
	if r.Room.Rematch != "" {
		next, _ := r.Tx.Room(r.Room.Rematch)
		return r.Room.Rematch, !plays && next.Host != r.Actor.ID, nil
	}
	next := store.Room{
		Kind: r.Room.Kind, Rules: r.Room.Rules, HostPlays: plays, Rounds: r.Room.Rounds, RoundTime: r.Room.RoundTime,
		ComputerLevel: r.Room.ComputerLevel, Listed: r.Room.Listed, Class: r.Room.Class,
	}
	next.Zone = zoneFor(r.Tx, next)
	if plays {
		next.StartsWith = len(notRemoved(r.entrants()))
	}
	opened, err := r.writer.host(r.Tx, next, allow)
	if err == nil {
		r.Room.Rematch = opened.Room.Code
	}
	return r.Room.Rematch, false, err
}
