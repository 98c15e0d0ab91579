// Package problem defines the errors that may be shown to a player: a code for
// programs and a sentence for people.
package problem

import (
	"errors"
	"fmt"
)

// Code classifies an error. The values are the `code` of JSON error events,
// so they never change.
type Code string

// The codes.
const (
	Usage         Code = "usage"         // the command line is wrong
	Invalid       Code = "invalid"       // not a guess or a secret under these rules
	Refused       Code = "refused"       // understood, but not allowed here or now
	NotFound      Code = "not_found"     // no such game, player, key or room
	NameTaken     Code = "name_taken"    // someone else has the name
	WrongCode     Code = "wrong_code"    // no player has that sign-in code
	RateLimited   Code = "rate_limited"  // too many attempts; try later
	RoomFull      Code = "room_full"     // no seat is left
	RoomExpired   Code = "room_expired"  // the room is over or was never started
	Removed       Code = "removed"       // the host removed this player
	Contradiction Code = "contradiction" // no code fits all the rows
	Busy          Code = "busy"          // the solver's queue or the server is full
	SecretFile    Code = "secret_file"   // the operator's secret file has gone bad
	Unavailable   Code = "unavailable"   // the store failed; the same call may work later
	OutOfStep     Code = "out_of_step"   // the stored game was ahead and has been reloaded
	TakenOver     Code = "taken_over"    // a newer connection has the game
	Banned        Code = "banned"        // the operator banned the player or address
	Kicked        Code = "kicked"        // the operator ended the connection
	SignedOut     Code = "signed_out"    // the player was erased, or the key unlinked
	Idle          Code = "idle"          // no key was pressed for too long
	Shutdown      Code = "shutdown"      // the server is stopping
	Internal      Code = "internal"      // a bug; the log has the cause
)

type problem struct {
	code    Code
	message string
}

func (p *problem) Error() string { return p.message }

// New makes an error whose text is safe to show. Text that came from a user
// goes in through typed.Quote.
func New(code Code, format string, args ...any) error {
	return &problem{code: code, message: fmt.Sprintf(format, args...)}
}

// CodeOf returns err's code: "" for nil, Internal for an error from elsewhere.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if p, ok := errors.AsType[*problem](err); ok {
		return p.code
	}
	return Internal
}

// Message returns what a player may read of err. An error from elsewhere could
// hold a path or a secret, so its text stays back.
func Message(err error) string {
	if p, ok := errors.AsType[*problem](err); ok {
		return p.message
	}
	return "something went wrong on the server"
}
