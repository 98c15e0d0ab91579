package server

import (
	"cmp"
	"time"
)

const (
	maxChannels        = 10
	maxPendingChannels = 256 // channels of any kind, open or waiting to be refused
	maxVariables       = 64
	maxVariableBytes   = 1 << 10 // name and value together; TERM too

	// The rate counts every byte on the socket, so that floods of resizes and
	// key exchanges are slowed like floods of keys. It leaves room for the
	// framing around 32 KiB/s of input.
	inputRate  = 64 << 10
	inputBurst = 128 << 10
	// This is twice the SSH window, which stops a client that frames its input sensibly.
	maxBacklog = 4 << 20

	// Left to itself, the kernel holds megabytes for a client that does not read.
	sendBufferBytes = 64 << 10

	// Descriptors that no client gets: for the database, the secret file and metrics.
	reservedDescriptors = 64
	// Descriptors beyond the connections', for arrivals that wait or are refused.
	spareDescriptors = 32

	// A person may be asked about the host key, or for a passphrase. OpenSSH's
	// server gives them as long.
	promptTimeout = 120 * time.Second

	maxWaiting    = 1024 // arrivals, for the slots of one network or of the server
	probeTimeout  = 5 * time.Second
	probePause    = 200 * time.Microsecond // for each slot, which bounds the probes a second
	maxProbePause = 3 * time.Second

	acceptPause = 250 * time.Millisecond
	closeGrace  = 50 * time.Millisecond  // for a channel that was just closed to be counted out
	hangUpGrace = 250 * time.Millisecond // for a client to hang up first, and so exit cleanly
	dropGrace   = 500 * time.Millisecond
)

// Timeouts bound every wait for a client. Zero means the default.
type Timeouts struct {
	Idle      time.Duration // without a keystroke; the default is no limit
	Login     time.Duration // to log in; one who has begun the key exchange by then has two minutes
	Keepalive time.Duration // of silence, before the client is asked for a sign of life
	Stall     time.Duration // for a client to take output, answer, or use a channel it opened
	Unused    time.Duration // for a connection with no session, like a ControlMaster's
	Drain     time.Duration // for players to be told that the server is stopping
}

func (t Timeouts) withDefaults() Timeouts {
	t.Login = cmp.Or(t.Login, 20*time.Second)
	t.Keepalive = cmp.Or(t.Keepalive, 90*time.Second)
	t.Stall = cmp.Or(t.Stall, 30*time.Second)
	t.Unused = cmp.Or(t.Unused, 5*time.Minute)
	t.Drain = cmp.Or(t.Drain, 3*time.Second)
	return t
}

// Why something was refused: the `reason` label of the refusal metric.
const (
	refusedFull        = "server_full"
	refusedPerAddress  = "address_full"
	refusedBanned      = "banned"
	refusedProxyHeader = "proxy_header"
	refusedChannels    = "channels"
	refusedCommand     = "command_length"
	refusedVariables   = "environment"
	refusedSubsystem   = "subsystem"
	refusedForwarding  = "forwarding"

	refusedUnlistedKey   = "unlisted_key"
	refusedWrongPassword = "wrong_password"
	refusedPasswords     = "passwords" // too many wrong ones
)

// Why a connection ended: `end` in its log line, and the `reason` label of the
// closing metric. A connection that was not admitted ends with its refusal.
const (
	endClosed       = "closed" // by the client
	endNoLogin      = "no_login"
	endLoginTimeout = "login_timeout"
	endStalled      = "stalled"
	endUnresponsive = "unresponsive"
	endFlood        = "flood"
	endUnused       = "unused"
	endRevoked      = "access_revoked"
	endShutdown     = "shutdown"
	endPanic        = "panic"
)
